export { CellbakeMap, openMap } from './map.js';
export type { DrawOptions, MapOptions, PathOptions, SlideOptions } from './map.js';
export { CellbakeError } from './native.js';
export type * from './things.js';
