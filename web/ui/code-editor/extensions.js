/** Chooses the features of CodeMirror that the code editor has. */
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import {
  history,
  historyKeymap,
  indentLess,
  indentMore,
  standardKeymap,
  toggleComment,
} from "@codemirror/commands";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, tooltips } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @import { Options } from "./editor.js" */

/** Tab does not indent. Unless the list of completions is open, it moves the focus on. */
const KEYS = [
  ...closeBracketsKeymap,
  ...standardKeymap,
  ...historyKeymap,
  { key: "Tab", run: acceptCompletion },
  { key: "Mod-/", run: toggleComment },
  { key: "Mod-]", run: indentMore },
  { key: "Mod-[", run: indentLess },
];

/** @param {Options} options */
export const extensionsFor = ({ syntax, complete }) => [
  StreamLanguage.define(syntax),
  syntaxHighlighting(classHighlighter),
  lineNumbers(),
  highlightSpecialChars(),
  history(),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  keymap.of(KEYS),
  complete ? autocompletion({ override: [complete], icons: false }) : [],
  // The list of completions scrolls, so accessibility rules require that it can take the focus.
  EditorView.updateListener.of(({ view }) =>
    view.dom.querySelector("[role=listbox]")?.setAttribute("tabindex", "0"),
  ),
  // The panel clips whatever is outside it, so the list of completions stays within the editor.
  tooltips({ position: "absolute", tooltipSpace: (view) => view.dom.getBoundingClientRect() }),
  // The widget loads a dropped file, so CodeMirror must not insert its text as well.
  EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
];

/**
 * Translates the texts that CodeMirror gives to screen readers.
 * @param {(id: string) => string} t
 */
export const phrases = (t) => ({
  Completions: t("code.completions"),
  "Control character": t("code.control-character"),
  "Selection deleted": t("code.selection-deleted"),
});
