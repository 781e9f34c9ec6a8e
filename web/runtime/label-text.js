/** Rasterises the text of labels with Canvas 2D, for src/render/overlay/text_rasteriser.h. */

/** @type {OffscreenCanvasRenderingContext2D | null} */
let context = null;

/** @type {(size: number, width?: number, height?: number) => OffscreenCanvasRenderingContext2D} */
function contextFor(size, width = 0, height = 0) {
  context ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
  );
  // Resizing also clears the canvas.
  if (width > 0) Object.assign(context.canvas, { width, height });
  context.font = `500 ${size}px system-ui, sans-serif`;
  context.textRendering = "geometricPrecision";
  return context;
}

/** @type {(text: string, size: number) => number} */
export const textWidth = (text, size) => contextFor(size).measureText(text).width;

/**
 * Draws a text into `coverage`, an image with one byte of alpha per pixel.
 * @param {string} text
 * @param {number} size the font size in pixels
 * @param {number} left
 * @param {number} baseline
 * @param {number} width
 * @param {Uint8Array} coverage
 */
export function drawText(text, size, left, baseline, width, coverage) {
  const height = coverage.length / width;
  const canvas = contextFor(size, width, height);
  canvas.fillText(text, left, baseline);
  const { data } = canvas.getImageData(0, 0, width, height);
  for (let i = 0; i < coverage.length; i++) coverage[i] = data[4 * i + 3];
}
