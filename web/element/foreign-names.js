/** The attributes and query keys that belong to HTML, a framework or a site, and not to a scene. */

/**
 * Matches standard HTML attributes, and attributes that editors and frameworks add. Every other
 * attribute is treated as a parameter.
 */
export const FOREIGN_ATTRIBUTE = new RegExp(
  "^(data-|aria-|ng-|hx-|_|@)|:|^(from-url|poster|id|class|style|title|hidden|slot|role|" +
    "tabindex|dir|part|exportparts|is|inert|popover|nonce|translate|draggable|spellcheck|" +
    "accesskey|autofocus|contenteditable|width|height|name|align|loading|markdown|xmlns)$",
);

/** Query keys that trackers, sites and caches add to links. They are ignored. */
export const FOREIGN_QUERY_KEY =
  /^(utm_.*|fbclid|gclid|msclkid|_.*|id|ver|rev|forcedownload|embed)$/;

/**
 * These attributes, and the query key `v`, may be foreign too, but are also likely names of a
 * figure's inputs: `x-min`, `v-0`, `only-front`. They are ignored unless the scene has a parameter
 * of that name.
 */
export const DOUBTFUL_ATTRIBUTE = /^(on|item|v-|x-)/;

/**
 * Returns the attribute or query key that sets a parameter. It has the prefix "input." if the plain
 * name would be ignored.
 * @param {string} name
 */
export const keyFor = (name) =>
  FOREIGN_ATTRIBUTE.test(name) || FOREIGN_QUERY_KEY.test(name) ? `input.${name}` : name;
