/** Writes the element's main script in its two forms, and the scripts that it loads on demand. */
import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import * as esbuild from "esbuild";
import { assimpWithoutEval } from "./assimp-without-eval.js";
import { BUILD, bundle, COMMON, generated, toAscii } from "./bundling.js";
import { MainExports } from "./lazy-scripts.js";
import { englishFor, FAMILY_SCRIPTS, LAZY_PANELS, modules } from "./manifest.js";
import { DIST } from "./scenes.js";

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

/** The converters of web/converters/, each with the wasm module of its library if it has one. */
export const CONVERTERS = {
  assimp: "node_modules/assimpjs/dist/assimpjs.wasm",
  meshes: "node_modules/draco3dgltf/draco_decoder_gltf.wasm",
  tiff: null,
  zip: null,
};

/** The English texts whose identifiers some code names. @param {string} code */
const textsIn = (code) => englishFor((id) => code.includes(`"${id}"`));

/** @param {import("./manifest.js").Manifest} manifest */
export async function bundleElement(manifest) {
  const { build } = manifest;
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
