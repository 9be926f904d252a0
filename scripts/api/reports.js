import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/** @returns {Record<string, string>} The text of each API report in a folder, by its entry point's name. */
export const readReports = (folder) =>
  Object.fromEntries(
    readdirSync(folder).map((name) => [basename(name, '.api.md'), readFileSync(join(folder, name), 'utf8')]),
  );
