/**
 * Decides which parameter each dropped file belongs to. Files that are dropped, or passed to
 * `load()`, come without a parameter name, so the scene's file readers in C identify them (see
 * src/view/dropped_files.c). The result is an ordinary request to set those parameters, and
 * file-loader.js then reads the files.
 */
import { View } from "../bindings/view.js";
import { about, download } from "../download.js";
import { loadScript } from "../files.js";
import { sceneOfFile } from "../scene-of-file.js";
import { packFiles } from "./file-bundle.js";
import { BETWEEN_FILES, isSameName, messagePrefix, nameInUrl } from "./names.js";

/** @import { Request } from "../../element/driver.js" */
/** @import { Player } from "../player.js" */
/** @import { Setting } from "../types.js" */

/**
 * @typedef {object} DroppedFile
 * @property {string} name the file's name, or its URL
 * @property {string} fileName the name without a folder, which may be empty
 * @property {Blob} [blob] absent for a URL
 * @property {Uint8Array} [start] the first bytes, once they are known
 */

/**
 * The file readers identify a file by this many bytes at its start. The number must equal
 * TL_FILE_START_SIZE in src/scenes/reader.h.
 */
const START_BYTES = 8192;

/**
 * @param {unknown} source a file, a URL, or the bytes or text of a file
 * @returns {DroppedFile}
 */
function toDroppedFile(source) {
  const isContents =
    source instanceof Blob ||
    source instanceof ArrayBuffer ||
    ArrayBuffer.isView(source) ||
    (typeof source === "string" && /\n|^\s*[[{<]/.test(source));
  if (!isContents) return { name: String(source), fileName: nameInUrl(String(source)) };
  const name = source instanceof File ? source.name : "";
  return { name, fileName: name, blob: new Blob([/** @type {BlobPart} */ (source)]) };
}

/**
 * Reads the first bytes of a file. A failed download is ignored here, and is reported later when
 * the whole file is fetched.
 * @param {DroppedFile} file
 */
async function readStart(file) {
  const blob =
    file.blob ?? (await download(file.name, { maxBytes: START_BYTES }).catch(() => new Blob()));
  file.start = new Uint8Array(await blob.slice(0, START_BYTES).arrayBuffer());
}

/**
 * Asks the scene's file readers which parameter each file belongs to. This uses a temporary view,
 * because the player may have been destroyed during a download.
 * @param {Player} player
 * @param {DroppedFile[]} files
 * @returns {{param: string | null, otherwise: string | null, isLinked: boolean, isRecognised: boolean, needsBytes: boolean}[]}
 */
function askReaders({ engine: { wasm }, description, fileLoader }, files) {
  const view = new View(wasm, description.name, []);
  const awaited = files.map(({ fileName }) => +fileLoader.isAwaited(fileName)).join("");
  const bundle = packFiles(files.map(({ fileName, start }) => [fileName, start ?? null]));
  const address = wasm.lend(wasm.store(bundle), (bytes) =>
    wasm.withText(awaited, (flags) =>
      wasm.c._tl_web_assign_files(view.address, flags, bytes, bundle.length),
    ),
  );
  try {
    return wasm.json(address);
  } finally {
    view.destroy();
  }
}

/**
 * Finds the parameter for each file. The first bytes of a remote file are downloaded only if its
 * name is not enough to identify it.
 * @param {Player} player
 * @param {DroppedFile[]} files
 */
async function findParams(player, files) {
  for (const { fileName } of files) {
    const scene = sceneOfFile(fileName);
    if (scene && scene !== player.description.name)
      throw new Error(`${messagePrefix("load", fileName)} needs scene="${scene}".`);
  }
  const local = files.filter(({ name, blob }) => blob || /^(blob|data):/.test(name));
  await Promise.all(local.map(readStart));
  await Promise.all(askReaders(player, files).map((x, i) => x.needsBytes && readStart(files[i])));
  return askReaders(player, files).map(({ param: name, otherwise, isLinked, isRecognised }, i) => {
    const param = player.param(name ?? "");
    if (!param) throw new Error("load: this scene takes no file.");
    return { ...files[i], param, otherwise: player.param(otherwise ?? ""), isLinked, isRecognised };
  });
}

/**
 * Lists the files of one source. A scene with linked files opens a folder or a ZIP as one
 * file. For any other scene it is replaced by those of its files that the scene recognises.
 * @param {Player} player
 * @param {any} source
 * @returns {Promise<DroppedFile[]>}
 */
async function expand(player, source) {
  const { hasLinkedFiles } = player.description;
  const isZip = source instanceof File && /\.zip$/i.test(source.name);
  if (!source?.isDirectory && (!isZip || hasLinkedFiles)) return [toDroppedFile(source)];
  const work = loadScript("convert-zip.js").then((zip) => zip.expand(source, hasLinkedFiles));
  const inside = (await about(messagePrefix("load", source.name), work)).map(toDroppedFile);
  const known =
    inside.length > 0 ? (await findParams(player, inside)).filter((file) => file.isRecognised) : [];
  return known.length > 0 ? known : inside;
}

/**
 * @param {Player} player
 * @param {unknown[]} sources files, folders, URLs, or the bytes or text of files
 * @param {boolean} [isForReader] if true, files for a locked parameter are refused
 * @returns {Promise<Request>}
 */
export async function assignDroppedFiles(player, sources, isForReader) {
  const dropped = (await Promise.all(sources.map((source) => expand(player, source)))).flat();
  if (dropped.length === 0) throw new Error("load: there is no file in the list.");
  const { fileLoader } = player;
  const files = await findParams(player, dropped);
  const linkedToSrc = () => files.filter(({ isLinked, param }) => isLinked && !param.isSurveyed);

  // If only linked files were dropped, they may be the missing parts of an earlier `src` file. That
  // file is then loaded again.
  const newSrc = files.find(({ isLinked, param }) => !isLinked && param.name === "src");
  const src = newSrc ?? fileLoader.reofferOwner(linkedToSrc().map(({ fileName }) => fileName));
  const [{ otherwise }] = files;
  if (!src && otherwise && files.length === 1)
    Object.assign(files[0], { param: otherwise, isLinked: false });
  if (isForReader && files.some(({ param }) => player.isLocked(param.name)))
    throw new Error(player.language.words["ui.file-locked"]);

  // A file that `src` links to, such as a film's own camera path, sets no parameter.
  const doubtful = files.filter(({ param }) => param.isAttached && !param.isSurveyed);
  const links = src && doubtful.length > 0 ? await fileLoader.linksOf(src) : [];
  for (const file of doubtful) file.isLinked = links.some((to) => isSameName(to, file.fileName));

  const linked = linkedToSrc();
  for (const file of files)
    if (file !== newSrc && (file.blob || linked.includes(file))) await fileLoader.offer(file);
  if (linked.length > 0 && !src) {
    if (player.description.hasLinkedFiles)
      throw new Error(
        `${messagePrefix("load", linked[0].name)} is only a part of another file, and the file that is shown does not name it. Drop it together with the file that names it.`,
      );
    player.reloadLinkedPictures();
  }

  /** @type {Map<string, {name: string, blob?: Blob}>} */
  const chosen = new Map();
  for (const { param, name, blob } of files.filter(({ isLinked }) => !isLinked)) {
    const all = files.filter((file) => file.param === param && !file.isLinked);
    if (param.takesSeveral && all.length > 1) {
      const names = all.map((file, i) =>
        file.blob ? file.name.replaceAll("|", " ") || `data ${i + 1}` : file.name,
      );
      const parts = all.map((file) => file.blob);
      chosen.set(param.name, {
        name: names.join(BETWEEN_FILES),
        blob: Object.assign(new Blob(), { parts }),
      });
      continue;
    }
    const what = param.isSurveyed ? "one file, or a label with its image" : "one file";
    if (chosen.has(param.name))
      throw new Error(
        `load: ${param.name} takes ${what}, and there are several. Give one at a time.`,
      );
    chosen.set(param.name, { name: name || (param.type === "picture" ? "picture" : "data"), blob });
  }
  const sceneSettings = player.extension?.settingsForDrop?.(chosen) ?? [];
  if (src && !newSrc) chosen.set("src", src);
  /** @type {Setting[]} */
  const settings = [...chosen].map(([param, { name }]) => [param, name]);
  return {
    settings: [...settings, ...sceneSettings],
    blobs: Object.fromEntries([...chosen].map(([param, { blob }]) => [param, blob])),
  };
}
