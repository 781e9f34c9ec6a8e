// Node.js 18 has no toSpliced().
export const spliced = (list, start, count, ...items) => [
  ...list.slice(0, start),
  ...items,
  ...list.slice(start + count),
];
