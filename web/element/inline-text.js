/** Reads a figure's text from the script inside an element. */

/** The value of `src` while the widget shows its script. */
export const INLINE_NAME = "inline.tell";

/**
 * Returns the text of the element's script without its first empty line and its indentation, so
 * that line 1 is the figure's first line. Returns null if there is no script.
 * @param {Element} element
 */
export function inlineText(element) {
  const script = element.querySelector('script[type="text/tellurion" i]');
  if (!script) return null;
  const text = String(script.textContent).replace(/^[ \t]*\n|(?<=\n)[ \t]+$/g, "");
  const indents = text.match(/^[ \t]*(?=\S)/gm) ?? [""];
  const indent = indents.reduce((least, { length }) => Math.min(least, length), Infinity);
  return text.replace(new RegExp(`^[ \\t]{0,${indent}}`, "gm"), "");
}
