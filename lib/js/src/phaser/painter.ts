// Turns a frame's quads into game objects that Phaser draws. Each stands for a run of quads.
import * as Phaser from 'phaser';

import type { CellbakeMap } from '../map.js';
import type { Box, Quad } from '../things.js';
import { Blender } from './blender.js';
import { ScreenAxis, type Span } from './screen_axis.js';
import { Textures } from './textures.js';

type Camera = Phaser.Cameras.Scene2D.Camera;
type GameObject = Phaser.GameObjects.GameObject;
type Render = (renderer: unknown, run: ImageRun, ...rest: unknown[]) => void;

/** An Image that is drawn once for each of its quads, in the batch of the game's own sprites. */
class ImageRun extends Phaser.GameObjects.Image {
  quads: Quad[] = [];
  readonly painter: Painter;

  constructor(scene: Phaser.Scene, painter: Painter) {
    super(scene, 0, 0, '__DEFAULT');
    this.painter = painter;
    this.setOrigin(0);
  }

  static {
    const inherited = Phaser.GameObjects.Image.prototype as unknown as Record<string, Render>;
    for (const name of ['renderWebGL', 'renderCanvas']) {
      const render: Render = (renderer, run, ...rest) =>
        run.painter.stampEach(run.quads, run, () => inherited[name].call(run, renderer, run, ...rest));
      Object.assign(this.prototype, { [name]: render });
    }
  }
}

/** Quads with a blend mode, most of which Phaser's WebGL renderer lacks. */
class BlendedRun extends Phaser.GameObjects.Extern {
  quads: Quad[] = [];
}

const unsnapped = (start: number, length: number): Span => ({ start, length, slip: 0 });

/** What a camera shows of the map. Its centre must be exact, for parallax. */
function viewOf(camera: Camera, toScreen: Phaser.GameObjects.Components.TransformMatrix): Box {
  const { x, y, width, height } = camera;
  const corners = [0, 1, 2, 3].map((i) => toScreen.applyInverse(x + (i & 1) * width, y + (i >> 1) * height));
  return Phaser.Geom.Rectangle.Inflate(Phaser.Geom.Rectangle.FromPoints(corners), 1, 1);
}

export class Painter {
  private readonly scene: Phaser.Scene;
  private readonly map: CellbakeMap;
  private readonly textures: Textures;
  private readonly isWebGL: boolean;
  /** It stays at the map's 0, 0. */
  private readonly origin: ImageRun;
  private readonly stamp: ImageRun;
  private readonly imageRuns: ImageRun[] = [];
  private readonly blendedRuns: BlendedRun[] = [];

  // Of the frame that is being drawn.
  private camera!: Camera;
  private readonly toScreen = new Phaser.GameObjects.Components.TransformMatrix();
  private reduction = 1;
  private quads: Quad[] = [];
  private axes: [ScreenAxis, ScreenAxis] | undefined;
  private list: GameObject[] = [];
  private used = { images: 0, blended: 0 };
  private run: ImageRun | BlendedRun | undefined;

  constructor(scene: Phaser.Scene, map: CellbakeMap) {
    this.scene = scene;
    this.map = map;
    this.textures = new Textures(scene);
    this.isWebGL = scene.sys.game.config.renderType === Phaser.WEBGL;
    this.origin = new ImageRun(scene, this);
    this.stamp = new ImageRun(scene, this);
  }

  /** Starts a camera's frame, and gives its quads. */
  begin(camera: Camera, scale: number, milliseconds: number): Quad[] {
    [this.camera, this.list, this.quads, this.run] = [camera, [], [], undefined];
    this.used = { images: 0, blended: 0 };
    this.toScreen.copyFrom(Phaser.GameObjects.GetCalcMatrix(this.origin, camera).calc);
    const frame = this.map.draw(viewOf(camera, this.toScreen), milliseconds, { scale, viewport: camera.id });
    this.textures.take(frame);
    this.reduction = frame.reduction;
    // Uploading in the middle of a batch would disturb it.
    for (const quad of frame.quads) this.textures.get(quad.image, frame.reduction > 1);
    return frame.quads;
  }

  addObject(child: GameObject): void {
    if (!child.willRender(this.camera)) return;
    this.list.push(child);
    this.run = undefined;
  }

  addQuad(quad: Quad): void {
    if (this.run?.quads[0].blend !== quad.blend) {
      this.run = quad.blend && this.isWebGL ? this.nextBlendedRun() : this.nextImageRun(quad.blend);
      this.run.quads = [];
      this.list.push(this.run);
    }
    this.run.quads.push(quad);
    this.quads.push(quad);
  }

  /** Gives all that was added, in order. */
  finish(): GameObject[] {
    const { a, b, c, d, e, f } = this.toScreen;
    const [xs, ys] = [[] as number[], [] as number[]];
    for (const { x, y, width, height } of this.quads) {
      // The borders of the first texels stand for all those within a quad.
      xs.push(x, x + 1, x + width * this.reduction);
      ys.push(y, y + 1, y + height * this.reduction);
    }
    this.axes = b === 0 && c === 0 ? [new ScreenAxis(e, a, xs), new ScreenAxis(f, d, ys)] : undefined;
    return this.list;
  }

  /** Makes `stamp` show each quad in turn. */
  stampEach(quads: Quad[], stamp: Phaser.GameObjects.Image, draw: (quad: Quad) => void): void {
    const { camera, axes, reduction } = this;
    // Phaser rounds the corner of each image by itself, which opens seams.
    const { roundPixels } = camera;
    camera.roundPixels = false;
    for (const quad of quads) {
      const [width, height] = [quad.width * reduction, quad.height * reduction];
      const x = axes ? axes[0].snap(quad.x, width) : unsnapped(quad.x, width);
      const y = axes ? axes[1].snap(quad.y, height) : unsnapped(quad.y, height);
      if (x.length === 0 || y.length === 0) continue;
      stamp.texture = this.textures.get(quad.image, reduction > 1);
      const frame = (stamp.frame = stamp.texture.get());
      // A 2D canvas draws nothing for the part of a source that lies outside its image, so there we stretch.
      if (this.isWebGL)
        frame.setSize(
          x.length / reduction,
          y.length / reduction,
          quad.fromX + x.slip / reduction,
          quad.fromY + y.slip / reduction,
        );
      else frame.setSize(quad.width, quad.height, quad.fromX, quad.fromY);
      stamp.setPosition(x.start, y.start).setScale(x.length / frame.cutWidth, y.length / frame.cutHeight);
      draw(quad);
    }
    camera.roundPixels = roundPixels;
  }

  destroy(): void {
    this.textures.destroy();
    for (const run of [this.origin, this.stamp, ...this.imageRuns, ...this.blendedRuns]) run.destroy();
  }

  private nextImageRun(blend: number): ImageRun {
    const run = (this.imageRuns[this.used.images++] ??= new ImageRun(this.scene, this));
    return run.setBlendMode(blend && (this.map.blendName(blend) as string).toUpperCase().replace('-', '_'));
  }

  private nextBlendedRun(): BlendedRun {
    const run = (this.blendedRuns[this.used.blended++] ??= new BlendedRun(this.scene));
    run.render = (renderer, context, toTarget) => {
      // Phaser 4 binds its target only when it is about to draw.
      (context as { beginDraw?: () => void }).beginDraw?.();
      const blender = Blender.of(renderer as Phaser.Renderer.WebGL.WebGLRenderer);
      blender.begin(toTarget, run.alpha * this.camera.alpha);
      this.stampEach(run.quads, this.stamp, (quad) => blender.draw(this.stamp, quad));
    };
    return run;
  }
}
