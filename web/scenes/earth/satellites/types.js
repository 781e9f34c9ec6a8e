/** The types of the JSON that src/scenes/earth/satellites/report.c writes. */

/**
 * @typedef {object} Catalogue
 * @property {number} date the median epoch
 * @property {number} usableFrom the first time at which elements of that epoch can be trusted
 * @property {number} usableUntil the last such time
 * @property {number} fitDistance the camera distance that shows most of the filtered objects
 * @property {string | null} warnings one line for each
 * @property {{count: number, colour: number[]}[]} classes in the order of `orbit-class`
 * @property {number} matchCount
 * @property {{id: number, name: string}[]} matches the best few
 */

/**
 * @typedef {object} Selection
 * @property {number | null} id null for the lab's satellite
 * @property {string | null} name
 * @property {"ok" | "decayed" | "invalid"} status
 * @property {boolean} isStale whether the time is too far from the epoch of its elements
 * @property {number} fitDistance the camera distance that shows its whole orbit
 */

/**
 * @typedef {object} Pass
 * @property {number | null} rise null if it was up all along
 * @property {number} culmination
 * @property {number | null} set null if it stays up
 * @property {number} elevation
 * @property {[azimuth: number, elevation: number, isVisible: number][]} path
 */

export {};
