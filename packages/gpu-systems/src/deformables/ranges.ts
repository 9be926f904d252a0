/** Hands out ranges of places. What has been taken never moves. */
export class Ranges {
  /** One more than the highest place that is taken. */
  end = 0;
  /** The gaps below that, in order. */
  private readonly gaps: { first: number; count: number }[] = [];
  private readonly most: number;
  private readonly things: string;

  constructor(most: number, things: string) {
    this.most = most;
    this.things = things;
  }

  /** Gives the first place. */
  take(caller: string, count: number): number {
    const gap = this.gaps.find((each) => each.count >= count);
    if (gap) {
      [gap.first, gap.count] = [gap.first + count, gap.count - count];
      return gap.first - count;
    }
    if (this.end + count > this.most) {
      throw new Error(`${caller}: this world has room for ${this.most} ${this.things}. Remove some first.`);
    }
    this.end += count;
    return this.end - count;
  }

  free(first: number, count: number): void {
    const all = [...this.gaps.splice(0), { first, count }].sort((one, other) => one.first - other.first);
    for (const gap of all.filter((each) => each.count > 0)) {
      const last = this.gaps.at(-1);
      if (last && last.first + last.count === gap.first) last.count += gap.count;
      else this.gaps.push(gap);
    }
    const last = this.gaps.at(-1);
    if (last && last.first + last.count === this.end) this.end = (this.gaps.pop() as typeof last).first;
  }
}
