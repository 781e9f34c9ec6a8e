/** Splits GLSL into tokens, for highlighting in the code editor. */

/** @import { StreamParser, StringStream } from "@codemirror/language" */

const KEYWORD =
  /^(?:#\w+|break|case|const|continue|default|discard|do|else|flat|for|(?:high|medium|low)p|if|in|inout|layout|out|precision|return|struct|switch|uniform|while)$/;
const TYPE = /^(?:void|bool|u?int|float|[biu]?vec[234]|mat[234](?:x[234])?|[iu]?sampler\w+)$/;
export const NUMBER = /^(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/i;

/**
 * Reads one token, and returns the name of its style.
 * @param {StringStream} stream
 * @param {{isInComment: boolean}} state
 */
export function glslToken(stream, state) {
  if (state.isInComment || stream.match("/*")) {
    state.isInComment = !stream.match(/^.*?\*\//);
    if (state.isInComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^"[^"]*"/)) return "string";
  if (stream.match(NUMBER) || stream.match(/^(?:true|false)\b/)) return "number";
  if (!stream.match(/^#?\w+/)) stream.next();
  if (KEYWORD.test(stream.current())) return "keyword";
  return TYPE.test(stream.current()) ? "typeName" : null;
}

/**
 * Adds indentation and comments to a tokeniser, for a language with C's brackets and comments. A
 * line is indented one step further than the line that holds its innermost open bracket.
 * @template {object} State
 * @param {() => State} startState
 * @param {(stream: StringStream, state: State) => string | null} token returns each bracket as a
 *   token of its own
 * @returns {StreamParser<State & {indents: number[]}>}
 */
export const bracketSyntax = (startState, token) => ({
  startState: () => ({ ...startState(), indents: [] }),
  token(stream, state) {
    const style = token(stream, state);
    if (!style && /^[([{]$/.test(stream.current())) state.indents.push(stream.indentation());
    if (!style && /^[)\]}]$/.test(stream.current())) state.indents.pop();
    return style;
  },
  indent({ indents }, textAfter, { unit }) {
    const closes = /^[)\]}]/.test(textAfter);
    return indents.length === 0 ? 0 : indents[indents.length - 1] + (closes ? 0 : unit);
  },
  languageData: {
    commentTokens: { line: "//" },
    indentOnInput: /^\s*\}$/,
    closeBrackets: { brackets: ["(", "[", "{", '"', '"""'] },
  },
});

export const GLSL = bracketSyntax(() => ({ isInComment: false }), glslToken);
