// Walls, entities and faults in Phaser. The corridor has its floor at y = 96, and a wall at x = 960.
import assert from 'node:assert/strict';
import { after, afterEach, before, suite, test } from 'node:test';

import type { Entity } from 'cellbake';
import type { Page } from 'playwright-core';

import { openStage } from './stage.ts';

function assertNear(found: number[], wanted: number[], tolerance: number) {
  assert.ok(
    wanted.every((value, i) => Math.abs(found[i] - value) <= tolerance),
    `${found.join()} is not ${wanted.join()}`,
  );
}

for (const phaser of ['phaser', 'phaser3'])
  suite(`playing in ${phaser}`, () => {
    const faults: string[] = [];
    let page: Page;
    before(async () => (page = await openStage(phaser, 'CANVAS', faults)));
    afterEach(() => assert.deepEqual(faults.splice(0), []));
    after(() => page.close());

    test('an Arcade body runs along a floor, stops at a wall, and climbs a ramp', async () => {
      const found = await page.evaluate(async () => {
        const { scene, show, camera, step } = await newStage();
        const level = await show('corridor');
        const player = scene.physics.add.image(300, 40, '__WHITE').setBodySize(10, 10).setGravityY(800);
        const classes = new Set<string>();
        level.collide(player, { onContact: ({ wall }) => classes.add(wall.className) });
        camera.startFollow(player);
        let speed = 300;
        scene.events.on('update', () => (player.setVelocityX(speed), camera.centerOn(player.x, player.y)));
        const look = () => ({ at: [player.body.right, player.body.bottom], blocked: { ...player.body.blocked } });
        step(120);
        const running = look();
        step(30);
        const stopped = look();
        player.body.reset(1050, 90);
        step(40);
        const climbed = look();
        speed = 0;
        player.body.reset(1130, 60);
        step(30);
        const landed = look();
        step(60);
        return { running, stopped, climbed, landed, rested: look(), classes: [...classes] };
      });
      assertNear(found.running.at, [900, 96], 10);
      assertNear(found.stopped.at, [960, 96], 0.05);
      assert.deepEqual(found.stopped.blocked, { none: false, up: false, down: true, left: false, right: true });
      assertNear([found.climbed.at[1]], [64], 0.05);
      assertNear(found.rested.at, found.landed.at, 0.05);
      assert.deepEqual(found.classes, ['rock', '']);
    });

    test('Arcade bodies bounce, pass a one-way ledge, and wait where the walls sleep', async () => {
      const found = await page.evaluate(async () => {
        const { scene, show, step } = await newStage();
        const level = await show('corridor');
        const group = scene.physics.add.group({ gravityY: 800 });
        level.collide(group, {
          blocks: ({ wall, isFront, normal }) => wall.className !== 'ledge' || (isFront && normal.y < 0),
        });
        const add = (x: number) => group.create(x, 90, '__WHITE') as Phaser.Types.Physics.Arcade.ImageWithDynamicBody;
        const [jumper, ball, far] = [add(120).setVelocityY(-350), add(200).setBounce(1).setVelocityY(9000), add(3000)];
        step(3);
        const bounced = ball.body.velocity.y;
        step(90);
        return [jumper.body.bottom, bounced / 9000, far.y, far.body.velocity.y];
      });
      assertNear(found, [48, -1, 90, 0], 0.05);
    });

    test('a contact names the tile that was hit, and a body may fall out of the map', async () => {
      const { places, fallen } = await page.evaluate(async () => {
        const { scene, show, step } = await newStage();
        const level = await show('yard');
        // The first meets only the corner of the rocks in column 2.
        const bodies = [49, 40, 8].map((x) => scene.physics.add.image(x, 40, '__WHITE').setVelocityY(-600));
        const places: unknown[] = [];
        level.collide(bodies, { onContact: (_contact, _object, place) => places.push(place) });
        step(120);
        return { places, fallen: bodies[2].y };
      });
      assert.deepEqual(places, Array(2).fill({ column: 2, row: 1 }));
      assertNear([fallen], [40 - 1200], 20);
    });

    test('a Matter body glides over cuts, and no speed takes it through a wall', async () => {
      const found = await page.evaluate(async () => {
        const { scene, show, camera, step } = await newStage();
        const { matter } = scene;
        const level = await show('corridor');
        const walls = level.addMatterWalls({ settingsOf: () => ({ friction: 0 }) });
        const classes = new Set<string | undefined>();
        matter.world.on('collisionstart', (_: unknown, a: MatterJS.BodyType, b: MatterJS.BodyType) =>
          classes.add((walls.wallOf(a) ?? walls.wallOf(b))?.className),
        );
        const box = matter.add.rectangle(300, 88, 16, 16, { friction: 0, frictionAir: 0, frictionStatic: 0 });
        matter.body.setInertia(box, Infinity);
        scene.events.on('update', () => camera.centerOn(box.position.x, 100));
        step(10);
        const speeds = [0.2, 2.3].map((x) => (matter.setVelocityX(box, x), step(200), box.velocity.x));
        matter.setVelocity(box, 40, 40);
        step(60);
        const stopped = [box.position.x, box.position.y];
        const counts = [matter.world.getAllBodies().length];
        level.destroy();
        return { speeds, stopped, classes: [...classes], counts: [...counts, matter.world.getAllBodies().length] };
      });
      assertNear(found.speeds, [0.2, 2.3], 0.01);
      assert.ok(found.stopped[0] > 900 && found.stopped[0] < 953, found.stopped.join());
      assertNear([found.stopped[1]], [88], 1);
      assert.deepEqual(found.classes, ['rock']);
      assert.ok(found.counts[0] < 50 && found.counts[1] === 1, found.counts.join());
    });

    test('entities wake and sleep, also from one map to the next', async () => {
      const log = await page.evaluate(async () => {
        const { show, camera, step } = await newStage();
        const log: string[] = [];
        for (const name of ['corridor', 'yard']) {
          const level = await show(name);
          for (const event of ['wake', 'sleep'] as const)
            level.on(event, (entity: Entity) => log.push(`${event} ${entity.name}`));
          for (const x of [0, 2000, 0]) {
            camera.centerOn(x, 0);
            step(2);
          }
          level.destroy();
        }
        return log;
      });
      assert.deepEqual(log.slice(0, 4), ['wake crate', 'sleep crate', 'wake crate', 'wake guard']);
    });

    test('a damaged or missing pack gives a clear error', async () => {
      const [short, missing, damaged] = await page.evaluate(async () => {
        const { show, step, camera } = await newStage();
        const messages = [await show('short').catch(String), await show('missing').catch(String)];
        (await show('damaged')).once('error', (failure: Error) => messages.push(String(failure))).on('error', String);
        camera.centerOn(1300, 800);
        step();
        return messages as string[];
      });
      assert.match(short, /^CellbakeError: short: the pack is damaged/);
      assert.match(missing, /no pack is loaded as "missing"/);
      assert.match(damaged, /^CellbakeError: damaged: the pack is damaged/);
    });
  });
