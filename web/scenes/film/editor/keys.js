/** Operations on lists of camera keys. No function mutates a key, so undo steps can share them. */

/**
 * A camera keyframe: the eight numbers on one line of a path file (see COLUMNS).
 * @typedef {readonly number[]} Key
 */
/**
 * A camera path. The keys are sorted by time, and `cuts` holds the index of each key that is
 * followed by a cut.
 * @typedef {readonly Key[] & {cuts?: Set<number>}} Keys
 */

/** The time, in seconds, that the editor leaves between the two keys of a new cut. */
export const CUT_S = 0.001;
/**
 * Keys less than this many seconds apart are linked, which means that they move together. It is
 * just under the gap of 0.02 s at which `slidTime` stops a drag, so dragging never links two keys.
 */
const CLOSE_S = 0.0199;
/** If more than this many keys in a row are that close, none of them is linked. */
const MAX_LINKED = 4;

const DEGREES = 180 / Math.PI;

/**
 * How the editor displays each number of a key. The stored value times `factor` is the value in
 * `unit`. An arrow key changes it by `step`, and a drag stops at `least`. The pitch is negated so
 * that its sign matches the scene's read-out.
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
 * Returns the first and last index of the group of linked keys that contains the key at `index`.
 * @type {(keys: Keys, index: number) => [number, number]}
 */
export function linkedTo(keys, index) {
  let [first, last] = [index, index];
  while (index - first < MAX_LINKED && gapAfter(keys, first - 1) < CLOSE_S) first--;
  while (last - index < MAX_LINKED && gapAfter(keys, last) < CLOSE_S) last++;
  return last - first < MAX_LINKED ? [first, last] : [index, index];
}

/**
 * Returns a copy of the list, not yet sorted, in which the key at `index` is replaced. Linked keys
 * change by the same amounts, but a linked key on the other side of a cut changes only its time.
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
 * Clamps the time to which a key is dragged. The key cannot pass another key. While linking is on,
 * it also stops before it is close enough to become linked to another key.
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
 * Returns the text of a path file. JavaScript prints enough digits for each number to be parsed
 * back exactly.
 * @param {Keys} keys
 */
export const textOf = (keys) =>
  `# time, target x y z, distance, yaw and pitch in radians, time scale\n${keys.map((key) => `${key.join(" ")}\n`).join("")}`;
