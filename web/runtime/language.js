/**
 * Translations. A file of locales/ maps identifiers, such as "ui.play", to the texts of one language.
 *
 * The interface asks for a text by its identifier. The core knows only English, so its labels and
 * messages arrive as text, and the entries "core.…" of en.json tell which identifier each has.
 */
import { languages } from "tellurion:manifest";
import { english, ownFile, shared } from "./files.js";

/** Texts by their identifier or, for those of the core, by their English. @typedef {Record<string, string>} Words */
/** @typedef {{tag: string, words: Words}} Language */

const UPGRADE = "If its keys are English texts, convert it as CHANGELOG.md says.";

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

/** @type {Language} */
export const ENGLISH = { tag: "en", words: english };

/**
 * The words of a file such as de.json or, failing that, de-ch.json; or English.
 * @param {string} lang
 * @returns {Promise<Language>}
 */
export async function loadLanguage(lang) {
  const [primary] = lang.toLowerCase().split("-");
  for (const tag of primary === "en" ? [] : new Set([primary, lang.toLowerCase()])) {
    const [own, source] = await Promise.all([readWords(tag), readWords("en")]);
    if (!own || !source) continue;
    if (!Object.keys(own).some((id) => id in source))
      throw new Error(
        `locales/${tag}.json has none of the identifiers of locales/en.json. ${UPGRADE}`,
      );
    const entries = Object.entries(source).map(([id, text]) => [
      id.startsWith("core.") ? text : id,
      own[id] ?? text,
    ]);
    return { tag, words: Object.fromEntries(entries) };
  }
  return ENGLISH;
}

/**
 * A message with those of its sentences translated that are meant for readers. What is meant for an
 * author, such as a wrong parameter, has no translation.
 * @param {string} message
 * @param {Words} words
 */
export const translated = (message, words) =>
  message.replace(/[^.:\s][^.:]*\.(?=\s|$)/g, (sentence) => words[sentence] ?? sentence);
