import { parseArgs } from 'node:util';
import { gpuName, isSoftware, type Row } from './harness.ts';
import { suites } from './suites.ts';

const { values, positionals } = parseArgs({ options: { json: { type: 'boolean' } }, allowPositionals: true });
const unknown = positionals.find((name) => !(name in suites));
if (unknown) {
  console.error(`There is no suite "${unknown}". Choose among ${Object.keys(suites).join(', ')}.`);
  process.exit(2);
}

function printRow({ work, ms, floor, note }: Row): void {
  const against = floor ? `${(ms / floor.ms).toFixed(2)} × ${floor.name} (${floor.ms.toFixed(3)} ms)` : '';
  console.log(`${work.padEnd(60)}${ms.toFixed(3).padStart(10)} ms   ${[against, note].filter(Boolean).join('; ')}`);
}

if (!values.json) console.log(gpuName);
if (isSoftware)
  console.error('This is software rendering: the work is scaled down, and the times say nothing of a GPU.');

const rows: Row[] = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(suites)) {
  for await (const row of suites[name]()) {
    rows.push(row);
    if (!values.json) printRow(row);
  }
}
const report = values.json ? `${JSON.stringify({ gpu: gpuName, software: isSoftware, rows }, null, 2)}\n` : '';
// Dawn keeps the event loop alive.
process.stdout.write(report, () => process.exit(0));
