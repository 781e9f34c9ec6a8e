/** dist/core.js: the simulation with no DOM and no drawing, for Node and notebooks. */
import factory from "tellurion:glue/core";
import { openCatalogue } from "./catalogue.js";
import { isGiven, paramName } from "./params.js";
import { surveyAtOnce } from "./survey/at-once.js";
import { View, wall } from "./view.js";
import { bytesOf, toSettings, Wasm } from "./wasm.js";

/** @import { Asset, Description, Input, State } from "./types.js" */
/** @typedef {string | ArrayBuffer | ArrayBufferView} Source */

/** @param {URL} url */
async function read(url) {
  if (url.protocol === "file:") {
    const fs = "node:fs/promises"; // in a variable, so that bundlers for the browser pass it by
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ fs)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded: HTTP ${response.status}.`);
  return response.arrayBuffer();
}

/**
 * @param {Description} scene
 * @param {string} src
 * @param {Record<string, Source>} files
 */
function fileFor(scene, src, files) {
  if (Object.hasOwn(files, src)) return bytesOf(files[src], scene.mostFileBytes);
  const options = scene.params.find(({ name }) => name === "src")?.options;
  const shipped = options?.find(({ name }) => name === src)?.file;
  const where = shipped ? `; it ships as dist/assets/${shipped}` : "";
  throw new Error(`src: "${src}" is not among the files. Give its bytes under that name${where}.`);
}

export async function loadCore() {
  const bytes = await read(new URL("core.wasm", import.meta.url));
  const wasm = await Wasm.start(factory, await WebAssembly.compile(bytes));

  /** @type {Map<string, Description>} */
  const described = new Map();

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
      const given = settings.some(([name, text]) => paramName(name) === "src" && isGiven(text));
      const src = given ? view.state(now).params.src : null;
      const description = described.get(scene) ?? view.describe();
      described.set(scene, description);
      if (files && description.isSurveyed) surveyAtOnce(wasm, view, settings, files, now);
      else if (files && typeof src === "string")
        view.load(src, fileFor(description, src, files), settings, now);
      return use(view, now);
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
     * @param {Record<string, Source>} [files] by the name that `src` gives
     * @returns {State}
     */
    state: (scene, params = {}, files = {}) =>
      withView(scene, params, files, (view, now) => view.state(now)),

    /**
     * The pictures that the data file names.
     * @param {string} scene
     * @param {Record<string, Input>} params
     * @param {Record<string, Source>} files
     */
    linkedFiles: (scene, params, files) =>
      withView(scene, params, files, (view) => view.assets().flatMap(({ linked }) => linked ?? [])),

    /**
     * The scene's parameters, read-outs and plots, and the assets that it shows by default.
     * @param {string} scene
     * @returns {Description & {assets: Asset[]}}
     */
    describe: (scene) =>
      withView(scene, {}, null, (view) => ({ ...view.describe(), assets: view.assets() })),
  };
}
