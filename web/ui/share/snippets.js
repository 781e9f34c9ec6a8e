/**
 * Builds links and HTML snippets for a view. It needs no DOM, because `tellurion-site` uses it too.
 */

import { keyFor } from "../../element/foreign-names.js";
import { secondsText } from "../../runtime/bindings/params.js";

/** @import { Description, Param, Value, Values } from "../../runtime/types.js" */
/** A parameter's name and its text. @typedef {[string, string]} Pair */

/**
 * Formats a time in ISO 8601 if that loses no precision, and otherwise as Unix seconds.
 * @param {number} time
 */
function timeText(time) {
  const date = new Date(Math.round(time * 1000));
  if (date.getTime() / 1000 !== time) return secondsText(time);
  return date.toISOString().replace(/(:00)?\.000Z$/, "Z");
}

/**
 * Returns the parameters that differ from their defaults, formatted as a user would write them.
 * @param {Description} scene
 * @param {Values} params
 * @param {Values} defaults
 * @returns {Pair[]}
 */
export function changedParams(scene, params, defaults) {
  /** @type {(type: string, value: Value) => string} */
  const text = (type, value) => {
    if (type === "time" && typeof value === "number") return timeText(value);
    if (type === "switch") return value ? "on" : "off";
    if (type === "colour")
      return new Set(Object(value)).size > 1 ? String(value) : `${Object(value)[0]}`;
    if (type === "choice" && value !== null) return String(value);
    return String(value ?? "") || "none";
  };
  const differs = (/** @type {Param} */ { name }) =>
    String(params[name]) !== String(defaults[name]);
  // Setting some parameters also changes other parameters. Write those other parameters out even if
  // they are at their defaults, or opening the link would change them.
  const implies = scene.params.some((param) => param.implies && differs(param));
  const changed = scene.params.filter((param) => differs(param) || (implies && param.mayBeImplied));
  return [
    ["scene", scene.name],
    ...changed.map(({ name, type }) => /** @type {Pair} */ ([name, text(type, params[name])])),
  ];
}

/**
 * Escapes text for HTML content or a quoted attribute. The result is ASCII, so any page encoding
 * works.
 * @param {string} text
 */
export const escapeHtml = (text) =>
  text.replaceAll("&", "&amp;").replace(/[<>"']|[^ -~]/gu, (c) => `&#${c.codePointAt(0)};`);

/** @param {Pair[]} pairs */
export const attributes = (pairs) =>
  pairs.map(([name, text]) => `${keyFor(name)}="${escapeHtml(text)}"`).join(" ");

/**
 * @param {string} folder
 * @param {Pair[]} pairs
 * @param {string} [packed] a file's text, from `packText`. It goes in the fragment, which is not
 *   sent to the server, because servers limit the length of a query.
 */
export function link(folder, pairs, packed) {
  const keyed = new URLSearchParams(pairs.map(([name, text]) => [keyFor(name), text]));
  const query = String(keyed).replaceAll("%2C", ",").replaceAll("%3A", ":");
  return `${folder}embed.html?${query}${packed ? `#src=${packed}` : ""}`;
}

/**
 * @param {string} url
 * @param {string} title
 * @param {number} height
 * @param {boolean} hasPlace whether the frame may ask for the reader's position
 */
export const iframe = (url, title, height, hasPlace) =>
  `<iframe src="${escapeHtml(url)}" width="100%" height="${height}" title="${escapeHtml(title)}" ` +
  `style="border:0" ${hasPlace ? 'allow="geolocation" ' : ""}allowfullscreen></iframe>`;

/**
 * @param {string} folder
 * @param {Pair[]} pairs
 * @param {number} height
 * @param {{text: string, packed: string}} [file] a file's text to put inside the element
 */
export function scriptAndElement(folder, pairs, height, file) {
  // HTML has no way to escape these sequences in a script, so such a text is packed into `src`. The
  // pattern avoids spelling them out, because this code may itself stand in a script element.
  const isInline = file && !/<[/]script|<![-]-|\0/i.test(file.text);
  const all = file && !isInline ? [...pairs, /** @type {Pair} */ (["src", file.packed])] : pairs;
  const script = isInline
    ? `\n<script type="text/tellurion">\n${file.text.trimEnd()}\n</script>\n`
    : "";
  return (
    `<script src="${escapeHtml(folder)}tellurion.js"></script>\n` +
    `<tellurion-view ${attributes(all)} height="${height}">${script}</tellurion-view>`
  );
}

/**
 * Returns the folder part of a typed or pasted URL, or null if the text is not a web address.
 * @param {string} typed
 */
export function folderOf(typed) {
  const text = typed.trim().replace(/^\/\//, "");
  try {
    const url = new URL(/^[a-z][\w+.-]*:(?!\d)/i.test(text) ? text : `https://${text}`);
    if (!/^https?:$/.test(url.protocol) || /^[./]/.test(text) || url.host.includes("%"))
      return null;
    return url.origin + url.pathname.replace(/\/([^/]*\.(html?|js))?$/, "").concat("/");
  } catch {
    return null;
  }
}

/**
 * Whether an address can be reached only from this computer or its local network.
 * @param {string} url
 */
export function isLocal(url) {
  const { protocol, hostname } = new URL(url);
  const loopback = /(^|\.)(localhost|local)$|^(127|0)\.[\d.]+$|^\[::1?\]$/;
  const network = /^(10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$/;
  return (
    protocol !== "data:" &&
    (!/^https?:$/.test(protocol) || loopback.test(hostname) || network.test(hostname))
  );
}
