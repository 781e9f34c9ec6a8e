// Tests a user's own picture as the cube's texture.
import assert from "node:assert/strict";
import { test } from "node:test";
import { save } from "../support/pbr.js";
import { countPixels, difference, makePng, nativePicture } from "../support/pictures.js";
import { slow } from "../support/slow.js";
import { openEmbed, set, site, snapshot } from "../support/widget.js";

const VIEW = { time: "2026-06-21T12:00Z", speed: 0, look: "classic", controls: "none" };
const [RED, BLUE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];

// A JPEG's APP1 segment: a big-endian TIFF header, and one entry with the tag Orientation.
const exif = (orientation) =>
  Buffer.from(
    `ffe100224578696600004d4d002a0000000800010112000300000001000${orientation}000000000000`,
    "hex",
  );

test("a photo stands as its EXIF orientation says, in a page and natively", slow, async () => {
  const close = {
    ...VIEW,
    inclination: 0,
    "cube-scale": 150,
    "cube-guide": "off",
    camera: "0,0,5",
  };
  const page = await openEmbed(close, { width: 240, height: 240 });
  const stored = await page.evaluate(async () => {
    const context = new OffscreenCanvas(64, 32).getContext("2d");
    context.fillStyle = "#00f";
    context.fillRect(0, 0, 64, 32);
    context.fillStyle = "#f00";
    context.fillRect(0, 0, 32, 16);
    const blob = await context.canvas.convertToBlob({ type: "image/jpeg", quality: 1 });
    return [...new Uint8Array(await blob.arrayBuffer())];
  });
  // The red quarter is stored at the top left. These are its places when the photo stands upright.
  for (const [orientation, isTall, isRight, isLow] of [
    [1, false, false, false],
    [2, false, true, false],
    [3, false, true, true],
    [6, true, true, false],
    [7, true, true, true],
    [8, true, false, true],
  ]) {
    const [width, height] = isTall ? [32, 64] : [64, 32];
    const upright = makePng(width, height, (x, y) =>
      x >= width / 2 === isRight && y >= height / 2 === isLow ? RED : BLUE,
    );
    const photo = Buffer.from([...stored.slice(0, 2), ...exif(orientation), ...stored.slice(2)]);
    const drawn = (name, bytes) =>
      nativePicture({ ...close, "cube-texture": save(name, bytes) }, "240x240");
    const expected = drawn("upright.png", upright);
    assert.ok(countPixels(expected, ([r, g, b]) => r > 200 && g + b < 80) > 1500);
    site.routes[`/${orientation}.jpg`] = (_, response) => response.end(photo);
    await set(page, { "cube-texture": `/${orientation}.jpg` });
    for (const picture of [drawn("photo.jpg", photo), await snapshot(page)])
      assert.ok(difference(picture, expected).share < 0.02, `orientation ${orientation}`);
  }
});

test("a chosen logo shows at the cube's default size", () => {
  const logo = save(
    "red.png",
    makePng(8, 8, () => RED),
  );
  const picture = nativePicture({ ...VIEW, "cube-texture": logo }, "480x360");
  assert.ok(countPixels(picture, ([r, g, b]) => r > 200 && g + b < 80) > 1000);
});
