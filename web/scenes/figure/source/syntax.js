/** Splits a figure's text into tokens, for highlighting in the code editor. */
import { bracketSyntax, glslToken, NUMBER } from "../../../ui/code-editor/glsl.js";

/** @import { StringStream } from "@codemirror/language" */
/** @import { Builtins } from "./help.js" */

/**
 * @typedef {object} State
 * @property {boolean} isInComment
 * @property {"formula" | "text" | "value" | "glsl"} mode "value" is the {{ }} part of a text
 * @property {string} previous the last token that was not white space
 */

const NAME = /^[\p{L}_][\p{L}\p{N}_]*/u;
/** These words are keywords only in a loop, where they follow a name or a formula. */
const LOOP_WORD = /^(?:from|to|step|in)$/;
const ENDS_FORMULA = /[\p{L}\p{N}_)\]]$/u;

/**
 * @param {StringStream} stream has just read a name
 * @param {State} state
 * @param {Builtins} builtins
 */
function styleOfName(stream, { previous }, builtins) {
  const name = stream.current();
  const kind = builtins.get(name)?.kind;
  if (/^[(,]$/.test(previous) && stream.match(/^\s*:/, false)) return "propertyName";
  if (LOOP_WORD.test(name) && ENDS_FORMULA.test(previous)) return "keyword";
  if (kind === "keyword") return "keyword";
  if (previous === "." || stream.match(/^\s*=(?!=)/, false)) return null;
  if (!stream.match(/^\s*\(/, false))
    return kind === "colour" || kind === "constant" ? "number" : null;
  if (kind === "command" || kind === "input") return "keyword";
  return kind === "function" ? "typeName" : null;
}

/**
 * @param {StringStream} stream
 * @param {State} state
 */
function textToken(stream, state) {
  stream.match(/^(?:\\.?|(?!\{\{)[^"\\])*/);
  if (stream.match("{{")) state.mode = "value";
  else if (stream.match('"')) state.mode = "formula";
  return "string";
}

/**
 * @param {StringStream} stream
 * @param {State} state
 * @param {Builtins} builtins
 */
function token(stream, state, builtins) {
  if (stream.sol() && state.mode !== "glsl") state.mode = "formula"; // A text ends with its line.
  if (state.mode === "text") return textToken(stream, state);
  if (state.mode === "value" && stream.match("}}")) {
    state.mode = "text";
    return "string";
  }
  if (!state.isInComment && stream.match('"""')) {
    state.mode = state.mode === "glsl" ? "formula" : "glsl";
    return "string";
  }
  // A figure's comments are written as in GLSL, so the GLSL tokeniser reads those too.
  if (state.mode === "glsl" || state.isInComment || stream.match(/^\/[/*]/, false))
    return glslToken(stream, state);
  if (state.mode === "formula" && stream.match('"')) {
    state.mode = "text";
    return textToken(stream, state);
  }
  if (stream.match(NUMBER)) return "number";
  if (stream.match(NAME)) return styleOfName(stream, state, builtins);
  stream.next();
  return null;
}

/** @param {Builtins} builtins */
export const figureSyntax = (builtins) =>
  bracketSyntax(
    () => /** @type {State} */ ({ isInComment: false, mode: "formula", previous: "" }),
    (stream, state) => {
      if (stream.sol() && ENDS_FORMULA.test(state.previous)) state.previous = "";
      const style = token(stream, state, builtins);
      if (style !== "comment") state.previous = stream.current().trim() || state.previous;
      return style;
    },
  );
