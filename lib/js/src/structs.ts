// Reads the structs of cellbake.h. Each function lists the fields in the order of the header.
import type * as things from './things.js';

export type Read<Thing> = (cursor: Cursor) => Thing;

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Steps over the fields of a struct, as C lays them out in WebAssembly. */
export class Cursor {
  readonly memory: WebAssembly.Memory;
  private readonly view: DataView;
  private at: number;

  constructor(memory: WebAssembly.Memory, at: number) {
    this.memory = memory;
    this.view = new DataView(memory.buffer);
    this.at = at;
  }

  private step(size: number, alignment = size): number {
    const start = Math.ceil(this.at / alignment) * alignment;
    this.at = start + size;
    return start;
  }

  bool(): boolean {
    return this.view.getUint8(this.step(1)) !== 0;
  }

  int(): number {
    return this.view.getInt32(this.step(4), true);
  }

  real(): number {
    return this.view.getFloat64(this.step(8), true);
  }

  text(start = this.int()): string {
    if (this.view.getUint8(start) === 0) return '';
    const bytes = new Uint8Array(this.view.buffer, start);
    return utf8.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  list<Item>(read: Read<Item>): Item[] {
    const start = this.int();
    const count = this.int();
    const next = this.at;
    const items = [];
    for (this.at = start; items.length < count;) items.push(read(this));
    this.at = next;
    return items;
  }

  /** A struct that holds a double starts and ends on a multiple of 8. */
  wide<Struct>(read: Read<Struct>): Struct {
    this.step(0, 8);
    const struct = read(this);
    this.step(0, 8);
    return struct;
  }
}

function wide<Struct>(read: Read<Struct>): Read<Struct> {
  return (c) => c.wide(read);
}

export function listOf<Item>(read: Read<Item>): Read<Item[]> {
  return (c) => c.list(read);
}

export const bool: Read<boolean> = (c) => c.bool();
export const int: Read<number> = (c) => c.int();
export const point: Read<things.Point> = (c) => ({ x: c.real(), y: c.real() });
export const place: Read<things.Place> = (c) => ({ column: c.int(), row: c.int() });
const box: Read<things.Box> = (c) => ({ x: c.real(), y: c.real(), width: c.real(), height: c.real() });

/** A view dies when the memory grows, so this gives a way to make one. */
export function bytes(c: Cursor): () => Uint8Array<ArrayBuffer> {
  const [memory, start, count] = [c.memory, c.int(), c.int()];
  return () => new Uint8Array(memory.buffer, start, count);
}

function property(c: Cursor): [string, things.Value] {
  const [name, type, , text, members] = [c.text(), c.text(), c.int(), c.text(), c.list(property)];
  if (type === 'class') return [name, Object.fromEntries(members)];
  if (type === 'list') return [name, members.map(([, value]) => value)];
  if (type === 'bool') return [name, text === 'true'];
  const isNumber = ['int', 'float', 'object'].includes(type) && text !== '' && !isNaN(Number(text));
  return [name, isNumber ? Number(text) : text];
}

const properties: Read<things.Properties> = (c) => Object.fromEntries(c.list(property));

export function tile(c: Cursor): things.Tile | undefined {
  const found = { tileset: c.text(), id: c.int(), flips: c.int(), className: c.text(), properties: properties(c) };
  return found.id < 0 ? undefined : found;
}

export const wall = wide<things.Wall>((c) => ({
  id: c.int(),
  entity: c.int(),
  className: c.text(),
  layer: c.text(),
  properties: properties(c),
  points: c.list(point),
  before: point(c),
  after: point(c),
  closed: c.bool(),
}));

function named(c: Cursor) {
  return { id: c.int(), name: c.text(), className: c.text(), layer: c.text() };
}

export const zone: Read<things.Zone> = (c) => ({
  ...named(c),
  properties: properties(c),
  tile: tile(c),
  rings: c.list(listOf(point)),
});

export const entity = wide<things.Entity>((c) => ({
  ...named(c),
  shape: c.text(),
  text: c.text(),
  properties: properties(c),
  textStyle: properties(c),
  box: box(c),
  rotation: c.real(),
  points: c.list(point),
  colliders: c.list(wall),
  tile: tile(c),
  hidden: c.bool(),
}));

export const part = wide<things.Part>((c) => ({
  name: c.text(),
  className: c.text(),
  properties: properties(c),
  bounds: box(c),
  background: c.text(),
  colliders: c.list(wall),
  isSeparate: c.bool(),
  isLive: c.bool(),
}));

export const layout: Read<things.Layout> = (c) => ({
  map: part(c),
  maps: c.list(part),
  layers: c.list(part),
  tilesets: c.list(part),
  places: box(c),
  tileSize: point(c),
  cellSize: point(c),
});

const cell: Read<things.Cell> = (c) => ({ id: c.int(), walls: c.list(wall) });

export const changes: Read<things.Changes> = (c) => ({
  wokenCells: c.list(cell),
  wokenEntities: c.list(entity),
  sleptCells: c.list(int),
  sleptEntities: c.list(int),
});

export const contact = wide<things.Contact>((c) => ({
  wall: wall(c),
  point: point(c),
  normal: point(c),
  isFront: c.bool(),
}));

const image: Read<things.Image> = (c) => ({ id: c.int(), width: c.int(), height: c.int(), pixels: bytes(c) });

const quad = wide<things.Quad>((c) => ({
  x: c.real(),
  y: c.real(),
  sortY: c.real(),
  fade: c.real(),
  image: c.int(),
  fromX: c.int(),
  fromY: c.int(),
  width: c.int(),
  height: c.int(),
  blend: c.int(),
  entity: c.int(),
  side: c.int(),
}));

export const frame: Read<things.Frame> = (c) => ({
  quads: c.list(quad),
  newImages: c.list(image),
  freedImages: c.list(int),
  reduction: c.int(),
});
