import type { Suite } from './harness.ts';

export const suites: Record<string, Suite> = {};
