/** Keeps a figure's model loaded, and on the GPU. */
import { isGiven, paramName } from "../params.js";
import { Files, plainName } from "./files.js";
import { fileName, sortFiles } from "./sorting.js";
import { uploadModels } from "./upload.js";

/** @import { Request } from "../driver.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Figure } from "../engine/figure.js" */
/** @import { Arrival, Setting, Tools, UserFile } from "../types.js" */

/** Stands for the scene's own model, where a reader's file would stand. @type {UserFile} */
const OWN = { param: "src", name: "", url: null };

/** Its index among the read-outs. */
const TRIANGLE_COUNT = 0;

export class Loader {
  memoryBytes = 0;
  #figure;
  #engine;
  #tools;
  #fail;
  #files;
  /** The latest model that was asked for, which may have lacked a part. @type {{name: string, blob?: Blob} | undefined} */
  #tried;
  /** What the view's data was read from. @type {UserFile | undefined} */
  #loaded;
  /** The context that has that data. @type {object | null} */
  #uploadedTo = null;
  #isNew = true;
  /** Whether `src` has had a value since the scene's own model was last asked for. */
  #hadFile = false;
  /** @type {Promise<void> | null} */
  #fetchingOwn = null;
  /** @type {Promise<void> | null} */
  #uploading = null;
  /** What is wrong with a model that shows all the same; it is said once that has been drawn. */
  #flaw = { message: "", frames: 0 };

  /**
   * @param {Figure} figure
   * @param {Engine} engine
   * @param {Tools} tools
   * @param {(error: Error) => void} fail
   */
  constructor(figure, engine, tools, fail) {
    this.#figure = figure;
    this.#engine = engine;
    this.#tools = tools;
    this.#fail = fail;
    this.#files = new Files(figure, engine.wasm, tools);
  }

  destroy() {
    this.#files.offered.clear();
  }

  /**
   * Parts that come without a model complete the last one.
   * @param {unknown[]} sources
   * @returns {Promise<Request>}
   */
  async assign(sources) {
    const { about, download, subject } = this.#tools;
    const { offered } = this.#files;
    const { model, environment, parts } = await sortFiles(sources, this.#tools);
    const most = this.#figure.description.mostFileBytes;
    const completes = !model && parts.length > 0;
    const kept = completes && this.#tried?.name === this.#loaded?.name && this.#loaded?.neighbours;
    for (const { name, blob } of kept || []) {
      const isReplaced = parts.some((part) => plainName(part.name) === plainName(name));
      if (blob && !isReplaced) offered.set(name, blob);
    }
    for (const { name, blob } of parts) {
      const part = blob ?? (await about(subject("load", name), download(name, { most })));
      const key = blob ? name : fileName(name);
      offered.delete(key); // so that it comes last, and wins
      offered.set(key, part);
    }
    const src = completes ? this.#tried : model;
    if (completes && !src)
      throw new Error(
        `${subject("load", parts[0].name)} is only a part of a model. Add its .gltf or .obj file.`,
      );
    const chosen = Object.entries({ src, environment }).filter(([, file]) => file);
    return {
      settings: chosen.map(([param, file]) => [param, String(file?.name)]),
      blobs: Object.fromEntries(chosen.map(([param, file]) => [param, file?.blob])),
    };
  }

  /**
   * @param {Setting[]} settings
   * @param {Record<string, Blob | undefined>} blobs
   * @returns {Promise<Arrival>[]}
   */
  fetchFiles(settings, blobs) {
    const { LINKED, about, subject } = this.#tools;
    const { files } = this.#figure;
    for (const [key, blob] of Object.entries(blobs))
      if (blob && key.startsWith(LINKED)) this.#files.offered.set(key.slice(LINKED.length), blob);
    const latest = new Map(settings.map(([given, text]) => [paramName(given), text ?? ""]));
    const opensOwn = this.#isNew && !isGiven(latest.get("src") ?? "");
    this.#hadFile ||= this.#isNew && !opensOwn;
    this.#isNew = false;
    const arrivals = ["src", "environment"].flatMap((param) => {
      const name = latest.get(param) ?? "";
      const blob = blobs[param];
      const hasNewParts = param === "src" && this.#files.offered.size > 0;
      if (!isGiven(name) || (!blob && !hasNewParts && files.get(param)?.name === name)) return [];
      if (param === "src") this.#tried = { name, blob };
      const work =
        param === "src" ? this.#files.model(name, blob) : this.#files.panorama(name, blob);
      return about(subject(param, name), work).catch((error) => ({ param, error }));
    });
    return opensOwn ? [this.#fetchOwn(), ...arrivals] : arrivals;
  }

  /** @returns {Promise<Arrival>} */
  #fetchOwn() {
    return this.#tools.ownFile(`assets/${this.#figure.description.defaultFile}`).then(
      (file) => ({ param: "src", bytes: new Uint8Array(file) }),
      (error) => ({ param: "src", error }),
    );
  }

  /** When a file has been taken away, or could not be read. */
  async #returnToOwn() {
    const figure = this.#figure;
    const arrival = await this.#fetchOwn();
    this.#fetchingOwn = null;
    if (figure.isDestroyed || figure.params.src) return;
    if (arrival.error) throw arrival.error;
    figure.apply([], [arrival]);
    figure.loadAssets();
  }

  /**
   * Share and a widget that is opened again find the neighbours among the figure's files.
   * @param {UserFile} file
   */
  #adopt(file) {
    const neighbours = file.neighbours ?? [];
    for (const one of neighbours) if (one.blob) this.#figure.files.set(one.param, one);
    this.#files.offered.clear();
    this.#loaded = file;
    this.#uploadedTo = null;
    const absent = neighbours.filter(({ blob }) => !blob).map(({ name }) => name);
    this.#noteFlaw(absent, "is missing. Drop it on the figure too, or put it beside the model.");
  }

  /**
   * @param {string[]} names
   * @param {string} rest of the message
   */
  #noteFlaw(names, rest) {
    const { params, stats } = this.#figure;
    const subject = this.#tools.subject(
      this.#tools.subject("src", String(params.src)),
      names[0] ?? "",
    );
    if (names.length > 0) this.#flaw = { message: `${subject} ${rest}`, frames: stats.frames };
  }

  /** The last picture stays on the screen until the new model has its own. */
  #upload() {
    const figure = this.#figure;
    const { gpu, wasm } = this.#engine;
    const loaded = this.#loaded;
    if (!gpu || gpu === this.#uploadedTo) return;
    const isWanted = () =>
      !figure.isDestroyed && loaded === this.#loaded && gpu === this.#engine.gpu;
    this.#uploadedTo = gpu;
    figure.canDraw = false;
    const work = uploadModels(wasm, figure.view, gpu.canvas, isWanted)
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
    const figure = this.#figure;
    const file = figure.files.get("src");
    if (file && file !== this.#loaded) this.#adopt(file);
    if (!figure.params.src && this.#loaded !== OWN) {
      const hasModel = figure.view.readout(TRIANGLE_COUNT) > 0;
      this.#loaded = undefined;
      if (hasModel) this.#adopt(OWN);
      else if (this.#hadFile) this.#fetchingOwn = this.#returnToOwn().catch(this.#fail);
    }
    this.#hadFile = !!figure.params.src;
    if (this.#loaded) this.#upload();
    const { message, frames } = this.#flaw;
    if (!message || figure.stats.frames === frames) return;
    this.#flaw.message = "";
    setTimeout(() => figure.isDestroyed || this.#fail(new Error(message)));
  }

  /** Resolves when the model is there, with its pictures. */
  async settled() {
    if (!this.#figure.isDestroyed) this.follow();
    while (this.#fetchingOwn ?? this.#uploading) await (this.#fetchingOwn ?? this.#uploading);
  }
}
