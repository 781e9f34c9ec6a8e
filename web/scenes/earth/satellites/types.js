/** The shapes of what src/scenes/earth/satellites/report.c writes. */

/**
 * @typedef {object} Catalogue
 * @property {number} date the median epoch
 * @property {number} fitDistance from where the camera sees most of what the filter lets through
 * @property {string | null} warnings a line each
 * @property {{count: number, colour: number[]}[]} classes in the order of `orbit-class`
 * @property {number} matchCount
 * @property {{id: number, name: string}[]} matches the best few
 */

/**
 * @typedef {object} Subject
 * @property {number | null} id null for the lab's satellite
 * @property {string | null} name
 * @property {"ok" | "decayed" | "invalid"} status
 * @property {number} fitDistance from where the camera sees its whole orbit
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
