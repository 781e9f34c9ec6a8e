/**
 * Finds out what surrounds the caret: the calls that are open there, and the names that the figure
 * has defined so far. The text is usually incomplete while the user types, so this reads tokens
 * only, and checks nothing.
 */

/**
 * @typedef {object} Call
 * @property {string} name is empty for a bracket that only groups, or makes a list
 * @property {number} position the number of arguments before the caret's
 * @property {string[]} named the named arguments that the call has so far
 * @property {string} current the name of the caret's argument, if it has one
 */
/**
 * A name that the figure defines, and the line that does so.
 * @typedef {{name: string, isCommand?: boolean, line: string}} Definition
 */
/**
 * @typedef {object} Surroundings
 * @property {"formula" | "text" | "other"} mode "other" is a comment or GLSL
 * @property {Call[]} calls the innermost is the last
 * @property {Definition[]} names
 * @property {string} previous the last token, which is "\n" at the start of a statement
 */

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"(?:\\.?|[^"\\\n])*"?|[\p{L}\p{N}_]+|[=!<>]=|\S|\n/gu;
const NAME = /^[\p{L}_]/u;

/**
 * Says whether a caret just after this token is in a formula, a text, or a comment or GLSL.
 * @param {string} token
 * @returns {Surroundings["mode"]}
 */
function modeAfter(token) {
  if (token.startsWith("//")) return "other";
  if (token.startsWith("/*")) return /..\*\/$/s.test(token) ? "formula" : "other";
  if (token.startsWith('"""')) return /..."""$/s.test(token) ? "formula" : "other";
  const isOpenText = /^"(?:\\.?|[^"\\])*$/.test(token);
  return isOpenText && !/\{\{[^}]*$/.test(token) ? "text" : "formula";
}

/**
 * Updates the list of open calls with one token.
 * @param {Call[]} calls
 * @param {string} token
 * @param {string[]} statement the tokens of the statement before this one
 */
function followCalls(calls, token, statement) {
  const call = calls.at(-1);
  const previous = statement.at(-1) ?? "";
  if (token === "(" || token === "[") {
    const name = token === "(" && NAME.test(previous) ? previous : "";
    calls.push({ name, position: 0, named: [], current: "" });
  } else if (token === ")" || token === "]") {
    calls.pop();
  } else if (call && token === ",") {
    call.position++;
    call.current = "";
  } else if (call && token === ":" && /^[(,]$/.test(statement.at(-2) ?? "")) {
    call.named.push(previous);
    call.current = previous;
  }
}

/**
 * Returns the name that a statement defines, and the names that hold only within the statement: a
 * function's parameters and the variables of loops.
 * @param {string[]} statement
 */
function namesIn(statement) {
  const head = statement.slice(0, Math.max(statement.indexOf("="), 0));
  const [defined, ...parameters] = head.filter((token) => NAME.test(token));
  const variables = statement.filter((_, i) => statement[i - 1] === "for");
  return { defined, locals: [...parameters, ...variables] };
}

/**
 * @param {string} before the text up to the caret
 * @returns {Surroundings}
 */
export function surroundingsOf(before) {
  /** @type {Call[]} */
  const calls = [];
  /** The names of each open block. @type {Definition[][]} */
  const blocks = [[]];
  /** @type {string[]} */
  let statement = [];
  let [line, mode] = ["", modeAfter("")];
  const localNames = () => namesIn(statement).locals.map((name) => ({ name, line }));

  for (const { 0: token, index } of before.matchAll(TOKEN)) {
    if (index + token.length === before.length) mode = modeAfter(token);
    if (/^\/[/*]/.test(token) || (token === "\n" && calls.length > 0)) continue;
    if (/^[\n{}]$/.test(token)) {
      const { defined } = namesIn(statement);
      if (defined)
        blocks[blocks.length - 1].push({ name: defined, isCommand: token === "{", line });
      if (token === "{") blocks.push(localNames());
      if (token === "}" && blocks.length > 1) blocks.pop();
      statement = [];
    } else {
      if (statement.length === 0) [line] = before.slice(index, index + 200).split("\n");
      followCalls(calls, token, statement);
      statement.push(token);
    }
  }
  const names = [...blocks.flat(), ...localNames()];
  return { mode, calls, names, previous: statement.at(-1) ?? "\n" };
}
