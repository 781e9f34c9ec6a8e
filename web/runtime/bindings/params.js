/** What JavaScript has to know of how src/scenes/param.c reads a setting. */

/** @import { Param } from "../types.js" */

/** As the scene's table spells it. @param {string} given */
export const paramName = (given) => given.toLowerCase().replaceAll("_", "-");

/** Whether this text gives an optional parameter a value. @param {string | null} text */
export const isGiven = (text) => !/^\s*(none)?\s*$/i.test(text ?? "");

/** @param {Param} param */
export const namesFile = ({ type }) => type === "picture" || type === "file";

/**
 * The text that each parameter ends up with.
 * @param {import("../types.js").Setting[]} settings
 */
export const latestTexts = (settings) =>
  new Map(settings.map(([given, text]) => [paramName(given), text ?? ""]));

/**
 * Seconds as text for a time. The unit keeps four digits from being read as a year, or eight as a date.
 * @param {number} seconds
 */
export const secondsText = (seconds) =>
  seconds >= 1000 && seconds < 1e8 ? `${seconds} s` : `${seconds}`;

/** A time of the state, which is text where its seconds would look like a date. @param {unknown} value */
export const secondsOf = (value) =>
  String(value).endsWith("Z") ? Date.parse(String(value)) / 1000 : Number.parseFloat(String(value));
