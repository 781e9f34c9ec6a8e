/** Gets a view's models onto the GPU. The browser decodes their pictures, off the main thread. */
import { wall } from "../bindings/view.js";

/** @import { View } from "../bindings/view.js" */
/** @import { Wasm } from "../bindings/wasm.js" */
/** @typedef {{file: string | null, address: number, size: number, width: number, height: number, largestSide: number}} Wanted */

/** More than this many pixels are not decoded at once, unless they are one picture. */
const MAX_PIXELS = 2 ** 26;

/**
 * @param {Wasm} wasm
 * @param {Wanted} picture
 */
function decode(wasm, { address, size, width, height, largestSide }) {
  const scale = largestSide / Math.max(width, height);
  const [resizeWidth, resizeHeight] = [width, height].map(
    (side) => Math.ceil(side * scale - 0.5) || 1,
  );
  // Maps hold numbers, which must arrive as they are stored.
  const bytes = new Uint8Array(wasm.memory.buffer, address, size).slice();
  // Texture coordinates refer to the stored pixels, so the browser must not find an EXIF orientation.
  const exif = new TextDecoder("latin1").decode(bytes.subarray(0, 4096)).indexOf("Exif\0\0");
  if (exif > 0 && bytes[0] === 0xff) bytes[exif] = 0;
  return createImageBitmap(new Blob([bytes]), {
    premultiplyAlpha: "none",
    colorSpaceConversion: "none",
    ...(scale < 1 && { resizeWidth, resizeHeight, resizeQuality: "medium" }),
  });
}

/**
 * The meshes are there when this returns, and the pictures when its promise resolves.
 * @param {Wasm} wasm
 * @param {View} view
 * @param {HTMLCanvasElement} canvas
 * @param {() => boolean} isWanted false once the view has other data, or the context is gone
 * @returns {Promise<string[]>} the pictures that are damaged
 */
export async function uploadModels(wasm, view, canvas, isWanted) {
  const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext("webgl2"));
  if (!gl.getExtension("EXT_color_buffer_float")) gl.getExtension("EXT_color_buffer_half_float");
  /** @type {Wanted[]} */
  const pictures = wasm.json(wasm.c._tl_web_upload_models(view.address, wall()));
  /** @type {string[]} */
  const damaged = [];
  /** @type {(picture: Wanted, index: number) => Promise<void>} */
  const upload = async (picture, index) => {
    const bitmap = await decode(wasm, picture).catch(() => null);
    if (!bitmap) damaged.push(picture.file ?? `number ${index}`);
    if (bitmap && isWanted()) {
      wasm.c._tl_web_begin_model_picture(view.address, index, bitmap.width, bitmap.height);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
      gl.generateMipmap(gl.TEXTURE_2D);
    }
    bitmap?.close();
  };
  const running = [];
  let pixels = 0;
  for (const [index, picture] of pictures.entries()) {
    pixels += picture.width * picture.height;
    if (pixels > MAX_PIXELS) {
      await Promise.all(running);
      pixels = picture.width * picture.height;
    }
    if (isWanted()) running.push(upload(picture, index));
  }
  await Promise.all(running);
  return damaged;
}
