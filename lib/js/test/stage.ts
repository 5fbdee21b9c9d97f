// A Phaser game in a page, from script tags, that moves only when a test steps it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import type { CellbakeLayer, MapOptions } from 'cellbake/phaser';

import { openPage } from './browser.ts';
import { bytesOf, packageFolder, type Picture, withDamagedCell } from './packs.ts';

export const screen = { width: 320, height: 240 };

export interface Stage {
  scene: Phaser.Scene;
  camera: Phaser.Cameras.Scene2D.Camera;
  /** Loads a pack and adds it. */
  show(name: string, options?: MapOptions): Promise<CellbakeLayer>;
  /** Runs frames of 1/60 s. Only the last is drawn, since drawing is most of the cost. */
  step(frames?: number): void;
  /** Draws a frame without letting time pass, and gives its bytes in base64. */
  shoot(): string;
  textureCount(): number;
}

declare global {
  function newStage(): Promise<Stage>;
}

/** Runs in the page. */
async function start({ type, screen }: { type: 'WEBGL' | 'CANVAS'; screen: { width: number; height: number } }) {
  const game = new Phaser.Game({ ...screen, type: Phaser[type], banner: false, audio: { noAudio: true } });
  await new Promise((resolve) => game.events.once('poststep', resolve));
  game.loop.sleep();
  let now = 0;
  globalThis.newStage = async () => {
    if (game.scene.getScene('test')) game.scene.remove('test');
    const scene = game.scene.add(
      'test',
      new Phaser.Scene({ key: 'test', physics: { arcade: {}, matter: {} } }),
      true,
    ) as Phaser.Scene;
    return {
      scene,
      camera: scene.cameras.main,
      async show(name, options) {
        await new Promise((resolve) => scene.load.cellbake(name).once('complete', resolve).start());
        return scene.add.cellbake(name, options);
      },
      step(frames = 1) {
        for (let left = frames; left > 0; left--)
          game[left > 1 ? 'headlessStep' : 'step']((now += 1000 / 60), 1000 / 60);
      },
      shoot() {
        game.step(now, 0);
        const pen = new OffscreenCanvas(screen.width, screen.height).getContext(
          '2d',
        ) as OffscreenCanvasRenderingContext2D;
        pen.drawImage(game.canvas, 0, 0);
        const bytes = new Uint8Array(pen.getImageData(0, 0, screen.width, screen.height).data.buffer);
        return (bytes as Uint8Array & { toBase64(): string }).toBase64();
      },
      textureCount: () => game.textures.getTextureKeys().filter((key) => key.startsWith('cellbake')).length,
    };
  };
}

export async function openStage(phaser: string, type: 'WEBGL' | 'CANVAS', faults: string[]) {
  const page = await openPage((name) => {
    if (name === 'index.html') return '<script src="phaser.js"></script><script src="cellbake.js"></script>';
    if (name === 'phaser.js') return readFileSync(join(packageFolder, 'node_modules', phaser, 'dist/phaser.min.js'));
    if (name === 'cellbake.js') return readFileSync(join(packageFolder, 'dist/cellbake-phaser.min.js'));
    if (name === 'short.cellpack') return bytesOf('yard').subarray(0, -40);
    return name === 'damaged.cellpack' ? withDamagedCell('island') : bytesOf(name.replace('.cellpack', ''));
  }, faults);
  await page.evaluate(start, { type, screen });
  return page;
}

export const pictureOf = (shot: string): Picture => ({ ...screen, data: Buffer.from(shot, 'base64') });
