// The packs that bake_maps.py has made, and what `cellbake render` draws of them.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import type { Box } from 'cellbake';
import { PNG } from 'pngjs';

export const packageFolder = join(import.meta.dirname, '..');
export const workFolder = join(packageFolder, '../../build-js');

export const pathOf = (name: string) => join(workFolder, 'packs', `${name}.cellpack`);
export const bytesOf = (name: string) => readFileSync(pathOf(name));

/** With bytes changed in all but the manifest, so that only reading a cell finds it. */
export function withDamagedCell(name: string): Buffer {
  const bytes = bytesOf(name);
  for (let at = bytes.indexOf('manifest.json') - 100; at > 100; at -= 500) bytes[at] ^= 1;
  return bytes;
}

export interface Picture {
  width: number;
  height: number;
  data: Uint8Array;
}

/** Over black. */
export function rendered(name: string, { x, y, width, height }: Box, ...options: string[]): Picture {
  const file = join(workFolder, 'packs/render.png');
  const rect = `--rect=${[x, y, width, height].join()}`;
  execFileSync(process.env.CELLBAKE as string, ['render', pathOf(name), '-o', file, rect, ...options]);
  const picture = PNG.sync.read(readFileSync(file));
  const { data } = picture;
  for (let at = 0; at < data.length; at++) data[at] = at % 4 === 3 ? 255 : Math.round((data[at] * data[at | 3]) / 255);
  return picture;
}

export function pixelOf({ width, data }: Picture, x: number, y: number): number[] {
  const at = 4 * (y * width + x);
  return [data[at], data[at + 1], data[at + 2]];
}

export const distance = (a: number[], b: number[]) => Math.max(...a.map((channel, i) => Math.abs(channel - b[i])));

/** The first pixel that is further than `tolerance` from all that it may be. */
export function firstWrongPixel(seen: Picture, allowedAt: (x: number, y: number) => number[][], tolerance = 3) {
  for (let y = 0; y < seen.height; y++)
    for (let x = 0; x < seen.width; x++) {
      const [found, allowed] = [pixelOf(seen, x, y), allowedAt(x, y)];
      if (!allowed.some((colour) => distance(found, colour) <= tolerance)) return { x, y, found, allowed };
    }
  return undefined;
}
