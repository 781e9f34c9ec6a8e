/** Decodes JPEG, PNG and WebP pictures with the browser's decoders. */

/**
 * With these options the browser decodes the same pixel values as the native program.
 * @type {ImageBitmapOptions}
 */
export const AS_STORED = { premultiplyAlpha: "premultiply", colorSpaceConversion: "none" };

/** @returns {never} */
export function failAsDamaged() {
  throw new Error("the picture is damaged or cut short. Save or copy it again.");
}

/**
 * Decodes a picture off the main thread. A photo is rotated according to its EXIF orientation, and
 * the size is halved until no side exceeds `largestSide`.
 * @param {Blob} blob
 * @param {number} largestSide
 */
export async function decodePicture(blob, largestSide, options = AS_STORED) {
  const whole = await createImageBitmap(blob, options).catch(failAsDamaged);
  const { width, height } = whole;
  const halvings = Math.ceil(Math.log2(Math.max(width, height) / largestSide));
  if (halvings <= 0) return whole;
  const [resizeWidth, resizeHeight] = [width, height].map((side) => side >> halvings || 1);
  const resizing = { ...options, resizeWidth, resizeHeight };
  return createImageBitmap(whole, { ...resizing, resizeQuality: "medium" }).finally(() =>
    whole.close(),
  );
}
