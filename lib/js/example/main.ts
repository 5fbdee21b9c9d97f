// Plays island.cellpack from beside the page, and any pack that is dropped on it.
import { type CellbakeMap, openMap } from 'cellbake/phaser';
import * as Phaser from 'phaser';

import { Walk } from './walk.ts';

const status = document.getElementById('status') as HTMLElement;
const say = (text: unknown) => (status.textContent = String(text));

const game = new Phaser.Game({
  pixelArt: true,
  scale: { mode: Phaser.Scale.RESIZE },
  physics: { default: 'arcade' },
  audio: { noAudio: true },
});
const isReady = new Promise((resolve) => game.events.once(Phaser.Core.Events.READY, resolve));

async function play(map: CellbakeMap): Promise<void> {
  await isReady;
  if (game.scene.getScene('walk')) game.scene.remove('walk');
  game.scene.add('walk', new Walk(map, say), true);
}

addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  const opening = file?.arrayBuffer().then((bytes) => openMap(bytes, { name: file.name }));
  opening?.then(play).catch(alert);
});
// Without the island, the page goes on asking for a pack.
openMap('island.cellpack').then(play, console.info);
Object.assign(globalThis, { game });
