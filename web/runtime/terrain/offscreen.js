/**
 * Draws terrain offscreen when the browser has no GPU. A software renderer can take seconds per
 * frame, and drawing straight to the canvas would block the page for that time. The frame is
 * therefore drawn into a framebuffer, and is copied to the canvas when a WebGL fence signals that
 * drawing has finished.
 */

/** @import { Engine } from "../engine.js" */
/** @import { Size } from "../screen.js" */

const SOFTWARE = /swiftshader|llvmpipe|software|basic render/i;
const POLL_MS = 15;
const LONGEST_WAIT_MS = 400;

/** @param {Engine} engine */
const contextOf = ({ gpu }) => gpu?.canvas.getContext("webgl2") ?? null;

/** @param {Engine} engine */
export function drawsInSoftware(engine) {
  const gl = contextOf(engine);
  const named = gl?.getParameter(gl.RENDERER);
  const hidden = named === "WebKit WebGL" && gl?.getExtension("WEBGL_debug_renderer_info");
  return SOFTWARE.test(hidden ? gl?.getParameter(hidden.UNMASKED_RENDERER_WEBGL) : named);
}

export class Offscreen {
  #engine;
  #address = 0;
  #lastMs = 0;
  /** The context that the framebuffer belongs to. @type {WebGL2RenderingContext | null} */
  #gl = null;
  /** @type {{fence: WebGLSync | null, isDone: boolean} | null} */
  #picture = null;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  destroy() {
    this.discard();
    const hasSameContext = !!this.#gl && this.#gl === contextOf(this.#engine);
    this.#engine.wasm.c._tl_web_offscreen_destroy(this.#address, +hasSameContext);
    this.#address = 0;
    this.#gl = null;
  }

  get isStarted() {
    return !!this.#picture && this.#gl === contextOf(this.#engine);
  }

  get isDone() {
    return this.isStarted && !!this.#picture?.isDone;
  }

  /**
   * @param {Size} size
   * @param {() => boolean} render
   */
  start({ width, height }, render) {
    const { c } = this.#engine.wasm;
    const gl = contextOf(this.#engine);
    if (gl !== this.#gl) this.destroy();
    this.#address ||= c._tl_web_offscreen_create();
    if (!gl || !this.#address) return;
    this.#gl = gl;
    c._tl_offscreen_begin(this.#address, width, height);
    const isDrawn = render();
    c._tl_offscreen_end(this.#address);
    if (!isDrawn) return;
    const picture = { fence: gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0), isDone: false };
    this.#picture = picture;
    gl.flush();
    const started = performance.now();
    const poll = () => {
      if (picture !== this.#picture) return;
      picture.isDone =
        !picture.fence || gl.getSyncParameter(picture.fence, gl.SYNC_STATUS) !== gl.UNSIGNALED;
      const elapsed = performance.now() - started;
      if (!picture.isDone) return void setTimeout(poll, Math.max(POLL_MS, elapsed / 8));
      this.#lastMs = elapsed;
      this.#engine.schedule();
    };
    // Each poll costs main-thread time, so first wait for most of the previous frame's duration.
    setTimeout(poll, Math.min(0.85 * this.#lastMs, LONGEST_WAIT_MS));
  }

  /** @param {Size} size */
  show({ width, height }) {
    this.#engine.wasm.c._tl_web_offscreen_show(this.#address, width, height);
  }

  discard() {
    this.#gl?.deleteSync(this.#picture?.fence ?? null);
    this.#picture = null;
  }
}
