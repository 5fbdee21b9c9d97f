// A seam shows where two things disagree about who owns a pixel of the screen: two quads, or an animated tile and
// the picture that ends under its edge. So the centre of each pixel decides, for all alike.

/** A graphics card may take either of two texels for a point this near to their border. */
const doubt = 1 / 256;

/** Where a quad is drawn along one axis, and how far its source moves with that. All are in the map's pixels. */
export interface Span {
  start: number;
  length: number;
  slip: number;
}

/** Where the map's pixels fall among the screen's, along one axis. */
export class ScreenAxis {
  private readonly origin: number;
  private readonly zoom: number;
  /** Moves the map by a fraction of a pixel, so that no centre lies on an edge. */
  private nudge = 0;

  /** The map's 0 lies at `origin` on the screen. `edges` are those of the quads, on the map. */
  constructor(origin: number, zoom: number, edges: number[]) {
    this.origin = origin;
    this.zoom = zoom;
    const enough = doubt * Math.max(Math.abs(zoom), 2);
    for (let tries = 0, best = -1; tries < 32 && best < enough; tries++) {
      const nudge = (tries % 2 ? tries + 1 : -tries) / 131;
      let clearance = 0.5;
      for (const edge of edges) {
        const at = origin + nudge + edge * zoom;
        clearance = Math.min(clearance, Math.abs(at - Math.floor(at) - 0.5));
      }
      if (clearance > best) [best, this.nudge] = [clearance, nudge];
    }
  }

  /** Grows or shrinks a span to the whole pixels whose centres it holds. Each still shows the same texel. */
  snap(start: number, length: number): Span {
    const { origin, zoom } = this;
    const from = origin + this.nudge + start * zoom;
    const to = from + length * zoom;
    const [first, last] = [Math.ceil(from - 0.5), Math.ceil(to - 0.5)];
    const [before, after] = [(first - from) / zoom, (to - last) / zoom];
    // Next to the span may lie another frame of an atlas.
    const half = 0.5 / Math.abs(zoom);
    const inwards = Math.max(0, doubt - before - half) - Math.max(0, doubt - after - half);
    return { start: (first - origin) / zoom, length: (last - first) / zoom, slip: before + inwards };
  }
}
