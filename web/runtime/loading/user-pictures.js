/** Checks and decodes the pictures that users give, which may also be SVG drawings. */
import { AS_STORED, decodePicture, failAsDamaged } from "./pictures.js";

/** @import { Wasm } from "../bindings/wasm.js" */

/**
 * A user's picture is scaled down until no side exceeds this many pixels. The number must equal
 * LARGEST_DECAL in src/render/assets.c.
 */
export const LARGEST_DECAL = 1024;
/** The size limit for a picture file. It must equal TL_IMAGE_MAX_BYTES in src/formats/picture.h. */
export const MAX_PICTURE_BYTES = 32 << 20;
/**
 * The number by which the C code reports an SVG file. It must equal TL_SVG in
 * src/formats/picture.h.
 */
const SVG = 4;

/**
 * Loads an SVG drawing as an image. In an image, SVG cannot run scripts or fetch other files.
 * @param {Element} svg
 */
async function toImage(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  await image.decode().catch(failAsDamaged);
  return image;
}

/**
 * Draws an SVG file at the largest size that is allowed, so that it stays sharp. A drawing with
 * neither a view box nor a size covers 300 × 150 units, as it does in HTML.
 * @param {Blob} blob
 * @param {number} largestSide
 */
async function rasteriseSvg(blob, largestSide) {
  const parsed = new DOMParser().parseFromString(await blob.text(), "image/svg+xml");
  const svg = parsed.documentElement;
  if (!(svg instanceof SVGSVGElement) || parsed.querySelector("parsererror")) failAsDamaged();
  let { width = 0, height = 0 } = svg.viewBox.baseVal ?? {};
  if (!(width > 0 && height > 0)) {
    const image = await toImage(svg);
    [width, height] = [image.naturalWidth || 300, image.naturalHeight || 150];
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  }
  const scale = largestSide / Math.max(width, height);
  svg.setAttribute("width", `${Math.round(width * scale) || 1}`);
  svg.setAttribute("height", `${Math.round(height * scale) || 1}`);
  return createImageBitmap(await toImage(svg), AS_STORED);
}

/**
 * Checks a user's picture against the limits, and then decodes it.
 * @param {Wasm} wasm
 * @param {Blob} blob
 * @param {number} largestSide
 */
export async function decodeUserPicture(wasm, blob, largestSide) {
  const bytes = new Uint8Array(await blob.slice(0, MAX_PICTURE_BYTES + 1).arrayBuffer());
  const format = wasm.lend(wasm.store(bytes), (file) =>
    wasm.check(wasm.c._tl_web_check_picture(file, bytes.length)),
  );
  return (format === SVG ? rasteriseSvg : decodePicture)(blob, largestSide);
}
