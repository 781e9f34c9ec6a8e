/** Helpers for buttons that save a file. */
/**
 * Saves a file through the browser's downloads.
 * @param {Blob} blob
 * @param {string} name
 */
export function saveAs(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * Wraps a click handler so that it ignores the second click of a double click.
 * @type {(act: () => unknown) => (event: MouseEvent) => unknown}
 */
export const onSingleClick = (act) => (event) => event.detail <= 1 && act();
