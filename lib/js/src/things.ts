// What a map's calls take and give. Positions are in Tiled's screen pixels, y down.

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Place {
  column: number;
  row: number;
}

/** A colour or a file is its text, and a reference to an object is that object's id. */
export type Value = string | number | boolean | Properties | Value[];

export interface Properties {
  [name: string]: Value | undefined;
}

export interface Meaning {
  className: string;
  properties: Properties;
}

export interface TileId {
  tileset: string;
  id: number;
  /** 8 mirrors x, 4 mirrors y, 2 swaps them. */
  flips?: number;
}

/** Only `tileAt` fills in its class and properties. */
export interface Tile extends Required<TileId>, Meaning {}

/** A piece of outline. */
export interface Wall extends Meaning {
  /** Its object's, or 0. */
  id: number;
  /** The tile object whose collider it is, or 0. */
  entity: number;
  layer: string;
  points: Point[];
  /** Where the outline comes from in another cell. At a true end, the end's neighbour. */
  before: Point;
  after: Point;
  closed: boolean;
}

interface Named extends Meaning {
  id: number;
  name: string;
  layer: string;
  tile: Tile | undefined;
}

export interface Zone extends Named {
  /** The outlines of its part in one cell. Holes run anticlockwise. */
  rings: Point[][];
}

export interface Entity extends Named {
  shape: string;
  text: string;
  textStyle: Properties;
  box: Box;
  rotation: number;
  points: Point[];
  colliders: Wall[];
  hidden: boolean;
}

/** The map itself, a map of a world, a layer, a tileset or an animation's frame. */
export interface Part extends Meaning {
  /** A layer's is its path, as in "inn/roof", and a frame's the id of its tile. */
  name: string;
  /** Only of a map. */
  bounds: Box;
  /** Likewise: "#rrggbb", "#aarrggbb" or empty. */
  background: string;
  /** Only of a frame. */
  colliders: Wall[];
  /** Only of a layer: whether it can be switched. */
  isSeparate: boolean;
  /** Likewise: whether its tiles can be changed. */
  isLive: boolean;
}

export interface Layout {
  map: Part;
  maps: Part[];
  layers: Part[];
  tilesets: Part[];
  /** In columns and rows. */
  places: Box;
  tileSize: Point;
  cellSize: Point;
}

export interface Cell {
  id: number;
  walls: Wall[];
}

export interface Changes {
  /** Only those with walls. */
  wokenCells: Cell[];
  wokenEntities: Entity[];
  sleptCells: number[];
  sleptEntities: number[];
}

export interface Contact {
  wall: Wall;
  point: Point;
  normal: Point;
  /** Whether a one-sided wall blocks from this side. Only from sliding. */
  isFront: boolean;
}

export interface Image {
  id: number;
  width: number;
  height: number;
  /** RGBA with straight alpha, in any frame that shows the image. Use this view before the next call on the map. */
  pixels(): Uint8Array<ArrayBuffer>;
}

/** Copies a rectangle of an image to x, y. */
export interface Quad extends Box {
  sortY: number;
  fade: number;
  image: number;
  fromX: number;
  fromY: number;
  /** 0 is normal. See `blendName`. */
  blend: number;
  /** The tile object that it shows, or 0. */
  entity: number;
  /** 0 is under the actors and 2 over them. With 1, it is over those whose feet are above `sortY`. */
  side: number;
}

export interface Frame {
  /** In draw order. */
  quads: Quad[];
  /** Each is given once: make a texture of it. */
  newImages: Image[];
  /** These never show again. */
  freedImages: number[];
  /** How many of the map's pixels lie along one of an image's. */
  reduction: number;
}
