// Tests a figure's picture in a page: moving its points, its theme, and that WebGL draws what the
// native program does.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brightness, difference, nativePicture, readPng, scratch } from "../support/pictures.js";
import { slow } from "../support/slow.js";
import {
  animationFrames,
  assertNear,
  openEmbed,
  params,
  site,
  snapshot,
  swipe,
} from "../support/widget.js";

// The point is in the middle of the picture, and the circle's radius fills most of its height.
site.routes["/point.tell"] = 'flat()\ncircle()\np = point(vec2(0), label: "P")';
const openPoint = (more, options) =>
  openEmbed({ scene: "figure", src: "point.tell", controls: "none", ...more }, options);

test("a point follows the mouse, a finger and the keys", async () => {
  const page = await openPoint({}, { hasTouch: true });
  await page.mouse.move(240, 180);
  await page.mouse.down();
  await page.mouse.move(300, 150, { steps: 3 });
  await page.mouse.up();
  const [x, y] = (await params(page)).p;
  assert.ok(x > 0.3 && x < 0.6);
  assertNear(y, x / 2, 0.01);

  await swipe(page, [[300, 150]], [[300, 180]], [[300, 210]]);
  const [sameX, lowerY] = (await params(page)).p;
  assertNear(sameX, x, 0.01);
  assertNear(lowerY, -y, 0.01);

  for (const key of ["Enter", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  const moved = await params(page);
  assert.equal(moved["selected-point"], "p");
  assert.ok(moved.p[0] === sameX && moved.p[1] > lowerY);
});

test("with theme=auto the backdrop follows the reader's system", slow, async () => {
  const page = await openPoint({ theme: "auto" }, { colorScheme: "light" });
  const corner = async () => {
    await animationFrames(page);
    return brightness(readPng(await page.screenshot()), [20, 180]);
  };
  assert.equal(await corner(), 255);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await corner()) < 40);
});

const EVERY_SHADER = `k = slider(4, min: 1, max: 9)
  skybox()
  inset(perspective(1, 1, 1, 9), translate(vec3(0, 0, -5)), pixels: 24, depth_bits: 16)
  sphere(0.7, at: vec3(-1, 1, 0), reflection: 0.7)
  earth(0.7, at: vec3(1, 1, 0))
  cube(at: vec3(-1, -1, 0), texture: "bricks", show_levels: true, wireframe: true)
  torus(0.6, 0.2, shading: "gouraud", opacity: 0.6, show_normals: true)
  polygon(vec2(-2), vec2(2, -2), vec2(0, -1.5), dashed: true)
  shader(vertex: "void main() { v_uv *= k; }", fragment: "void main() { o_colour = texture_at(v_uv); }") {
      square(1.2, at: vec3(1, -1, 0), texture: "letter", filter: "nearest")
  }`;

test("WebGL draws every shader of a figure as the native program does", async () => {
  const src = join(scratch, "all.tell");
  writeFileSync(src, EVERY_SHADER);
  site.routes["/all.tell"] = EVERY_SHADER;
  const page = await openEmbed({ scene: "figure", src: "all.tell", controls: "none" });
  const { mean, share } = difference(
    await snapshot(page),
    nativePicture({ src }, "480x360", "figure"),
  );
  assert.ok(mean < 1.5 && share < 0.015, `${mean}, ${share}`);
});
