/**
 * Hands a file to the browser's downloads.
 * @param {Blob} blob
 * @param {string} name
 */
export function saveAs(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * A handler for which the second click of a double click does not count.
 * @type {(act: () => unknown) => (event: MouseEvent) => unknown}
 */
export const onSingleClick = (act) => (event) => event.detail <= 1 && act();
