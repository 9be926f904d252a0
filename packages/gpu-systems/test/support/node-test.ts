// Stands in for vitest in bundled tests, which run with `node --test`.
import { after, afterEach, test as nodeTest } from 'node:test';
import { format } from 'node:util';
import { chai, JestAsymmetricMatchers, JestChaiExpect, JestExtend } from '@vitest/expect';

import { expectNoUncapturedError } from './uncaptured.ts';

export { describe } from 'node:test';

for (const plugin of [JestExtend, JestChaiExpect, JestAsymmetricMatchers]) chai.use(plugin);
export const { expect } = chai;

export const test = (name, run) => nodeTest(name, () => run());

test.each = (cases) => (name, run) => {
  for (const values of cases.map((each) => (Array.isArray(each) ? each : [each]))) {
    test(format(name, ...values.slice(0, name.split('%').length - 1)), () => run(...values));
  }
};

afterEach(expectNoUncapturedError);

// Dawn keeps the event loop alive.
after(() => setTimeout(() => process.exit(), 200));
