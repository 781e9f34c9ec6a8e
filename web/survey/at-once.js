/** Reads a terrain model whose files are at hand as bytes, as `core.state` has them. */
import { bytesOf } from "../wasm.js";
import { nextErrand, take } from "./errands.js";
import { Survey } from "./survey.js";

/** @import { Setting } from "../types.js" */
/** @import { View } from "../view.js" */
/** @import { Wasm } from "../wasm.js" */

/**
 * @param {Wasm} wasm
 * @param {View} view
 * @param {Setting[]} settings
 * @param {Record<string, unknown>} files a label's image is sought in its folder, and under its bare name
 * @param {number} now
 */
export function surveyAtOnce(wasm, view, settings, files, now) {
  const { src, seed } = view.state(now).params;
  const [, folder, name] = /^(.*\/|)(.*)$/s.exec(String(src ?? "")) ?? [];
  if (src && !Object.hasOwn(files, folder + name))
    throw new Error(`src: "${src}" is not among the files. Give its bytes under that name.`);
  const survey = new Survey(wasm, name);
  const finish = () => {
    try {
      for (let wanted = survey.wants(); wanted.slices.length > 0; wanted = survey.wants()) {
        const key = [folder + wanted.name, wanted.name].find((path) => Object.hasOwn(files, path));
        const file = key === undefined ? null : bytesOf(files[key], Infinity);
        for (const [offset, length] of wanted.slices)
          survey.feed(
            file && { fileSize: file.length, bytes: file.subarray(offset, offset + length) },
          );
      }
    } catch (error) {
      throw new Error(`src: "${src}": ${/** @type {Error} */ (error).message}`);
    }
    return /** @type {Uint8Array} */ (survey.patch()?.bytes);
  };
  try {
    if (!src) survey.generate(Number(seed));
    view.load(name, finish(), settings, now);
    const next = () => nextErrand(wasm, view, false, now);
    for (let errand = next(); errand; errand = next()) {
      survey.start(errand);
      take(wasm, view, finish());
    }
  } finally {
    survey.close();
  }
}
