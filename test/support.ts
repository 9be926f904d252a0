import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onWorkerFinished } from './worker.ts';

export const REPOSITORY = fileURLToPath(new URL('..', import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), 'tessera-'));
onWorkerFinished(() => rmSync(scratch, { recursive: true, force: true }));

/** An empty folder outside the repository, which goes when the tests end. */
export const createFolder = () => mkdtempSync(join(scratch, 'folder-'));
