/**
 * Holds the state of the shader lab, which is the set of shaders that the user has edited. The
 * edits are kept as source text, so that the programs can be compiled again after the scene changes
 * or the WebGL context is lost.
 */
import { families } from "tellurion:manifest";
import { checkedFile } from "../../runtime/files.js";
import { describe, includesOf, problemsIn } from "./glsl.js";
import { FAILED, Programs, STALE } from "./programs.js";

/** @import { Player } from "../../runtime/player.js" */
/** @import { Problem } from "./glsl.js" */
/** @import { Files } from "./programs.js" */
/**
 * Shows `message` over the picture. If `message` is empty, it removes `last`, which is the message
 * that was shown before.
 * @typedef {(message: string, last: string) => void} Report
 */

const MAX_REPORTED = 3;

/** @param {ArrayBuffer} bytes */
const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));
/** Normalises line ends and drops a byte order mark, as a text area does. @param {string} text */
const tidy = (text) => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

export class Lab {
  /** The unedited shader files of the scene's wasm module. @type {Files} */
  originals = new Map();
  /** The edited files, whether or not they compile. @type {Files} */
  drafts = new Map();
  /** The names of the drafts that the user has typed but not saved. @type {Set<string>} */
  unsaved = new Set();
  /** @type {Problem[]} */
  problems = [];
  /** A callback that the panel sets. It is called when the panel should render again. */
  onChange = () => {};
  /** The most recent set of edited files that compiled without errors. @type {Files} */
  #running = new Map();
  /** @type {Programs | null} */
  #programs = null;
  /**
   * Whether the programs have to be built after the next frame, either because there was no WebGL
   * context for the drafts, or because the panel has asked which files are in use.
   */
  #needsBuild = false;
  #family = "";
  #reported = "";
  #report;

  /** @param {Report} report */
  constructor(report) {
    this.#report = report;
  }

  /** Loads the original shader sources of the player's scene. @param {Player} player */
  async load({ description }) {
    const family = families[description.name];
    if (family === this.#family) return;
    const { files } = parse(await checkedFile(`shaders/${family}.json`));
    this.originals = new Map(Object.entries(files).map(([name, text]) => [name, tidy(text)]));
    this.#family = family;
    for (const [name, text] of this.drafts) this.write(name, text, this.unsaved.has(name));
  }

  get isRunningEdits() {
    return this.#running.size > 0;
  }

  /** @param {string} name */
  textOf = (name) => this.drafts.get(name) ?? this.originals.get(name);

  /**
   * Changes a draft without compiling it.
   * @param {string} name
   * @param {string | null} text the new source, or null to restore the original
   * @param {boolean} [isTyped] true if the user typed the text, so that it counts as unsaved work
   */
  write(name, text, isTyped) {
    if (text === null || tidy(text) === this.originals.get(name)) this.drafts.delete(name);
    else this.drafts.set(name, tidy(text));
    this.unsaved[isTyped && this.drafts.has(name) ? "add" : "delete"](name);
  }

  /**
   * Implements the element's `setShaders`.
   * @param {Record<string, string | null>} files the new source of each file, or null to restore
   *   the original
   * @param {() => Promise<Player>} current returns the widget's current player
   */
  async set(files, current) {
    const isText = (/** @type {unknown} */ text) => text === null || typeof text === "string";
    if (Object(files) !== files || Array.isArray(files) || !Object.values(files).every(isText))
      throw new TypeError('Shaders go in an object, such as { "matte.frag": text }.');
    // Store the drafts before the first `await`, so that overlapping calls take effect in the order
    // in which they were made.
    for (const [name, text] of Object.entries(files)) this.write(name, text);
    await this.load(await current());
    const player = await current();
    this.build(player);
    player.change(() => {}); // An empty change makes the Share panel update.
    this.#showErrors();
    return this.problems.length === 0;
  }

  /**
   * Compiles the drafts and draws with the new programs. If compiling fails, the last working
   * programs stay in use.
   * @param {Player} player
   */
  build(player) {
    const { engine } = player;
    this.#needsBuild = player.isDestroyed || !engine.gpu || engine.gpu.isLost;
    if (this.#needsBuild) return;
    // The wasm module knows only the includes of each original file. If a draft includes another
    // file, send that file's text too.
    const files = new Map(this.drafts);
    for (const [name, text] of this.drafts) {
      const known = includesOf(this.originals.get(name) ?? "");
      for (const other of includesOf(text).filter((other) => !known.includes(other))) {
        const included = this.textOf(other);
        if (included !== undefined) files.set(other, included);
      }
    }
    const programs = this.#attach(player);
    const isGood = programs.try(files);
    this.problems = isGood ? [] : problemsIn(programs.log, this.textOf);
    if (isGood) this.#running = files;
    if (isGood && player.canDraw) engine.draw([player]);
    engine.schedule();
    if (this.#reported) this.#showErrors();
    this.onChange();
  }

  /**
   * Shows the errors over the picture. This is needed for edits that were not typed in the panel,
   * such as edits from a script.
   */
  #showErrors() {
    const last = this.#reported;
    this.#reported = this.problems.slice(0, MAX_REPORTED).map(describe).join("\n");
    this.#report(this.#reported, last);
  }

  /** @param {Player} player */
  #attach(player) {
    this.#programs ??= new Programs(player.engine.wasm, this.#running);
    return this.#programs;
  }

  /**
   * Frees the compiled programs, but keeps the drafts. Call this before the player or its WebGL
   * context is destroyed.
   */
  detach() {
    this.#programs?.destroy();
    this.#programs = null;
    this.#needsBuild ||= this.problems.length > 0;
    queueMicrotask(this.onChange);
  }

  /**
   * Without edits, a new player's frames are left alone until the panel asks for their `usage`.
   * @param {Player} player
   */
  beginFrame(player) {
    if (this.#programs || this.#needsBuild || this.isRunningEdits)
      this.#attach(player).beginFrame();
  }

  /** @param {Player} player */
  endFrame(player) {
    const programs = this.#programs;
    const flags = programs?.endFrame();
    if (!programs || !(flags || this.#needsBuild) || player.engine.gpu?.isLost) return;
    const hasFailed = Number(flags) & FAILED;
    if (hasFailed) this.problems = problemsIn(programs.log, this.textOf);
    if (Number(flags) & STALE) player.assets.reload();
    const needsBuild = this.#needsBuild;
    this.#needsBuild = false;
    // Defer this work, because it can run the page's event handlers, which must not happen while a
    // frame is being drawn.
    queueMicrotask(async () => {
      if (hasFailed) this.#showErrors();
      if (needsBuild)
        await this.load(player).then(
          () => this.build(player),
          () => {},
        );
      this.onChange();
    });
  }

  /**
   * Lists the files of all programs that have run so far, with the files that they include. If the
   * programs are not known yet, it requests a frame, which finds them and then calls `onChange`.
   * @param {Player} player
   * @returns {Map<string, boolean>} for each file, whether the last frame used it
   */
  usage(player) {
    if (!this.#programs) {
      this.#needsBuild = true;
      player.redraw();
    }
    const usage = new Map();
    for (const [vertex, fragment, isInLastFrame] of this.#programs?.list() ?? []) {
      for (const stage of [vertex, fragment]) {
        for (const name of [stage, ...includesOf(this.textOf(stage) ?? "")])
          usage.set(name, usage.get(name) || !!isInLastFrame);
      }
    }
    return usage;
  }

  /** Returns the edits as JSON for a single-file page, or undefined if there are no edits. */
  saved() {
    const edits = { drafts: [...this.drafts], running: [...this.#running] };
    return this.drafts.size > 0 ? JSON.stringify(edits) : undefined;
  }

  /**
   * Restores edits that `saved` has serialised. Call this before the first frame.
   * @param {ArrayBuffer} bytes the JSON that `saved` returned
   */
  restore(bytes) {
    const { drafts, running } = parse(bytes);
    this.drafts = new Map(drafts);
    this.#running = new Map(running);
    this.#needsBuild = true;
  }
}
