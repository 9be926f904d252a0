import type { Camera, Matrix4, Object3D, RenderTarget, Texture, WebGPURenderer } from 'three/webgpu';
import { Exposure } from './exposure.ts';
import { OpaqueDepth } from './opaque-depth.ts';
import { type RenderListener, watchRenders } from './renders.ts';

/** One drawing of a scene into a target. */
export interface Render {
  scene: Object3D;
  camera: Camera;
  layers: number;
  view: Matrix4;
  projection: Matrix4;
  target: RenderTarget;
  area: Area;
  exposure?: Exposure;
}

/** A viewport, and the size of the picture that it is in. */
export interface Area {
  viewport: number[];
  size: number[];
}

export const areaOf = ({ viewport, width, height }: RenderTarget): Area => ({
  viewport: viewport.toArray().map(Math.floor),
  size: [width, height],
});

/** In a hidden tab, three's frame never ends. */
const MOST_RENDERS = 1024;

/** What a renderer has drawn in this frame, as far as it matters to one mosaic node. */
export class RenderLog {
  readonly renderer: WebGPURenderer;
  readonly opaqueDepth: OpaqueDepth;
  /** The last that wrote the node's depth, in whichever frame. */
  depthRender?: Render;
  #wanted: () => { camera: Camera; depth?: Texture };
  #renders: Render[] = [];
  #frame = -1;
  #stop: () => void;

  constructor(renderer: WebGPURenderer, wanted: () => { camera: Camera; depth?: Texture }) {
    this.renderer = renderer;
    this.opaqueDepth = new OpaqueDepth(renderer);
    this.#wanted = wanted;
    this.#stop = watchRenders(renderer, (scene, camera, target) => this.#begin(scene, camera, target));
  }

  get renders(): Render[] {
    const { frame } = this.renderer.info;
    if (frame !== this.#frame) this.#renders = [];
    this.#frame = frame;
    return this.#renders;
  }

  dispose(): void {
    this.#stop();
    this.opaqueDepth.dispose();
  }

  #begin(scene: Object3D, camera: Camera, target: RenderTarget): RenderListener {
    const wanted = this.#wanted();
    const { opaqueDepth, renders } = this;
    const writesDepth = wanted.depth !== undefined && target.depthTexture === wanted.depth;
    const keepsDepth = !(this.renderer.autoClear && this.renderer.autoClearDepth);
    if (writesDepth) opaqueDepth.begin(scene, target, keepsDepth && renders.includes(this.depthRender as Render));
    const exposure =
      writesDepth || (wanted.depth && camera === wanted.camera) ? new Exposure(camera, keepsDepth) : undefined;
    const layers = camera.layers.mask;
    return {
      beforeDraw: writesDepth ? (_, material) => opaqueDepth.beforeDraw(material) : undefined,
      afterDraw:
        exposure &&
        ((object, material) => {
          if (writesDepth) opaqueDepth.afterDraw(object, material);
          exposure.note(object, material, !writesDepth || opaqueDepth.isSpoilt);
        }),
      end: () => {
        const [view, projection] = [camera.matrixWorldInverse.clone(), camera.projectionMatrix.clone()];
        const render = { scene, camera, layers, view, projection, target, area: areaOf(target), exposure };
        if (renders.push(render) > MOST_RENDERS) renders.shift();
        if (writesDepth) this.depthRender = render;
      },
    };
  }
}
