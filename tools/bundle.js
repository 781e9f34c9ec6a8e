/** Makes dist/ and bin/ from web/, assets/ and the wasm modules that tools/wasm.mk has built. */
import { createHash } from "node:crypto";
import { cp, mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import * as esbuild from "esbuild";
import { assimpWithoutEval } from "./assimp-without-eval.js";
import { BROWSERS } from "./browsers.js";
import { bundleWriter } from "./bundle-writer.js";
import { declarations } from "./declarations.js";
import { filesIn } from "./files.js";
import { MainExports } from "./lazy-scripts.js";
import { quotedSource } from "./quoted-source.js";
import { builtCore, DIST, readFamilies } from "./scenes.js";
import { shaderPaths } from "./shader-files.js";

const BUILD = process.env.BUILD ?? "build/web";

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

const LAZY_PANELS = filesNamed("panel.js");
const FAMILY_SCRIPTS = filesNamed("family.js");

const LAZY_SCRIPTS = {
  "dropped-files": "web/runtime/loading/dropped-files.js",
  "file-loader": "web/runtime/loading/file-loader.js",
  readouts: "web/ui/readouts.js",
  settings: "web/ui/settings.js",
  places: "web/ui/places/script.js",
  video: "web/ui/share/recording.js",
};
/** These share nothing with the main script, because the lesson writer loads them too. */
const INDEPENDENT_SCRIPTS = {
  "code-editor": "web/ui/code-editor/editor.js",
  encoding: "web/runtime/bindings/encoding.js",
};

/** These read a terrain model, in any scene that has one. */
const SURVEY_FILES = ["survey.wasm", "survey-worker.js"];

/** These find towns and time zones, in any scene that has an observer. */
const PLACE_CODE = ["places.js", "places.wasm"];
const PLACE_ASSETS = ["towns.txt", "zones.bin"];

/** The converters of web/converters/, each with the wasm module of its library if it has one. */
const CONVERTERS = {
  assimp: "node_modules/assimpjs/dist/assimpjs.wasm",
  meshes: "node_modules/draco3dgltf/draco_decoder_gltf.wasm",
  tiff: null,
  zip: null,
};

/** @type {esbuild.BuildOptions} */
const COMMON = {
  bundle: true,
  minify: true,
  target: ["es2022", ...BROWSERS],
  legalComments: "none",
};

/**
 * Supplies the modules that web/runtime/build.d.ts declares, and turns each imported style sheet
 * into a CSSStyleSheet. A server has no such class, but must be able to import the element.
 * @param {object} manifest
 * @param {string} mainExports the source of "tellurion:exports"
 * @returns {esbuild.Plugin}
 */
const generated = (manifest, mainExports = "export default [];") => ({
  name: "generated",
  setup(build) {
    build.onResolve({ filter: /^tellurion:glue\// }, ({ path }) => ({
      path: resolve(BUILD, `${path.split("/")[1]}.mjs`),
    }));
    build.onResolve({ filter: /^tellurion:/ }, ({ path }) => ({ path, namespace: "made" }));
    build.onLoad({ filter: /^tellurion:manifest$/ }, () => ({
      contents: JSON.stringify(manifest),
      loader: "json",
    }));
    build.onLoad({ filter: /^tellurion:exports$/ }, () => ({
      contents: mainExports,
      resolveDir: resolve(),
    }));
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await esbuild.build({ ...COMMON, entryPoints: [path], write: false });
      const contents = `const sheet = globalThis.CSSStyleSheet && new CSSStyleSheet();
        sheet?.replaceSync?.(${JSON.stringify(outputFiles[0].text)});
        export default sheet;`;
      return { contents, loader: "js" };
    });
  },
});

/**
 * Escapes all that is not ASCII, so that a script works under any character set. esbuild does this
 * in strings, but not in regular expressions and tagged templates.
 * @param {string} code
 */
const toAscii = (code) =>
  code.replace(/[\u007f-\uffff]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);

/**
 * @param {Record<string, string>} entryPoints by the name of the output
 * @param {object} manifest
 * @param {esbuild.BuildOptions} options
 */
async function bundle(entryPoints, manifest, options) {
  const { outputFiles } = await esbuild.build({
    ...COMMON,
    outdir: DIST,
    entryPoints,
    plugins: [generated(manifest)],
    ...options,
    write: false,
  });
  for (const { path, text } of outputFiles) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, toAscii(text), { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** Hashes all the code of a build into an id. @param {string[]} modules */
async function buildId(modules) {
  const code = ["web", "shaders_es"]
    .flatMap(filesIn)
    .filter((path) => !path.startsWith("web/lessons"));
  const hash = createHash("sha256");
  for (const path of [
    ...modules.map((name) => `${BUILD}/${name}.wasm`),
    ...code.sort(),
    "package-lock.json",
  ])
    hash.update(await readFile(path));
  return hash.digest("hex").slice(0, 16);
}

/**
 * Copies a module with the build's id at its end, as a custom section.
 * @param {string} name
 * @param {string} [path]
 */
async function copyModule(name, path = `${BUILD}/${name}.wasm`) {
  const contents = Buffer.from(`\x05build${build}`);
  const section = Buffer.concat([Buffer.of(0, contents.length), contents]);
  await writeFile(`${DIST}/${name}.wasm`, Buffer.concat([await readFile(path), section]));
}

/** @param {string[]} modules */
async function copyFiles(modules) {
  await rm(DIST, { recursive: true, force: true });
  await mkdir(DIST, { recursive: true });
  for (const name of modules) await copyModule(name);
  for (const [name, path] of Object.entries(CONVERTERS))
    if (path) await copyModule(`convert-${name}`, path);
  await cp("web/site", DIST, { recursive: true });
  await esbuild.build({ ...COMMON, entryPoints: ["web/site/*.css"], outdir: DIST });
  await cp("web/locales", `${DIST}/locales`, { recursive: true });
  await cp("assets", `${DIST}/assets`, {
    recursive: true,
    filter: (path) => !path.endsWith(".md"),
  });
  // As .txt, because a browser would download a .md and not show it.
  const credits = await Promise.all([readFile("assets/CREDITS.md"), readFile("LICENSE")]);
  await writeFile(`${DIST}/assets/CREDITS.txt`, credits.join("\n## Licence of Tellurion\n\n"));
}

/**
 * The shaders as they were written, for the shader lab: those whose names the linker has kept.
 * @param {string} family
 */
async function copyShaders(family) {
  const wasm = await readFile(`${DIST}/${family}.wasm`);
  const paths = [...shaderPaths("shaders_es").values()].filter((path) =>
    wasm.includes(`${basename(path)}\0`),
  );
  const files = paths.map(async (path) => [basename(path), await readFile(path, "utf8")]);
  await mkdir(`${DIST}/shaders`, { recursive: true });
  await writeFile(
    `${DIST}/shaders/${family}.json`,
    JSON.stringify({ build, files: Object.fromEntries(await Promise.all(files)) }),
  );
}

/** @param {Awaited<ReturnType<typeof builtCore>>} core */
async function makeManifest(core) {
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

/**
 * Writes the script and the styles of a lesson's page, and the files that the lesson builder reads.
 * @param {Awaited<ReturnType<typeof makeManifest>>} manifest
 */
async function bundleLessonFiles(manifest) {
  await bundle({ lesson: "web/lessons/page/lesson.js" }, manifest, { format: "iife" });
  await esbuild.build({
    ...COMMON,
    entryPoints: { lesson: "web/lessons/export/template.css" },
    outdir: DIST,
    external: ["*.woff2"],
  });
  await cp("node_modules/temml/dist/Temml.woff2", `${DIST}/Temml.woff2`);
  await writeFile(`${DIST}/quoted-source.json`, JSON.stringify(quotedSource()));
  const { families, lightFamilies, fullParams, lazyPanels, sceneFiles, languages } = manifest;
  await writeFile(
    `${DIST}/contents.json`,
    JSON.stringify({ families, lightFamilies, fullParams, lazyPanels, sceneFiles, languages }),
  );
}

/**
 * Writes the element's main script in its two forms, and the scripts that it loads on demand.
 * @param {Awaited<ReturnType<typeof makeManifest>>} manifest
 */
async function bundleElement(manifest) {
  const options = { ...COMMON, outdir: DIST, write: /** @type {const} */ (false) };
  /** Bundles the main script to see what it holds. @param {string} [exports] */
  const inspectMain = async (exports) => {
    const { outputFiles, metafile } = await esbuild.build({
      ...options,
      entryPoints: ["web/element/tellurion.js"],
      plugins: [generated({ ...manifest, englishTexts: {} }, exports)],
      metafile: true,
    });
    return { files: Object.keys(metafile.inputs), texts: textsIn(outputFiles[0].text) };
  };
  const mainExports = new MainExports((await inspectMain()).files);

  /** @type {(entryPoints: Record<string, string>, more: esbuild.BuildOptions) => Promise<void>} */
  const writeLazy = async (entryPoints, more) => {
    const built = await esbuild.build({ ...more, ...options, entryPoints, format: "esm" });
    for (const { path, text } of built.outputFiles) {
      await writeFile(path, toAscii(mainExports.toScript(text, build, textsIn(text))));
    }
  };
  const glue = modules.map((name) => [name, FAMILY_SCRIPTS[name] ?? resolve(BUILD, `${name}.mjs`)]);
  await writeLazy(
    { ...LAZY_PANELS, ...LAZY_SCRIPTS, ...Object.fromEntries(glue) },
    { plugins: [generated(manifest), mainExports.plugin], define: { "import.meta.url": '""' } },
  );
  await writeLazy(INDEPENDENT_SCRIPTS, { plugins: [generated(manifest)] });
  const converters = Object.keys(CONVERTERS).map((n) => [`convert-${n}`, `web/converters/${n}.js`]);
  // The libraries are told that they are not in Node.js, because they get their files from the caller.
  await writeLazy(Object.fromEntries(converters), {
    define: { process: "undefined", "globalThis.process": "undefined" },
    plugins: [assimpWithoutEval],
    external: ["crypto", "fs", "node:fs", "path"],
  });

  const { texts: englishTexts } = await inspectMain(mainExports.source);
  const plugins = [generated({ ...manifest, englishTexts }, mainExports.source)];
  await bundle({ tellurion: "web/element/tellurion.js" }, manifest, { plugins, format: "iife" });
  // Lit's build for Node runs in a browser as well, and lets a server import the module.
  const asModule = { plugins, format: /** @type {const} */ ("esm") };
  await bundle({ module: "web/element/module.js" }, manifest, { ...asModule, platform: "node" });
}

/**
 * Writes the help texts of each scene's parameters, which its wasm module leaves out.
 * @param {Awaited<ReturnType<typeof builtCore>>} core
 */
async function writeHelpTexts(core) {
  await mkdir(`${DIST}/help`);
  for (const { name, params } of Object.keys(families).map(core.describe)) {
    const texts = params.filter((p) => p.group || p.panel).map((p) => [p.name, p.help]);
    await writeFile(`${DIST}/help/${name}.json`, JSON.stringify(Object.fromEntries(texts)));
  }
}

/** The entries of en.json that a script needs. @param {(id: string) => boolean} isNeeded */
const englishFor = (isNeeded) =>
  Object.fromEntries(Object.entries(english).filter(([id]) => isNeeded(id)));

/** The English texts whose identifiers some code names. @param {string} code */
const textsIn = (code) => englishFor((id) => code.includes(`"${id}"`));

const english = JSON.parse(await readFile("web/locales/en.json", "utf8"));
const families = await readFamilies();
const lightFamilies = await readFamilies("TL_LIGHT_SCENE");
const modules = [...new Set([families, lightFamilies].flatMap(Object.values))];
const build = await buildId([...modules, "core", "survey", "places"]);
await copyFiles([...modules, "core", "survey", "places"]);
for (const family of new Set(Object.values(families))) await copyShaders(family);
await bundle({ core: "web/runtime/core.js" }, { build }, { format: "esm" });

const core = await builtCore();
const manifest = await makeManifest(core);
await bundleElement(manifest);
await bundle(
  { early: "web/element/early-downloads.js", "survey-worker": "web/runtime/terrain/worker.js" },
  manifest,
  { format: "iife" },
);
await writeHelpTexts(core);
await bundleLessonFiles(manifest);
await bundleWriter((entryPoints, options) => bundle(entryPoints, manifest, options));
await bundle({ "tellurion-site": "tools/site.js" }, manifest, {
  format: "esm",
  platform: "node",
  // The YAML library is CommonJS, and requires modules of Node.js.
  banner: {
    js: 'const require = (await import("node:module")).createRequire(import.meta.url);',
  },
  minify: false,
  outdir: "bin",
});

const scenes = Object.keys(families).map(core.describe);
for (const [name, text] of Object.entries(declarations(scenes))) {
  await writeFile(`${DIST}/${name}`, text);
}
