/** dist/core.js: the simulation with no DOM and no drawing, for Node and notebooks. */
import factory from "tellurion:glue/core";
import { openCatalogue } from "./catalogue.js";
import { baseName, Parcel } from "./model/parcel.js";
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
  const shipped =
    options?.find(({ name }) => name === src)?.file ?? (src === scene.defaultFile && src);
  const where = shipped ? `; it ships as dist/assets/${shipped}` : "";
  throw new Error(`src: "${src}" is not among the files. Give its bytes under that name${where}.`);
}

/**
 * A neighbour may be given by its path from the file that names it, by its whole path, or by its
 * bare name.
 * @param {string} name
 * @param {string} src
 * @param {Record<string, Source>} files
 */
function neighbourKey(name, src, files) {
  const keys = [src.slice(0, src.length - baseName(src).length) + name, name, baseName(name)];
  return keys.find((key) => Object.hasOwn(files, key));
}

/** The file of scene `model`, which `state` cannot wait for. */
const FIGURE = "figure.glb";

export async function loadCore() {
  const [bytes, figure] = await Promise.all([
    read(new URL("core.wasm", import.meta.url)),
    read(new URL(`assets/${FIGURE}`, import.meta.url)).catch(() => null),
  ]);
  const wasm = await Wasm.start(factory, await WebAssembly.compile(bytes));

  /** @type {Map<string, Description>} */
  const described = new Map();

  /**
   * A file with its neighbours, and the names of those that are not among the files.
   * @param {View} view
   * @param {Description} scene
   * @param {string} src
   * @param {Record<string, Source>} files
   */
  function gather(view, scene, src, files) {
    const first = fileFor(scene, src, files);
    /** @type {string[]} */
    const absent = [];
    if (!scene.hasNeighbours) return { bytes: first, absent };
    const parcel = new Parcel(baseName(src), first, scene.mostFileBytes);
    for (let names = parcel.wants(wasm, view); names.length > 0; names = parcel.wants(wasm, view)) {
      const keys = names.map((name) => neighbourKey(name, src, files));
      absent.push(...names.filter((_, i) => keys[i] === undefined));
      parcel.add(
        keys.map((key, i) => [names[i], key ? bytesOf(files[key], scene.mostFileBytes) : null]),
      );
    }
    return { bytes: parcel.bytes, absent };
  }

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
        view.load(src, gather(view, description, src, files).bytes, settings, now);
      else if (files && description.defaultFile) {
        const shipped = figure ? { [FIGURE]: figure, ...files } : files;
        view.load("", fileFor(description, description.defaultFile, shipped), settings, now);
      }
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
     * The files that a model names and that are not yet among `files`. With them it may name more.
     * @param {string} scene
     * @param {string} src
     * @param {Record<string, Source>} files
     */
    missingNeighbours: (scene, src, files) =>
      withView(scene, {}, null, (view) => gather(view, view.describe(), src, files).absent),

    /**
     * The scene's parameters, read-outs and plots, and the assets that it shows by default.
     * @param {string} scene
     * @returns {Description & {assets: Asset[]}}
     */
    describe: (scene) =>
      withView(scene, {}, null, (view) => ({ ...view.describe(), assets: view.assets() })),
  };
}
