/**
 * Holds a WebGL context, its renderer, and the assets uploaded to it. When the context is lost, the
 * engine creates a new Gpu.
 */
import { wall } from "./bindings/view.js";
import { about } from "./download.js";
import { ownFile } from "./files.js";
import { decodePicture } from "./loading/pictures.js";
import { nextTask } from "./next-task.js";

/** @import { Asset, Picture, Pixels } from "./types.js" */
/** @import { View } from "./bindings/view.js" */
/** @import { Wasm } from "./bindings/wasm.js" */

/** A picture of up to this many pixels is uploaded synchronously, in one piece. */
const WHOLE_PIXELS = 1024 ** 2;
/**
 * A larger one is uploaded in bands of this many pixels. The event loop runs between the bands, so
 * that the page stays responsive.
 */
const BAND_PIXELS = 512 ** 2;
/**
 * The side, in pixels, of the thumbnail that is used to tell whether an orthoimage is greyscale.
 */
const SAMPLE_SIDE = 256;

/**
 * The assets have no colour profile, so there is none to ignore. Asking Chromium to ignore it would
 * make it copy the whole picture on the main thread.
 * @type {ImageBitmapOptions}
 */
const WITHOUT_PROFILE = { premultiplyAlpha: "premultiply" };

export function createContext() {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = 1;
  // The drawing buffer is preserved, so it can be copied when the canvas moves to another widget.
  const gl = canvas.getContext("webgl2", { alpha: false, preserveDrawingBuffer: true });
  if (gl) return gl;
  throw new Error(
    "This browser offers no WebGL 2. Turn on hardware acceleration in its settings, or use a " +
      "current Firefox, Chrome, Edge or Safari.",
  );
}

export class Gpu {
  #wasm;
  #gl;
  #handle;
  #isGone = false;
  /** @type {Map<string, Promise<void>>} */
  #loads = new Map();

  /**
   * @param {Wasm} wasm
   * @param {WebGL2RenderingContext} gl
   */
  constructor(wasm, gl) {
    this.#wasm = wasm;
    this.#gl = gl;
    this.canvas = /** @type {HTMLCanvasElement} */ (gl.canvas);
    /** @type {number} */
    this.largestSide = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    // A `flat` varying takes its value from one vertex of the triangle, the provoking vertex. WebGL
    // uses the last vertex and Metal the first, so ANGLE would rewrite the indices of every draw
    // call. Our flat varyings are equal at all three vertices, so ask for the first vertex instead.
    const provoking = gl.getExtension("WEBGL_provoking_vertex");
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    this.#handle = wasm.c.GL.registerContext(gl, { majorVersion: 2 });
    wasm.c.GL.makeContextCurrent(this.#handle);
    wasm.check(wasm.c._tl_web_start_renderer());
  }

  get isLost() {
    return this.#gl.isContextLost();
  }

  destroy() {
    this.#isGone = true;
    this.#wasm.c._tl_web_stop_renderer();
    this.#wasm.c.GL.deleteContext(this.#handle);
  }

  /** Whether a frame has been drawn, or is being prepared. */
  get hasPrograms() {
    return this.#wasm.c.GL.programs.some(Boolean);
  }

  /**
   * Compiles the shaders of a view's frame, so that drawing it does not block the page for long.
   * @param {View} view
   * @param {{width: number, height: number}} size
   */
  async compileAhead(view, { width, height }) {
    const gl = this.#gl;
    const { c } = this.#wasm;
    // With this extension the driver compiles in the background, and says when it has finished.
    // Without it, asking for the result blocks the page, but only for one program at a time.
    const parallel = gl.getExtension("KHR_parallel_shader_compile");
    const status = parallel?.COMPLETION_STATUS_KHR ?? gl.LINK_STATUS;
    c._tl_web_compile_ahead(view.address, wall(), width, height);
    gl.flush();
    for (const program of c.GL.programs.flatMap((one) => one ?? [])) {
      await nextTask();
      while (gl.getProgramParameter(program, status) === false && parallel && !document.hidden)
        await new Promise((resume) => setTimeout(resume));
    }
  }

  /**
   * Loads an asset's file or its preview. Each file is loaded only once and shared by all widgets.
   * @param {Asset} asset
   * @param {string} file
   */
  load(asset, file) {
    const load = this.#loads.get(file) ?? this.#fetchAndUpload(asset, file);
    this.#loads.set(file, load);
    load.catch(() => this.#loads.delete(file));
    return load;
  }

  /**
   * @param {Asset} asset
   * @param {string} file
   */
  async #fetchAndUpload(asset, file) {
    const bytes = await ownFile(`assets/${file}`);
    await about(file, this.#upload(asset, bytes));
  }

  /**
   * @param {Asset} asset
   * @param {ArrayBuffer} bytes
   */
  async #upload(asset, bytes) {
    const wasm = this.#wasm;
    if (asset.channels) {
      const picture = await decodePicture(new Blob([bytes]), this.largestSide, WITHOUT_PROFILE);
      await this.uploadPicture(asset, picture, 0).finally(() => picture.close());
    } else if (!this.#isGone) {
      wasm.lend(wasm.store(new Uint8Array(bytes)), (file) =>
        wasm.check(wasm.c._tl_web_upload_file(asset.address, file, bytes.byteLength)),
      );
    }
  }

  /**
   * Uploads a picture to a texture.
   * @param {Asset} asset
   * @param {Picture} picture
   * @param {number} view the address of the view that owns the picture, or 0 if the picture is a
   *   built-in asset
   */
  async uploadPicture(asset, picture, view) {
    if (this.#isGone) return;
    const wasm = this.#wasm;
    const { width, height } = picture;
    const upload = wasm.check(wasm.c._tl_web_picture_begin(asset.address, view, width, height));
    const texture = this.#gl.getParameter(this.#gl.TEXTURE_BINDING_2D);
    const bandRows = width * height > WHOLE_PIXELS ? Math.ceil(BAND_PIXELS / width) : height;
    for (let row = 0; row < height; row += bandRows) {
      if (row > 0) await nextTask();
      if (this.#isGone) return;
      const rows = Math.min(bandRows, height - row);
      if ("pixels" in picture) this.#uploadPixels(upload, picture, row, rows);
      else this.#uploadBitmap(texture, asset, picture, row, rows);
    }
    if (asset.isDrape && !("pixels" in picture)) this.#lookForColour(upload, picture);
    wasm.c._tl_web_picture_end(upload);
  }

  /** @type {(upload: number, picture: Pixels, row: number, rows: number) => void} */
  #uploadPixels(upload, { width, channels, pixels }, row, rows) {
    const wasm = this.#wasm;
    const band = pixels.subarray(row * width * channels, (row + rows) * width * channels);
    wasm.lend(wasm.store(band), (address) => wasm.c._tl_picture_rows(upload, row, rows, address));
  }

  /** @type {(texture: WebGLTexture, asset: Asset, bitmap: ImageBitmap, row: number, rows: number) => void} */
  #uploadBitmap(texture, { channels }, bitmap, row, rows) {
    const gl = this.#gl;
    const format = channels === 1 ? gl.RED : gl.RGBA;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, row);
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      row,
      bitmap.width,
      rows,
      format,
      gl.UNSIGNED_BYTE,
      bitmap,
    );
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 0);
  }

  /** @type {(upload: number, bitmap: ImageBitmap) => void} */
  #lookForColour(upload, bitmap) {
    const wasm = this.#wasm;
    const canvas = new OffscreenCanvas(SAMPLE_SIDE, SAMPLE_SIDE);
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.drawImage(bitmap, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
    const sample = new Uint8Array(context.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE).data.buffer);
    wasm.lend(wasm.store(sample), (pixels) =>
      wasm.c._tl_picture_look_for_colour(upload, pixels, SAMPLE_SIDE ** 2),
    );
  }
}
