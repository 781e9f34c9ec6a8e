/**
 * The shader lab's code editor. A text area with transparent text lies over a syntax-highlighted
 * copy of the text, which also has the line numbers and error marks. The two layers line up
 * exactly, so the browser's own editing, selection and undo all work.
 */
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { html } from "lit/html.js";
import { colouredLines } from "./glsl.js";

/** @param {Event} event */
const areaOf = (event) => /** @type {HTMLTextAreaElement} */ (event.target);

/**
 * Gives a new line the indentation of the previous line. The Tab key is not captured, so it still
 * moves the focus.
 * @param {KeyboardEvent} event
 */
function keepIndent(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  const { value, selectionStart } = areaOf(event);
  const before = value.slice(0, selectionStart).split("\n").at(-1) ?? "";
  const indent = /^[ \t]*/.exec(before) + (before.endsWith("{") ? "    " : "");
  // execCommand is the only way to insert text that the browser can undo.
  if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
}

/**
 * @param {object} file
 * @param {string} file.name
 * @param {string} file.text
 * @param {number[]} file.wrongLines
 * @param {(text: string) => void} onInput
 */
export function editor({ name, text, wrongLines }, onInput) {
  const lines = () =>
    colouredLines(text).map(
      (runs, i) =>
        html`<div class=${wrongLines.includes(i + 1) ? "wrong" : ""}>${runs.map((run) => html`<span class=${run.kind}>${run.text}</span>`)}</div>`,
    );
  // Each file gets a new text area, so it opens at its top and with an empty undo history.
  return keyed(
    name,
    html`<div class="editor"><div class="sheet">
      <div class="listing" aria-hidden="true">${guard([text, String(wrongLines)], lines)}</div>
      <textarea aria-label=${name} aria-invalid=${wrongLines.length > 0} aria-describedby="shader-status"
        spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off" .value=${live(text)}
        @keydown=${keepIndent} @input=${(/** @type {Event} */ event) => onInput(areaOf(event).value)}></textarea>
    </div></div>`,
  );
}

/**
 * Puts the caret at the start of a line's text, and scrolls that line to the middle.
 * @param {ParentNode} root
 * @param {number} line
 */
export function goToLine(root, line) {
  const area = /** @type {HTMLTextAreaElement} */ (root.querySelector(".editor textarea"));
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  const caret = start + Math.max(lines[line - 1]?.search(/\S/) ?? 0, 0);
  area.setSelectionRange(caret, caret);
  area.focus({ preventScroll: true });
  const pane = /** @type {HTMLElement} */ (area.closest(".editor"));
  const row = /** @type {HTMLElement | null} */ (
    pane.querySelector(`.listing > :nth-child(${line})`)
  );
  pane.scrollTo(0, (row?.offsetTop ?? 0) - pane.clientHeight / 2);
}
