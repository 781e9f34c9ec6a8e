/**
 * Loads the files that a scene's parameters name, and any further files to which they refer (linked
 * files). The same loader serves every scene, because the file readers in C (src/scenes/reader.h)
 * declare what each scene needs.
 */
import { needsConversion } from "../bindings/text.js";
import { about, download } from "../download.js";
import { elementOf, isSingleFile, loadScript, ownFile } from "../files.js";
import { fetchDefaultFile } from "./default-file.js";
import { FileBundle, packFiles } from "./file-bundle.js";
import {
  assetName,
  BETWEEN_FILES,
  isSameName,
  LINKED,
  messagePrefix,
  nameInUrl,
  namesIn,
} from "./names.js";
import { packedUserFile } from "./packed-user-files.js";
import { decodeUserPicture, LARGEST_DECAL, MAX_PICTURE_BYTES } from "./user-pictures.js";

/** @import { PageConverter } from "./page-converter.js" */
/** @import { Player } from "../player.js" */
/** @import { Arrival, Param, Setting, Transfer, UserFile } from "../types.js" */
/** @typedef {Pick<UserFile, "name" | "blob" | "linkedFiles">} NamedFile */

/** An empty blob that carries the files of a parameter with several. @typedef {Blob & {parts?: (Blob | undefined)[]}} SeveralBlobs */

/** Stands for the scene's default file. @type {UserFile} */
const DEFAULT_FILE = { param: "src", name: "", url: null };

/**
 * Reads a blob, truncated to `maxBytes + 1`. The extra byte lets the parser see that the file is
 * too large.
 * @param {Blob} blob
 * @param {number} maxBytes
 * @param {boolean} mayBeText if true, a text file in another encoding is converted to UTF-8
 * @returns {Promise<Uint8Array>}
 */
async function readBytes(blob, maxBytes, mayBeText) {
  const bytes = new Uint8Array(await blob.slice(0, maxBytes + 1).arrayBuffer());
  return mayBeText && bytes.length <= maxBytes && needsConversion(bytes)
    ? (await loadScript("encoding.js")).toUtf8(bytes)
    : bytes;
}

/**
 * Fetches a parameter's file. In order of preference, it is the blob that the user gave, a file
 * packed into a single-file page, a built-in example, or a download from a URL.
 * @param {Param} param
 * @param {string} text the parameter's value
 * @param {Blob | undefined} given
 * @param {Transfer} [transfer]
 */
async function fetchFile(param, text, given, transfer) {
  const example = param.options.find(({ name }) => name === text.trim().toLowerCase());
  const name = example?.name ?? text;
  const local = given ?? (await packedUserFile(name));
  if (!local && example && isSingleFile && !elementOf(`assets/${example.file}`))
    throw new Error("this page was saved without it. Choose a file of your own.");
  const { maxBytes, ifRefused } = param;
  const blob =
    local ??
    (example
      ? new Blob([await ownFile(`assets/${example.file}`)])
      : await download(name, { ...transfer, maxBytes, ifRefused }));
  const isRemote = !local && !example && !name.startsWith("blob:");
  const url = isRemote ? new URL(name, document.baseURI).href : example && !given ? name : null;
  return { param: param.name, name, url, blob };
}

/**
 * Fetches the files of a parameter that names several, and bundles them.
 * @param {Param} param
 * @param {string} text the parameter's value
 * @param {SeveralBlobs | undefined} given
 * @param {Transfer} transfer
 * @returns {Promise<Arrival>}
 */
async function fetchSeveral(param, text, given, transfer) {
  const names = namesIn(param, text);
  const parts = await Promise.all(
    names.map((name, i) => about(`"${name}"`, fetchFile(param, name, given?.parts?.[i], transfer))),
  );
  const contents = await Promise.all(
    parts.map(({ blob }) => readBytes(blob, param.maxBytes, true)),
  );
  /** @type {UserFile} */
  const file = {
    param: param.name,
    name: text,
    url: parts.every(({ url }) => url) ? parts.map(({ url }) => url).join(BETWEEN_FILES) : null,
    blob: Object.assign(new Blob(), { parts: parts.map(({ blob }) => blob) }),
    pack: async () => parts.map(({ name, blob }) => [name, blob]),
  };
  return { param: param.name, file, bytes: packFiles(names.map((name, i) => [name, contents[i]])) };
}

export class FileLoader {
  /**
   * The files that the user has given and to which another file may link, by name.
   * @type {Map<string, Blob>}
   */
  offered = new Map();
  /**
   * The file that the view's data was read from. It is recorded only in scenes whose files may link
   * to others.
   * @type {UserFile | undefined}
   */
  loaded;
  /** A version number that increases whenever the view has read a new `loaded` file. */
  edition = 0;
  /** Set while the default file is being fetched again. @type {Promise<void> | null} */
  pendingDefault = null;
  #player;
  #fail;
  /**
   * The most recently requested `src` file. It may have failed to load because a linked file was
   * missing.
   * @type {NamedFile | undefined}
   */
  #latest;
  /** Whether `src` has had a value since the default file was last fetched. */
  #hadSrc = false;
  /** A warning about a problem that did not stop the loading. It is shown after the next frame. */
  #warning = { message: "", frames: 0 };

  /**
   * @param {Player} player
   * @param {(error: Error) => void} fail
   */
  constructor(player, fail) {
    this.#player = player;
    this.#fail = fail;
  }

  /** @param {string} name */
  #param(name) {
    return /** @type {Param} */ (this.#player.param(name));
  }

  /**
   * Fetches the files that the settings name. The caller applies the settings only afterwards, so
   * an invalid file changes nothing.
   * @param {Setting[]} settings one setting for each file
   * @param {Record<string, Blob | Promise<Blob> | undefined>} blobs files that the user gave, by parameter
   * @param {Transfer} transfer
   * @returns {Promise<Arrival>[]}
   */
  fetchFiles(settings, blobs, transfer) {
    const { description, params, extension } = this.#player;
    for (const [key, blob] of Object.entries(blobs))
      if (blob instanceof Blob && key.startsWith(LINKED))
        this.offered.set(key.slice(LINKED.length), blob);
    this.#hadSrc ||= transfer.isFirst && !!params.src;
    if (transfer.isFirst) extension?.prefetch?.();
    const arrivals = settings.map(([param, text]) =>
      about(messagePrefix(param, `${text}`), this.#read(param, `${text}`, blobs[param], transfer))
        .then((arrival) => extension?.inspect?.(arrival) ?? this.#checked(arrival))
        .catch((error) => ({ param, error })),
    );
    const needsDefault = transfer.isFirst && description.defaultFile && !params.src;
    return needsDefault ? [...arrivals, this.#fetchDefault()] : arrivals;
  }

  /**
   * @param {string} name the parameter's name
   * @param {string} text the parameter's value
   * @param {Blob | Promise<Blob> | undefined} promised
   * @param {Transfer} transfer
   * @returns {Promise<Arrival>}
   */
  async #read(name, text, promised, transfer) {
    const given = promised instanceof Promise ? await promised : promised;
    const { engine, extension } = this.#player;
    const param = this.#param(name);
    if (param.isSurveyed && extension?.terrain)
      return extension.terrain.open(name, text, given, transfer);
    const isOneFile = given
      ? !("parts" in given)
      : !text.includes("|") || (await packedUserFile(text));
    if (param.takesSeveral && !isOneFile) return fetchSeveral(param, text, given, transfer);
    /** @type {NamedFile} */
    const latest = { name: text, blob: given };
    if (name === "src") this.#latest = latest;
    const file = await fetchFile(param, text, given, transfer);
    if (param.type === "picture") {
      const picture = await decodeUserPicture(engine.wasm, file.blob, LARGEST_DECAL);
      return { param: name, file: { ...file, picture } };
    }
    const isForCore = name === "src" || !!param.isAttached;
    if (!isForCore) {
      const picture = await extension?.decode?.(await readBytes(file.blob, param.maxBytes, false));
      return { param: name, file: { ...file, picture } };
    }
    if (name !== "src" || !extension?.converter)
      return { param: name, file, bytes: await readBytes(file.blob, param.maxBytes, true) };
    const fileName = given ? text : nameInUrl(text);
    const {
      name: path,
      blob,
      find,
    } = await extension.converter.open(fileName, file.blob, transfer.signal);
    const main = await readBytes(blob, param.maxBytes, true);
    const { bytes, linkedFiles } = await this.#gather(path, main, file, transfer, find);
    latest.linkedFiles = linkedFiles;
    // The file keeps its converted contents, so that a single file needs no converter.
    return { param: name, file: { ...file, blob, linkedFiles }, bytes };
  }

  /**
   * Validates the file of a parameter other than `src`. Such a file is given to the view only after
   * the parameter has been set, when it would be too late to reject the change.
   * @param {Arrival} arrival
   * @returns {Arrival}
   */
  #checked(arrival) {
    const { param, file, bytes } = arrival;
    if (param === "src" || !file || !bytes) return arrival;
    if (!this.#player.isDestroyed) this.#player.view.attach(param, file.name, bytes, true);
    return { param, file: { ...file, contents: bytes } };
  }

  /**
   * Bundles a file with all the linked files that its reader asks for.
   * @param {string} name the file's name, without a folder
   * @param {Uint8Array} bytes
   * @param {UserFile} owner the file that the bytes are from
   * @param {Transfer} [transfer]
   * @param {(link: string) => Blob | null} [findInArchive]
   */
  async #gather(name, bytes, owner, transfer, findInArchive) {
    const player = this.#player;
    const { maxBytes } = this.#param("src");
    const bundle = new FileBundle(name, bytes, maxBytes);
    /** @type {UserFile[]} */
    const linkedFiles = [];
    const converter = /** @type {PageConverter} */ (player.extension?.converter);
    /** @type {(link: ReturnType<FileBundle["wants"]>[number]) => Promise<UserFile>} */
    const obtain = async ({ name, isText, compressed }) => {
      const made = compressed
        ? ((await this.#findLocally(name, owner)) ??
          (await converter.decompress(compressed, transfer?.signal)))
        : findInArchive?.(name);
      const file = made
        ? { param: LINKED + name, name, url: null, blob: made, isDerived: true }
        : await this.#find(name, owner, transfer);
      if (isText && file.blob)
        file.blob = await about(`"${name}"`, converter.convert(name, file.blob, transfer?.signal));
      return file;
    };
    while (!player.isDestroyed) {
      const wanted = bundle.wants(player.engine.wasm, player.view);
      if (wanted.length === 0) break;
      const found = await Promise.all(wanted.map(obtain));
      const contents = await Promise.all(
        found.map(({ blob }, i) => (blob ? readBytes(blob, maxBytes, wanted[i].isText) : null)),
      );
      bundle.add(wanted.map(({ name }, i) => [name, contents[i]]));
      // Leave out Tellurion's built-in assets, which need not be saved or shared with the user's
      // files.
      linkedFiles.push(...found.filter(({ name }) => !assetName(name)));
    }
    return { bytes: bundle.bytes, linkedFiles };
  }

  /**
   * Looks for a linked file among the user's files and in a single-file page.
   * @param {string} name
   * @param {UserFile} [owner] the file that contains the link
   */
  async #findLocally(name, owner) {
    const similar = [...this.offered].findLast(([other]) => isSameName(other, name))?.[1];
    return (
      this.offered.get(name) ?? similar ?? (await packedUserFile(name, owner?.name)) ?? undefined
    );
  }

  /**
   * @param {string} name the name of a linked file
   * @param {UserFile} owner the file that contains the link
   * @param {Transfer} [transfer]
   * @returns {Promise<UserFile>} the file, which has no `blob` if it was not found
   */
  async #find(name, owner, transfer) {
    const base = owner.url;
    const asset = assetName(name);
    const isAsset = asset && this.#player.description.assetFiles.includes(asset);
    let blob = isAsset
      ? new Blob([await ownFile(`assets/${asset}`)])
      : await this.#findLocally(name, owner);
    const path = name.split("/").map(encodeURIComponent).join("/");
    const url = !blob && !asset && base && /^https?:/.test(base) ? new URL(path, base).href : null;
    const { maxBytes } = this.#param("src");
    if (url) blob = await download(url, { ...transfer, maxBytes }).catch(() => undefined);
    return { param: LINKED + name, name, url, blob };
  }

  /**
   * Loads a picture to which the data file refers. The scene is drawn without waiting for the
   * picture, whereas it does wait for the files of a bundle.
   * @param {string} name a URL relative to the file `src`
   */
  async linkedPicture(name) {
    const { files, engine } = this.#player;
    const src = files.get("src");
    const load = async () => {
      const local = await this.#findLocally(name, src);
      if (!local && !src?.url && !/^(https?|data):/.test(name))
        throw new Error("drop this picture on the figure too, or choose it.");
      const url = local ? null : new URL(name, new URL(src?.url ?? "", document.baseURI)).href;
      const blob = local ?? (await download(String(url), { maxBytes: MAX_PICTURE_BYTES }));
      const picture = await decodeUserPicture(engine.wasm, blob, LARGEST_DECAL);
      return { param: LINKED + name, name, url, blob, picture };
    };
    const file = files.get(LINKED + name) ?? (await about(messagePrefix("texture", name), load()));
    if (src !== files.get("src") || this.#player.isDestroyed) return undefined;
    files.set(file.param, file);
    return file.picture;
  }

  /**
   * Stores a file so that it is found when another file links to it, now or later. A URL is
   * downloaded immediately.
   * @param {{name: string, fileName: string, blob?: Blob}} file
   */
  async offer({ name, fileName, blob }) {
    const { maxBytes } = this.#param("src");
    const file = blob ?? (await about(messagePrefix("load", name), download(name, { maxBytes })));
    this.offered.delete(fileName); // The file offered last wins.
    this.offered.set(fileName, file);
  }

  /** Whether the latest `src` links to a missing file of this name. @param {string} name */
  isAwaited(name) {
    return !!this.#latest?.linkedFiles?.some((file) => !file.blob && isSameName(file.name, name));
  }

  /**
   * Finds the earlier `src` file that links to any of these names. Its other linked files are put
   * back into `offered`, so that the `src` file can be loaded again.
   * @param {string[]} names
   * @returns {NamedFile | undefined}
   */
  reofferOwner(names) {
    const isAmong = (/** @type {UserFile} */ file) => names.some((n) => isSameName(n, file.name));
    const { loaded } = this;
    const shown = loaded?.linkedFiles?.some(isAmong)
      ? { ...loaded, blob: loaded.url ? undefined : loaded.blob }
      : undefined;
    const owner = names.some((name) => this.isAwaited(name)) ? this.#latest : shown;
    for (const file of owner?.linkedFiles ?? [])
      if (file.blob && !isAmong(file)) this.offered.set(file.name, file.blob);
    return owner;
  }

  /**
   * Returns the names of the files to which a new `src` file links directly.
   * @param {NamedFile} src
   */
  async linksOf({ name, blob }) {
    const player = this.#player;
    const param = this.#param("src");
    const file = await fetchFile(param, name, blob).catch(() => null);
    const bytes = file && (await readBytes(file.blob, param.maxBytes, true));
    if (!bytes || player.isDestroyed || !player.description.hasLinkedFiles) return [];
    const bundle = new FileBundle(name, bytes, param.maxBytes);
    return bundle.wants(player.engine.wasm, player.view).map((link) => link.name);
  }

  /** @returns {Promise<Arrival>} */
  #fetchDefault() {
    const { description } = this.#player;
    return fetchDefaultFile(description, async (bytes) =>
      description.hasLinkedFiles ? (await this.#gather("", bytes, DEFAULT_FILE)).bytes : bytes,
    );
  }

  async #restoreDefault() {
    const player = this.#player;
    const arrival = await this.#fetchDefault();
    this.pendingDefault = null;
    if (player.isDestroyed || player.params.src) return;
    if (arrival.error) throw arrival.error;
    player.apply([], [arrival]);
    player.assets.load();
  }

  /**
   * Adds a loaded file's linked files to `Player.files`. The Share panel needs them there, and so
   * does a widget that is removed from the page and added again.
   * @param {UserFile} file the file that the view has just read
   */
  #noteLoaded(file) {
    const linkedFiles = file.linkedFiles ?? [];
    for (const one of linkedFiles) if (one.blob) this.#player.files.set(one.param, one);
    this.offered.clear();
    this.loaded = file;
    this.edition++;
    const missing = linkedFiles.find(({ blob }) => !blob)?.name;
    this.warn(missing, "is missing. Drop it on the figure too, or put it beside the model.");
  }

  /**
   * Schedules a warning about a part of the `src` file.
   * @param {string | undefined} name the name of the faulty part, or undefined for no warning
   * @param {string} flaw the rest of the message
   */
  warn(name, flaw) {
    if (name === undefined) return;
    const { params, stats } = this.#player;
    const prefix = messagePrefix(messagePrefix("src", String(params.src)), name);
    this.#warning = { message: `${prefix} ${flaw}`, frames: stats.frames };
  }

  /**
   * Gives newly loaded files to the view, restores the default file if `src` was cleared, and shows
   * a scheduled warning. The player calls this after every change and every frame.
   */
  follow() {
    const player = this.#player;
    const { description, files, params, view } = player;
    for (const file of files.values()) {
      if (!file.contents) continue;
      view.attach(file.param, file.name, file.contents);
      file.contents = undefined;
      player.redraw();
    }
    // A scene whose file declares inputs restores its default file itself.
    if (description.firstInput || !(description.hasLinkedFiles || description.defaultFile)) return;
    const src = files.get("src");
    if (src && src !== this.loaded) this.#noteLoaded(src);
    if (!params.src && this.loaded !== DEFAULT_FILE) {
      this.loaded = undefined;
      if (view.hasData) this.#noteLoaded(DEFAULT_FILE);
      else if (this.#hadSrc && description.defaultFile)
        this.pendingDefault = this.#restoreDefault().catch(this.#fail);
    }
    this.#hadSrc = !!params.src;
    const { message, frames } = this.#warning;
    if (!message || player.stats.frames === frames) return;
    this.#warning.message = "";
    setTimeout(() => player.isDestroyed || this.#fail(new Error(message)));
  }
}
