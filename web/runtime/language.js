/** Translations. Each is one JSON file in locales/ that maps the English text to its own. */
import { languages } from "tellurion:manifest";
import { ownFile, shared } from "./files.js";

/** @typedef {Record<string, string>} Words */
/** @typedef {{tag: string, words: Words}} Language */

const readWords = shared(async (tag) => {
  const name = `locales/${tag}.json`;
  const bytes = await ownFile(name).catch((error) =>
    languages.includes(tag) ? Promise.reject(error) : null,
  );
  const text = bytes && new TextDecoder().decode(bytes);
  // Some servers answer for a missing file with a page.
  if (text === null || text.trimStart().startsWith("<")) return null;
  let words;
  try {
    words = JSON.parse(text);
  } catch (error) {
    throw new Error(`${name} is not valid JSON in UTF-8: ${/** @type {Error} */ (error).message}`);
  }
  const entries = Object.entries(words ?? {}).filter(
    ([, text]) => typeof text === "string" && text,
  );
  return /** @type {Words} */ (Object.fromEntries(entries));
});

/** @type {Words} */
export const english = {};

/**
 * The words of a file such as de.json or, failing that, de-ch.json; or English.
 * @param {string} lang
 * @returns {Promise<Language>}
 */
export async function loadLanguage(lang) {
  const [primary] = lang.toLowerCase().split("-");
  for (const tag of primary === "en" ? [] : new Set([primary, lang.toLowerCase()])) {
    const words = await readWords(tag);
    if (words) return { tag, words };
  }
  return { tag: "en", words: english };
}

/**
 * A message with those of its sentences translated that are meant for readers. What is meant for an
 * author, such as a wrong parameter, has no translation.
 * @param {string} message
 * @param {Words} words
 */
export const translated = (message, words) =>
  message.replace(/[^.:\s][^.:]*\.(?=\s|$)/g, (sentence) => words[sentence] ?? sentence);
