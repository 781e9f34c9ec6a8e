/**
 * Finds the files of dist/ that a lesson's figures can need: as they start, after any link, slider
 * or question has set them, and after the reader has used the controls that they offer.
 */
import { isGiven, namesFile, paramName } from "../../runtime/bindings/params.js";
import { needsConversion } from "../../runtime/bindings/text.js";
import { allFilesOf } from "../../ui/share/packing.js";
import { offlineControls } from "../page/open-controls.js";
import { withoutAliases } from "./paths.js";

/** @import { Description } from "../../runtime/types.js" */
/** @import { Manifest } from "../../ui/share/packing.js" */
/** @import { Core, Lesson, LessonView } from "../types.js" */

/**
 * One scene that a figure can show, with all that it can be set to.
 * @typedef {object} Use
 * @property {LessonView} view
 * @property {Description} scene
 * @property {(param: string) => string[]} valuesOf the texts that a parameter can be given
 * @property {string[]} controls
 */

/** The panels that edit code. */
const EDITORS = ["shaders", "source"];
const TOWNS = "assets/towns.txt";

/**
 * @param {LessonView} view
 * @param {Core} core
 * @param {boolean} isScripted whether the lecturer's own script may set anything
 * @returns {Use[]}
 */
function usesOf(view, core, isScripted) {
  const pairs = [view.attributes, view.params, ...view.settings].flatMap(Object.entries);
  /** @param {string} param */
  const valuesOf = (param) => [
    ...new Set(pairs.filter(([name]) => paramName(name) === param).map(([, text]) => text.trim())),
  ];
  const scenes = new Set([view.scene, ...valuesOf("scene").map((name) => name.toLowerCase())]);
  return [...scenes].map((name) => {
    const scene = core.describe(name);
    const options = scene.params.find((param) => param.name === "controls")?.options ?? [];
    const chosen = valuesOf("controls").flatMap((list) => list.toLowerCase().split(/[\s,]+/));
    // Open adds controls, unless the figure withholds something throughout.
    const withholds = ["lock", "hide-readouts"].some(
      (param) => isGiven(view.attributes[param]) && valuesOf(param).every(isGiven),
    );
    if (!withholds) chosen.push(...offlineControls(!!scene.firstInput));
    // A widget that a link takes to another scene starts there with that scene's defaults.
    const hasAll = isScripted || scenes.size > 1 || chosen.includes("all");
    const controls = options.map((one) => one.name).filter((one) => hasAll || chosen.includes(one));
    return { view, scene, valuesOf, controls };
  });
}

/** @type {(use: Use, manifest: Manifest) => boolean} */
function needsFullModule({ scene, valuesOf, controls }, { fullParams }) {
  // For a scene whose tables come from a file, only the light module itself could tell.
  if (scene.firstInput || controls.includes("share")) return true;
  return scene.params
    .filter(({ name }) => fullParams[scene.name].includes(name))
    .some(({ name, panel }) => controls.includes(String(panel)) || valuesOf(name).some(isGiven));
}

/**
 * Lists the example files that the lesson names or that a panel offers.
 * @param {Use} use
 */
const examplesOf = ({ scene, valuesOf, controls }) =>
  scene.params.filter(namesFile).flatMap(({ name, options, panel }) => {
    const named = valuesOf(name).map((text) => text.toLowerCase());
    const isOffered = controls.includes(panel ?? "settings") || controls.includes("source");
    return options.flatMap((one) =>
      one.file && (isOffered || named.includes(one.name)) ? one.file : [],
    );
  });

/**
 * Lists the files of assets/ that a figure can read. A scene's maps are all included, but what
 * belongs to its default file only if that can be shown.
 * @param {Use} use
 * @param {Core} core
 */
function assetsOf(use, core) {
  const { view, scene, valuesOf, controls } = use;
  const { name, assetFiles, defaultFile } = scene;
  const sources = valuesOf("src").filter(isGiven);
  const isUnknown = sources.some((src) => !Object.hasOwn(view.files, src));
  const all = [...assetFiles, ...examplesOf(use)];
  // With these controls the reader can put another file in place of the lecturer's.
  const isOpen = controls.includes("source") || controls.includes("settings");
  if (!defaultFile || isUnknown || isOpen) return all;

  /** @type {(string | null)[]} */
  const shown = [...sources];
  if (!isGiven(view.params.src) || !valuesOf("src").every(isGiven)) shown.push(null);
  /** @param {string | null} src */
  const dataOf = (src) => core.linkedAssets(name, src, view.files);
  /** @param {string | null} src */
  const mapsOf = (src) =>
    core.describe(name, { src }, view.files).assets.flatMap(({ file }) => file ?? []);
  const defaultData = dataOf(null);
  const maps = scene.firstInput
    ? shown.flatMap(mapsOf)
    : assetFiles.filter((file) => !defaultData.includes(file));
  return [...shown.flatMap(dataOf), ...maps, ...examplesOf(use)];
}

/**
 * @param {Use} use
 * @param {string} family the module that the page holds for the scene
 * @param {Core} core
 * @param {Manifest} manifest
 */
function filesOf(use, family, core, manifest) {
  const { scene, valuesOf, controls } = use;
  const assets = assetsOf(use, core).map((file) => `assets/${file}`);
  const examples = examplesOf(use).map((file) => `assets/${file}`);
  // Share can save the figure as a single file, and takes all that such a file holds from the page.
  if (controls.includes("share"))
    return [...allFilesOf(manifest, scene.name), ...examples, "assets/CREDITS.txt"];

  const panels = manifest.lazyPanels[scene.name].filter((panel) => controls.includes(panel));
  const hasFields = controls.includes("settings") || panels.some((panel) => panel !== "inspector");
  const places = scene.params.filter(({ isPlace }) => isPlace).flatMap((p) => valuesOf(p.name));
  const needsTowns = hasFields || places.some((text) => isGiven(text) && /\p{L}/u.test(text));
  /** @type {Record<string, boolean>} */
  const optional = {
    [TOWNS]: needsTowns,
    "readouts.js": controls.includes("readouts"),
    "settings.js": controls.includes("settings"),
  };
  /** @param {string} file */
  const isNeeded = (file) =>
    optional[file] ??
    (assets.includes(file) || !scene.assetFiles.includes(file.replace("assets/", "")));
  return [
    `${family}.js`,
    `${family}.wasm`,
    ...manifest.sceneFiles[scene.name].filter(isNeeded),
    ...examples,
    ...panels.map((panel) => `${panel}.js`),
    ...(panels.some((panel) => EDITORS.includes(panel)) ? ["code-editor.js"] : []),
    ...(panels.includes("shaders") ? [`shaders/${manifest.families[scene.name]}.json`] : []),
    ...(hasFields ? ["encoding.js"] : []),
  ];
}

/** Lists the translations that the figures can show. @type {(uses: Use[], lang: string, manifest: Manifest) => string[]} */
function languagesOf(uses, lang, { languages }) {
  if (uses.some(({ controls }) => controls.includes("share"))) return languages;
  const tags = uses.flatMap(({ valuesOf }) => [lang, ...valuesOf("lang")]);
  return languages.filter((one) => tags.some((tag) => tag.toLowerCase().split("-")[0] === one));
}

/**
 * @param {Lesson} lesson
 * @param {Core} core
 * @param {Manifest} manifest
 * @param {boolean} isScripted whether the lesson has a script of the lecturer's own
 * @returns {{names: string[], scenes: string[], languages: string[], lightModules: string[]}}
 *   `names` is in the order in which the figures need the files. It lists those of `lesson.files`
 *   too, as "user/PATH".
 */
export function neededFiles(lesson, core, manifest, isScripted) {
  const { families, lightFamilies } = manifest;
  const uses = lesson.views.flatMap((view) => usesOf(view, core, isScripted));
  const scenes = [...new Set(uses.map(({ scene }) => scene.name))];
  const lightScenes = scenes.filter(
    (name) =>
      lightFamilies[name] &&
      !uses.some((use) => use.scene.name === name && needsFullModule(use, manifest)),
  );
  const files = withoutAliases(lesson.files);
  const names = uses.flatMap((use) => {
    const { name } = use.scene;
    const family = (lightScenes.includes(name) ? lightFamilies : families)[name];
    const own = Object.keys(use.view.files).filter((path) => files.has(path));
    return [...own.map((path) => `user/${path}`), ...filesOf(use, family, core, manifest)];
  });
  if (uses.length > 0 && [...files.values()].some(needsConversion)) names.push("encoding.js");
  names.push(...[...files.keys()].map((path) => `user/${path}`));
  return {
    names: [...new Set(names)],
    scenes,
    languages: languagesOf(uses, lesson.lang, manifest),
    lightModules: lightScenes.map((name) => lightFamilies[name]),
  };
}
