// Seeded random numbers, by Marsaglia's xorshift.
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const fraction = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const below = (count) => Math.floor(fraction() * count);
  return { fraction, below, pick: (options) => options[below(options.length)] };
}
