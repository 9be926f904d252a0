// Stands in for vitest in bundled tests, which run with `node --test`.
import { after, afterEach, describe as nodeDescribe, test as nodeTest, type TestContext } from 'node:test';
import { format } from 'node:util';
import { chai, JestAsymmetricMatchers, JestChaiExpect, JestExtend } from '@vitest/expect';

import { expectNoUncapturedError } from './uncaptured.ts';

for (const plugin of [JestExtend, JestChaiExpect, JestAsymmetricMatchers]) chai.use(plugin);
export const { expect } = chai;

const SKIPPED = Symbol('skipped');
let running: TestContext;

export const onTestFinished = (cleanUp) => running.after(() => cleanUp());

/** Takes a reason, or a condition and a reason. Unlike Node's, it ends the test. */
function skip(...given) {
  if (given.length > 1 && !given[0]) return;
  running.skip(given.at(-1));
  throw SKIPPED;
}

export const test = (name, run) =>
  nodeTest(name, async (context) => {
    running = context;
    try {
      await run({ skip });
    } catch (error) {
      if (error !== SKIPPED) throw error;
    }
  });

export const describe = (name, run) => nodeDescribe(name, () => run());

const eachOf = (declare) => (cases) => (name, run) => {
  for (const values of cases.map((each) => (Array.isArray(each) ? each : [each]))) {
    declare(format(name, ...values.slice(0, name.split('%').length - 1)), () => run(...values));
  }
};

test.each = eachOf(test);
describe.each = eachOf(describe);

afterEach(expectNoUncapturedError);

// Dawn keeps the event loop alive.
after(() => setTimeout(() => process.exit(), 200));
