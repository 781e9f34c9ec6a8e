/** Makes "tellurion:manifest", which tells the scripts what dist/ holds; see web/runtime/build.d.ts. */
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { filesIn } from "./files.js";
import { DIST, readFamilies } from "./scenes.js";

/**
 * Finds the files of this name in web/, and keys them by the name of their folder.
 * @param {string} name
 */
const filesNamed = (name) =>
  Object.fromEntries(
    filesIn("web")
      .filter((path) => basename(path) === name)
      .map((path) => [basename(dirname(path)), path]),
  );

export const LAZY_PANELS = filesNamed("panel.js");
export const FAMILY_SCRIPTS = filesNamed("family.js");

/** These read a terrain model, in any scene that has one. */
const SURVEY_FILES = ["survey.wasm", "survey-worker.js"];

/** These find towns and time zones, in any scene that has an observer. */
const PLACE_CODE = ["places.js", "places.wasm"];
const PLACE_ASSETS = ["towns.txt", "zones.bin"];

const english = JSON.parse(await readFile("web/locales/en.json", "utf8"));
export const families = await readFamilies();
const lightFamilies = await readFamilies("TL_LIGHT_SCENE");
export const modules = [...new Set([families, lightFamilies].flatMap(Object.values))];

/** The entries of en.json that a script needs. @param {(id: string) => boolean} isNeeded */
export const englishFor = (isNeeded) =>
  Object.fromEntries(Object.entries(english).filter(([id]) => isNeeded(id)));

/** @typedef {Awaited<ReturnType<typeof makeManifest>>} Manifest */

/**
 * @param {Awaited<ReturnType<typeof import("./scenes.js").builtCore>>} core
 * @param {string} build the id of the build
 */
export async function makeManifest(core, build) {
  /** @type {Pick<typeof import("tellurion:manifest"), "firstFiles" | "fullParams" | "lazyPanels" | "sceneFiles" | "sizes">} */
  const { firstFiles, fullParams, lazyPanels, sceneFiles, sizes } = {
    firstFiles: {},
    fullParams: {},
    lazyPanels: {},
    sceneFiles: {},
    sizes: {},
  };
  const scenes = Object.keys(families).map(core.describe);
  for (const { name, params, assets: shown, assetFiles, firstInput, defaultFile } of scenes) {
    const hasPlace = params.some((p) => p.isPlace);
    const assets = [...assetFiles, ...(hasPlace ? PLACE_ASSETS : [])].map((f) => `assets/${f}`);
    const previews = shown.map((asset) => `assets/${asset.preview}`);
    sceneFiles[name] = [
      "dropped-files.js",
      ...(families[name] in FAMILY_SCRIPTS ? [] : ["file-loader.js"]),
      ...(firstInput ? [] : ["readouts.js"]),
      "settings.js",
      `help/${name}.json`,
      ...assets.filter((file) => !previews.includes(file)),
      ...(hasPlace ? PLACE_CODE : []),
      ...(params.some((p) => p.isSurveyed) ? SURVEY_FILES : []),
    ];
    for (const file of assets) sizes[file] = (await stat(`${DIST}/${file}`)).size;
    const essential = shown.filter((asset) => asset.isEssential);
    firstFiles[name] = essential.flatMap((asset) => asset.preview ?? asset.file ?? []);
    // A scene that has no file loader of its own is seldom given another file than its default.
    if (defaultFile && !(families[name] in FAMILY_SCRIPTS)) firstFiles[name].push(defaultFile);
    fullParams[name] = params
      .filter((p) => p.panel && p.panel !== "inspector" && p.default === null)
      .map((p) => p.name);
    const controls = params.find((p) => p.name === "controls")?.options ?? [];
    lazyPanels[name] = controls.map((o) => o.name).filter((panel) => panel in LAZY_PANELS);
  }
  for (const name of modules) sizes[`${name}.wasm`] = (await stat(`${DIST}/${name}.wasm`)).size;
  const languages = (await readdir("web/locales"))
    .map((name) => name.replace(".json", ""))
    .filter((tag) => tag !== "en");
  return {
    build,
    titles: Object.fromEntries(scenes.map(({ name, label }) => [name, label])),
    families,
    lightFamilies,
    fullParams,
    lazyPanels,
    firstFiles,
    sceneFiles,
    sceneOfExtension: Object.fromEntries(
      scenes.flatMap(({ name, firstInput, defaultFile }) =>
        firstInput ? [[String(defaultFile).split(".").pop(), name]] : [],
      ),
    ),
    languages,
    englishTexts: englishFor((id) => id.startsWith("ui.")),
    sizes,
    figureBuiltins: core.figureBuiltins(),
  };
}
