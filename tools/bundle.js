/** Makes dist/ and bin/ from web/, assets/ and the wasm modules that tools/wasm.mk has built. */
import { createHash } from "node:crypto";
import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import * as esbuild from "esbuild";
import { bundleElement, CONVERTERS } from "./bundle-element.js";
import { bundleWriter } from "./bundle-writer.js";
import { BUILD, bundle, COMMON } from "./bundling.js";
import { declarations } from "./declarations.js";
import { filesIn } from "./files.js";
import { families, makeManifest, modules } from "./manifest.js";
import { quotedSource } from "./quoted-source.js";
import { builtCore, DIST } from "./scenes.js";
import { shaderPaths } from "./shader-files.js";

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

/**
 * Writes the script and the styles of a lesson's page, and the files that the lesson builder reads.
 * @param {import("./manifest.js").Manifest} manifest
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

const build = await buildId([...modules, "core", "survey", "places"]);
await copyFiles([...modules, "core", "survey", "places"]);
for (const family of new Set(Object.values(families))) await copyShaders(family);
await bundle({ core: "web/runtime/core.js" }, { build }, { format: "esm" });

const core = await builtCore();
const manifest = await makeManifest(core, build);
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
