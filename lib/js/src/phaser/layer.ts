// The game object: it streams the map round the cameras, and sorts its children among the map's sprites.
import * as Phaser from 'phaser';

import type { CellbakeMap } from '../map.js';
import type { CellbakeError } from '../native.js';
import type { Box, Cell, Changes, Entity, Point, Quad } from '../things.js';
import { type ArcadeOptions, ArcadeWalls, type Bodies } from './arcade.js';
import { type MatterOptions, MatterWalls } from './matter.js';
import { Painter } from './painter.js';

type Camera = Phaser.Cameras.Scene2D.Camera;
type GameObject = Phaser.GameObjects.GameObject;
/** Phaser 3 passes the camera, and Phaser 4's WebGL renderer a context that has it. */
type Render = (
  renderer: unknown,
  layer: CellbakeLayer,
  through: Camera | { camera: Camera },
  ...rest: unknown[]
) => void;

/** From the scroll, since Phaser works out `worldView` only as it draws. */
function viewOf(camera: Camera): Box {
  const [width, height] = [camera.width / Math.abs(camera.zoomX), camera.height / Math.abs(camera.zoomY)];
  const { rotation } = camera as Camera & { rotation: number };
  const [cos, sin] = [Math.abs(Math.cos(rotation)), Math.abs(Math.sin(rotation))];
  const view = new Phaser.Geom.Rectangle(0, 0, width * cos + height * sin, width * sin + height * cos);
  const x = camera.scrollX + camera.width * camera.originX + width * (0.5 - camera.originX);
  const y = camera.scrollY + camera.height * camera.originY + height * (0.5 - camera.originY);
  return Phaser.Geom.Rectangle.CenterOn(view, x, y);
}

const scaleOf = (camera: Camera) => Math.max(Math.abs(camera.zoomX), Math.abs(camera.zoomY));

interface Events {
  wake: Entity;
  sleep: Entity;
  wakecell: Cell;
  sleepcell: Cell;
  error: CellbakeError;
}

type Listen<This> = <Name extends string | symbol>(
  event: Name,
  listener: (given: Name extends keyof Events ? Events[Name] : never) => void,
  context?: unknown,
) => This;

/**
 * Before a scene's update it emits `wake` and `sleep` with each entity, and `wakecell` and `sleepcell` with each
 * cell that has walls. A damaged cell is emitted as `error`, or thrown if nobody listens.
 */
export class CellbakeLayer extends Phaser.GameObjects.Layer {
  // Phaser 3's types lack these.
  declare on: Listen<this>;
  declare once: Listen<this>;
  declare off: Listen<this>;
  declare add: <Child extends GameObject | GameObject[]>(child: Child, skipCallback?: boolean) => Child;

  readonly map: CellbakeMap;
  /** By id. */
  readonly awakeEntities = new Map<number, Entity>();
  readonly awakeCells = new Map<number, Cell>();
  /** The ids of the tile objects that are left out. */
  readonly hidden = new Set<number>();
  /** How far each of these tile objects is drawn from its place. Its colliders stay. */
  readonly shifts = new Map<number, Point>();
  /** The clock of the animations, in milliseconds. It stops while the scene is paused. */
  time = 0;
  /** The y by which a child is sorted among the others, and among the map's sprites. */
  footOf = (child: GameObject): number => {
    const { y = 0, displayHeight = 0, originY = 1 } = child as Partial<Phaser.GameObjects.Image>;
    return y + displayHeight * (1 - originY);
  };

  private readonly painter: Painter;
  private readonly untold: Changes[] = [];
  private wasDrawn = false;

  constructor(scene: Phaser.Scene, map: CellbakeMap) {
    super(scene);
    this.map = map;
    this.painter = new Painter(scene, map);
    map.onChanges = (changes) => this.untold.push(changes);
    const events = scene.sys.events.on(Phaser.Scenes.Events.PRE_UPDATE, this.step, this);
    this.once(Phaser.GameObjects.Events.DESTROY, () => {
      events.off(Phaser.Scenes.Events.PRE_UPDATE, this.step, this);
      map.onChanges = undefined;
      this.painter.destroy();
    });
  }

  /** Stops these bodies of Arcade physics at the walls. */
  collide(bodies: Bodies, options?: ArcadeOptions): ArcadeWalls {
    return new ArcadeWalls(this, bodies, options);
  }

  /** Gives the scene's Matter world a static body for each wall that is awake. */
  addMatterWalls(options?: MatterOptions): MatterWalls {
    return new MatterWalls(this, options);
  }

  /** Phaser skips a layer that has no children. */
  override willRender(camera: Camera): boolean {
    return Phaser.GameObjects.GameObject.prototype.willRender.call(this, camera);
  }

  private step(_now: number, milliseconds: number): void {
    this.time += milliseconds;
    if (!this.wasDrawn) this.stream();
    this.wasDrawn = false;
    // A listener may switch a layer, or destroy this one.
    for (let changes; this.scene && (changes = this.untold.shift());) {
      this.tell(this.awakeCells, changes.sleptCells, changes.wokenCells, 'cell');
      this.tell(this.awakeEntities, changes.sleptEntities, changes.wokenEntities, '');
    }
  }

  private tell<Thing extends { id: number }>(awake: Map<number, Thing>, slept: number[], woken: Thing[], kind: string) {
    for (const id of slept) {
      const thing = awake.get(id);
      if (awake.delete(id)) this.emit('sleep' + kind, thing);
    }
    for (const thing of woken) {
      awake.set(thing.id, thing);
      this.emit('wake' + kind, thing);
    }
  }

  /** A camera that is far out needs no cells. If all are, the middle of the main one keeps a player's walls awake. */
  private areaToStream(): Box {
    const { cameras, main } = this.scene.cameras;
    const near = cameras.filter(
      (camera) => camera.visible && !(this.cameraFilter & camera.id) && this.map.reduction(scaleOf(camera)) === 1,
    );
    const views = near.map((camera) => viewOf(camera) as Phaser.Geom.Rectangle);
    if (views.length) return views.reduce((a, b) => Phaser.Geom.Rectangle.Union(a, b));
    const { x, y, width, height } = viewOf(main);
    return { x: x + width / 2, y: y + height / 2, width: 0, height: 0 };
  }

  private stream(): void {
    this.reporting(() => this.map.update(this.areaToStream()));
  }

  private reporting(work: () => void): void {
    try {
      work();
    } catch (failure) {
      if (!this.emit('error', failure)) throw failure;
    }
  }

  /** The children, with the game objects that draw the map's quads between them. */
  private compose(camera: Camera): GameObject[] {
    const { painter, hidden, shifts } = this;
    this.stream(); // Only now has the camera followed its target.
    this.wasDrawn = true;
    let quads: Quad[] = [];
    this.reporting(() => (quads = painter.begin(camera, scaleOf(camera), this.time)));
    this.depthSort();
    const waiting = (this.list as GameObject[]).map((child) => ({ child, foot: this.footOf(child) }));
    waiting.sort((a, b) => a.foot - b.foot);
    let next = 0;
    for (const quad of quads) {
      if (hidden.has(quad.entity)) continue;
      const shift = shifts.get(quad.entity);
      if (shift) {
        quad.x += shift.x;
        quad.y += shift.y;
        quad.sortY += shift.y;
      }
      const over = quad.side === 0 ? -Infinity : quad.side === 1 ? quad.sortY : Infinity;
      while (next < waiting.length && waiting[next].foot < over) painter.addObject(waiting[next++].child);
      painter.addQuad(quad);
    }
    while (next < waiting.length) painter.addObject(waiting[next++].child);
    return painter.finish();
  }

  // Phaser's own Layer draws the composed list, so masks, filters and blend modes of the children work as ever.
  static {
    const inherited = Phaser.GameObjects.Layer.prototype as unknown as Record<string, Render>;
    for (const name of ['renderWebGL', 'renderCanvas']) {
      const render: Render = (renderer, layer, through, ...rest) => {
        const children = layer.list;
        layer.list = layer.compose('camera' in through ? through.camera : through);
        try {
          inherited[name].call(layer, renderer, layer, through, ...rest);
        } finally {
          layer.list = children;
        }
      };
      Object.assign(this.prototype, { [name]: render });
    }
  }
}
