/** Marks errors in the code editor: it tints their lines, and underlines the wrong words. */
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** @import { Text } from "@codemirror/state" */

/**
 * A place in a text. Lines and columns count from 1. Columns and lengths are in UTF-16 units.
 * @typedef {{line: number, column?: number, length?: number}} Place
 */

const WRONG_LINE = Decoration.line({ class: "wrong" });
const WRONG_WORD = Decoration.mark({ class: "wrong-word" });

/**
 * Converts a place to an index into the text. Without a column, it is the start of the line's text.
 * @param {Text} doc
 * @param {Place} place
 */
export function offsetOf(doc, { line, column }) {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  if (!column) return from + Math.max(text.search(/\S/), 0);
  return from + Math.min(column - 1, text.length);
}

/**
 * @param {Text} doc
 * @param {Place} place
 */
function marksAt(doc, place) {
  const offset = offsetOf(doc, place);
  const { from, to } = doc.lineAt(offset);
  const marks = [WRONG_LINE.range(from)];
  if (!place.column || from === to) return marks;
  // If something is missing at the end of a line, the line's last character is underlined.
  const start = Math.min(offset, to - 1);
  return [...marks, WRONG_WORD.range(start, Math.min(start + (place.length || 1), to))];
}

/** @type {import("@codemirror/state").StateEffectType<Place[]>} */
export const showErrors = StateEffect.define();

/** The marks move with the text until the next `showErrors` replaces them. */
export const errorMarks = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    /** @type {Place[] | undefined} */
    const places = effects.find((effect) => effect.is(showErrors))?.value;
    if (!places) return marks.map(changes);
    const ranges = places.flatMap((place) => marksAt(newDoc, place));
    return Decoration.set(ranges, true);
  },
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.contentAttributes.from(field, ({ size }) => ({ "aria-invalid": String(size > 0) })),
  ],
});
