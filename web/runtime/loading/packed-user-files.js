/** Reads the user's files that a single-file page or an offline lesson holds. */
import { elementOf, isSingleFile, packedFile, unpack, whenArrived } from "../files.js";

/**
 * Returns one of the user's files that is packed into this page, or null. A lesson holds a linked
 * file under its path from the lesson, and a single file holds it under the link's own text.
 * @param {string} name
 * @param {string} [owner] the name of the file that links to it
 */
export async function packedUserFile(name, owner = "") {
  if (!isSingleFile) return null;
  // As URLs, the spellings of one path are equal. The folders leave room for any "..".
  const pathOf = (/** @type {unknown} */ file) => new URL(`file:///${"_/".repeat(32)}${file}`).href;
  const path = pathOf(`user/${owner.replace(/[^/]*$/, "")}${name}`);
  const find = () => [...document.scripts].find(({ dataset }) => pathOf(dataset.file) === path);
  return unpack((await whenArrived(find)) ?? elementOf(`user/${name}`));
}

/** All of the user's files in a single-file page, by name. */
export async function packedUserFiles() {
  /** @type {Map<string, Blob>} */
  const files = new Map();
  await whenArrived(() => undefined);
  for (const { dataset } of isSingleFile ? [...document.scripts] : []) {
    const blob = dataset.file?.startsWith("user/") && (await packedFile(dataset.file));
    if (blob) files.set(String(dataset.file).slice("user/".length), blob);
  }
  return files;
}
