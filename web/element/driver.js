/** A widget's life apart from its DOM: opening a scene, applying settings in order, and failing. */
import { lightFamilies } from "tellurion:manifest";
import { paramName } from "../bindings/params.js";
import { View, wall } from "../bindings/view.js";
import { toSettings } from "../bindings/wasm.js";
import { defaultScene, familyFor, startEngine } from "../engine/engine.js";
import { Figure } from "../engine/figure.js";

/** @import { Listener } from "../engine/figure.js" */
/** @import { Screen } from "../engine/screen.js" */
/** @import { Arrival, Description, Setting } from "../types.js" */

/**
 * @typedef {object} Request
 * @property {Setting[]} settings `scene` may be among them
 * @property {Record<string, Blob | undefined>} [blobs] files that are at hand, by parameter
 * @property {boolean} [isLenient] applies the good settings though others are bad, as a page's
 *   attributes need; otherwise one bad setting stops them all
 */

/** @param {Setting} setting */
const isScene = ([name]) => name.toLowerCase() === "scene";

export class Driver {
  /** @type {Figure | null} */
  figure = null;
  /** Requests that wait for a download keep later ones waiting. @type {Promise<unknown> | null} */
  #queue = null;
  #isClosed = false;
  #screen;
  #listener;

  /**
   * @param {Screen} screen
   * @param {Listener & {opened: (isSameScene: boolean) => void}} listener
   */
  constructor(screen, listener) {
    this.#screen = screen;
    this.#listener = listener;
  }

  /**
   * Frees the figure.
   * @returns {Request | null} what would open it again as it is now
   */
  close() {
    const { figure } = this;
    this.#isClosed = true;
    this.figure = null;
    const request = figure && reopening(figure);
    figure?.destroy();
    return request;
  }

  /** Resolves when all requests so far have had their turn. */
  async settled() {
    while (this.#queue) await this.#queue;
  }

  /**
   * Takes effect before it returns, unless something has to be downloaded first.
   * @param {Request} request
   * @returns {Promise<Error | null>} what was wrong; the listener has been told of it
   */
  request(request) {
    const attempt = () => {
      try {
        return this.#apply(request)?.catch((error) => this.#fail(error)) ?? null;
      } catch (error) {
        return this.#fail(/** @type {Error} */ (error));
      }
    };
    const outcome = this.#queue ? this.#queue.then(attempt) : attempt();
    /** @param {Error | null} error */
    const answered = async (error) => {
      await this.figure?.loader?.settled();
      return error;
    };
    if (!(outcome instanceof Promise)) return answered(outcome);
    const turn = outcome.then((error) => {
      if (this.#queue === turn) this.#queue = null;
      return error ?? null;
    });
    this.#queue = turn;
    return turn.then(answered);
  }

  /** @param {Error} error */
  #fail(error) {
    if (!this.#isClosed) this.#listener.failed(error);
    return error;
  }

  /**
   * @param {Request} request
   * @returns {Promise<void> | undefined}
   */
  #apply(request) {
    const { figure } = this;
    if (this.#isClosed) return;
    const named = request.settings.findLast(isScene);
    const scene = named ? (named[1] ?? defaultScene) : (figure?.description.name ?? defaultScene);
    const rest = { ...request, settings: request.settings.filter((s) => !isScene(s)) };
    const isOpen = figure && scene.trim().toLowerCase() === figure.description.name;
    if (!isOpen) return this.#open(scene, rest);
    const family = familyFor(scene, rest.settings);
    const outgrows =
      figure.family === lightFamilies[figure.description.name] && family !== figure.family;
    return outgrows ? this.#grow(figure, family, rest) : this.#set(figure, rest);
  }

  /**
   * Moves a scene from its light form to its full one, as it stands, and goes on with a request.
   * @param {Figure} light
   * @param {string} family
   * @param {Request} request
   */
  async #grow(light, family, request) {
    const isLater = isText(light.description);
    const { errors } = sift(
      light.view,
      request.settings.filter((setting) => !isLater(setting)),
    );
    if (errors.length > 0 && !request.isLenient) throw together(errors);
    const engine = await startEngine(family);
    if (this.#isClosed) return;
    const settings = reopening(light).settings.filter((setting) => !isScene(setting));
    // A paused view keeps the speed before as its pace.
    const view = new View(engine.wasm, light.description.name, [
      ["speed", `${light.view.pace}`],
      ...settings,
    ]);
    view.history.set(light.view.history);
    const figure = new Figure(engine, this.#screen, view, light.defaults, this.#listener);
    Object.assign(figure, { files: light.files, stats: light.stats });
    this.#show(figure, true);
    figure.loadAssets();
    await this.#set(figure, request);
  }

  /**
   * @param {Figure} figure
   * @param {boolean} isSameScene
   */
  #show(figure, isSameScene) {
    this.figure?.destroy();
    this.figure = figure;
    this.#listener.opened(isSameScene);
  }

  /**
   * @param {string} scene
   * @param {Request} request
   */
  async #open(scene, request) {
    const engine = await startEngine(familyFor(scene, request.settings));
    await this.#listener.shaders.restore();
    if (this.#isClosed) return;
    const probe = new View(engine.wasm, scene, []);
    const texts = request.settings.filter(isText(probe.describe()));
    const { good, errors } = sift(
      probe,
      request.settings.filter((setting) => !texts.includes(setting)),
    );
    const defaults = probe.takeChanges();
    probe.destroy();
    if (errors.length > 0 && !request.isLenient) throw errors[0];

    // A view made with its settings keeps `time=now`; a later change of speed would fix the time.
    const now = wall();
    const view = new View(engine.wasm, scene, good, now);
    if (request.isLenient && matchMedia("(prefers-reduced-motion: reduce)").matches) {
      view.set([["speed", "0"]], now); // Play is still there, at the author's speed
    }
    const figure = new Figure(engine, this.#screen, view, defaults, this.#listener);
    this.#show(figure, false);
    const arrivals = await figure.fetchFirstFiles(good, request.blobs ?? {});
    if (this.#isClosed) return;
    errors.push(...applyLeniently(figure, [], arrivals, texts));
    const missing = arrivals.filter(({ param }) => !figure.files.has(param));
    if (missing.length > 0) figure.apply(missing.map(({ param }) => [param, null]));
    figure.loadAssets();
    if (errors.length > 0) throw together(errors);
  }

  /**
   * @param {Figure} figure
   * @param {Request} request
   */
  #set(figure, { settings, blobs = {}, isLenient }) {
    const texts = settings.filter(isText(figure.description));
    const { good, errors } = sift(
      figure.view,
      settings.filter((setting) => !texts.includes(setting)),
    );
    if (errors.length > 0 && !isLenient) throw together(errors);
    /** @param {Arrival[]} arrivals */
    const commit = (arrivals) => {
      if (this.#isClosed) return;
      if (isLenient) errors.push(...applyLeniently(figure, good, arrivals, texts));
      else errors.push(...arrivals.flatMap(({ error }) => error ?? []));
      if (errors.length > 0) throw together(errors);
      if (!isLenient) figure.apply(settings, arrivals);
    };
    const fetches = figure.fetchFiles(good, blobs);
    return fetches.length > 0 ? Promise.all(fetches).then(commit) : void commit([]);
  }
}

/**
 * What would open a figure again as it is now.
 * @param {Figure} figure
 * @returns {Request}
 */
function reopening(figure) {
  const time = figure.isLive ? "now" : figure.view.time;
  return {
    settings: toSettings({ scene: figure.description.name, ...figure.params, time }),
    blobs: Object.fromEntries(
      [...figure.files].map(([param, { url, blob }]) => [param, url ? undefined : blob]),
    ),
  };
}

/**
 * A text may refer to the scene's data or nodes, so it can be checked only once the rest is there.
 * @param {Description} description
 * @returns {(setting: Setting) => boolean}
 */
const isText =
  (description) =>
  ([given]) =>
    description.params.some(({ name, needsData }) => name === paramName(given) && needsData);

/**
 * Applies all that can be, and returns what was wrong with the rest.
 * @param {Figure} figure
 * @param {Setting[]} good
 * @param {Arrival[]} arrivals
 * @param {Setting[]} texts
 * @returns {Error[]}
 */
function applyLeniently(figure, good, arrivals, texts) {
  const failed = arrivals.filter(({ error }) => error);
  const usable = good.filter(([name]) => !failed.some(({ param }) => param === paramName(name)));
  try {
    figure.apply(
      usable,
      arrivals.filter(({ error }) => !error),
    );
  } catch (error) {
    const data = arrivals.find(({ bytes }) => bytes);
    if (!data) throw error;
    const marked = arrivals.map((one) =>
      one === data ? { param: data.param, error: /** @type {Error} */ (error) } : one,
    );
    return applyLeniently(figure, good, marked, texts);
  }
  const sifted = sift(figure.view, texts);
  if (sifted.good.length > 0) figure.apply(sifted.good);
  return [...failed.flatMap(({ error }) => error ?? []), ...sifted.errors];
}

/**
 * Settings may be right only together, so they are tried one by one only if that fails.
 * @param {View} view
 * @param {Setting[]} settings
 */
function sift(view, settings) {
  /** @param {Setting[]} some */
  const faults = (some) => {
    try {
      view.check(some);
      return [];
    } catch (error) {
      return [/** @type {Error} */ (error)];
    }
  };
  const each = faults(settings).length > 0 ? settings.map((setting) => faults([setting])) : [];
  return { good: settings.filter((_, i) => !each[i]?.length), errors: each.flat() };
}

/** @param {Error[]} errors */
function together(errors) {
  const MOST_SHOWN = 3;
  const messages = errors.slice(0, MOST_SHOWN).map((error) => error.message);
  return new Error(messages.join("\n"));
}
