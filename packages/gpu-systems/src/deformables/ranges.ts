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
    const place = this.gaps.findIndex((each) => each.count >= count);
    if (place >= 0) {
      const gap = this.gaps[place];
      [gap.first, gap.count] = [gap.first + count, gap.count - count];
      if (gap.count === 0) this.gaps.splice(place, 1);
      return gap.first - count;
    }
    if (this.end + count > this.most) {
      throw new Error(`${caller}: this world has room for ${this.most} ${this.things}. Remove some first.`);
    }
    this.end += count;
    return this.end - count;
  }

  free(first: number, count: number): void {
    if (count === 0) return;
    const { gaps } = this;
    let place = 0;
    for (let end = gaps.length; place < end; ) {
      const middle = (place + end) >> 1;
      if (gaps[middle].first < first) place = middle + 1;
      else end = middle;
    }
    const gap = { first, count };
    if (gaps[place]?.first === first + count) gap.count += gaps.splice(place, 1)[0].count;
    const before = gaps[place - 1];
    if (before && before.first + before.count === first) {
      [gap.first, gap.count] = [before.first, before.count + gap.count];
      gaps.splice(--place, 1);
    }
    if (gap.first + gap.count === this.end) this.end = gap.first;
    else gaps.splice(place, 0, gap);
  }
}
