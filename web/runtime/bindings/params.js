/** The few rules of src/scenes/param.c that JavaScript needs in order to handle settings. */

/** @import { Param } from "../types.js" */

/** A setting whose name starts with this is ignored if the scene has no such parameter. */
export const OPTIONAL_MARK = "?";

/** Normalises a parameter's name to the spelling in the scene's table. @param {string} given */
export const paramName = (given) =>
  given
    .toLowerCase()
    .replace(/^\??(input\.)?/, "")
    .replaceAll("_", "-");

/** Whether this text gives an optional parameter a value. @param {string | null} text */
export const isGiven = (text) => !/^\s*(none)?\s*$/i.test(text ?? "");

/** @param {Param} param */
export const namesFile = ({ type }) => type === "picture" || type === "file";

/**
 * Maps each parameter to the text of its last setting.
 * @param {import("../types.js").Setting[]} settings
 */
export const latestTexts = (settings) =>
  new Map(settings.map(([given, text]) => [paramName(given), text ?? ""]));

/**
 * Formats seconds as the value of a time parameter. The unit "s" is added where needed, so that a
 * four-digit number is not parsed as a year, nor an eight-digit number as a date.
 * @param {number} seconds
 */
export const secondsText = (seconds) =>
  seconds >= 1000 && seconds < 1e8 ? `${seconds} s` : `${seconds}`;

/**
 * Converts a time from the scene's state to seconds. The state holds a time as a string if the
 * plain number could be mistaken for a date.
 * @param {unknown} value
 */
export const secondsOf = (value) =>
  String(value).endsWith("Z") ? Date.parse(String(value)) / 1000 : Number.parseFloat(String(value));
