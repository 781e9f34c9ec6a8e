/** Keeps the file that `src` names loaded with its neighbours, and its models on the GPU. */

import { fileName } from "../../scenes/model/sorting.js";
import { plainName } from "./files.js";
import { uploadModels } from "./upload.js";

/** @import { Engine } from "../engine.js" */
/** @import { Player } from "../player.js" */
/** @import { Arrival, Tools, Transfer, UserFile } from "../types.js" */
/** @import { Files } from "./files.js" */
/** @typedef {{name: string, blob?: Blob}} Given */

/** Stands for the scene's own file, where a reader's file would stand. @type {UserFile} */
const OWN = { param: "src", name: "", url: null };

export class Source {
  /** Counts the files that the view has read. */
  edition = 0;
  #player;
  #engine;
  #tools;
  #fail;
  #files;
  /** The latest file that was asked for, which may have been refused for want of a part.
   * @type {Given & Pick<UserFile, "linkedFiles"> | undefined} */
  #tried;
  /** What the view's data was read from. @type {UserFile | undefined} */
  #loaded;
  /** The context that has that data. @type {object | null} */
  #uploadedTo = null;
  /** Whether `src` has had a value since the scene's own file was last asked for. */
  #hadFile = false;
  /** @type {Promise<void> | null} */
  #fetchingOwn = null;
  /** @type {Promise<void> | null} */
  #uploading = null;
  /** What is wrong with a model that shows all the same; it is said once that has been drawn. */
  #flaw = { message: "", frames: 0 };

  /**
   * @param {Player} player
   * @param {Engine} engine
   * @param {Tools} tools
   * @param {(error: Error) => void} fail
   * @param {Files} files
   */
  constructor(player, engine, tools, fail, files) {
    this.#player = player;
    this.#engine = engine;
    this.#tools = tools;
    this.#fail = fail;
    this.#files = files;
  }

  destroy() {
    this.#files.offered.clear();
  }

  /** Whether the latest file names one that was not there. @param {string} name */
  isAwaited(name) {
    const absent = this.#tried?.linkedFiles?.filter(({ blob }) => !blob);
    return !!absent?.some((one) => plainName(one.name) === plainName(name));
  }

  /**
   * The file that parts belong to: the latest if it lacked one, or the one that is shown if it names one.
   * @param {Given[]} parts
   * @returns {Given & Pick<UserFile, "linkedFiles"> | undefined}
   */
  #ownerOf(parts) {
    const names = parts.map(({ name, blob }) => plainName(blob ? name : fileName(name)));
    if (names.some((name) => this.isAwaited(name))) return this.#tried;
    const loaded = this.#loaded;
    const isNamed = loaded?.linkedFiles?.some(({ name }) => names.includes(plainName(name)));
    return loaded && isNamed
      ? { ...loaded, blob: loaded.url ? undefined : loaded.blob }
      : undefined;
  }

  /**
   * Keeps parts for the file that comes with them or after them. Alone, they may complete an earlier one.
   * @param {Given[]} parts
   * @param {Given} [main]
   * @returns {Promise<Given | undefined>} what to load
   */
  async offer(parts, main) {
    const { about, download, subject } = this.#tools;
    const { offered } = this.#files;
    const maxBytes = this.#player.description.maxFileBytes;
    const owner = main ? undefined : this.#ownerOf(parts);
    const kept = owner?.linkedFiles;
    for (const { name, blob } of kept ?? []) {
      const isReplaced = parts.some((part) => plainName(part.name) === plainName(name));
      if (blob && !isReplaced) offered.set(name, blob);
    }
    for (const { name, blob } of parts) {
      const part = blob ?? (await about(subject("load", name), download(name, { maxBytes })));
      const key = blob ? name : fileName(name);
      offered.delete(key); // so that it comes last, and wins
      offered.set(key, part);
    }
    return main ?? owner;
  }

  /**
   * @param {string | undefined} name what a request gives for `src`, if anything
   * @param {Record<string, Blob | undefined>} blobs
   * @param {Transfer} transfer
   * @returns {Promise<Arrival>[]}
   */
  fetch(name, blobs, transfer) {
    const { LINKED } = this.#tools;
    const files = this.#files;
    for (const [key, blob] of Object.entries(blobs))
      if (blob && key.startsWith(LINKED)) files.offered.set(key.slice(LINKED.length), blob);
    if (!name) return transfer.isFirst && !this.#player.params.src ? [this.#fetchOwn()] : [];
    this.#hadFile ||= transfer.isFirst;
    /** @type {Given & Pick<UserFile, "linkedFiles">} */
    const tried = { name, blob: blobs.src };
    this.#tried = tried;
    const coming = files.model(name, blobs.src, transfer).then((arrival) => {
      tried.linkedFiles = arrival.file?.linkedFiles;
      return arrival;
    });
    return [files.arrival("src", name, coming)];
  }

  /** @returns {Promise<Arrival>} */
  #fetchOwn() {
    return this.#files.own().then(
      (bytes) => ({ param: "src", bytes }),
      (error) => ({ param: "src", error }),
    );
  }

  /** When a file has been taken away, or could not be read. */
  async #returnToOwn() {
    const player = this.#player;
    const arrival = await this.#fetchOwn();
    this.#fetchingOwn = null;
    if (player.isDestroyed || player.params.src) return;
    if (arrival.error) throw arrival.error;
    player.apply([], [arrival]);
    player.loadAssets();
  }

  /**
   * Share and a widget that is opened again find the neighbours among the figure's files.
   * @param {UserFile} file
   */
  #adopt(file) {
    const linkedFiles = file.linkedFiles ?? [];
    for (const one of linkedFiles) if (one.blob) this.#player.files.set(one.param, one);
    this.#files.offered.clear();
    this.#loaded = file;
    this.edition++;
    this.#uploadedTo = null;
    const absent = linkedFiles.filter(({ blob }) => !blob).map(({ name }) => name);
    this.#noteFlaw(absent, "is missing. Drop it on the figure too, or put it beside the model.");
  }

  /**
   * @param {string[]} names
   * @param {string} rest of the message
   */
  #noteFlaw(names, rest) {
    const { params, stats } = this.#player;
    const subject = this.#tools.subject(
      this.#tools.subject("src", String(params.src)),
      names[0] ?? "",
    );
    if (names.length > 0) this.#flaw = { message: `${subject} ${rest}`, frames: stats.frames };
  }

  /** The last picture stays on the screen until the new model has its own. */
  #upload() {
    const player = this.#player;
    const { gpu, wasm } = this.#engine;
    const loaded = this.#loaded;
    if (!gpu || gpu === this.#uploadedTo) return;
    const isWanted = () =>
      !player.isDestroyed && loaded === this.#loaded && gpu === this.#engine.gpu;
    this.#uploadedTo = gpu;
    player.canDraw = false;
    const work = uploadModels(wasm, player.view, gpu.canvas, isWanted)
      .then((damaged) => this.#noteFlaw(damaged, "is a damaged picture. Save or copy it again."))
      .catch((error) => this.#fail(new Error(`src: ${error.message}`)))
      .then(() => {
        if (this.#uploading === work) this.#uploading = null;
      });
    this.#uploading = work;
  }

  /** The view has just lost all that it had on the GPU. */
  reload() {
    this.#uploadedTo = null;
    this.follow();
  }

  /** After every change and every frame. */
  follow() {
    const player = this.#player;
    const file = player.files.get("src");
    if (file && file !== this.#loaded) this.#adopt(file);
    if (!player.params.src && this.#loaded !== OWN) {
      this.#loaded = undefined;
      if (this.#engine.wasm.c._tl_web_has_data(player.view.address)) this.#adopt(OWN);
      else if (this.#hadFile) this.#fetchingOwn = this.#returnToOwn().catch(this.#fail);
    }
    this.#hadFile = !!player.params.src;
    if (this.#loaded) this.#upload();
    const { message, frames } = this.#flaw;
    if (!message || player.stats.frames === frames) return;
    this.#flaw.message = "";
    setTimeout(() => player.isDestroyed || this.#fail(new Error(message)));
  }

  /** Resolves when the model is there, with its pictures. */
  async settled() {
    if (!this.#player.isDestroyed) this.follow();
    while (this.#fetchingOwn ?? this.#uploading) await (this.#fetchingOwn ?? this.#uploading);
  }
}
