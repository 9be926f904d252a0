export interface Timing {
  count: number;
  ms: number;
}

const BOX = { left: 56, right: 500, top: 12, bottom: 270 };
/** The axes, as powers of ten. */
const COUNTS = [3, 7];
const TIMES = [-2, 3];

const along = (value: number, [low, high]: number[]): number =>
  Math.min(1, Math.max(0, (Math.log10(value) - low) / (high - low)));
const xOf = (count: number): number => BOX.left + along(count, COUNTS) * (BOX.right - BOX.left);
const yOf = (ms: number): number => BOX.bottom - along(ms, TIMES) * (BOX.bottom - BOX.top);
const decades = ([low, high]: number[]): number[] =>
  Array.from({ length: high - low + 1 }, (_, k) => Number(`1e${low + k}`));

function level(ms: number, kind: string): string {
  return `<path class="${kind}" d="M${BOX.left} ${yOf(ms)}H${BOX.right}"/>`;
}

/** Time against particle count as SVG, with both axes logarithmic. */
export function plotTimings(timings: Timing[]): string {
  const columns = decades(COUNTS).map(
    (count) => `<path class="rule" d="M${xOf(count)} ${BOX.top}V${BOX.bottom}"/>
      <text x="${xOf(count)}" y="${BOX.bottom + 18}" text-anchor="middle">${count.toLocaleString('en', { notation: 'compact' })}</text>`,
  );
  const rows = decades(TIMES).map(
    (ms) => `${level(ms, 'rule')}<text x="${BOX.left - 6}" y="${yOf(ms) + 4}" text-anchor="end">${ms} ms</text>`,
  );
  const dots = timings.map(({ count, ms }) => `<circle cx="${xOf(count)}" cy="${yOf(ms)}" r="4"/>`);
  return `<svg viewBox="0 0 520 310" role="img" aria-label="Time against particle count">
    ${[...columns, ...rows].join('')}
    ${level(1000 / 60, 'budget')}
    <text x="${BOX.right - 4}" y="${yOf(1000 / 60) - 5}" text-anchor="end">a frame at 60 Hz</text>
    <text x="${(BOX.left + BOX.right) / 2}" y="306" text-anchor="middle">particles</text>
    <polyline points="${timings.map(({ count, ms }) => `${xOf(count)},${yOf(ms)}`).join(' ')}"/>
    ${dots.join('')}
  </svg>`;
}
