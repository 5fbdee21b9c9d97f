// The calls of cellbake.h as methods. docs/loader.md says what each means.
import { CellbakeError, compile, Native } from './native.js';
import * as read from './structs.js';
import type { Box, Changes, Contact, Entity, Frame, Layout, Part, Place, Point } from './things.js';
import type { Tile, TileId, Wall, Zone } from './things.js';

export interface MapOptions {
  /** For error messages. */
  name?: string;
  /** How many cells round the view are awake. The default is 1. */
  reach?: number;
  /** How many cells further one must fall behind to sleep. The default is 0.5. */
  margin?: number;
}

export interface DrawOptions {
  /** Pixels of the screen for one of the map. Below 0.5 the frame is reduced, and needs no cell awake. */
  scale?: number;
  /** A whole number for each camera. */
  viewport?: number;
  /** Finish a reduced frame now, and not over the next calls. */
  waits?: boolean;
}

export interface SlideOptions {
  /** The body is the circle in its box. */
  isRound?: boolean;
  /** Whether this wall stops the body. It must not call the map. */
  blocks?: (contact: Contact) => boolean;
}

export interface PathOptions {
  diagonal?: boolean;
  /** Multiplies the length of a step, and Infinity forbids it. It must not call the map. */
  cost?: (from: Place, to: Place) => number;
  /** The least that `cost` gives. The default is 1. */
  leastCost?: number;
}

function whole(value: number): number {
  if (value !== (value | 0)) throw new CellbakeError(`${String(value)} is no column, row or id`);
  return value;
}

const ofPoint = ({ x, y }: Point) => Float64Array.of(x, y);
const ofPlace = ({ column, row }: Place) => Int32Array.of(whole(column), whole(row));
const ofBox = ({ x, y, width = 0, height = 0 }: Point & Partial<Box>) => Float64Array.of(x, y, width, height);

/** Opens a pack from its bytes, or fetches it from a URL. */
export async function openMap(pack: Uint8Array | ArrayBuffer | string | URL, options: MapOptions = {}) {
  if (typeof pack !== 'string' && !(pack instanceof URL)) {
    await compile();
    return new CellbakeMap(pack, options);
  }
  const [response] = await Promise.all([fetch(pack), compile()]);
  if (!response.ok) throw new CellbakeError(`${String(pack)}: the server says ${String(response.status)}`);
  return new CellbakeMap(await response.arrayBuffer(), { name: String(pack), ...options });
}

/** A call that fails throws a `CellbakeError`, and the map stays usable. The garbage collector frees it. */
export class CellbakeMap {
  readonly layout: Layout;
  /** Gets all that `update`, `load` and `switchLayer` give. */
  onChanges?: (changes: Changes) => void;
  private readonly native = new Native();
  private readonly handle: number;

  /** Use `openMap`, which first compiles the loader. */
  constructor(pack: Uint8Array | ArrayBuffer, { name = 'the pack', reach = 1, margin = 0.5 }: MapOptions = {}) {
    const bytes = ArrayBuffer.isView(pack) ? pack : new Uint8Array(pack);
    this.handle = this.native.call('cb_open_bytes', [bytes, bytes.byteLength, name, reach, margin], Number);
    this.layout = this.query('cb_get_layout', [], read.layout);
  }

  private readonly query: Native['query'] = (name, given, answer) =>
    this.native.query(name, [this.handle, ...given], answer);

  private told(changes: Changes): Changes {
    this.onChanges?.(changes);
    return changes;
  }

  /** Wakes all that the view shows and, over some calls, what is near it. The rest goes to sleep. */
  update(view: Point | Box): Changes {
    return this.told(this.query('cb_update', [ofBox(view), false], read.changes));
  }

  /** As `update`, but wakes all that is near at once. */
  load(view: Point | Box): Changes {
    return this.told(this.query('cb_update', [ofBox(view), true], read.changes));
  }

  switchLayer(name: string, on: boolean): Changes {
    return this.told(this.query('cb_switch_layer', [name, on], read.changes));
  }

  isLayerOn(name: string): boolean {
    return this.query('cb_is_layer_on', [name], read.bool);
  }

  hasObjectsUnder(area: Point | Box): boolean {
    return this.query('cb_has_objects_under', [ofBox(area)], read.bool);
  }

  draw(view: Box, milliseconds: number, { scale = 1, viewport = 0, waits = false }: DrawOptions = {}): Frame {
    return this.query('cb_draw', [viewport, ofBox(view), scale, milliseconds, waits], read.frame);
  }

  /** 1 if a frame of this scale shows the cells that are awake, and more if it is reduced. */
  reduction(scale: number): number {
    return this.native.ask('cb_reduction', scale);
  }

  /** Tiled's name of a quad's blend mode. */
  blendName(blend: number): string | undefined {
    const name = this.native.ask('cb_blend_name', blend);
    return name ? this.native.read((cursor) => cursor.text(name), 0) : undefined;
  }

  /** All entities that match, awake or not. */
  entities(by: Partial<Pick<Entity, 'name' | 'className' | 'layer'>> = {}): Entity[] {
    return this.query('cb_find_entities', [by.name, by.className, by.layer], read.listOf(read.entity));
  }

  findEntity(name: string): Entity | undefined {
    return this.entities({ name }).at(0);
  }

  frameAt(tile: TileId, milliseconds: number): Part | undefined {
    return this.query('cb_frame_at', [tile.tileset, whole(tile.id), milliseconds], read.listOf(read.part)).at(0);
  }

  zonesAt(area: Point | Box): Zone[] {
    return this.query('cb_zones_at', [ofBox(area)], read.listOf(read.zone));
  }

  wallsTouching(area: Box): Wall[] {
    return this.query('cb_walls_touching', [ofBox(area)], read.listOf(read.wall));
  }

  castRay(from: Point, to: Point): Contact | undefined {
    return this.query('cb_cast_ray', [ofPoint(from), ofPoint(to)], read.listOf(read.contact)).at(0);
  }

  /** Cuts a move down to what the walls allow. */
  slide(body: Box, move: Point, { isRound, blocks }: SlideOptions = {}): { moved: Point; contacts: Contact[] } {
    const { native } = this;
    const given = [ofBox(body), isRound, ofPoint(move), blocks && native.ask('wall_filter'), undefined];
    const filter = (contact: number) => Boolean(blocks?.(native.read(read.contact, contact)));
    return native.callingBack(filter, true, () =>
      this.query('cb_slide', given, (answer, [, , , moved]) => ({
        moved: native.read(read.point, moved),
        contacts: answer.list(read.contact),
      })),
    );
  }

  placeAt(point: Point): Place {
    return this.query('cb_place_at', [ofPoint(point)], read.place);
  }

  centreOf(place: Place): Point {
    return this.query('cb_centre_of', [ofPlace(place)], read.point);
  }

  neighboursOf(place: Place, { diagonal = false } = {}): Place[] {
    return this.query('cb_neighbours_of', [ofPlace(place), diagonal], read.listOf(read.place));
  }

  isInsideWall(point: Point): boolean {
    return this.query('cb_is_inside_wall', [ofPoint(point)], read.bool);
  }

  isBlocked(place: Place): boolean {
    return this.query('cb_is_blocked', [ofPlace(place)], read.bool);
  }

  canStep(from: Place, to: Place): boolean {
    return this.query('cb_can_step', [ofPlace(from), ofPlace(to)], read.bool);
  }

  /** A shortest path with both its ends, or `undefined` when there is no way. */
  findPath(from: Place, to: Place, { diagonal, cost, leastCost = 1 }: PathOptions = {}): Place[] | undefined {
    const { native } = this;
    const given = [ofPlace(from), ofPlace(to), diagonal, cost && native.ask('step_cost'), leastCost, undefined];
    const costOf = (a: number, b: number) => Number(cost?.(native.read(read.place, a), native.read(read.place, b)));
    const path = native.callingBack(costOf, Infinity, () => this.query('cb_find_path', given, read.listOf(read.place)));
    return path.length ? path : undefined;
  }

  tileAt(layer: string, place: Place): Tile | undefined {
    return this.query('cb_tile_at', [layer, ofPlace(place)], read.tile);
  }

  /** Without a tile, it takes the tile away. */
  setTile(layer: string, place: Place, tile?: TileId | null): void {
    const given = [this.handle, layer, ofPlace(place), tile?.tileset, tile ? whole(tile.id) : 0, tile?.flips];
    this.native.call('cb_set_tile', given, Boolean);
  }

  saveChanges(): Uint8Array {
    return this.query('cb_save_changes', [], read.bytes)().slice();
  }

  /** Gives the count of the changes that no longer fit the map. */
  restoreChanges(saved: Uint8Array): number {
    return this.query('cb_restore_changes', [saved, saved.length], read.int);
  }
}
