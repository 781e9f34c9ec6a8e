// Marks the tests that `test` skips and `test-full` runs. Setting FULL=1 runs them.
import { test } from "node:test";

// Guard any costly preparation for slow tests with this, so that skipping them costs nothing.
export const FULL = Boolean(process.env.FULL);

// Pass this as the options of one slow test.
export const slow = { skip: !FULL && "slow; FULL=1 runs it" };

// Use this in place of `test` in a file whose tests are all slow.
export function slowTest(name, ...rest) {
  const options = rest.at(-2);
  return test(name, { ...options, skip: slow.skip || options?.skip }, rest.at(-1));
}
