import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { PerspectiveCamera } from 'three/webgpu';
import type { SceneContext } from './scene.ts';

/** Narrower windows see the same width as this one, so that a phone does not cut a scene's sides off. */
const NARROWEST_FULL_VIEW = 1.4;

export function createView(canvas: HTMLCanvasElement): Pick<SceneContext, 'camera' | 'orbit' | 'aim'> {
  const camera = new PerspectiveCamera(35);
  const orbit = new OrbitControls(camera, canvas);
  orbit.enableDamping = true;
  return {
    camera,
    orbit,
    aim(from, at = [0, 0, 0]) {
      camera.position.set(...from);
      camera.lookAt(orbit.target.set(...at));
      const distance = orbit.getDistance();
      Object.assign(camera, { near: distance / 100, far: distance * 50 }).updateProjectionMatrix();
      Object.assign(orbit, { minDistance: distance / 20, maxDistance: distance * 6 });
    },
  };
}

export function fitWindow({ camera, renderer }: SceneContext): void {
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, camera.aspect / NARROWEST_FULL_VIEW);
  camera.updateProjectionMatrix();
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight, false);
}
