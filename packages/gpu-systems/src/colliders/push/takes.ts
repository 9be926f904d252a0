import type { Clock } from '@tessera-ecs/core/internal';

/** The length of a step is the mean over so many. */
const KEPT = 32;
/** Seconds. After such a gap the game has paused or dropped time, which says nothing of its steps. */
const LONGEST_GAP = 0.1;

/** When the game takes a body's impulses. It does so once a step, which shows how far a physics of fixed steps has got. */
export class Takes {
  private readonly recent: Pick<Clock, 'frame' | 'elapsed'>[] = [];
  private uncounted = 0;

  add({ frame, elapsed, delta }: Clock): void {
    const { recent } = this;
    if (delta === 0 || elapsed - (recent.at(-1)?.elapsed ?? elapsed) > LONGEST_GAP) recent.length = 0;
    if (recent.push({ frame, elapsed }) > KEPT) recent.shift();
    this.uncounted++;
  }

  /** The seconds that the physics has gone through `since` the last look. Ask once for each look. */
  secondsStepped(since: number, now: number): number {
    const { recent, uncounted } = this;
    this.uncounted = 0;
    const [first, last] = [recent[0], recent[recent.length - 1]];
    const keepsToFrames = recent.every(({ frame }, k) => frame === first.frame + k);
    if (keepsToFrames || now - last.elapsed > LONGEST_GAP) return since;
    const steps = Math.min(uncounted, recent.filter(({ elapsed }) => now - elapsed <= since).length);
    return (steps * (last.elapsed - first.elapsed)) / (recent.length - 1);
  }
}
