// Runs before each test file in Node. What it imports runs once in a process.
import '../packages/gpu-systems/test/support/polling.ts';
import { withCleanups } from './worker.ts';

withCleanups.beforeAll(({ cleanups }) => void cleanups);
