import { statePer } from '@tessera-ecs/core/internal';
import type { Gpu } from './gpu.ts';

/** A GPU that is both this many frames and this long behind gets no more until it has caught up. */
const MOST_FRAMES = 120;
const MOST_MILLISECONDS = 2000;

/** Frames between two looks at the queue. */
const INTERVAL = 30;

const backlogOf = statePer((_: Gpu) => ({
  frames: 0,
  waitingSince: undefined as number | undefined,
  isSameTurn: false,
  isStalled: false,
  hasWarned: false,
}));

export const isStalled = (gpu: Gpu): boolean => backlogOf(gpu).isStalled;

/** Frames that run back to back count as one, since the GPU has had no chance to report between them. */
export function noteFrame(gpu: Gpu): void {
  const backlog = backlogOf(gpu);
  if (backlog.isSameTurn) return;
  backlog.isSameTurn = true;
  queueMicrotask(() => Object.assign(backlog, { isSameTurn: false }));
  backlog.frames++;

  if (backlog.waitingSince === undefined) {
    if (backlog.frames < INTERVAL) return;
    backlog.waitingSince = performance.now();
    const catchUp = () => Object.assign(backlog, { frames: 0, waitingSince: undefined, isStalled: false });
    gpu.device.queue.onSubmittedWorkDone().then(catchUp, catchUp);
  } else if (backlog.frames >= MOST_FRAMES && performance.now() - backlog.waitingSince > MOST_MILLISECONDS) {
    backlog.isStalled = true;
    if (!backlog.hasWarned)
      console.warn(
        'The GPU is seconds behind, so Tessera skips frames until it catches up. Use fewer particles or stages.',
      );
    backlog.hasWarned = true;
  }
}
