// Prints `N passed, N failed` from JSON reports of vitest's.
import { existsSync, readFileSync } from 'node:fs';

const NEVER_RAN = { status: 'failed', assertionResults: [] };
const files = process.argv
  .slice(2)
  .flatMap((path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).testResults : NEVER_RAN));
const count = (file, status) => file.assertionResults.filter((test) => test.status === status).length;

let [passed, failed] = [0, 0];
for (const file of files) {
  passed += count(file, 'passed');
  // A file that fails to load, or in a hook, has no failed test of its own to show for it.
  failed += count(file, 'failed') || Number(file.status === 'failed');
}
console.log(`${passed} passed, ${failed} failed`);
