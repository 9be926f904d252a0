// The browser for all test files of a process. A tab closes with its test, which fails if the page logged an error.
// A test that expects one takes it out of `tab.errors`.
import { expect, onTestFinished } from 'vitest';
import { onWorkerFinished } from '../../../../test/worker.ts';
import { startBrowser, type Tab } from './browser.ts';

/** Its own tabs are neither checked nor closed. */
export const browser = await startBrowser();
onWorkerFinished(browser.close);

function checked<Args extends unknown[]>(open: (...args: Args) => Promise<Tab>) {
  return async (...args: Args) => {
    const tab = await open(...args);
    onTestFinished(async () => {
      await tab.page.close();
      expect(tab.errors).toEqual([]);
    });
    return tab;
  };
}

export const openUrl = checked(browser.openUrl);
export const openScene = checked(browser.openScene);
export const openTestScene = checked(browser.openTestScene);
