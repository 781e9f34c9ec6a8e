/** dist/core.js: the simulation with no DOM and no drawing, for Node and notebooks. */
import factory from "tellurion:glue/core";
import { SynchronousFilm } from "../scenes/film/synchronous.js";
import { isOfThisBuild } from "./bindings/build.js";
import { openCatalogue } from "./bindings/catalogue.js";
import { textOf, toUtf8 } from "./bindings/encoding.js";
import { isGiven, paramName } from "./bindings/params.js";
import { namesTextFile } from "./bindings/text.js";
import { View, wall } from "./bindings/view.js";
import { bytesOf, toSettings, Wasm } from "./bindings/wasm.js";
import { baseName, FileBundle, shippedName } from "./models/file-bundle.js";
import { openShipped, read } from "./shipped.js";
import { surveySynchronously } from "./terrain/synchronous.js";

/** @import { Find } from "../scenes/film/synchronous.js" */
/** @import { Asset, Description, Input, Setting, State } from "./types.js" */
/** @typedef {string | ArrayBuffer | ArrayBufferView} Source */

/** @type {(files: Record<string, Source>) => Find} */
const finder = (files) => (name) =>
  Object.hasOwn(files, name) ? bytesOf(files[name], Infinity) : null;

/**
 * @param {Description} scene
 * @param {string} src
 * @param {Find} find
 */
function fileFor(scene, src, find) {
  const bytes = find(src);
  if (bytes) return textOf(bytes, scene.maxFileBytes);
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
 * @param {Find} find
 */
const findLinkedFile = (name, src, find) =>
  find(src.slice(0, src.length - baseName(src).length) + name) ??
  find(name) ??
  find(baseName(name));

export async function loadCore() {
  const [bytes, shipped] = await Promise.all([
    read(new URL("core.wasm", import.meta.url)),
    openShipped(new URL("assets/", import.meta.url)),
  ]);
  if (!isOfThisBuild(bytes))
    throw new Error(
      "core.wasm is cut short, or from another version than core.js. Copy both again.",
    );
  const wasm = await Wasm.start(factory, await WebAssembly.compile(bytes));

  /** @type {Map<string, Description>} */
  const described = new Map();
  /** @type {SynchronousFilm | undefined} */
  let film;

  /**
   * A file with its neighbours, and the names of those that are not among the files.
   * @param {View} view
   * @param {Description} scene
   * @param {string | null} src null for the scene's own
   * @param {Find} find
   */
  function gather(view, scene, src, find) {
    const first =
      src === null
        ? fileFor(scene, String(scene.defaultFile), (name) => find(name) ?? shipped(name))
        : fileFor(scene, src, find);
    /** @type {string[]} */
    const absent = [];
    if (!scene.hasLinkedFiles) return { bytes: first, absent };
    const bundle = new FileBundle(baseName(src ?? ""), first, scene.maxFileBytes);
    for (let names = bundle.wants(wasm, view); names.length > 0; names = bundle.wants(wasm, view)) {
      const found = names.map((name) => {
        const own = shippedName(name);
        const bytes = own ? shipped(own) : findLinkedFile(name, src ?? "", find);
        return bytes && namesTextFile(name) ? toUtf8(bytes) : bytes;
      });
      absent.push(...names.filter((name, i) => !found[i] && !shippedName(name)));
      bundle.add(names.map((name, i) => [name, found[i]]));
    }
    return { bytes: bundle.bytes, absent };
  }

  /**
   * The view with its files: the same one, or one that is kept from call to call.
   * @param {View} view
   * @param {Description} scene
   * @param {Setting[]} settings
   * @param {Find} find
   * @param {number} now
   */
  function fill(view, scene, settings, find, now) {
    if (scene.name === "film") {
      film ??= new SynchronousFilm(
        wasm,
        scene,
        (into, ...rest) => gather(into, scene, ...rest).bytes,
      );
      return film.view(settings, find, now);
    }
    /** @type {(name: string, bytes: Uint8Array) => void} */
    const start = (file, contents) => view.load(file, contents, settings, now);
    const isNamed = settings.some(([name, text]) => paramName(name) === "src" && isGiven(text));
    const src = isNamed ? /** @type {string | null} */ (view.state(now).params.src) : null;
    if (scene.isSurveyed) surveySynchronously(wasm, view, { param: "src", find, start, now });
    else if (src !== null || scene.defaultFile)
      start(src ?? "", gather(view, scene, src, find).bytes);
    return view;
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
      const description = described.get(scene) ?? view.describe();
      described.set(scene, description);
      return use(files ? fill(view, description, settings, finder(files), now) : view, now);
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
     * The files that a model or a film names and that are not yet among `files`. With them it may name more.
     * @param {string} scene
     * @param {string} src
     * @param {Record<string, Source>} files
     */
    missingLinkedFiles: (scene, src, files) =>
      withView(scene, {}, null, (view) => gather(view, view.describe(), src, finder(files)).absent),

    /**
     * The scene's parameters, read-outs and plots, and the assets that it shows by default.
     * @param {string} scene
     * @returns {Description & {assets: Asset[]}}
     */
    describe: (scene) =>
      withView(scene, {}, null, (view) => ({ ...view.describe(), assets: view.assets() })),
  };
}
