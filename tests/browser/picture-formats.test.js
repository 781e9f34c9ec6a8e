// WebP and SVG pictures, which the hosts decode.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { drop } from "../support/model-widget.js";
import { colourAt, PROGRAM, scratch } from "../support/pictures.js";
import { slow } from "../support/slow.js";
import { newPage, openEmbed, ready, snapshot } from "../support/widget.js";

// One face of the cube fills the middle of the picture, whose centre is at 240, 180.
const FACING_CUBE = {
  controls: "none",
  speed: 0,
  time: "2700 s",
  inclination: 0,
  camera: "180,0,3",
  "cube-scale": 60,
  "cube-guide": "off",
};

// The left half is red and the right half is blue. The top and bottom edges are transparent.
const svg = (attributes, width, height) =>
  `<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>
  <rect width="${width / 2}" y="${height / 8}" height="${height * 0.75}" fill="#f00"/>
  <rect x="${width / 2}" width="${width / 2}" y="${height / 8}" height="${height * 0.75}" fill="#00f"/></svg>`;

const encodeWebp = async (page, quality, [width, height] = [128, 64]) =>
  Buffer.from(
    await page.evaluate(
      async ([width, height, quality]) => {
        const canvas = new OffscreenCanvas(width, height);
        const context = canvas.getContext("2d");
        for (const [i, colour] of ["#f00", "#00f"].entries()) {
          context.fillStyle = colour;
          context.fillRect((i * width) / 2, height / 8, width / 2, height * 0.75);
        }
        const blob = await canvas.convertToBlob({ type: "image/webp", quality });
        return [...new Uint8Array(await blob.arrayBuffer())];
      },
      [width, height, quality],
    ),
  );

// The samples lie close to the middle edge, where a blurred picture would be purple. The third lies
// outside the picture, unless the picture has been stretched into a square.
async function assertBanner(page, what) {
  const picture = await snapshot(page);
  const expected = [
    [236, 180, [255, 0, 0]],
    [243, 180, [0, 0, 255]],
    [210, 225, [255, 255, 255]],
  ];
  for (const [x, y, colour] of expected) {
    const seen = colourAt(picture, [x, y], 0);
    assert.ok(
      seen.every((byte, c) => Math.abs(byte - colour[c]) < 12),
      `${what}: ${seen} at ${x}, ${y}`,
    );
  }
}

test("a logo may be WebP or SVG, and an SVG keeps its shape and stays sharp", slow, async () => {
  const page = await openEmbed(FACING_CUBE);
  const files = {
    "lossless.webp": await encodeWebp(page, 1),
    "lossy.webp": await encodeWebp(page, 0.95),
    "tiny.svg": svg('width="2" height="1"', 2, 1),
    "box.svg": svg('viewBox="0 0 4 2" width="100%"', 4, 2),
    "no-size.svg": svg("", 300, 150),
    "no extension": svg('viewBox="0 0 4 2"', 4, 2),
  };
  for (const name of Object.keys(files)) {
    await page.evaluate(() => view.set({ "cube-texture": null }));
    assert.equal(await drop(page, [name], files), null);
    await assertBanner(page, name);
  }

  const bad = {
    "cut.svg": files["box.svg"].slice(0, -9),
    "cut.webp": files["lossy.webp"].subarray(0, 20),
    "huge.webp": await encodeWebp(page, 0.1, [6000, 6000]),
  };
  assert.match(await drop(page, ["cut.svg"], bad), /"cut.svg": the picture is damaged/);
  assert.match(await drop(page, ["cut.webp"], bad), /"cut.webp": the picture is damaged/);
  assert.match(await drop(page, ["huge.webp"], bad), /6000 × 6000 pixels/);
  await assertBanner(page, "after bad files");
});

test("a system's texture may be an SVG drawing", async () => {
  const nodes = [{ name: "box", shape: "cube", texture: "maps/green.svg", glows: true }];
  const files = {
    "s.json": JSON.stringify({ format: "tellurion-system", version: 1, nodes }),
    "green.svg":
      '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0h300v150H0z" fill="#0f0"/></svg>',
  };
  const page = await openEmbed({ scene: "orrery", speed: 0, labels: "off", controls: "none" });
  assert.equal(await drop(page, Object.keys(files), files), null);
  assert.deepEqual(colourAt(await snapshot(page), [240, 180]), [0, 255, 0]);
});

test(
  "a single file holds either format, and the native program refuses only SVG",
  slow,
  async () => {
    const page = await newPage({ offline: true });
    const files = {
      "logo.svg": svg('viewBox="0 0 4 2"', 4, 2),
      "logo.webp": await encodeWebp(page, 1),
    };
    const flags = Object.entries(FACING_CUBE).map(([name, value]) => `--${name}=${value}`);
    for (const [name, contents] of Object.entries(files)) {
      const [logo, out] = [join(scratch, name), join(scratch, `${name}.html`)];
      writeFileSync(logo, contents);
      const settings = ["earth", ...flags, "--cube-texture", logo, "--out"];
      execFileSync("node", ["bin/tellurion-site.js", "single", ...settings, out], {
        stdio: "pipe",
      });
      await page.goto(pathToFileURL(out).href);
      await ready(page);
      await assertBanner(page, name);

      const { status, stderr } = spawnSync(PROGRAM, ["render", ...settings, `${out}.png`]);
      assert.equal(status, name === "logo.svg" ? 1 : 0);
      if (status)
        assert.match(String(stderr), /SVG.*only a browser can show. Save it as JPEG or PNG/);
    }
  },
);

test("the native program draws a WebP as it draws the same PNG, and refuses a damaged one", async () => {
  const page = await newPage();
  const encode = (type) =>
    page.evaluate(async (type) => {
      const canvas = new OffscreenCanvas(2048, 64);
      const context = canvas.getContext("2d");
      context.fillStyle = "#ff000080";
      context.fillRect(0, 0, 900, 40);
      const blob = await canvas.convertToBlob({ type, quality: 1 });
      return [...new Uint8Array(await blob.arrayBuffer())];
    }, type);
  const flags = Object.entries(FACING_CUBE).map(([name, value]) => `--${name}=${value}`);
  const render = (name, bytes) => {
    const [logo, out] = [join(scratch, name), join(scratch, `${name}.out.png`)];
    writeFileSync(logo, Buffer.from(bytes));
    const settings = [...flags, "--cube-texture", logo, "--size=160x120", "--out", out];
    const { status, stderr } = spawnSync(PROGRAM, ["render", "earth", ...settings]);
    return status === 0 ? readFileSync(out) : String(stderr);
  };
  const webp = await encode("image/webp");
  const expected = render("clear.png", await encode("image/png"));
  assert.ok(expected.equals(render("clear.webp", webp)));
  assert.match(render("short.webp", webp.slice(0, -12)), /damaged, cut short or animated/);
});
