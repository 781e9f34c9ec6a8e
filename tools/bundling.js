/** The settings and steps that all of the build's bundles share. */
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import * as esbuild from "esbuild";
import { BROWSERS } from "./browsers.js";
import { DIST } from "./scenes.js";

export const BUILD = process.env.BUILD ?? "build/web";

/** @type {esbuild.BuildOptions} */
export const COMMON = {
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
export const generated = (manifest, mainExports = "export default [];") => ({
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
export const toAscii = (code) =>
  code.replace(/[\u007f-\uffff]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);

/**
 * @param {Record<string, string>} entryPoints by the name of the output
 * @param {object} manifest
 * @param {esbuild.BuildOptions} options
 */
export async function bundle(entryPoints, manifest, options) {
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
