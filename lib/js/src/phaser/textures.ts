// A texture for each of a map's images that has been drawn, until the image is freed.
import * as Phaser from 'phaser';

import type { Frame, Image } from '../things.js';

let lastKey = 0;

export class Textures {
  private readonly images = new Map<number, Image>();
  private readonly made = new Map<number, Phaser.Textures.Texture>();
  private readonly manager: Phaser.Textures.TextureManager;
  private readonly renderer: Phaser.Game['renderer'] | null;

  constructor(scene: Phaser.Scene) {
    this.manager = scene.sys.textures;
    this.renderer = scene.sys.game.renderer;
    this.renderer?.on(Phaser.Renderer.Events.RESTORE_WEBGL, this.clear, this);
  }

  take({ newImages, freedImages }: Frame): void {
    for (const id of freedImages) {
      this.images.delete(id);
      this.free(id);
    }
    for (const image of newImages) this.images.set(image.id, image);
  }

  /** Only a reduced picture has the rim that smoothing needs. Any other would show seams. */
  get(id: number, isSmooth: boolean): Phaser.Textures.Texture {
    let texture = this.made.get(id);
    if (!texture) {
      texture = this.make(this.images.get(id) as Image, isSmooth);
      this.made.set(id, texture);
    }
    return texture;
  }

  destroy(): void {
    this.renderer?.off(Phaser.Renderer.Events.RESTORE_WEBGL, this.clear, this);
    this.clear();
  }

  private make({ width, height, pixels }: Image, isSmooth: boolean): Phaser.Textures.Texture {
    const key = `cellbake-${String(++lastKey)}`;
    if (this.renderer && 'gl' in this.renderer) {
      const { LINEAR, NEAREST, CLAMP_TO_EDGE: CLAMP, RGBA } = this.renderer.gl;
      const filter = isSmooth ? LINEAR : NEAREST;
      // It is filled last, since adding it may set the game's own filter, and Phaser 4 then uploads it again.
      const made = this.renderer.createTexture2D(0, filter, filter, CLAMP, CLAMP, RGBA, undefined, 1, 1);
      const texture = this.manager.addGLTexture(key, made) as Phaser.Textures.Texture;
      made.update(pixels(), width, height, made.flipY, CLAMP, CLAMP, filter, filter, RGBA);
      Object.assign(texture.source[0], { width, height });
      made.pixels = null; // After a lost context we make it anew, so it needs no copy of its pixels.
      return texture;
    }
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const { buffer, byteOffset, length } = pixels();
    canvas
      .getContext('2d')
      ?.putImageData(new ImageData(new Uint8ClampedArray(buffer, byteOffset, length), width), 0, 0);
    const texture = this.manager.addImage(key, canvas as unknown as HTMLImageElement) as Phaser.Textures.Texture;
    texture.setFilter(isSmooth ? Phaser.Textures.FilterMode.LINEAR : Phaser.Textures.FilterMode.NEAREST);
    return texture;
  }

  private free(id: number): void {
    const texture = this.made.get(id);
    // When the game ends, Phaser may have destroyed it first.
    if (texture?.manager) this.manager.remove(texture);
    this.made.delete(id);
  }

  private clear(): void {
    for (const id of this.made.keys()) this.free(id);
  }
}
