import type { CellbakeMap } from '../map.js';
import type { Box } from '../things.js';

/** Whether a body there has to wait. One that has left the map goes on, since a game may look for it to fall out. */
export function areWallsAsleep(map: CellbakeMap, body: Box): boolean {
  const { x, y, width, height } = map.layout.map.bounds;
  const isOnMap = body.x <= x + width && body.y <= y + height && body.x + body.width >= x && body.y + body.height >= y;
  return isOnMap && !map.hasObjectsUnder(body);
}
