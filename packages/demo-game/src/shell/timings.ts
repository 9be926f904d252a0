import { createReadouts } from './readouts.ts';

type Part = 'frame' | 'systems' | 'draw' | 'GPU stages';

export interface Timings {
  /** A part that has no times shows a dash, as the stages do on a device without timestamps. */
  record(part: Part, milliseconds: number | undefined): void;
  /** Records the main thread's time in `work`. */
  measure(part: Part, work: () => void): void;
  /** Shows the mean of each part since the last call. */
  refresh(): void;
}

export function createTimings(): Timings {
  const samples: Record<Part, number[]> = { frame: [], systems: [], draw: [], 'GPU stages': [] };
  const { add, refresh } = createReadouts('timings');
  for (const [part, times] of Object.entries(samples)) {
    add(part, () => {
      const count = times.length;
      return count ? `${(times.splice(0).reduce((a, b) => a + b) / count).toFixed(1)} ms` : '–';
    });
  }
  return {
    record(part, milliseconds) {
      if (milliseconds !== undefined) samples[part].push(milliseconds);
    },
    measure(part, work) {
      const start = performance.now();
      work();
      samples[part].push(performance.now() - start);
    },
    refresh,
  };
}
