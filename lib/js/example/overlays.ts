// What docs/player.md can show over a map, drawn with the map's own queries.
import type { Box, CellbakeLayer, CellbakeMap, Meaning, Point } from 'cellbake/phaser';
import * as Phaser from 'phaser';

const colours = { white: 0xffffff, wall: 0xff3030, zone: 0x30e0ff, entity: 0xffe030, path: 0x2878ff, night: 0x10122c };

/** Such as "sand on Ground: speed=0.5". */
function describe({ name, className, layer, properties }: Meaning & { name?: string; layer: string }): string {
  const values = Object.entries(properties).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  return [[name || className, layer].filter(Boolean).join(' on '), values.join(', ')].filter(Boolean).join(': ');
}

export class Overlays {
  private readonly level: CellbakeLayer;
  private readonly map: CellbakeMap;
  private readonly camera: Phaser.Cameras.Scene2D.Camera;
  private readonly minimap: Phaser.Cameras.Scene2D.Camera;
  private readonly pen: Phaser.GameObjects.Graphics;
  private readonly dot: Phaser.GameObjects.Arc;
  private readonly labels: Phaser.GameObjects.Text[] = [];
  private labelCount = 0;
  private readonly shown = new Set<string>();

  constructor(level: CellbakeLayer, minimap: Phaser.Cameras.Scene2D.Camera) {
    [this.level, this.map, this.camera, this.minimap] = [level, level.map, level.scene.cameras.main, minimap];
    this.pen = level.scene.add.graphics();
    this.dot = level.scene.add.circle(0, 0, 3 / minimap.zoom, colours.wall);
    minimap.ignore(this.pen);
    this.camera.ignore(this.dot);
  }

  toggle(key: string): void {
    if (!this.shown.delete(key)) this.shown.add(key);
  }

  /** Gives the lines that go in the corner of the page. */
  draw(feet: Point, path: Point[], separateLayers: string[]): string[] {
    const { map, shown } = this;
    const view = this.camera.worldView;
    this.pen.clear();
    this.labelCount = 0;
    this.dot.setPosition(feet.x, feet.y);
    if (shown.has('l')) this.light(feet, view);
    if (shown.has('g')) this.grid(view);
    if (shown.has('b') && map.layout.tileSize.x * this.camera.zoom >= 16) this.blocked(view);
    for (const wall of shown.has('o') || shown.has('k') ? map.wallsTouching(view) : []) {
      const seen = wall.points.find(({ x, y }) => view.contains(x, y));
      if (shown.has('k') && seen) this.label(seen, describe(wall));
      if (!shown.has('o')) continue;
      this.line(wall.points, colours.wall, wall.closed);
      if (!wall.closed)
        for (const end of [wall.points[0], wall.points[wall.points.length - 1]]) this.spot(end, colours.white);
    }
    for (const zone of shown.has('z') ? map.zonesAt(view) : []) {
      for (const ring of zone.rings) this.line(ring, colours.zone, true);
      this.label(zone.rings[0][0], describe(zone));
    }
    for (const { box, name } of shown.has('e') ? this.level.awakeEntities.values() : []) {
      this.pen.lineStyle(2 / this.camera.zoom, colours.entity).strokeRect(box.x, box.y, box.width, box.height);
      this.spot(box, colours.entity);
      this.label(box, name);
    }
    this.line([feet, ...path], colours.path);
    this.labels.forEach((label, i) => label.setVisible(i < this.labelCount));

    const switches = separateLayers.map((name, i) => `${i + 1} ${name}: ${map.isLayerOn(name) ? 'on' : 'off'}`);
    const time = `${this.level.scene.game.loop.delta.toFixed(1)} ms`;
    return [...(shown.has('t') ? [time] : []), ...(shown.has('z') ? switches : [])];
  }

  private line(points: Point[], colour: number, isClosed = false): void {
    this.pen.lineStyle(2 / this.camera.zoom, colour).strokePoints(points as Phaser.Math.Vector2[], isClosed);
  }

  private spot({ x, y }: Point, colour: number): void {
    const half = 3 / this.camera.zoom;
    this.pen.fillStyle(colour).fillRect(x - half, y - half, 2 * half, 2 * half);
  }

  private label({ x, y }: Point, text: string): void {
    if (!text || !this.camera.worldView.contains(x, y) || this.labelCount >= 100) return;
    const label = (this.labels[this.labelCount] ??= this.level.scene.add.text(0, 0, '', {
      fontSize: 12,
      backgroundColor: '#000b',
    }));
    this.minimap.ignore(
      label
        .setText(text)
        .setPosition(x, y)
        .setScale(1 / this.camera.zoom),
    );
    const overlaps = (other: typeof label) => Phaser.Geom.Rectangle.Overlaps(other.getBounds(), label.getBounds());
    if (!this.labels.slice(0, this.labelCount).some(overlaps)) this.labelCount++;
  }

  private grid({ x, y, width, height }: Box): void {
    const cell = this.map.layout.cellSize;
    if (cell.x * this.camera.zoom < 32) return;
    this.pen.lineStyle(1 / this.camera.zoom, colours.white);
    for (let row = Math.floor(y / cell.y); row * cell.y < y + height; row++)
      for (let column = Math.floor(x / cell.x); column * cell.x < x + width; column++) {
        this.pen.strokeRect(column * cell.x, row * cell.y, cell.x, cell.y);
        this.label({ x: column * cell.x, y: row * cell.y }, `${column}-${row}`);
      }
  }

  private blocked({ x, y, width, height }: Box): void {
    const { map } = this;
    const corners = [0, 1, 2, 3].map((i) => map.placeAt({ x: x + (i & 1) * width, y: y + (i >> 1) * height }));
    const [columns, rows] = [corners.map(({ column }) => column), corners.map(({ row }) => row)];
    for (let row = Math.min(...rows); row <= Math.max(...rows); row++)
      for (let column = Math.min(...columns); column <= Math.max(...columns); column++) {
        const place = { column, row };
        if (map.isBlocked(place)) this.spot(map.centreOf(place), colours.wall);
        for (const next of map.neighboursOf(place))
          if ((next.row - row || next.column - column) > 0 && map.canStep(place, next))
            this.line([map.centreOf(place), map.centreOf(next)], colours.white);
      }
  }

  /** Darkens what lies behind the first wall in each direction, so a gap in a wall lets a ray through. */
  private light(source: Point, view: Box): void {
    const reach = Math.hypot(view.width, view.height);
    const angles = Array.from({ length: 180 }, (_, i) => (i / 90 - 1) * Math.PI);
    for (const { points } of this.map.wallsTouching(view))
      for (const point of points)
        angles.push(...[-1e-5, 1e-5].map((past) => Phaser.Math.Angle.BetweenPoints(source, point) + past));
    const rays = angles
      .sort((a, b) => a - b)
      .map((angle) => {
        const far = { x: source.x + reach * Math.cos(angle), y: source.y + reach * Math.sin(angle) };
        return { far, near: this.map.castRay(source, far)?.point ?? far };
      });
    this.pen.fillStyle(colours.night, 0.75);
    rays.forEach(({ near, far }, i) => {
      const next = rays[(i + 1) % rays.length];
      this.pen.fillTriangle(near.x, near.y, far.x, far.y, next.far.x, next.far.y);
      this.pen.fillTriangle(near.x, near.y, next.far.x, next.far.y, next.near.x, next.near.y);
    });
  }
}
