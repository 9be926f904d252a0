import { afterEach } from 'vitest';
import { expectNoUncapturedError } from './uncaptured.ts';

afterEach(expectNoUncapturedError);
