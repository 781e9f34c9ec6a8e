/**
 * Collects the settings that a page gives: the element's attributes, the URL and the page's
 * language.
 */

import { languages, sceneOfExtension } from "tellurion:manifest";
import { OPTIONAL_MARK } from "../runtime/bindings/params.js";
import { nameInUrl } from "../runtime/loading/names.js";
import { sceneOfFile } from "../runtime/scene-of-file.js";
import { DOUBTFUL_ATTRIBUTE, FOREIGN_ATTRIBUTE, FOREIGN_QUERY_KEY } from "./foreign-names.js";

/** @import { Setting } from "../runtime/types.js" */

/**
 * Converts the named attributes to settings. A removed attribute resets its parameter to the
 * default.
 * @param {Element} element
 * @param {Iterable<string>} names
 * @returns {Setting[]}
 */
export function attributeSettings(element, names = element.getAttributeNames()) {
  return [...new Set(names)]
    .filter((name) => !FOREIGN_ATTRIBUTE.test(name) && !(name.startsWith("on") && name in element))
    .map((name) => [
      DOUBTFUL_ATTRIBUTE.test(name) ? OPTIONAL_MARK + name : name,
      element.getAttribute(name),
    ]);
}

/**
 * Returns the names of the changed attributes, and of any that must be applied again with them. A
 * new `observer` brings `zone` with it, so that this attribute wins over a town's zone. Removing
 * `zone` brings `observer` with it, so that the town's zone returns.
 * @param {Element} element
 * @param {string[]} names
 */
export function withPartners(element, names) {
  const [changed, partner] = element.hasAttribute("zone")
    ? ["observer", "zone"]
    : ["zone", "observer"];
  return names.includes(changed) && element.hasAttribute(partner) ? [...names, partner] : names;
}

/**
 * Adds the attribute `zone` to settings that give an observer and no zone, so that it wins over a
 * town's zone there too.
 * @param {Element} element
 * @param {Setting[]} settings
 * @returns {Setting[]}
 */
export function withAuthorsZone(element, settings) {
  const gives = (/** @type {string} */ name) => settings.some(([given]) => given === name);
  const zone = element.getAttribute("zone");
  return zone && gives("observer") && !gives("zone") ? [...settings, ["zone", zone]] : settings;
}

/**
 * @param {string} query
 * @returns {Setting[]}
 */
export function querySettings(query) {
  // An editor that escapes a link twice leaves "&amp;" in it.
  const pairs = [...new URLSearchParams(query.replaceAll("&amp;", "&"))];
  return pairs
    .filter(([name]) => !FOREIGN_QUERY_KEY.test(name))
    .map(([name, text]) => [name === "v" ? OPTIONAL_MARK + name : name, text]);
}

/**
 * Returns the settings in the page's URL, if the element has the attribute `from-url`. With
 * `from-url="fragment"` only the part after # is read, because learning platforms add their own
 * keys to the query.
 * @param {Element} element
 */
export function urlSettings(element) {
  const mode = element.getAttribute("from-url");
  const query = mode === "fragment" ? [] : querySettings(location.search);
  return mode === null ? [] : [...query, ...fragmentSettings()];
}

export const fragmentSettings = () =>
  location.hash.includes("=") ? querySettings(location.hash.slice(1)) : [];

/**
 * The language of the page around the element, if there is a translation for it.
 * @param {Element} element
 * @returns {Setting[]}
 */
export function inheritedSettings(element) {
  const [tag] = element.closest("[lang]")?.getAttribute("lang")?.toLowerCase().split("-") ?? [];
  return languages.includes(tag) ? [["lang", tag]] : [];
}

/**
 * The scene for a page that names none, if its `src` or the element's script decides it.
 * @type {(element: Element, src?: string | null) => string | undefined}
 */
export const impliedScene = (element, src) =>
  element.querySelector('script[type="text/tellurion" i]')
    ? sceneOfExtension.tell
    : sceneOfFile(nameInUrl(src ?? ""));
