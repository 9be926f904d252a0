// Draws docs/scaling.svg. Usage: npm run -s bench -- --json density scaling | node scripts/plot-scaling.js
import { readFileSync, writeFileSync } from 'node:fs';

const { gpu, rows } = JSON.parse(readFileSync(0, 'utf8'));
const points = rows
  .filter(({ work }) => /^Density, [\d,]+$/.test(work))
  .map(({ work, ms }) => ({ count: Number(work.replace(/\D/g, '')), ms }))
  .sort((a, b) => a.count - b.count);

const x = (count) => Math.round(70 + (Math.log10(count) - 4) * 155);
const y = (ms) => Math.round(300 - (Math.log10(ms) + 2) * 85);
const text = (atX, atY, anchor, words) => `<text x="${atX}" y="${atY}" text-anchor="${anchor}">${words}</text>`;

const parts = [
  ...[0.01, 0.1, 1, 10].map(
    (ms) => `<path d="M70 ${y(ms)}H610" stroke="#ddd"/>${text(62, y(ms) + 4, 'end', `${ms} ms`)}`,
  ),
  ...[1e4, 1e5, 1e6, 1e7].map(
    (count) =>
      `<path d="M${x(count)} 45V300" stroke="#ddd"/>${text(x(count), 320, 'middle', count.toLocaleString('en'))}`,
  ),
  `<polyline points="${points.map(({ count, ms }) => `${x(count)},${y(ms)}`).join(' ')}" fill="none" stroke="#1a7f5a" stroke-width="2.5"/>`,
  ...points.map(
    ({ count, ms }) =>
      `<circle cx="${x(count)}" cy="${y(ms)}" r="4" fill="#1a7f5a"/>${text(x(count) - 4, y(ms) - 10, 'end', ms.toPrecision(2))}`,
  ),
  text(320, 24, 'middle', 'Density: GPU time against particles'),
];
writeFileSync(
  'docs/scaling.svg',
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 340" font-family="sans-serif" font-size="13" fill="#222">
<title>Density on ${gpu}</title>
<rect width="640" height="340" fill="#fff"/>
${parts.join('\n')}
</svg>
`,
);
