/** Gives the build tools the list of scenes, and the built core that describes them. */
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const DIST = process.env.DIST ?? "dist";

/**
 * Maps each scene to its family, which is the wasm module that holds it. TL_LIGHT_SCENE gives the
 * smaller module that a scene starts with, where it has one.
 * @param {"TL_SCENE" | "TL_LIGHT_SCENE"} kind
 */
export async function readFamilies(kind = "TL_SCENE") {
  const list = await readFile("src/scenes/scenes.def", "utf8");
  const entries = [...list.matchAll(new RegExp(`^${kind}\\((\\w+), (\\w+),`, "gm"))];
  return Object.fromEntries(entries.map(([, scene, family]) => [scene, family]));
}

/** @type {typeof import("../web/runtime/core.js").loadCore} */
export async function builtCore() {
  return (await import(pathToFileURL(resolve(DIST, "core.js")).href)).loadCore();
}
