/**
 * Completion, and the line of help under the editor. Both come from the core's tables. Like
 * the compiler's errors and the reference, they are in English.
 */
import { meaningOf } from "./arguments.js";
import { surroundingsOf } from "./surroundings.js";

/** @import { Completion, CompletionSource } from "@codemirror/autocomplete" */
/** @import { Call, Definition, Surroundings } from "./surroundings.js" */

/** @typedef {typeof import("tellurion:manifest").figureBuiltins[number]} Builtin */
/** @typedef {NonNullable<Builtin["parameters"]>[number]} Parameter */
/** @typedef {Map<string, Builtin>} Builtins */
/** How something is written, and what it does. @typedef {{usage: string, text: string}} Help */
/** @typedef {Completion & {help?: Help}} Suggestion */

const WORD = /[\p{L}\p{N}_]*$/u;

/**
 * Writes a call with its positional parameters, such as `curve(f, from, to, …)`.
 * @param {Builtin} builtin
 */
export function usageOf({ name, parameters, block }) {
  if (!parameters) return name;
  const shown = parameters.filter(({ named }) => !named).map((parameter) => parameter.name);
  const rest = shown.length < parameters.length ? ["…"] : [];
  return `${name}(${[...shown, ...rest].join(", ")})${block ? " { }" : ""}`;
}

/** Describes a parameter's type or words, and its default. @param {Parameter} parameter */
const valuesOf = ({ type, words, default: initial }) =>
  (words?.map((word) => `"${word}"`).join(" | ") ?? type) + (initial ? ` = ${initial}` : "");

/** @type {(builtin: Builtin, parameter: Parameter) => Help} */
const helpOnParameter = ({ name, help }, parameter) => ({
  usage: `${name}(${parameter.name}: ${valuesOf(parameter)})`,
  text: meaningOf(name, parameter.name) || help,
});

/**
 * Returns the parameter that the caret's argument is for.
 * @type {(builtin: Builtin | undefined, call: Call) => Parameter | undefined}
 */
const parameterAt = (builtin, { current, position }) =>
  builtin?.parameters?.find(({ name, named }, i) =>
    current ? name === current : i === position && !named,
  );

/** @type {(definition: Definition) => Suggestion} */
const ownSuggestion = ({ name, line }) => ({
  label: name,
  detail: line,
  boost: 2,
  help: { usage: line, text: "" },
});

export class Helper {
  #builtins;

  /** @param {Builtins} builtins */
  constructor(builtins) {
    this.#builtins = builtins;
  }

  /**
   * Looks a built-in up. A name of the figure's own hides it, unless it is a command.
   * @type {(name: string, surroundings: Surroundings) => Builtin | undefined}
   */
  #builtin(name, { names }) {
    const builtin = this.#builtins.get(name);
    return builtin?.kind === "command" || !names.some((own) => own.name === name)
      ? builtin
      : undefined;
  }

  /**
   * Suggests the named arguments that a call does not have yet.
   * @type {(builtin: Builtin, call: Call) => Suggestion[]}
   */
  #arguments(builtin, call) {
    const positional = call.position - call.named.length;
    // Suggest `name:` only for the optional arguments of commands and inputs. The others are
    // usually given by position.
    const isOffered = (
      /** @type {Parameter} */ { name, named, optional },
      /** @type {number} */ i,
    ) =>
      builtin.kind !== "function" &&
      !call.named.includes(name) &&
      (named || (optional && i >= positional));
    const isNext = parameterAt(builtin, call)?.optional !== false;
    return (builtin.parameters ?? []).filter(isOffered).map((parameter) => ({
      label: `${parameter.name}:`,
      apply: `${parameter.name}: `,
      detail: meaningOf(builtin.name, parameter.name),
      boost: isNext ? 3 : -1,
      help: helpOnParameter(builtin, parameter),
    }));
  }

  /** @type {(surroundings: Surroundings) => Suggestion[]} */
  #suggestions(surroundings) {
    const { mode, calls, names, previous } = surroundings;
    const call = calls.at(-1);
    const called = call && this.#builtin(call.name, surroundings);
    const parameter = call && parameterAt(called, call);
    if (mode === "text") return parameter?.words?.map((label) => ({ label })) ?? [];
    // After `for` comes a new name, and after a dot comes a swizzle.
    if (mode === "other" || previous === "for" || previous === ".") return [];

    const isStatement = previous === "\n";
    /** @param {Builtin} builtin */
    const fits = ({ name, kind }) => {
      if (kind === "keyword") return isStatement;
      if (kind === "input") return previous === "=";
      return isStatement === (kind === "command") && this.#builtin(name, surroundings);
    };
    const builtins = [...this.#builtins.values()].filter(fits).map((builtin) => ({
      label: builtin.name,
      detail: builtin.help,
      boost: +(
        builtin.kind === "input" ||
        (builtin.kind === "colour" && parameter?.type === "colour")
      ),
      help: { usage: usageOf(builtin), text: builtin.help },
    }));
    const named = call && called && /^[(,]$/.test(previous) ? this.#arguments(called, call) : [];
    const own = names.filter(({ isCommand = false }) => isCommand === isStatement);
    return [...named, ...own.map(ownSuggestion), ...builtins];
  }

  /** @type {CompletionSource} */
  complete = (context) => {
    const word = context.matchBefore(WORD)?.text ?? "";
    const from = context.pos - word.length;
    const surroundings = surroundingsOf(context.state.sliceDoc(0, from));
    const options = this.#suggestions(surroundings);
    // A finished word opens no list, so that Enter starts a new line.
    const isFinished = options.some(({ label }) => label === word);
    const hasBegun = surroundings.mode === "text" || /^\D/.test(word);
    return context.explicit || (hasBegun && !isFinished) ? { from, options } : null;
  };

  /**
   * Returns help on the built-in at the caret, or else on the innermost call round it.
   * @param {string} text
   * @param {number} caret
   * @returns {Help | undefined}
   */
  helpAt(text, caret) {
    const [start] = /** @type {string[]} */ (WORD.exec(text.slice(Math.max(caret - 40, 0), caret)));
    const [end] = /** @type {string[]} */ (/^[\p{L}\p{N}_]*:?/u.exec(text.slice(caret)));
    const surroundings = surroundingsOf(text.slice(0, caret - start.length));
    const isName = surroundings.mode === "formula" && surroundings.previous !== ".";
    const pointed = isName ? this.#builtin(start + end, surroundings) : undefined;
    if (pointed) return { usage: usageOf(pointed), text: pointed.help };

    const call = surroundings.calls.findLast(({ name }) => this.#builtin(name, surroundings));
    const called = call && this.#builtin(call.name, surroundings);
    if (!call || !called) return undefined;
    const current = end.endsWith(":") ? start + end.slice(0, -1) : call.current;
    const parameter = current && parameterAt(called, { ...call, current });
    return parameter
      ? helpOnParameter(called, parameter)
      : { usage: usageOf(called), text: called.help };
  }
}
