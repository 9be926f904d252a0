// three has no event for a render or a draw, so two of the renderer's public methods are wrapped.
import { statePer } from '@tessera-ecs/core/internal';
import type { Camera, Material, Object3D, RenderTarget, Scene, WebGPURenderer } from 'three/webgpu';

/** Hears of one render as it goes on. */
export interface RenderListener {
  beforeDraw?(object: Object3D, material: Material): void;
  /** The object's `onBeforeRender` may have changed the material by now. */
  afterDraw?(object: Object3D, material: Material): void;
  end(): void;
}

export type RenderWatcher = (scene: Object3D, camera: Camera, target: RenderTarget) => RenderListener;

const watchersOf = statePer((renderer: WebGPURenderer) => {
  const watchers = new Set<RenderWatcher>();
  const { render, renderObject } = renderer;
  let listeners: RenderListener[] = [];

  renderer.render = (scene, camera) => {
    const outer = listeners;
    const target = renderer.getRenderTarget();
    const isWatched = target && scene?.isObject3D && !('isQuadMesh' in scene);
    listeners = isWatched ? Array.from(watchers, (watch) => watch(scene, camera, target)) : [];
    try {
      return render.call(renderer, scene, camera);
    } finally {
      for (const listener of listeners) listener.end();
      listeners = outer;
    }
  };

  renderer.renderObject = (...draw) => {
    const [object, scene, , , own] = draw;
    const override = own.allowOverride && (scene as Scene).overrideMaterial;
    // An override material takes on the transparency of the one that it stands in for.
    const material = override && !own.transparent ? override : own;
    for (const listener of listeners) listener.beforeDraw?.(object, material);
    renderObject.apply(renderer, draw);
    for (const listener of listeners) listener.afterDraw?.(object, material);
  };
  return watchers;
});

/** Tells of each scene that is drawn into a render target, until the function that it returns is called. */
export function watchRenders(renderer: WebGPURenderer, watcher: RenderWatcher): () => void {
  const watchers = watchersOf(renderer);
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}
