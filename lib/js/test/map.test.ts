// The binding itself, in Node.js.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { CellbakeError, openMap } from 'cellbake';

import { bytesOf, withDamagedCell } from './packs.ts';

const at = (column: number, row: number) => ({ column, row });
const view = { x: 0, y: 0, width: 96, height: 64 };
const fails = (message: RegExp, call: () => unknown) => assert.throws(call, { name: 'CellbakeError', message });

test('the layout, the grid and paths', async () => {
  const map = await openMap(bytesOf('yard'));
  const { layers, places, cellSize, tileSize } = map.layout;
  assert.deepEqual([places.width, cellSize, tileSize], [6, { x: 48, y: 40 }, { x: 16, y: 16 }]);
  assert.deepEqual(
    layers.slice(0, 3).map(({ name, isLive, isSeparate }) => [name, isLive, isSeparate]),
    [
      ['Crops', true, false],
      ['yard', false, true],
      ['yard/gate', false, false],
    ],
  );
  assert.deepEqual([map.placeAt({ x: 33, y: 17 }), map.centreOf(at(2, 1))], [at(2, 1), { x: 40, y: 24 }]);
  assert.equal(map.neighboursOf(at(0, 0), { diagonal: true }).length, 8);
  assert.deepEqual([map.isBlocked(at(2, 1)), map.isBlocked(at(2, 2))], [true, false]);
  assert.ok(map.isInsideWall({ x: 40, y: 24 }) && map.canStep(at(1, 2), at(2, 2)));
  assert.deepEqual(map.findPath(at(1, 1), at(3, 1)), [at(1, 1), at(1, 2), at(2, 2), at(3, 2), at(3, 1)]);
  assert.equal(map.findPath(at(1, 1), at(3, 1), { cost: (_, to) => (to.column === 2 ? Infinity : 1) }), undefined);
});

test('what is awake', async () => {
  const map = await openMap(bytesOf('yard'));
  const [guard] = map.load(view).wokenEntities;
  assert.deepEqual([guard.name, guard.tile?.flips, guard.box], ['guard', 8, { x: 0, y: 48, width: 16, height: 16 }]);
  assert.deepEqual([map.entities({ layer: 'things' }), map.findEntity('nobody')], [[guard], undefined]);
  assert.ok(map.hasObjectsUnder(view) && map.update(view).wokenCells.length === 0);
  const [gate] = map.switchLayer('yard', true).wokenCells;
  assert.ok(map.isLayerOn('yard') && gate.walls[0].points.length === 4);
  assert.equal(map.switchLayer('yard', false).sleptCells[0], gate.id);
  const hit = map.castRay({ x: 0, y: 8 }, { x: 90, y: 8 });
  assert.deepEqual([hit?.point.x, hit?.normal.x, hit?.wall.className], [32, -1, 'rock']);
  assert.equal(map.wallsTouching({ x: 70, y: 45, width: 5, height: 9 })[0].id, 1);
  const [rock] = map.zonesAt({ x: 40, y: 8 });
  assert.deepEqual([rock.properties, Math.min(...rock.rings[0].map(({ x }) => x))], [{ hard: 2 }, 32]);
  assert.equal(map.frameAt({ tileset: 'sheet', id: 2 }, 150)?.className, 'rock');
  const { moved, contacts } = map.slide({ x: 10, y: 2, width: 8, height: 8 }, { x: 100, y: 4 });
  assert.ok(Math.abs(moved.x - 14) < 0.05 && contacts[0].isFront);
  const under = { x: 70, y: 54, width: 8, height: 8 };
  assert.equal(map.slide(under, { x: 0, y: -20 }, { blocks: ({ isFront }) => isFront }).moved.y, -20);
});

test('an update wakes all that the view shows, and some more bring what is near', async () => {
  const map = await openMap(bytesOf('corridor'));
  map.update(view);
  assert.deepEqual([map.draw(view, 0).reduction, map.hasObjectsUnder({ x: 200, y: 100 })], [1, false]);
  for (let i = 0; i < 100; i++) map.update({ ...view, width: 150 });
  assert.ok(map.hasObjectsUnder({ x: 200, y: 100 }));
});

test('properties have their types, and text stays text', async () => {
  const { properties } = (await openMap(bytesOf('crowded0'))).layout.map;
  assert.deepEqual(properties, {
    ...{ stats: { hp: 3 }, loot: ['key', 2], next: 0, tint: '#80ff0010', unset: '', sound: 'bell.ogg' },
    ...{ 'köln & 東京 🙂': '<\'\n\t"/>', x: -1, speed: 1.5, shy: true },
  });
});

test('live tiles are changed, saved and restored', async () => {
  const [map, later] = [await openMap(bytesOf('yard')), await openMap(bytesOf('yard'))];
  const rock = map.tileAt('Crops', at(2, 0));
  assert.deepEqual(rock, { tileset: 'sheet', id: 0, flips: 0, className: 'rock', properties: { hard: 2 } });
  map.setTile('Crops', at(0, 0), rock);
  map.setTile('Crops', at(2, 0));
  assert.equal(later.restoreChanges(map.saveChanges()), 0);
  assert.deepEqual([later.tileAt('Crops', at(0, 0)), later.tileAt('Crops', at(2, 0))], [rock, undefined]);
});

test('a fault gives a clear error, and the map stays usable', async () => {
  const map = await openMap(bytesOf('yard'));
  const path = (cost: () => number) => () => map.findPath(at(1, 1), at(3, 1), { cost });
  assert.throws(
    path(() => assert.fail('mine')),
    /mine/,
  );
  fails(
    /inside its own callback/,
    path(() => Number(map.isBlocked(at(0, 0)))),
  );
  fails(/--live-layer/, () => map.tileAt('vents', at(0, 0)));
  fails(/not a number/, () => map.update({ x: NaN, y: 0 }));
  fails(/1.5 is no column/, () => map.isBlocked(at(1.5, 0)));
  assert.equal(path(() => 1)()?.length, 5);
});

test('a damaged pack gives a clear error', async () => {
  const whole = bytesOf('yard');
  const message = /^карта: the pack is damaged/;
  await assert.rejects(openMap(whole.subarray(0, -40), { name: 'карта' }), { message });
  const map = await openMap(withDamagedCell('island'), { name: 'карта' });
  fails(message, () => map.load(map.layout.map.bounds));
  for (let at = 0; at < whole.length; at += 29) {
    const bytes = Uint8Array.from(whole, (byte, i) => (i === at ? ~byte : byte));
    await openMap(bytes)
      .then((map) => map.load(view))
      .catch((failure: unknown) => assert.ok(failure instanceof CellbakeError, `${at}: ${String(failure)}`));
  }
});
