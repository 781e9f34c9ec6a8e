/**
 * Writes the list of built-ins in docs/figure-reference.md from the core's tables. The rules of the
 * language, above the marker in that page, are written by hand. With --check, it fails if the list
 * is out of date.
 */
import { readFile, writeFile } from "node:fs/promises";
import { meaningOf } from "../web/scenes/figure/source/arguments.js";
import { usageOf } from "../web/scenes/figure/source/help.js";
import { builtCore } from "./scenes.js";

/** @import { Builtin, Parameter } from "../web/scenes/figure/source/help.js" */

const PAGE = "docs/figure-reference.md";
const MARKER =
  "<!-- tools/figure-reference.js writes the rest of this page from the tables of built-ins. -->\n";
/** An entry names the shared arguments that it takes, unless there are more than this many. */
const MAX_LISTED = 8;

/** @param {string} text */
const code = (text) => `\`${text}\``;
/** @param {string[]} cells */
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`;
/** @type {(headings: string[], rows: string[]) => string} */
const table = (headings, rows) =>
  rows.length === 0 ? "" : `\n${row(headings)}|${"---|".repeat(headings.length)}\n${rows.join("")}`;

/**
 * Runs an example, and returns its result as text. That is empty if it has none.
 * @param {string} example
 */
function resultOf(example) {
  const { result } = core.state(
    "figure",
    { src: "example.tell" },
    { "example.tell": example },
  ).readouts;
  const numbers = [result ?? []].flat().map((number) => +number.toFixed(3));
  return numbers.length > 1 ? `(${numbers.join(", ")})` : numbers.join();
}

/** @param {Builtin} builtin */
function functionRow({ name, parameters, help, example }) {
  const names = parameters?.map((one) => one.name + (one.default ? ` = ${one.default}` : ""));
  const formula = example.replace(/^readout\("result", (.*)\)$/, "$1");
  const result = /\bt\b/.test(formula) ? "" : resultOf(example);
  const usage = names ? `${name}(${names.join(", ")})` : name;
  return row([code(usage), help, code(formula) + (result && ` is ${result}`)]);
}

/** @type {(builtin: Builtin, parameter: Parameter) => string} */
function parameterRow(builtin, parameter) {
  const { name, named, type, words, optional } = parameter;
  return row([
    code(named ? `${name}:` : name),
    words?.map((word) => code(`"${word}"`)).join(", ") ?? code(type),
    parameter.default ? code(parameter.default) : optional ? "" : "Required",
    meaningOf(builtin.name, name),
  ]);
}

const PARAMETER_HEADINGS = ["Argument", "Type", "Default", "Meaning"];

/** @param {Builtin} builtin */
const parameterRows = (builtin) =>
  (builtin.parameters ?? []).map((one) => parameterRow(builtin, one));

/**
 * @param {Builtin} builtin
 * @param {string[]} sharedRows the rows of the arguments that its section lists once
 */
function entry(builtin, sharedRows) {
  const { name, parameters = [], help, example } = builtin;
  const rows = parameterRows(builtin);
  const own = rows.filter((one) => !sharedRows.includes(one));
  const shared = parameters
    .filter((_, i) => sharedRows.includes(rows[i]))
    .map((one) => code(one.name));
  const which = shared.length > MAX_LISTED ? "the shared arguments" : shared.join(", ");
  return [
    `\n#### ${name}\n\n`,
    parameters.length > 0 ? `${code(usageOf(builtin))}\n\n` : "",
    `${help.replace(/\.?$/, ".")}${which && ` It takes ${which}, as above.`}\n`,
    table(PARAMETER_HEADINGS, own),
    `\n\`\`\`tell\n${example}\n\`\`\`\n`,
  ].join("");
}

/**
 * Lists the words that the functions of a section take first, and the functions that take more.
 * @param {Builtin[]} functions
 */
function wordsOf(functions) {
  const takers = functions.flatMap(({ name, parameters: [first] = [] }) =>
    first?.words
      ? [{ name, argument: first.name, words: first.words.map((word) => code(`"${word}"`)) }]
      : [],
  );
  if (takers.length === 0) return "";
  const usual = takers[0].words.filter((word) => takers.every(({ words }) => words.includes(word)));
  const exceptions = takers
    .filter(({ words }) => words.length > usual.length)
    .map(
      ({ name, words }) =>
        ` ${code(name)} also takes ${words.filter((word) => !usual.includes(word))}.`,
    );
  return `\nA ${code(takers[0].argument)} is one of ${usual.join(", ")}.${exceptions.join("")}\n`;
}

/**
 * Functions with a one-line example form a table, and everything else gets a heading. Named
 * arguments that most of the section's commands have are listed once.
 * @param {string} title
 * @param {Builtin[]} members
 */
function section(title, members) {
  const functions = members.filter(
    ({ kind, example }) => kind !== "command" && !example.includes("\n"),
  );
  const entries = members.filter((builtin) => !functions.includes(builtin));
  const rows = entries.flatMap(parameterRows);
  const isShared = (/** @type {string} */ one) =>
    rows.filter((other) => other === one).length > Math.max(entries.length / 2, 4);
  const shared = [...new Set(rows)].filter(isShared);
  return [
    `\n### ${title}\n`,
    wordsOf(functions),
    table(["Name", "Meaning", "Example"], functions.map(functionRow)),
    shared.length > 0 ? "\nMost of these commands share these arguments:\n" : "",
    table(PARAMETER_HEADINGS, shared),
    ...entries.map((builtin) => entry(builtin, shared)),
  ].join("");
}

/** @param {Builtin[]} builtins */
function listOf(builtins) {
  const inputsFirst = [...builtins.filter(({ kind }) => kind === "input"), ...builtins];
  const titles = [...new Set(inputsFirst.map((builtin) => builtin.section))];
  const membersOf = (/** @type {string} */ title) =>
    builtins.filter((one) => one.section === title);
  const index = titles.map((title) => {
    const anchor = title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
    return row([
      `[${title}](#${anchor})`,
      membersOf(title)
        .map(({ name }) => code(name))
        .join(" "),
    ]);
  });
  const sections = titles.map((title) => section(title, membersOf(title)));
  return `\n## Built-ins\n${table(["Section", "Names"], index)}${sections.join("")}`;
}

const core = await builtCore();
const page = await readFile(PAGE, "utf8");
const text = page.split(MARKER)[0] + MARKER + listOf(core.figureBuiltins());
if (!process.argv.includes("--check")) {
  await writeFile(PAGE, text);
} else if (page !== text) {
  console.error(`${PAGE} is out of date. Run: make -f Makefile.emscripten reference`);
  process.exitCode = 1;
}
