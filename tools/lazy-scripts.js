/**
 * Turns ES modules into the classic scripts that web/runtime/files.js loads on demand. Such a script
 * does not repeat the modules of the main script. It takes what it needs of them from an array on
 * its own script element, and leaves its exports on that element too.
 */
import { relative } from "node:path";

/** @import { Plugin } from "esbuild" */

/** These match the statements of a module that esbuild has bundled and minified. */
const IMPORT = /\bimport(?:\{([^}]*)\}from)?"main:([^"]+)";/g;
const EXPORT = /\bexport\{([^}]*)\};\s*$/;

/** Splits "a as b,c" into [["a", "b"], ["c", "c"]]. @param {string} [list] */
const renamings = (list) =>
  (list ? list.split(",") : []).map((item) => item.split(" as ")).map(([a, b = a]) => [a, b]);

/**
 * Returns the name by which a file is imported. A library's file is named through its package, so
 * that the build for Node.js can choose another form of it.
 * @param {string} path
 */
const specifierOf = (path) =>
  path.startsWith("node_modules/")
    ? path.replace("node_modules/", "").replace("/lit-html.js", "")
    : `./${path}`;

export class MainExports {
  #files;
  /** Each name that a lazy script imports, as "NAME SPECIFIER". @type {string[]} */
  #imported = [];

  /** @param {string[]} files the files that the main script is bundled from */
  constructor(files) {
    this.#files = new Set(files.filter((path) => path.endsWith(".js")));
  }

  /** Leaves the main script's modules out of a bundle. @type {Plugin} */
  plugin = {
    name: "main-exports",
    setup: (build) =>
      build.onResolve({ filter: /\.js$|^lit/ }, async ({ path, kind, resolveDir, pluginData }) => {
        if (pluginData) return undefined;
        const found = await build.resolve(path, { kind, resolveDir, pluginData: true });
        const file = relative(".", found.path);
        return this.#files.has(file) ? { path: `main:${specifierOf(file)}`, external: true } : null;
      }),
  };

  /**
   * Returns the place of an import in the array.
   * @type {(name: string, specifier: string) => number}
   */
  #indexOf(name, specifier) {
    const entry = `${name} ${specifier}`;
    if (!this.#imported.includes(entry)) this.#imported.push(entry);
    return this.#imported.indexOf(entry);
  }

  /**
   * Rewrites a module that was bundled with `plugin` as a classic script.
   * @param {string} module
   * @param {string} build the id of the build
   * @param {Record<string, string>} texts the English texts that the script brings along
   */
  toScript(module, build, texts) {
    /** @type {string[]} */
    const imports = [];
    const body = module.replace(IMPORT, (_, list, specifier) => {
      for (const [name, local] of renamings(list))
        imports.push(`${this.#indexOf(name, specifier)}:${local}`);
      return "";
    });
    const exports = renamings(EXPORT.exec(body)?.[1]).map(([local, name]) => `${name}:${local}`);
    // In a worker there is no script element, and the global object stands in for it.
    const start = `"use strict";const $script=globalThis.document?.currentScript??globalThis;`;
    // The array of another build holds other things, so the script then reports only its own build.
    const head = imports.length
      ? `if(!$script.imports?.["${build}"])return $script.exported={};` +
        `const{${imports}}=$script.imports["${build}"];`
      : "";
    return (
      `(()=>{${start}$script.build="${build}";${head}${body.replace(EXPORT, "")}` +
      `$script.exported={${exports}};$script.texts=${JSON.stringify(texts)}})();`
    );
  }

  /** The source of the module "tellurion:exports", once all lazy scripts have been written. */
  get source() {
    const lines = this.#imported.map((entry, i) => {
      const [name, specifier] = entry.split(" ");
      return `import { ${name} as export${i} } from "${specifier}";`;
    });
    return `${lines.join("\n")} export default [${this.#imported.map((_, i) => `export${i}`)}];`;
  }
}
