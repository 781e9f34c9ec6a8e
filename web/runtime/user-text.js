/**
 * Keeps a user's text out of the translations. Labels from the C code are translated by their
 * English wording, so a lecturer's label "Speed" would otherwise turn into German.
 */

const MARK = "\0";

/** Marks a text that must be shown as it is. @param {string} text */
export const asIs = (text) => MARK + text;

/**
 * Translates a text or its ID, unless `asIs` has marked it.
 * @type {(text: string, words: Record<string, string>) => string}
 */
export const inWords = (text, words) => (text[0] === MARK ? text.slice(1) : (words[text] ?? text));
