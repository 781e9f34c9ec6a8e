/** Reads a terrain model synchronously from files that are already in memory, for `core.state`. */
import { nextReadRequest, take } from "./read-requests.js";
import { Survey } from "./survey.js";

/** @import { View } from "../bindings/view.js" */
/** @import { Wasm } from "../bindings/wasm.js" */

/**
 * @param {Wasm} wasm
 * @param {View} view
 * @param {object} job
 * @param {string} job.param the parameter that names the terrain file
 * @param {(name: string) => Uint8Array | null} job.find returns a file's bytes. A PDS label (a text
 *   header in NASA's format) may name an image file. That file is looked up in the label's folder
 *   first, and then by its name alone.
 * @param {(name: string, patch: Uint8Array) => void} job.start gives the view the first patch
 * @param {number} job.now
 */
export function surveySynchronously(wasm, view, { param, find, start, now }) {
  const { [param]: src, seed } = view.state(now).params;
  const [, folder, name] = /^(.*\/|)(.*)$/s.exec(String(src ?? "")) ?? [];
  if (src && !find(folder + name))
    throw new Error(`${param}: "${src}" is not among the files. Give its bytes under that name.`);
  const survey = new Survey(wasm, name);
  const finish = () => {
    try {
      for (let wanted = survey.wants(); wanted.slices.length > 0; wanted = survey.wants()) {
        const file = find(folder + wanted.name) ?? find(wanted.name);
        for (const [offset, length] of wanted.slices)
          survey.feed(
            file && { fileSize: file.length, bytes: file.subarray(offset, offset + length) },
          );
      }
    } catch (error) {
      throw new Error(`${param}: "${src}": ${/** @type {Error} */ (error).message}`);
    }
    return /** @type {Uint8Array} */ (survey.patch()?.bytes);
  };
  try {
    if (!src) survey.generate(Number(seed));
    start(name, finish());
    const next = () => nextReadRequest(wasm, view, false, now);
    for (let readRequest = next(); readRequest; readRequest = next()) {
      survey.start(readRequest);
      take(wasm, view, finish());
    }
  } finally {
    survey.close();
  }
}
