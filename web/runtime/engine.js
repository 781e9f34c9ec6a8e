/**
 * An engine holds what all widgets of one family share: a wasm module, a WebGL context, the
 * textures and the animation loop. A family is the set of scenes in one wasm module. The widgets
 * share the context because browsers allow only about 16 contexts per page. The WebGL canvas is
 * placed in the widget that was drawn last, so a page with one widget copies no pixels. Every other
 * widget gets a copy of its picture in a 2D canvas.
 */
import { families, firstFiles, fullParams, lightFamilies } from "tellurion:manifest";
import { AdaptiveResolution } from "./adaptive-resolution.js";
import { isGiven, paramName } from "./bindings/params.js";
import { supplyPlaces } from "./bindings/places.js";
import { Wasm } from "./bindings/wasm.js";
import { compile, fetchAhead, isPackedLight, isSingleFile, loadScript, shared } from "./files.js";
import { createContext, Gpu } from "./gpu.js";
import { drawText, textWidth } from "./label-text.js";
import { findPlaceFile } from "./place-files.js";

/** @import { ExtensionClass, Setting } from "./types.js" */
/** @import { Player } from "./player.js" */

const RETRY_CONTEXT_MS = 1000;

export const defaultScene = Object.keys(families)[0];

export const startEngine = shared(async (family) => {
  const code = Promise.all([loadScript(`${family}.js`), compile(`${family}.wasm`)]);
  // `createContext` may throw before `code` is awaited. This empty handler keeps a failed download
  // from being logged as an unhandled rejection in that case.
  code.catch(() => {});
  const scene = Object.keys(families).find((name) =>
    [families[name], lightFamilies[name]].includes(family),
  );
  if (!isSingleFile) for (const file of firstFiles[String(scene)]) fetchAhead(`assets/${file}`);
  const gl = createContext(); // This is slow, so it runs during the downloads.
  const [glue, module] = await code;
  const wasm = await Wasm.start(glue.default, module);
  Object.assign(wasm.c, { drawText, textWidth }); // src/host/web/label_text.js calls these.
  supplyPlaces(wasm, findPlaceFile);
  return new Engine(wasm, gl, family, glue);
});

/**
 * Chooses the wasm module for a scene and its settings. An unknown scene gets the default module,
 * which reports the mistake. A single-file page holds only one module of a scene.
 * @param {string} scene
 * @param {Setting[]} settings
 */
export function familyFor(scene, settings) {
  const given = scene.trim().toLowerCase();
  const name = Object.hasOwn(families, given) ? given : defaultScene;
  const needsFull = settings.some(
    ([param, text]) => fullParams[name].includes(paramName(param)) && isGiven(text),
  );
  const light = lightFamilies[name];
  return (!needsFull && (!isSingleFile || isPackedLight(light)) && light) || families[name];
}

export class Engine {
  /** Decides the colours of a picture whose theme is `auto`. */
  lightScheme = matchMedia("(prefers-color-scheme: light)");
  /** @type {Set<Player>} */
  players = new Set();
  /** This is null after a context is lost, until a new one is created. @type {Gpu | null} */
  gpu = null;
  /** The player whose widget contains the WebGL canvas. @type {Player | null} */
  #canvasOwner = null;
  #isScheduled = false;
  #adaptiveResolution = new AdaptiveResolution();

  /**
   * @param {Wasm} wasm
   * @param {WebGL2RenderingContext} gl
   * @param {string} family
   * @param {{SceneExtension?: ExtensionClass, FileLoader?: typeof import("./loading/file-loader.js").FileLoader}} script the exports
   *   of the family's script
   */
  constructor(wasm, gl, family, { SceneExtension, FileLoader }) {
    this.SceneExtension = SceneExtension;
    /** A family whose scenes need no file by default gets this class from `loadFileLoader`. */
    this.FileLoader = FileLoader;
    this.family = family;
    this.wasm = wasm;
    this.#adopt(gl);
    document.addEventListener("visibilitychange", () => this.schedule());
    this.lightScheme.addEventListener("change", () => {
      for (const player of this.players) player.redraw();
    });
    addEventListener("beforeprint", () => this.#print());
    matchMedia("print").addEventListener("change", ({ matches }) => matches && this.#print());
  }

  /** @param {WebGL2RenderingContext} gl */
  #adopt(gl) {
    this.gpu = new Gpu(this.wasm, gl);
    this.gpu.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      if (this.gpu?.canvas !== event.target) return;
      for (const player of this.players) player.shaders.lab?.detach();
      this.gpu.destroy();
      this.gpu = this.#canvasOwner = null;
      this.#recover();
    });
    for (const player of this.players) player.assets.load();
  }

  /** Creates a new WebGL context, because the browser may never restore the lost context. */
  #recover() {
    try {
      this.#adopt(createContext());
    } catch {
      setTimeout(() => this.#recover(), RETRY_CONTEXT_MS);
    }
  }

  async loadFileLoader() {
    this.FileLoader ??= (await loadScript("file-loader.js")).FileLoader;
  }

  /** @param {Player} player */
  remove(player) {
    this.players.delete(player);
    if (this.#canvasOwner === player) this.#takeCanvasBack();
  }

  /** Requests an animation frame. The loop stops when no player has anything to draw. */
  schedule() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame(this.#onAnimationFrame);
  }

  /** @param {number} now */
  #onAnimationFrame = (now) => {
    this.#isScheduled = false;
    const due = [];
    let isMoving = false;
    for (const player of this.players) {
      if (!player.takeTurn()) continue;
      due.push(player);
      isMoving ||= player.isMoving;
    }
    this.#adaptiveResolution.onFrame(now, isMoving);
    if (due.length === 0) return;
    this.draw(due, this.#adaptiveResolution.resolution);
    this.schedule();
  };

  /**
   * Before printing, gives every widget a full-resolution picture in its own canvas, even if it is
   * off screen.
   */
  #print() {
    this.draw([...this.players].filter((player) => player.canDraw));
    this.#takeCanvasBack();
  }

  #takeCanvasBack() {
    if (this.gpu) this.#canvasOwner?.screen.copy(this.gpu.canvas);
    this.#canvasOwner = null;
  }

  /**
   * Takes the WebGL canvas out of its widget, and gives it another size.
   * @param {{width: number, height: number}} size
   */
  freeCanvas({ width, height }) {
    this.#takeCanvasBack();
    const canvas = this.gpu?.canvas;
    if (canvas && (canvas.width !== width || canvas.height !== height))
      Object.assign(canvas, { width, height });
  }

  /**
   * Draws the players immediately. The WebGL canvas stays in the widget that is drawn last.
   * @param {Player[]} players
   * @param {number} resolution the fraction of the full size at which moving pictures are drawn
   */
  draw(players, resolution = 1) {
    if (!this.gpu || players.length === 0) return;
    const { canvas } = this.gpu;
    const last =
      this.#canvasOwner && players.includes(this.#canvasOwner) ? this.#canvasOwner : players[0];
    if (last !== this.#canvasOwner) this.#takeCanvasBack();

    // Resizing a canvas is slow, so size it once for the largest picture. Every picture is drawn in
    // the canvas's lower left corner.
    let width = 0;
    let height = 0;
    for (const player of players) {
      const size = player.screen.setResolution(resolution < 1 && player.isMoving ? resolution : 1);
      width = Math.max(width, size.width);
      height = Math.max(height, size.height);
    }
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;

    for (const player of players) {
      if (player !== last) player.draw(() => player.screen.copy(canvas));
    }
    this.#canvasOwner = last;
    last.draw(() => last.screen.show(canvas));
  }
}
