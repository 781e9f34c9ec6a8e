/** Converts typed places, and the components of vectors, to the form that parameters use. */
import { halfWidth, hasDecimalComma, numberText } from "./localised-input.js";

/** @import { Language } from "../runtime/language.js" */

/**
 * Like `numberText`, for one component of a vector. It refuses text that would be read as two
 * numbers.
 * @type {typeof numberText}
 */
export function partText(typed, tag, largest) {
  const text = numberText(typed, tag, largest).trim();
  if (/^[-+\u2212]?\.?\d[^,;]*$/.test(text) && !/\s[-+.\d]/.test(text)) return text;
  throw new Error(`"${typed}" is not a number.`);
}

/**
 * Translates the compass letters in a typed location to N, S, E and W. In Chinese and Korean the
 * letter comes first, with the sign for latitude or longitude, as in "北纬39.9度" and "북위 37.5도".
 * @type {(typed: string, language: Language) => string}
 */
export function placeText(typed, { tag, words }) {
  if (hasDecimalComma(tag) && /^\s*-?\d+,\d+\s*$/.test(typed)) return typed.replace(",", ".");
  const letters = words["ui.compass-letters"].split(" ");
  return halfWidth(typed)
    .replace(/(?<=\d) *([度도分분秒초])/g, (_, sign) => "°°′′″″"["度도分분秒초".indexOf(sign)])
    .replace(/(.)[纬经위경] *([\d.°′″ ]*[\d°′″])/g, "$2 $1 ")
    .replace(
      /(?<!\p{L})\p{L}(?!\p{L})/gu,
      (letter) => "NSEW"[letters.indexOf(letter.toUpperCase())] ?? letter,
    );
}
