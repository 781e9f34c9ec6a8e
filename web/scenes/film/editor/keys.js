/** Operations on lists of camera keys. No function mutates a key, so undo steps can share them. */

/** The eight numbers of a line of a path file. @typedef {readonly number[]} Key */
/**
 * A camera path: its keys in order of time, and the indices of the keys that a cut follows.
 * @typedef {readonly Key[] & {cuts?: Set<number>}} Keys
 */

/** The gap that the editor leaves between the two keys of a new cut. */
export const CUT_S = 0.001;
/** Keys this close in time are linked and move together, unless more than MAX_LINKED form a row. */
const CLOSE_S = 0.0199;
const MAX_LINKED = 4;

const DEGREES = 180 / Math.PI;

/**
 * How the editor shows a column: multiplied by `factor`, in `unit`. Pitch has the read-out's sign.
 * @typedef {{label: string, unit: string, factor: number, decimals: number, step: number, least?: number}} Column
 * @type {Column[]}
 */
export const COLUMNS = [
  { label: "editor.time", unit: "s", factor: 1, decimals: 3, step: 0.05, least: 0 },
  { label: "editor.target-x", unit: "m", factor: 1, decimals: 3, step: 0.05 },
  { label: "editor.target-y", unit: "m", factor: 1, decimals: 3, step: 0.05 },
  { label: "editor.target-z", unit: "m", factor: 1, decimals: 3, step: 0.05 },
  { label: "editor.distance", unit: "m", factor: 1, decimals: 3, step: 0.1, least: 0.01 },
  { label: "editor.yaw", unit: "\u00b0", factor: DEGREES, decimals: 2, step: 1 },
  { label: "editor.pitch", unit: "\u00b0", factor: -DEGREES, decimals: 2, step: 1 },
  { label: "editor.time-scale", unit: "\u00d7", factor: 1, decimals: 3, step: 0.01, least: 0 },
];

/** Rounds away the floating-point error of a sum. @param {number} number */
export const roundOff = (number) => +number.toFixed(9);

/** @type {(keys: Keys, index: number) => number} */
const gapAfter = (keys, index) =>
  (keys[index + 1]?.[0] ?? Infinity) - (keys[index]?.[0] ?? -Infinity);

/** @type {(keys: Keys, index: number) => boolean} */
export const cutsAfter = (keys, index) => !!keys.cuts?.has(index);

/**
 * The first and last index of the keys that are linked to a key.
 * @type {(keys: Keys, index: number) => [number, number]}
 */
export function linkedTo(keys, index) {
  let [first, last] = [index, index];
  while (index - first < MAX_LINKED && gapAfter(keys, first - 1) < CLOSE_S) first--;
  while (last - index < MAX_LINKED && gapAfter(keys, last) < CLOSE_S) last++;
  return last - first < MAX_LINKED ? [first, last] : [index, index];
}

/**
 * Returns the list with one key replaced, not yet sorted. Linked keys change by the same amounts,
 * except that those beyond a cut change only in time.
 * @type {(keys: Keys, index: number, key: Key, isLinked: boolean) => Keys}
 */
export function withChange(keys, index, key, isLinked) {
  const [first, last] = isLinked ? linkedTo(keys, index) : [index, index];
  const changed = keys.with(index, key);
  for (let i = first; i <= last; i++) {
    if (i === index) continue;
    let isBeyondCut = false;
    for (let at = Math.min(i, index); at < Math.max(i, index); at++)
      isBeyondCut ||= cutsAfter(keys, at);
    changed[i] = keys[i].map((number, column) => {
      const change = column > 0 && isBeyondCut ? 0 : key[column] - keys[index][column];
      return change === 0 ? number : roundOff(number + change);
    });
  }
  return changed;
}

/**
 * Limits the time that a key is dragged to. The key passes no other key and, while linking is on,
 * stays far enough from the others not to become linked.
 * @type {(keys: Keys, index: number, wanted: number, isLinked: boolean) => number}
 */
export function slidTime(keys, index, wanted, isLinked) {
  const [first, last] = isLinked ? linkedTo(keys, index) : [index, index];
  const slack = (/** @type {number} */ gap) => Math.max(gap - (isLinked ? 0.02 : CUT_S), 0);
  const [time] = keys[index];
  const back = Math.min(slack(gapAfter(keys, first - 1)), Math.max(keys[first][0], 0));
  const change = Math.min(Math.max(wanted - time, -back), slack(gapAfter(keys, last)));
  return Math.abs(change) < 1e-9 ? time : roundOff(time + change);
}

/** @type {(keys: Keys) => Keys} */
export const inOrder = (keys) => keys.toSorted((a, b) => a[0] - b[0]);

/**
 * The text of a path file. JavaScript writes each number so that it reads back exactly.
 * @param {Keys} keys
 */
export const textOf = (keys) =>
  `# time, target x y z, distance, yaw and pitch in radians, time scale\n${keys.map((key) => `${key.join(" ")}\n`).join("")}`;
