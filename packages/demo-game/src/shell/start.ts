import { advance, play } from './loop.ts';
import { showError, showMessage } from './page.ts';
import { createPlayer, type Player } from './player.ts';
import { requestDevice } from './renderer.ts';
import type { SceneContext, SceneEntry } from './scene.ts';

declare global {
  interface Window {
    /** The running scene, for the browser's console and for tests. */
    demo?: { context: SceneContext; device: GPUDevice; advance(frames?: number, delta?: number): Promise<void> };
  }
}

const NO_WEBGPU =
  'This demo needs WebGPU, and this browser does not offer it. ' +
  'Open it over https or on localhost, in a recent Chrome, Edge, Safari or Firefox with hardware acceleration on.';

/** With `?paused` in the address, frames come only from `demo.advance()`. */
const paused = new URLSearchParams(location.search).has('paused');

/** Runs a scene for as long as the page is open, on a new device each time that one is lost. */
export async function start({ load }: Pick<SceneEntry, 'load'>): Promise<void> {
  try {
    let player: Player | undefined;
    for (let device = await requestDevice(); device; device = await requestDevice()) {
      if (player) await player.moveTo(device);
      else player = await createPlayer((await load()).default, device);
      showMessage('');
      window.demo = { context: player.context, device, advance: advance.bind(null, player) };
      if (!paused) play(player);

      await device.lost;
      window.demo = undefined;
      player.context.renderer.setAnimationLoop(null);
      showMessage('The GPU was reset. Starting it again…');
      // A driver that has just been reset offers no adapter for a moment.
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
    showMessage(player ? 'The GPU was reset and has not come back. Reload the page to try again.' : NO_WEBGPU);
  } catch (error) {
    showError(error);
  }
}
