// Arcade physics knows only upright boxes and circles, so the loader's `slide` redoes each step of a body.
import * as Phaser from 'phaser';

import type { Contact, Place, Point } from '../things.js';
import { areWallsAsleep } from './asleep.js';
import type { CellbakeLayer } from './layer.js';

type GameObject = Phaser.GameObjects.GameObject;
type Body = Phaser.Physics.Arcade.Body;

/** A group or an array is read in every step, so it may change. */
export type Bodies = GameObject | Phaser.GameObjects.Group | Bodies[];

export interface ArcadeOptions {
  /** Whether this wall stops the object. It must not call the map. */
  blocks?: (contact: Contact, object: GameObject) => boolean;
  /** `place` is that of the tile that was hit. It is undefined for a pack of cellbake 0.2, which has no grid. */
  onContact?: (contact: Contact, object: GameObject, place: Place | undefined) => void;
}

function objectsOf(bodies: Bodies): GameObject[] {
  if (Array.isArray(bodies)) return bodies.flatMap(objectsOf);
  return bodies instanceof Phaser.GameObjects.Group ? [...bodies.getChildren()] : [bodies];
}

/** As Arcade does, it sees a wall as lying along one axis. So a slope of up to 45° is a floor. */
const axisOf = (normal: Point) => (Math.abs(normal.y) >= Math.abs(normal.x) - 1e-6 ? 'y' : 'x');

function bounce(body: Body, { normal }: Contact): void {
  const axis = axisOf(normal);
  const side = axis === 'y' ? (normal.y < 0 ? 'down' : 'up') : normal.x < 0 ? 'right' : 'left';
  body.blocked[side] = true;
  body.blocked.none = false;
  if (body.velocity[axis] * normal[axis] < 0) body.velocity[axis] *= -body.bounce[axis];
}

export class ArcadeWalls {
  active = true;
  private readonly layer: CellbakeLayer;
  private readonly world: Phaser.Physics.Arcade.World;
  private readonly bodies: Bodies;
  private readonly options: ArcadeOptions;

  constructor(layer: CellbakeLayer, bodies: Bodies, options: ArcadeOptions = {}) {
    [this.layer, this.world, this.bodies, this.options] = [layer, layer.scene.physics.world, bodies, options];
    // This comes after the world's own colliders, so nothing pushes a body through a wall.
    this.world.on(Phaser.Physics.Arcade.Events.WORLD_STEP, this.step, this);
    layer.once(Phaser.GameObjects.Events.DESTROY, this.destroy, this);
  }

  destroy(): void {
    this.world.off(Phaser.Physics.Arcade.Events.WORLD_STEP, this.step, this);
    this.layer.off(Phaser.GameObjects.Events.DESTROY, this.destroy, this);
  }

  private step(seconds: number): void {
    if (!this.active) return;
    for (const object of objectsOf(this.bodies)) {
      const { body } = object;
      if (body instanceof Phaser.Physics.Arcade.Body && body.enable && body.moves && !body.checkCollision.none)
        this.redoStep(object, body, seconds);
    }
  }

  private redoStep(object: GameObject, body: Body, seconds: number): void {
    const { map } = this.layer;
    const { blocks, onContact } = this.options;
    const { x, y } = body.directControl ? (body as Body & { autoFrame: Point }).autoFrame : body.prev;
    const start = { x, y, width: body.width, height: body.height };
    if (areWallsAsleep(map, start) || areWallsAsleep(map, body)) {
      // It waits for them, and gathers no speed by falling.
      body.position.set(x, y);
      body.updateCenter();
      if (body.allowGravity) body.velocity.subtract(body.gravity.clone().add(this.world.gravity).scale(seconds));
      return;
    }
    const how = { isRound: body.isCircle, blocks: blocks && ((contact: Contact) => blocks(contact, object)) };
    const move = { x: body.x - x, y: body.y - y };
    const { moved, contacts } = map.slide(start, move, how);
    body.position.set(x + moved.x, y + moved.y);
    // A slope under a body's weight neither slows it down nor lets it slip.
    const weight = body.allowGravity ? body.gravity.y + this.world.gravity.y : 0;
    const slope = contacts.find(({ normal }) => normal.x !== 0 && normal.y * weight < 0 && axisOf(normal) === 'y');
    if (slope) {
      const lost = move.x - moved.x;
      body.position.add(map.slide(body, { x: lost, y: (-lost * slope.normal.x) / slope.normal.y }, how).moved);
    }
    body.updateCenter();
    for (const contact of contacts) bounce(body, contact);
    if (!onContact) return;
    const places = contacts.map((contact) => this.placeHitBy(body, contact));
    // The game may destroy the object at any contact.
    contacts.forEach((contact, i) => object.body && onContact(contact, object, places[i]));
  }

  private placeHitBy({ center }: Body, { point }: Contact): Place | undefined {
    const { map } = this.layer;
    // A little further on from the body, since the point itself may lie between two tiles.
    const behind = new Phaser.Math.Vector2(point).subtract(center).setLength(0.5).add(point);
    return map.layout.tileSize.x ? map.placeAt(behind) : undefined;
  }
}
