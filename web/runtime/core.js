/**
 * The source of dist/core.js, which runs the simulation without a DOM or a renderer, for Node and
 * notebooks.
 */
import factory from "tellurion:glue/core";
import { isOfThisBuild } from "./bindings/build.js";
import { openCatalogue } from "./bindings/catalogue.js";
import { View, wall } from "./bindings/view.js";
import { bytesOf, toSettings, Wasm } from "./bindings/wasm.js";
import { openAssets, read } from "./loading/core-assets.js";
import { SynchronousLoader } from "./loading/synchronous-loader.js";

/** @import { Find } from "./loading/synchronous-loader.js" */
/** @import { Asset, Description, Input, State } from "./types.js" */
/** @typedef {string | ArrayBuffer | ArrayBufferView} Source */

/** @type {(files: Record<string, Source>) => Find} */
const finder = (files) => (name) =>
  Object.hasOwn(files, name) ? bytesOf(files[name], Infinity) : null;

export async function loadCore() {
  const [bytes, findAsset] = await Promise.all([
    read(new URL("core.wasm", import.meta.url)),
    openAssets(new URL("assets/", import.meta.url)),
  ]);
  if (!isOfThisBuild(bytes))
    throw new Error(
      "core.wasm is cut short, or from another version than core.js. Copy both again.",
    );
  const wasm = await Wasm.start(factory, await WebAssembly.compile(bytes));

  /** @type {Map<string, Description>} */
  const described = new Map();
  const loader = new SynchronousLoader(wasm, findAsset);

  /**
   * @template T
   * @param {string} scene
   * @param {Record<string, Input>} params
   * @param {Record<string, Source> | null} files null reads nothing
   * @param {(view: View, now: number) => T} use
   */
  function withView(scene, params, files, use) {
    const now = wall();
    const settings = toSettings(params);
    const view = new View(wasm, String(scene), settings, now);
    try {
      const description = described.get(scene) ?? view.describe();
      described.set(scene, description);
      return use(files ? loader.load(view, description, settings, finder(files), now) : view, now);
    } finally {
      view.destroy();
    }
  }

  return {
    /**
     * Reads TLE or OMM. Throws if nothing in it can be used.
     * @param {Source} source
     * @param {{raw?: boolean}} [options] `raw` lets a decayed satellite come back, as plain SGP4 does
     */
    openCatalogue: (source, { raw = false } = {}) => openCatalogue(wasm, source, raw),

    /**
     * The state at the parameter `time`. Throws if a name or a value is wrong.
     * @param {string} scene
     * @param {Record<string, Input>} [params]
     * @param {Record<string, Source>} [files] by the name that `src`, or another parameter, gives
     * @returns {State}
     */
    state: (scene, params = {}, files = {}) =>
      withView(scene, params, files, (view, now) => view.state(now)),

    /** Throws if a picture is past a limit or cannot be decoded. @param {Uint8Array} bytes */
    checkPicture: (bytes) =>
      void wasm.lend(wasm.store(bytes), (file) =>
        wasm.check(wasm.c._tl_web_try_picture(file, bytes.length)),
      ),

    /**
     * The pictures that the data file names.
     * @param {string} scene
     * @param {Record<string, Input>} params
     * @param {Record<string, Source>} files
     */
    linkedFiles: (scene, params, files) =>
      withView(scene, params, files, (view) => view.assets().flatMap(({ linked }) => linked ?? [])),

    /**
     * Lists the files that `src` links to and that are not yet among `files`. Those may link to
     * further files.
     * @param {string} scene
     * @param {string} src
     * @param {Record<string, Source>} files
     */
    missingLinkedFiles: (scene, src, files) =>
      withView(
        scene,
        {},
        null,
        (view) => loader.gather(view, view.describe(), src, finder(files)).missing,
      ),

    /**
     * The scene's parameters, read-outs and plots, and the assets that it shows by default.
     * @param {string} scene
     * @returns {Description & {assets: Asset[]}}
     */
    describe: (scene) =>
      withView(scene, {}, null, (view) => ({ ...view.describe(), assets: view.assets() })),
  };
}
