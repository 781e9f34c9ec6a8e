/**
 * The shader lab's model: a widget's edited shaders. They are kept as text, so the programs can be
 * built again after a change of scene or a lost WebGL context.
 */
import { families } from "tellurion:manifest";
import { describe, includesOf, problemsIn } from "./glsl.js";
import { FAILED, Programs, STALE } from "./programs.js";

/** @import { Player } from "../../runtime/player.js" */
/** @import { Problem } from "./glsl.js" */
/** @import { Files } from "./programs.js" */
/** Shows a message over the picture. An empty message removes the last one.
 * @typedef {(message: string, last: string) => void} Report */

const MAX_REPORTED = 3;

/** @param {ArrayBuffer} bytes */
const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));
/** Normalises line ends and drops a byte order mark, as a text area does. @param {string} text */
const tidy = (text) => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

export class Lab {
  /** The files of the scene's family, as they ship. @type {Files} */
  originals = new Map();
  /** The edited files, whether or not they compile. @type {Files} */
  drafts = new Map();
  /** The names of drafts that the reader has typed and not saved. @type {Set<string>} */
  unsaved = new Set();
  /** @type {Problem[]} */
  problems = [];
  /** The panel sets this, to be told when it should update. */
  onChange = () => {};
  /** The edited files that last compiled. @type {Files} */
  #running = new Map();
  /** @type {Programs | null} */
  #programs = null;
  /** Whether the drafts still have to be compiled, because there was no WebGL context. */
  #isUntried = false;
  #family = "";
  #reported = "";
  #read;
  #report;

  /**
   * @param {(name: string) => Promise<ArrayBuffer>} read a file of dist/
   * @param {Report} report
   */
  constructor(read, report) {
    this.#read = read;
    this.#report = report;
  }

  /** Gets the texts of a scene's shaders. @param {Player} player */
  async load({ description }) {
    const family = families[description.name];
    if (family === this.#family) return;
    const { files } = parse(await this.#read(`shaders/${family}.json`));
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
   * @param {string | null} text null for the original
   * @param {boolean} [isTyped] true if the reader typed it, and so has no other copy
   */
  write(name, text, isTyped) {
    if (text === null || tidy(text) === this.originals.get(name)) this.drafts.delete(name);
    else this.drafts.set(name, tidy(text));
    this.unsaved[isTyped && this.drafts.has(name) ? "add" : "delete"](name);
  }

  /**
   * Implements the element's `setShaders`.
   * @param {Record<string, string | null>} files
   * @param {() => Promise<Player>} current
   */
  async set(files, current) {
    const isText = (/** @type {unknown} */ text) => text === null || typeof text === "string";
    if (Object(files) !== files || Array.isArray(files) || !Object.values(files).every(isText))
      throw new TypeError('Shaders go in an object, such as { "matte.frag": text }.');
    // The drafts are written before any await, so that the later of two calls wins.
    for (const [name, text] of Object.entries(files)) this.write(name, text);
    await this.load(await current());
    const player = await current();
    this.build(player);
    player.change(() => {}); // updates the Share panel
    this.#showErrors();
    return this.problems.length === 0;
  }

  /**
   * Builds the programs from the drafts and draws with them, or keeps the last good ones.
   * @param {Player} player
   */
  build(player) {
    const { engine } = player;
    this.#isUntried = player.isDestroyed || !engine.gpu || engine.gpu.isLost;
    if (this.#isUntried) return;
    // The module resolves only the includes that a file shipped with, so send any new ones too.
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

  /** Shows errors over the picture. This is for edits that were not typed in the panel. */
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

  /** Call this before the player or its WebGL context is destroyed. */
  detach() {
    this.#programs?.destroy();
    this.#programs = null;
    this.#isUntried ||= this.problems.length > 0;
  }

  /** @param {Player} player */
  beginFrame(player) {
    this.#attach(player).beginFrame();
  }

  /** @param {Player} player */
  endFrame(player) {
    const programs = this.#programs;
    const flags = programs?.endFrame();
    if (!programs || !(flags || this.#isUntried) || player.engine.gpu?.isLost) return;
    const hasFailed = Number(flags) & FAILED;
    if (hasFailed) this.problems = problemsIn(programs.log, this.textOf);
    if (Number(flags) & STALE) player.reloadAssets();
    const isUntried = this.#isUntried;
    this.#isUntried = false;
    // This is deferred, because the page's event handlers must not run during drawing.
    queueMicrotask(async () => {
      if (hasFailed) this.#showErrors();
      if (isUntried)
        await this.load(player).then(
          () => this.build(player),
          () => {},
        );
      this.onChange();
    });
  }

  /**
   * Lists the files of all programs that have run so far, with the files that they include.
   * @returns {Map<string, boolean>} whether the last frame used each
   */
  usage() {
    const usage = new Map();
    for (const [vertex, fragment, isInLastFrame] of this.#programs?.list() ?? []) {
      for (const stage of [vertex, fragment]) {
        for (const name of [stage, ...includesOf(this.textOf(stage) ?? "")])
          usage.set(name, usage.get(name) || !!isInLastFrame);
      }
    }
    return usage;
  }

  /** The edits as JSON for a single file, if there are any. */
  saved() {
    const edits = { drafts: [...this.drafts], running: [...this.#running] };
    return this.drafts.size > 0 ? JSON.stringify(edits) : undefined;
  }

  /** Call this before the first frame. @param {ArrayBuffer} bytes the result of `saved` */
  restore(bytes) {
    const { drafts, running } = parse(bytes);
    this.drafts = new Map(drafts);
    this.#running = new Map(running);
    this.#isUntried = true;
  }
}
