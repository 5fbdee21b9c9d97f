// A scene with a walker, who obeys the properties that docs/player.md lists.
import type { CellbakeLayer, CellbakeMap, Point } from 'cellbake/phaser';
import * as Phaser from 'phaser';

import { Overlays } from './overlays.ts';

const radius = 5;
const minimapSide = 160;

/** An entity that is named like a start, or else the free place that is nearest to the middle. */
function startOf(map: CellbakeMap): Point {
  const entities = map.entities();
  const named = (pattern: RegExp) => entities.find(({ name, className }) => pattern.test(name || className));
  const start = named(/^spawn$/i) ?? named(/player|start/i) ?? named(/spawn/i);
  const { x, y, width, height } = start?.box ?? map.layout.map.bounds;
  const centre = { x: x + width / 2, y: y + height / 2 };
  if (start || !map.layout.tileSize.x) return centre;
  const places = new Map([['', map.placeAt(centre)]]);
  for (const place of places.values()) {
    if (!map.isBlocked(place)) return map.centreOf(place);
    if (places.size < 10000) for (const next of map.neighboursOf(place)) places.set(JSON.stringify(next), next);
  }
  return centre;
}

export class Walk extends Phaser.Scene {
  level!: CellbakeLayer;
  walker!: Phaser.GameObjects.Rectangle & { body: Phaser.Physics.Arcade.Body };
  private readonly map: CellbakeMap;
  private readonly say: (text: unknown) => void;
  private keys!: Record<string, Phaser.Input.Keyboard.Key>;
  private overlays!: Overlays;
  private minimap!: Phaser.Cameras.Scene2D.Camera;
  private path: Point[] = [];
  private fault = '';
  /** Each separate layer's own switch, which a zone overrides while the walker is in it. */
  private readonly switches = new Map<string, boolean>();

  constructor(map: CellbakeMap, say: (text: unknown) => void) {
    super('walk');
    this.map = map;
    this.say = say;
  }

  create(): void {
    const { map } = this;
    const { x, y } = startOf(map);
    this.level = this.add.cellbake(map).on('error', (fault: unknown) => (this.fault = String(fault)));
    const walker = this.add.rectangle(x, y, 2 * radius, 20, 0xdc143c).setOrigin(0.5, 1);
    this.walker = this.physics.add.existing(walker) as typeof this.walker;
    this.walker.body.setCircle(radius, 0, walker.height - radius);
    this.level.add(walker);
    this.level.collide(walker);

    const { bounds, background } = map.layout.map;
    const colour = '#' + (background.slice(-6) || '000000');
    this.cameras.main.setZoom(2).setBackgroundColor(colour).startFollow(walker);
    this.minimap = this.cameras.add(0, 0, minimapSide, minimapSide).setBackgroundColor(colour);
    this.minimap.setZoom(Math.min(minimapSide / Math.max(bounds.width, bounds.height), 1 / 4));
    this.minimap.centerOn(bounds.x + bounds.width / 2, bounds.y + bounds.height / 2);
    this.overlays = new Overlays(this.level, this.minimap);

    for (const { name, isSeparate } of map.layout.layers) if (isSeparate) this.switches.set(name, map.isLayerOn(name));
    const keyboard = this.input.keyboard as Phaser.Input.Keyboard.KeyboardPlugin;
    this.keys = keyboard.addKeys('UP,DOWN,LEFT,RIGHT,W,A,S,D,SHIFT') as typeof this.keys;
    keyboard.on('keydown', ({ key }: KeyboardEvent) => this.press(key.toLowerCase()));
    this.input.on('pointerdown', ({ worldX, worldY }: Phaser.Input.Pointer) => this.walkTo({ x: worldX, y: worldY }));
  }

  override update(): void {
    const { map, walker, keys } = this;
    const zones = map.zonesAt({ x: walker.x, y: walker.y });
    const holds = (name: string, layer: string) =>
      zones.some(({ properties }) => [layer, layer.split('/').at(-1)].includes(String(properties[name])));
    for (const [layer, isOn] of this.switches) {
      const isWanted = holds('shows', layer) || (isOn && !holds('hides', layer));
      if (isWanted !== map.isLayerOn(layer)) map.switchLayer(layer, isWanted);
    }

    const held = (...names: string[]) => Number(names.some((name) => keys[name].isDown));
    const way = new Phaser.Math.Vector2(held('RIGHT', 'D') - held('LEFT', 'A'), held('DOWN', 'S') - held('UP', 'W'));
    if (way.length()) this.path = [];
    if (this.path.length && Phaser.Math.Distance.BetweenPoints(walker, this.path[0]) < radius) this.path.shift();
    if (this.path.length) way.set(this.path[0].x - walker.x, this.path[0].y - walker.y);
    const speed = zones.reduce(
      (all, { properties }) => all * (Number(properties.speed) || 1),
      120 + 120 * held('SHIFT'),
    );
    walker.body.velocity.copy(way.setLength(Phaser.Math.Clamp(speed, 12, 240)));

    this.minimap.setPosition(this.scale.width - minimapSide, 0);
    this.say([this.fault, ...this.overlays.draw(walker, this.path, [...this.switches.keys()])].join('\n').trim());
  }

  private press(key: string): void {
    const camera = this.cameras.main;
    const layer = [...this.switches.keys()][Number(key) - 1] as string | undefined;
    if (layer) this.switches.set(layer, !this.switches.get(layer));
    else if (key === '+' || key === '=') camera.setZoom(Math.min(camera.zoom * 1.25, 16));
    else if (key === '-') camera.setZoom(Math.max(camera.zoom / 1.25, 1 / 64));
    else if (key === 'm') this.minimap.setVisible(!this.minimap.visible);
    else if (key === ' ') this.dig();
    else this.overlays.toggle(key);
  }

  private walkTo(point: Point): void {
    const { map } = this;
    if (!map.layout.tileSize.x) return; // cellbake 0.2 baked no grid.
    const places = map.findPath(map.placeAt(this.walker), map.placeAt(point), { diagonal: true });
    this.path = places?.map((place) => map.centreOf(place)) ?? [];
  }

  private dig(): void {
    const { map } = this;
    const layers = map.layout.layers.filter(({ isLive }) => isLive).reverse();
    if (!layers.length) return;
    const here = map.placeAt(this.walker);
    for (const place of [here, ...map.neighboursOf(here, { diagonal: true })])
      for (const { name } of layers) {
        const tile = map.tileAt(name, place);
        const id = Number(tile?.properties.becomes);
        if (tile && !isNaN(id)) return map.setTile(name, place, id < 0 ? null : { ...tile, id });
      }
  }
}
