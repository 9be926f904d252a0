// Test files share a process, and with it whatever is slow to start.
import { test } from 'vitest';

const cleanups: (() => unknown)[] = [];

/** Runs after the last file of this process. */
export const onWorkerFinished = (cleanup: () => unknown): void => void cleanups.push(cleanup);

/** A fixture is all that vitest keeps for as long as a worker. */
// biome-ignore lint/correctness/noEmptyPattern: vitest reads what a fixture needs from this pattern.
export const withCleanups = test.extend('cleanups', { scope: 'worker' }, ({}, { onCleanup }) => {
  onCleanup(async () => void (await Promise.all(cleanups.splice(0).map((cleanup) => cleanup()))));
  return cleanups;
});
