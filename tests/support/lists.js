// Replaces Array.prototype.toSpliced(), which Node.js 18 lacks.
export const spliced = (list, start, count, ...items) => [
  ...list.slice(0, start),
  ...items,
  ...list.slice(start + count),
];
