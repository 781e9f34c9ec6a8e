/** Has the browser decode pictures, off the main thread. It turns a photo as its EXIF data say. */

/** @import { Wasm } from "./bindings/wasm.js" */

/** LARGEST_DECAL in src/render/assets.c. */
export const LARGEST_DECAL = 1024;
/** TL_IMAGE_MAX_BYTES in src/formats/picture.h. */
export const MAX_PICTURE_BYTES = 32 << 20;

/** The pixels arrive as the native program has them. @type {ImageBitmapOptions} */
const AS_STORED = { premultiplyAlpha: "premultiply", colorSpaceConversion: "none" };

/**
 * Halves the picture until neither side is over the largest.
 * @param {Blob} blob
 * @param {number} largestSide
 */
export async function decodePicture(blob, largestSide) {
  const whole = await createImageBitmap(blob, AS_STORED).catch(() => {
    throw new Error("the picture is damaged or cut short. Save or copy it again.");
  });
  const { width, height } = whole;
  const halvings = Math.ceil(Math.log2(Math.max(width, height) / largestSide));
  if (halvings <= 0) return whole;
  const [resizeWidth, resizeHeight] = [width, height].map((side) => side >> halvings || 1);
  const resizing = { ...AS_STORED, resizeWidth, resizeHeight };
  return createImageBitmap(whole, { ...resizing, resizeQuality: "medium" }).finally(() =>
    whole.close(),
  );
}

/**
 * The same for a user's file, which is first held to the limits.
 * @param {Wasm} wasm
 * @param {Blob} blob
 * @param {number} largestSide
 */
export async function decodeUserPicture(wasm, blob, largestSide) {
  // One byte past the limit is enough for the file to be refused.
  const bytes = new Uint8Array(await blob.slice(0, MAX_PICTURE_BYTES + 1).arrayBuffer());
  wasm.lend(wasm.store(bytes), (file) =>
    wasm.check(wasm.c._tl_web_check_picture(file, bytes.length)),
  );
  return decodePicture(blob, largestSide);
}
