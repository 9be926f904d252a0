const LEAST = 4096;
const HEADROOM = 1.5;

/** A game that needs much room every second or so keeps it. */
const PATIENCE_FRAMES = 120;

/** How many of something to keep room for. It grows at once, and shrinks when a quarter has long been enough. */
export class Room {
  size = LEAST;
  private quietFrames = 0;
  private mostWhileQuiet = 0;

  need(count: number): void {
    if (count > this.size) this.size = Math.ceil(count * HEADROOM);
    if (count * 4 > this.size) this.startWaiting();
    else this.mostWhileQuiet = Math.max(this.mostWhileQuiet, count);
  }

  /** Says whether it has shrunk. */
  endFrame(): boolean {
    if (this.size === LEAST || ++this.quietFrames < PATIENCE_FRAMES) return false;
    this.size = Math.max(LEAST, Math.ceil(this.mostWhileQuiet * HEADROOM));
    this.startWaiting();
    return true;
  }

  private startWaiting(): void {
    this.quietFrames = 0;
    this.mostWhileQuiet = 0;
  }
}
