import { test } from "node:test";

// The options of a test that `test` leaves to `test-full`.
export const slow = { skip: !process.env.FULL && "slow; FULL=1 runs it" };

// In place of `test`, for a file whose tests are all slow.
export const slowTest = (name, ...rest) => test(name, { ...rest.at(-2), ...slow }, rest.at(-1));
