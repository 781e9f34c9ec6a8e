/**
 * A film's state for `core.state`. The last film is kept with its land and its simulated glass, for
 * as long as they are asked for again.
 */
import { toUtf8 } from "../../runtime/bindings/encoding.js";
import { isGiven, latestTexts, paramName } from "../../runtime/bindings/params.js";
import { View } from "../../runtime/bindings/view.js";
import { surveySynchronously } from "../../runtime/terrain/synchronous.js";
import { attach } from "./attach.js";

/** @import { Description, Setting } from "../../runtime/types.js" */
/** @import { Wasm } from "../../runtime/bindings/wasm.js" */
/** A file's bytes by its name, or null. @typedef {(name: string) => Uint8Array | null} Find */

/** With more bytes than this in its files, a film is read afresh each time. */
const MAX_KEPT_BYTES = 64 << 20;

/** @type {(a: Uint8Array | null, b: Uint8Array | null) => boolean} */
function areEqual(a, b) {
  if (!a || !b || a.length !== b.length) return a === b;
  const [first, second] = [a, b].map((x) => new DataView(x.buffer, x.byteOffset, x.length));
  let at = a.length;
  while (at >= 4 && first.getInt32(at - 4) === second.getInt32(at - 4)) at -= 4;
  return at < 4 && a.subarray(0, at).every((byte, i) => byte === b[i]);
}

export class SynchronousFilm {
  #wasm;
  #scene;
  #gather;
  /** @type {{view: View, key: string, files: Map<string, Uint8Array | null>} | null} */
  #kept = null;

  /**
   * @param {Wasm} wasm
   * @param {Description} scene
   * @param {(view: View, src: string | null, find: Find) => Uint8Array} gather makes the parcel
   */
  constructor(wasm, scene, gather) {
    this.#wasm = wasm;
    this.#scene = scene;
    this.#gather = gather;
  }

  /**
   * @param {Setting[]} settings which are known to be good
   * @param {Find} find
   * @param {number} now
   * @returns {View} that holds until the next call
   */
  view(settings, find, now) {
    const { params } = this.#scene;
    const latest = latestTexts(settings);
    const shaping = params.filter(({ name, group }) => name === "src" || group === "Terrain");
    const isShaping = (/** @type {string} */ name) => shaping.some((one) => one.name === name);
    const view = this.#staged(
      settings.filter(([name]) => isShaping(paramName(name))),
      find,
      now,
    );
    const others = params.filter(({ name }) => !isShaping(name));
    view.set(
      others.map(({ name }) => [name, null]),
      now,
    );
    view.set(settings, now);
    if (isGiven(latest.get("path") ?? "")) this.#attachPath(view, String(latest.get("path")), find);
    return view;
  }

  /**
   * @param {View} view
   * @param {string} name
   * @param {Find} find
   */
  #attachPath(view, name, find) {
    const bytes = find(name);
    if (!bytes)
      throw new Error(`path: "${name}" is not among the files. Give its bytes under that name.`);
    attach(this.#wasm, view, { param: "path", name }, toUtf8(bytes));
  }

  /**
   * A view with its film and its land.
   * @param {Setting[]} settings those that shape them
   * @param {Find} find
   * @param {number} now
   */
  #staged(settings, find, now) {
    const key = JSON.stringify(settings);
    const kept = this.#kept;
    if (kept?.key === key && [...kept.files].every(([name, old]) => areEqual(old, find(name))))
      return kept.view;
    kept?.view.destroy();
    const view = new View(this.#wasm, this.#scene.name, settings, now);
    const next = { view, key: "", files: new Map() };
    this.#kept = next;
    /** @type {Find} */
    const noting = (name) => next.files.set(name, find(name)).get(name);
    this.#read(view, noting, now);
    const size = [...next.files.values()].reduce((sum, bytes) => sum + (bytes?.length ?? 0), 0);
    if (size > MAX_KEPT_BYTES) next.files.clear();
    else next.key = key;
    // Copies, since the caller may write to its own.
    for (const [name, bytes] of next.files) next.files.set(name, bytes && new Uint8Array(bytes));
    return view;
  }

  /**
   * @param {View} view
   * @param {Find} find
   * @param {number} now
   */
  #read(view, find, now) {
    const wasm = this.#wasm;
    const { src, terrain } = view.state(now).params;
    view.load(String(src ?? ""), this.#gather(view, src ? String(src) : null, find), [], now);
    if (!terrain && !wasm.c._tl_web_film_has_terrain(view.address)) return;
    /** @type {(name: string, patch: Uint8Array) => void} */
    const start = (name, patch) => attach(wasm, view, { param: "terrain", name }, patch);
    surveySynchronously(wasm, view, { param: "terrain", find, start, now });
  }
}
