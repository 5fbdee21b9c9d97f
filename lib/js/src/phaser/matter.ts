// Matter has no chains, so each wall is a static body with a thin part for each edge.
import * as Phaser from 'phaser';

import type { Cell, Entity, Point, Wall } from '../things.js';
import { areWallsAsleep } from './asleep.js';
import type { CellbakeLayer } from './layer.js';

type Body = MatterJS.BodyType;

export interface MatterOptions {
  /** Whether this wall gets a body. */
  blocks?: (wall: Wall) => boolean;
  /** Settings of its body, such as `friction` or `collisionFilter`. Its `label` is the wall's class. */
  settingsOf?: (wall: Wall) => MatterJS.IBodyDefinition;
}

/** In pixels, half on each side. A box rests steadily only while it sinks in less than this. */
const thickness = 1;

interface Edge {
  wall: Wall;
  /** Its two ends, between the points that come before and after them. */
  points: Point[];
}

interface Pair {
  isSensor: boolean;
  collision: { bodyA: Body; bodyB: Body; normal: Point };
}

const along = (from: Point, to: Point, direction: Point) =>
  ((to.x - from.x) * direction.x + (to.y - from.y) * direction.y) / Math.hypot(to.x - from.x, to.y - from.y);

/** Whether a push in this direction comes from the end of an edge, where the wall in fact goes on. */
function isSnag({ points: [before, start, end, after] }: Edge, push: Point): boolean {
  const lean = along(start, end, push);
  const tolerance = 1e-3;
  if (Math.abs(lean) < tolerance) return false;
  return (lean > 0 ? along(end, after, push) : along(start, before, push)) > tolerance;
}

export class MatterWalls {
  private readonly layer: CellbakeLayer;
  private readonly matter: Phaser.Physics.Matter.MatterPhysics;
  private readonly world: Phaser.Physics.Matter.World;
  private readonly options: MatterOptions;
  private readonly bodies = new Map<Cell | Entity, Body[]>();
  private readonly edges = new WeakMap<Body, Edge>();

  constructor(layer: CellbakeLayer, options: MatterOptions = {}) {
    [this.layer, this.matter, this.world] = [layer, layer.scene.matter, layer.scene.matter.world];
    this.options = options;
    for (const owner of [...layer.awakeCells.values(), ...layer.awakeEntities.values()]) this.wake(owner);
    this.listen('on');
  }

  /** The wall of `bodyA` or `bodyB` in one of Matter's collision events. */
  wallOf(body: Body): Wall | undefined {
    return this.edges.get(body.parts.at(-1) ?? body)?.wall;
  }

  destroy(): void {
    this.listen('off');
    for (const owner of this.bodies.keys()) this.sleep(owner);
  }

  private listen(how: 'on' | 'off'): void {
    for (const kind of ['', 'cell'])
      this.layer[how]('wake' + kind, this.wake, this)[how]('sleep' + kind, this.sleep, this);
    this.layer[how](Phaser.GameObjects.Events.DESTROY, this.destroy, this);
    this.world[how](Phaser.Physics.Matter.Events.COLLISION_START, this.ignoreSnags, this);
    // Phaser does not pass this event on.
    const { Events } = (Phaser.Physics.Matter as unknown as { Matter: typeof MatterJS }).Matter;
    Events[how](this.world.engine, 'beforeSolve', this.keepInside);
  }

  private wake(owner: Cell | Entity): void {
    const walls = ('walls' in owner ? owner.walls : owner.colliders).filter(
      (wall) => this.options.blocks?.(wall) ?? true,
    );
    const bodies = walls.map((wall) => this.bodyOf(wall));
    this.bodies.set(owner, bodies);
    if (bodies.length) this.world.add(bodies);
  }

  private sleep(owner: Cell | Entity): void {
    for (const body of this.bodies.get(owner) ?? []) this.world.remove(body);
    this.bodies.delete(owner);
  }

  private bodyOf(wall: Wall): Body {
    const { points, closed, className } = wall;
    const path = closed
      ? [points[points.length - 1], ...points, points[0], points[1]]
      : [wall.before, ...points, wall.after];
    const settings = { label: className, ...this.options.settingsOf?.(wall) } as MatterJS.IChamferableBodyDefinition;
    const parts = path.slice(3).map((_, i) => {
      const [start, end] = [path[i + 1], path[i + 2]];
      const [x, y] = [end.x - start.x, end.y - start.y];
      const part = this.matter.bodies.rectangle(start.x + x / 2, start.y + y / 2, Math.hypot(x, y), thickness, {
        label: settings.label,
        isSensor: settings.isSensor ?? false,
        angle: Math.atan2(y, x),
      });
      this.edges.set(part, { wall, points: path.slice(i, i + 4) });
      return part;
    });
    const body = this.matter.body.create({ parts });
    // In this order, since making a body static resets its friction.
    this.matter.body.setStatic(body, true);
    this.matter.body.set(body, settings, undefined);
    return body;
  }

  private ignoreSnags({ pairs }: { pairs: Pair[] }): void {
    for (const pair of pairs) {
      const edge = this.edges.get(pair.collision.bodyA) ?? this.edges.get(pair.collision.bodyB);
      if (!edge || pair.isSensor) continue;
      const sign = this.edges.has(pair.collision.bodyA) ? -1 : 1;
      // No event comes between finding a lasting contact and solving it, so the solver has to ask.
      const get = () => isSnag(edge, { x: sign * pair.collision.normal.x, y: sign * pair.collision.normal.y });
      Object.defineProperty(pair, 'isSensor', { get });
    }
  }

  /** Matter does not look along a body's way, so a fast one would jump a wall. */
  private readonly keepInside = (): void => {
    const { map } = this.layer;
    for (const body of this.world.getAllBodies()) {
      if (body.isStatic || body.isSensor || body.isSleeping) continue;
      const { position, positionPrev: previous } = body;
      if (areWallsAsleep(map, { ...position, width: 0, height: 0 })) {
        this.matter.body.setPosition(body, { ...previous }, false);
        this.matter.body.setVelocity(body, { x: 0, y: 0 });
        continue;
      }
      const stops = ({ wall }: { wall: Wall }) => this.stops(wall, body);
      const move = { x: position.x - previous.x, y: position.y - previous.y };
      // A core that is a little smaller than the body leaves all gentle contacts to Matter.
      const radius = this.coreOf(body);
      if (Math.hypot(move.x, move.y) < radius / 2) continue;
      const core = { x: previous.x - radius, y: previous.y - radius, width: 2 * radius, height: 2 * radius };
      const { moved, contacts } = map.slide(core, move, { isRound: true, blocks: stops });
      if (contacts.length)
        this.matter.body.setPosition(body, { x: previous.x + moved.x, y: previous.y + moved.y }, false);
    }
  };

  private stops(wall: Wall, body: Body): boolean {
    if (this.options.blocks?.(wall) === false) return false;
    const { isSensor, collisionFilter } = this.options.settingsOf?.(wall) ?? {};
    const filter = { category: 1, mask: 0xffffffff, group: 0, ...collisionFilter };
    return !isSensor && this.matter.detector.canCollide(filter, body.collisionFilter);
  }

  /** The radius of a circle round the body's centre that lies within it. */
  private coreOf({ position, vertices = [] }: Body): number {
    const distances = vertices.map((start, i) => {
      const end = vertices[(i + 1) % vertices.length];
      return Math.abs(along(start, end, { x: position.y - start.y, y: start.x - position.x }));
    });
    const nearest = Math.min(...distances);
    return Math.max(nearest - thickness / 4, nearest / 2);
  }
}
