// Draws in each of Tiled's blend modes with WebGL, by reading a copy of what lies under the quad.
import * as Phaser from 'phaser';

import type { Quad } from '../things.js';

type Renderer = Phaser.Renderer.WebGL.WebGLRenderer;
type Matrix = Phaser.GameObjects.Components.TransformMatrix;

/** The corners have x and y from 0 to 1 across the target, and then u and v. */
const vertexShader = `
  attribute vec4 corner;
  varying vec4 at;
  void main() { at = corner; gl_Position = vec4(2.0 * corner.xy - 1.0, 0.0, 1.0); }`;

/** By the formulas of SVG compositing, over an opaque backdrop. The modes are numbered as in cb_blend_name. */
const fragmentShader = `
  precision highp float;
  uniform sampler2D image, backdrop;
  uniform float mode, fade, alpha;
  varying vec4 at;
  vec3 hard(vec3 s, vec3 b) { return mix(2.0 * s * b, 1.0 - 2.0 * (1.0 - s) * (1.0 - b), step(0.5, s)); }
  void main() {
    vec4 top = texture2D(image, at.zw);
    vec3 s = min(top.rgb / max(top.a, 0.001), 1.0), b = texture2D(backdrop, at.xy).rgb;
    vec3 lit = mix(((16.0 * b - 12.0) * b + 4.0) * b, sqrt(b), step(0.25, b));
    vec3 mixed = mode == 1.0 ? b + min(s, fade * (1.0 - b) / max(top.a, 0.001))
      : mode == 2.0 ? s * b : mode == 3.0 ? s + b - s * b : mode == 4.0 ? hard(b, s)
      : mode == 5.0 ? min(s, b) : mode == 6.0 ? max(s, b) : mode == 7.0 ? min(vec3(1.0), b / max(1.0 - s, 0.001))
      : mode == 8.0 ? max(vec3(0.0), 1.0 - (1.0 - b) / max(s, 0.001)) : mode == 9.0 ? hard(s, b)
      : mode == 10.0 ? b + (2.0 * s - 1.0) * mix(b * (1.0 - b), lit - b, step(0.5, s))
      : mode == 11.0 ? abs(s - b) : s + b - 2.0 * s * b;
    gl_FragColor = vec4(mixed, 1.0) * top.a * alpha;
  }`;

const blenders = new WeakMap<Renderer, Blender>();

export class Blender {
  private readonly gl: WebGLRenderingContext;
  private readonly program: WebGLProgram;
  private readonly corners: WebGLBuffer;
  private readonly backdrop: WebGLTexture;
  private readonly uniforms: Record<string, WebGLUniformLocation | null> = {};
  private width = 0;
  private height = 0;
  private toTarget!: Matrix;

  /** The one of this renderer's context. */
  static of(renderer: Renderer): Blender {
    let blender = blenders.get(renderer);
    if (!blender) {
      blenders.set(renderer, (blender = new Blender(renderer.gl)));
      renderer.once(Phaser.Renderer.Events.LOSE_WEBGL, () => blenders.delete(renderer));
    }
    return blender;
  }

  private constructor(gl: WebGLRenderingContext) {
    this.gl = gl;
    this.program = gl.createProgram();
    for (const [kind, source] of [
      [gl.VERTEX_SHADER, vertexShader],
      [gl.FRAGMENT_SHADER, fragmentShader],
    ] as const) {
      const shader = gl.createShader(kind) as WebGLShader;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.bindAttribLocation(this.program, 0, 'corner');
    gl.linkProgram(this.program);
    for (const name of ['backdrop', 'mode', 'fade', 'alpha'])
      this.uniforms[name] = gl.getUniformLocation(this.program, name);
    this.corners = gl.createBuffer();
    this.backdrop = gl.createTexture();
  }

  /** Phaser must have yielded the context. */
  begin(toTarget: Matrix, alpha: number): void {
    const { gl } = this;
    this.toTarget = toTarget;
    gl.useProgram(this.program);
    gl.uniform1i(this.uniforms.backdrop, 1);
    gl.uniform1f(this.uniforms.alpha, alpha);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.corners);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, this.backdrop);
    const [, , width, height] = gl.getParameter(gl.VIEWPORT) as Int32Array;
    if (width === this.width && height === this.height) return;
    [this.width, this.height] = [width, height];
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB, width, height, 0, gl.RGB, gl.UNSIGNED_BYTE, null);
    for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, name, gl.NEAREST);
    for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
  }

  /** Draws what `stamp` shows, in the mode of the quad. */
  draw(stamp: Phaser.GameObjects.Image, { blend, fade }: Quad): void {
    const { gl, width, height, toTarget } = this;
    const { frame } = stamp;
    const corners = [0, 1, 2, 3].map((i) => {
      const x = stamp.x + (i & 1) * frame.cutWidth * stamp.scaleX;
      const y = stamp.y + (i >> 1) * frame.cutHeight * stamp.scaleY;
      return {
        x: toTarget.getX(x, y),
        y: height - toTarget.getY(x, y),
        u: i & 1 ? frame.u1 : frame.u0,
        v: i >> 1 ? frame.v1 : frame.v0,
      };
    });
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const [left, right] = [Math.max(0, Math.floor(Math.min(...xs))), Math.min(width, Math.ceil(Math.max(...xs)))];
    const [bottom, top] = [Math.max(0, Math.floor(Math.min(...ys))), Math.min(height, Math.ceil(Math.max(...ys)))];
    if (left >= right || bottom >= top) return;
    gl.activeTexture(gl.TEXTURE1);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, left, bottom, left, bottom, right - left, top - bottom);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, frame.glTexture.webGLTexture);
    gl.uniform1f(this.uniforms.mode, blend);
    gl.uniform1f(this.uniforms.fade, fade);
    const numbers = corners.flatMap(({ x, y, u, v }) => [x / width, y / height, u, v]);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(numbers), gl.STREAM_DRAW);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
}
