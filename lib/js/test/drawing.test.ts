// What Phaser shows, against what `cellbake render` draws.
import assert from 'node:assert/strict';
import { after, afterEach, before, suite, test } from 'node:test';

import type { Page } from 'playwright-core';

import { distance, firstWrongPixel, type Picture, pixelOf, rendered } from './packs.ts';
import { openStage, pictureOf, screen } from './stage.ts';

const [black, red, white] = [
  [0, 0, 0],
  [255, 0, 0],
  [255, 255, 255],
];

/** A texture's colours are rounded when they are premultiplied, and dodging and burning magnify that. */
const steepTolerance = 12;

const viewRound = (x: number, y: number) => ({ ...screen, x: x - screen.width / 2, y: y - screen.height / 2 });

function assertSame(shot: string, wanted: Picture, tolerance?: number) {
  assert.equal(
    firstWrongPixel(pictureOf(shot), (x, y) => [pixelOf(wanted, x, y)], tolerance),
    undefined,
  );
}

for (const [phaser, type] of [
  ['phaser', 'WEBGL'],
  ['phaser3', 'WEBGL'],
  ['phaser', 'CANVAS'],
  ['phaser3', 'CANVAS'],
] as const)
  suite(`${phaser} with ${type}`, () => {
    const faults: string[] = [];
    let page: Page;
    before(async () => (page = await openStage(phaser, type, faults)));
    afterEach(() => assert.deepEqual(faults.splice(0), []));
    after(() => page.close());

    const shoot = (name: string, x: number, y: number, { time = 0, zoom = 1, roundPixels = false } = {}) =>
      page.evaluate(
        async ({ name, x, y, time, zoom, roundPixels }) => {
          const { show, camera, shoot } = await newStage();
          (await show(name)).time = time;
          camera.setZoom(zoom).setRoundPixels(roundPixels).centerOn(x, y);
          return shoot();
        },
        { name, x, y, time, zoom, roundPixels },
      );

    test('the island', async () => {
      assertSame(
        await shoot('island', 1300, 800, { time: 750 }),
        rendered('island', viewRound(1300, 800), '--time=750'),
      );
    });

    // A 2D canvas adds light by a formula of its own.
    if (type === 'WEBGL') {
      test('maps with every feature', async () => {
        // Where the view's centre cancels the origin, parallax moves nothing, as in `render`.
        for (const name of ['crowded0', 'crowded1', 'crowded2'])
          assertSame(await shoot(name, -8, 0, { time: 120 }), rendered(name, viewRound(-8, 0), '--time=120'), 4);
      });

      test('every blend mode', async () => {
        assertSame(await shoot('blends', 100, 100), rendered('blends', viewRound(100, 100)), steepTolerance);
      });

      test('no zoom opens a seam', async () => {
        const whole = rendered('farm', { x: 0, y: 0, width: 640, height: 640 });
        for (const [zoom, x, y, roundPixels] of [
          [0.61, 320.3, 320.7, false],
          [1, 300.5, 300.5, false],
          [1.5, 301, 300, true],
          [3.37, 288.1, 320.9, false],
        ] as const) {
          // Each pixel shows the map's pixel that lies under it, give or take a third of itself.
          const under = (at: number, centre: number, size: number) =>
            [-0.33, 0, 0.33].map((slack) => Math.floor(centre + (at + 0.5 + slack - size / 2) / zoom));
          const allowedAt = (across: number, down: number) =>
            under(across, x, screen.width).flatMap((a) =>
              under(down, y, screen.height).map((b) => pixelOf(whole, a, b)),
            );
          assert.equal(
            firstWrongPixel(pictureOf(await shoot('farm', x, y, { zoom, roundPixels })), allowedAt),
            undefined,
            `at ${zoom}`,
          );
        }
      });

      test('the map is drawn again after a lost context', async () => {
        const shot = await page.evaluate(async () => {
          const { scene, show, camera, shoot } = await newStage();
          await show('blends');
          camera.centerOn(100, 100);
          shoot();
          const renderer = scene.renderer as Phaser.Renderer.WebGL.WebGLRenderer;
          const loser = renderer.gl.getExtension('WEBGL_lose_context');
          renderer.once('losewebgl', () => setTimeout(() => loser?.restoreContext()));
          loser?.loseContext();
          await new Promise((resolve) => renderer.once('restorewebgl', resolve));
          return shoot();
        });
        assertSame(shot, rendered('blends', viewRound(100, 100)), steepTolerance);
      });
    } else {
      test('every blend mode but add', async () => {
        const [seen, wanted] = [pictureOf(await shoot('blends', 160, 136)), rendered('blends', viewRound(160, 136))];
        assert.equal(
          firstWrongPixel(seen, (x, y) => [pixelOf(wanted, x, y)], steepTolerance),
          undefined,
        );
      });

      test('no zoom opens a seam', async () => {
        for (const zoom of [0.61, 1.37]) {
          const seen = pictureOf(await shoot('corridor', 500.3, 104.2, { zoom, roundPixels: zoom > 1 }));
          for (let x = 0; x < screen.width; x++) assert.deepEqual(pixelOf(seen, x, 120), red);
        }
      });
    }

    test('parallax moves a layer against the view', async () => {
      const seen = pictureOf(await shoot('parallax', 60, 120));
      assert.deepEqual(
        [129, 130, 145, 146].map((x) => pixelOf(seen, x, 8)),
        [black, red, red, black],
      );
    });

    test('children go round a tile object, which can be moved or hidden', async () => {
      const shots = await page.evaluate(async () => {
        const { scene, show, shoot } = await newStage();
        const level = await show('corridor');
        const actor = scene.add.rectangle(40, 31, 16, 16, 0xffffff).setOrigin(0.5, 1);
        level.add(actor);
        const changes = [
          () => actor.setY(31),
          () => actor.setY(32),
          () => level.shifts.set(7, { x: 0, y: 2 }),
          () => level.hidden.add(7),
        ];
        return changes.map((change) => (change(), shoot()));
      });
      assert.deepEqual(
        shots.map((shot) => pixelOf(pictureOf(shot), 40, 24)),
        [red, white, red, white],
      );
    });

    test('switches and live tiles show', async () => {
      const [switched, dug] = await page.evaluate(async () => {
        const { show, shoot } = await newStage();
        const { map } = await show('yard');
        shoot();
        map.switchLayer('yard', true);
        const switched = shoot();
        map.setTile('Crops', { column: 2, row: 0 }, null);
        return [switched, shoot()];
      });
      const wanted = rendered('yard', viewRound(160, 120), '--on=yard');
      assertSame(switched, wanted);
      const allowedAt = (x: number, y: number) => [x >> 4 === 2 && y < 16 ? black : pixelOf(wanted, x, y)];
      assert.equal(firstWrongPixel(pictureOf(dug), allowedAt), undefined);
    });

    test('a second camera shows a minimap, and wakes nothing', async () => {
      const { shot, awake } = await page.evaluate(async () => {
        const { scene, show, shoot, camera } = await newStage();
        const level = await show('island');
        camera.centerOn(1300, 800);
        scene.cameras
          .add(160, 120, 160, 120)
          .setBackgroundColor('#000')
          .setZoom(1 / 8)
          .centerOn(1280, 800);
        return { shot: shoot(), awake: [1300, 2200].map((x) => level.map.hasObjectsUnder({ x, y: 800 })) };
      });
      const [seen, near] = [pictureOf(shot), rendered('island', viewRound(1300, 800))];
      const far = rendered('island', { x: 640, y: 320, width: 1280, height: 960 }, '--scale=0.125');
      let error = 0;
      for (let y = 0; y < 120; y++)
        for (let x = 0; x < 160; x++) {
          assert.ok(distance(pixelOf(seen, x, y), pixelOf(near, x, y)) <= 3);
          error += distance(pixelOf(seen, 160 + x, 120 + y), pixelOf(far, x, y)) / (160 * 120);
        }
      assert.ok(error < 3, `the minimap is off by ${error}`);
      assert.deepEqual(awake, [true, false]);
    });

    test('textures are freed as cells sleep, and with the map', async () => {
      const counts = await page.evaluate(async () => {
        const { show, camera, step, textureCount } = await newStage();
        const level = await show('corridor');
        const counts = [200, 1700, 2300, 2900].map((x) => (camera.centerOn(x, 100), step(), textureCount()));
        level.destroy();
        return [...counts, textureCount()];
      });
      assert.ok(counts.slice(0, 4).every((count) => count >= 6 && count <= 12) && counts[4] === 0, counts.join());
    });
  });
