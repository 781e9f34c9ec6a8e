// The options of a test that `test` leaves to `test-full`.
export const slow = { skip: !process.env.FULL && "slow; FULL=1 runs it" };
