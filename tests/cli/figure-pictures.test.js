// What figures draw, checked pixel by pixel against OpenGL's rules and the formulas of the textbook.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  colourAt,
  countPixels,
  makePng,
  nativePicture,
  scratch,
  tellurion,
} from "../support/pictures.js";

const [RED, GREEN, BLUE, BLACK, WHITE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
  [255, 255, 255],
];
const src = join(scratch, "figure.tell");

function draw(text, params = {}, size = "400x300") {
  writeFileSync(src, text);
  return nativePicture({ src, speed: 0, ...params }, size, "figure");
}

// Returns the box [left, top, right, bottom] of the pixels that have a colour.
function boxOf({ data, width }, colour) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < data.length / 4; i++) {
    if (colour.some((channel, c) => Math.abs(data[4 * i + c] - channel) > 2)) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    box.splice(
      0,
      4,
      Math.min(box[0], x),
      Math.min(box[1], y),
      Math.max(box[2], x + 1),
      Math.max(box[3], y + 1),
    );
  }
  return box;
}

// Draws a flat figure that runs from (0, 0) to (8, 6), and returns a function that gives the colour
// at a position. Two magenta dots tell where these corners are in the picture.
function drawFlat(text, view = "", params = {}) {
  const picture = draw(
    `flat(vec2(0), vec2(8, 6)${view})\nbackdrop(black)\nR = rgb(1, 0, 0)\nG = rgb(0, 1, 0)\nB = rgb(0, 0, 1)
     marker(vec2(0), colour: rgb(1, 0, 1))\nmarker(vec2(8, 6), colour: rgb(1, 0, 1))\n${text}`,
    params,
  );
  const [left, top, right, bottom] = boxOf(picture, [255, 0, 255]);
  const scale = (right - left - (bottom - top)) / (8 - 6);
  const [x0, y0] = [(left + right) / 2 - 4 * scale, (top + bottom) / 2 + 3 * scale];
  return (x, y) => colourAt(picture, [x0 + x * scale, y0 - y * scale], 0);
}

function assertColour(actual, expected, tolerance = 3) {
  const isNear = expected.every((channel, c) => Math.abs(actual[c] - channel) <= tolerance);
  assert.ok(isNear, `${actual} is not ${expected}`);
}

const toSrgb = (linear) => 255 * (1.055 * linear ** (1 / 2.4) - 0.055);
const grey = (level) => [level, level, level];

test("culling, the depth test and blending are OpenGL's", () => {
  const at = drawFlat(`
    clockwise = [vec2(-0.9, -0.9), vec2(0, 0.9), vec2(0.9, -0.9)]
    node("a", translate(vec3(1, 1, 0))) { mesh(clockwise, colour: R, back_colour: G) }
    node("b", translate(vec3(3, 1, 0))) { mesh(clockwise, colour: R, cull: "back") }
    node("c", translate(vec3(5, 1, 0))) { mesh(clockwise, colour: R, cull: "front") }
    for i from 0 to 2 {
        square(1, at: vec3(1 + 2 * i, 3, 1), colour: R, depth_write: i != 2)
        square(1, at: vec3(1 + 2 * i, 3, 0), colour: G, depth_test: i != 1)
    }
    square(vec2(7, 1), at: vec2(4, 5), colour: rgb(0.8, 0.4, 0))
    over(x, how) = { square(0.8, at: vec2(x, 5), colour: rgb(0, 0.5, 1), opacity: 0.5, blend: how) }
    over(1, "alpha")
    over(3, "add")
    over(5, "multiply")
    over(7, "off")`);
  [GREEN, BLACK, RED].forEach((colour, i) => void assertColour(at(1 + 2 * i, 1), colour));
  [RED, GREEN, GREEN].forEach((colour, i) => void assertColour(at(1 + 2 * i, 3), colour));
  assertColour(at(1, 5), [102, 115, 128]);
  assertColour(at(3, 5), [204, 166, 128]);
  assertColour(at(5, 5), [0, 51, 0]);
  assertColour(at(7, 5), [0, 128, 255]);
});

test("a linked picture is upright, and is wrapped, filtered and mipmapped", () => {
  const texels = [RED, GREEN, BLUE, WHITE];
  writeFileSync(
    join(scratch, "four.png"),
    makePng(2, 2, (x, y) => [...texels[x + 2 * y], 255]),
  );
  const at = drawFlat(`
    tile(x, how) = { square(2, at: vec2(x, 1.5), texture: "four.png", tiles: 2, wrap: how, filter: "nearest") }
    tile(1.5, "repeat")
    tile(4, "clamp")
    tile(6.5, "mirror")
    square(2, at: vec2(1.5, 4.5), texture: "four.png", wrap: "clamp")
    square(2, at: vec2(4, 4.5), texture: "four.png", tiles: 333)
    square(2, at: vec2(6.5, 4.5), texture: "four.png", tiles: 333, mipmaps: "off", filter: "nearest")`);
  const bottomRow = (left) => [0.25, 0.75, 1.25, 1.75].map((x) => at(left + x, 0.75));
  assert.deepEqual(bottomRow(0.5), [BLUE, WHITE, BLUE, WHITE]);
  assert.deepEqual(bottomRow(3), [BLUE, WHITE, WHITE, WHITE]);
  assert.deepEqual(bottomRow(5.5), [BLUE, WHITE, WHITE, BLUE]);
  assertColour(at(0.75, 5.25), RED);
  assertColour(at(1.5, 5.25), [128, 128, 0], 10);
  assertColour(at(4.2, 4.3), grey(128));
  assert.ok(texels.some((texel) => `${texel}` === `${at(6.7, 4.3)}`));
});

test("each halving of a texture's size on the screen shows the next mip level", () => {
  const at = drawFlat(`for i from 0 to 3 {
      square(1.8, at: vec2(1 + 2 * i, 1), texture: "bricks", tiles: 2^i, mipmaps: "nearest", show_levels: true)
      square(1.8, at: vec2(1 + 2 * i, 4), texture: "bricks", mip_level: 2 + i, show_levels: true)
  }`);
  // 256 texels cover about 75 pixels, and log2(256 / 75) rounds to 2.
  const tint = (colour) => colour.map((channel) => (255 * channel) / Math.max(...colour));
  const tints = [0, 1, 2, 3].map((i) => tint(at(1 + 2 * i, 1)));
  tints.forEach((colour, i) => void assertColour(colour, tint(at(1 + 2 * i, 4)), 4));
  assert.equal(new Set(tints.map((colour) => `${colour.map((c) => Math.round(c / 16))}`)).size, 4);
});

test("the shading models follow their formulas", () => {
  const at = drawFlat(`
    light(position: vec3(4, 3, 2), ambient: 0)
    patch(x, y, how, shine, linear) = {
        square(2, at: vec2(x, y), colour: shine > 0 ? black : white, shading: how, specular: shine, shininess: 4, gamma: linear)
    }
    patch(4, 3, "gouraud", 0, true)
    patch(2, 3, "phong", 0, true)
    patch(6, 3, "phong", 0, false)
    patch(4, 1, "phong", 1, true)
    patch(4, 5, "blinn", 1, true)
    mesh([vec2(6, 0.5), vec2(8, 0.5), vec2(7, 1.9)], colour: white, shading: "flat", specular: 0)`);
  // Gouraud shading misses the light's peak, because all four corners are lit at a slant.
  assertColour(at(4, 3), grey(toSrgb(2 / Math.hypot(1, 1, 2))));
  const slant = Math.PI / 4;
  assertColour(at(2, 3), grey(toSrgb(Math.cos(slant))));
  assertColour(at(6, 3), grey(255 * Math.cos(slant)));
  assertColour(at(4, 1), grey(toSrgb(Math.cos(slant) ** 4)), 5);
  assertColour(at(4, 5), grey(toSrgb(Math.cos(slant / 2) ** 4)), 5);
  assert.deepEqual(at(6.4, 0.7), at(7.6, 0.7));
});

test("a normal needs the inverse transpose, and a wireframe shows the triangles", () => {
  const at = drawFlat(
    `
    light(vec3(0, 0, 1), ambient: 0)
    S = scale(vec3(1, 1, 3))
    slope = [vec3(-1, -1, 1), vec3(1, -1, -1), vec3(0, 1, 0)]
    node("right", translate(vec3(1.5, 1.5, 0)) * S) { mesh(slope, colour: white, shading: "phong", specular: 0) }
    node("wrong", translate(vec3(4, 1.5, 0)) * S) { mesh(slope, colour: white, shading: "phong", specular: 0, normal_matrix: S) }
    square(1, at: vec2(4, 3.2), colour: R, wireframe: true, line_colour: G)`,
    "",
    { "label-scale": 3 },
  );
  assertColour(at(1.5, 1.3), grey(toSrgb(1 / Math.hypot(1, 3))));
  assertColour(at(4, 1.3), grey(toSrgb(3 / Math.hypot(1, 3))));
  assertColour(at(4, 3.2), GREEN);
  assertColour(at(4.25, 3.2), RED);
});

test("coarse pixels are covered by their centres, and get barycentric colours", () => {
  const at = drawFlat(
    "mesh([vec2(1), vec2(7.2, 1), vec2(1, 5.2)], colours: [R, G, B])",
    ", pixel_size: 1",
  );
  for (let x = 1; x < 8; x++) {
    for (let y = 1; y < 6; y++) {
      const [g, b] = [(x - 0.5) / 6.2, (y - 0.5) / 4.2];
      const expected = g + b < 1 ? [1 - g - b, g, b].map((share) => 255 * share) : BLACK;
      assertColour(at(x + 0.2, y + 0.2), expected);
      assertColour(at(x + 0.8, y + 0.7), expected);
    }
  }
});

test("lines are dashed, fills are translucent, and later things cover earlier ones", () => {
  const at = drawFlat(`
    line(vec2(1, 1), vec2(7, 1), colour: R, width: 4, dashed: true)
    line(vec2(1, 2), vec2(7, 2), colour: R, width: 4)
    square(1, at: vec2(4, 2), colour: G)
    polygon(vec2(1, 3), vec2(4, 3), vec2(4, 5.5), vec2(2.5, 3.5), vec2(1, 5.5), colour: B, fill: 0.4)
    arrow(vec2(5, 4), vec2(7.5, 4), colour: G, width: 6)`);
  const dashes = Array.from({ length: 200 }, (_, i) => at(1 + 0.03 * i, 1)[0] > 127);
  assert.ok(Math.abs(dashes.filter(Boolean).length / 200 - 0.6) < 0.1);
  assert.ok(dashes.filter((isInk, i) => isInk && !dashes[i - 1]).length > 10);
  assert.deepEqual([at(2, 2), at(4, 2), at(2.5, 4.5)], [RED, GREEN, BLACK]);
  assertColour(at(1.3, 4), [0, 0, 102]);
  assert.deepEqual([at(7, 4.13), at(6, 4.13)], [GREEN, BLACK]);
});

// An inset with a yellow backdrop, so that it can be found, and the colour at a point of its picture.
function drawInset(inset, text, size = "500x300") {
  const picture = draw(`inset(${inset}, backdrop: rgb(1, 1, 0))\n${text}`, {}, size);
  const [left, top, right, bottom] = boxOf(picture, [255, 255, 0]);
  const at = (x, y) =>
    colourAt(
      picture,
      [left + ((right - left) * (1 + x)) / 2, top + ((bottom - top) * (1 - y)) / 2],
      0,
    );
  return { picture, at, box: [left, top, right, bottom] };
}

test("an inset shows the world through the figure's matrix, beside or below the main view", () => {
  const text = `only("inset") { square(0.5, at: vec3(1, 0.5, -2), colour: rgb(1, 0, 0), shading: "none") }
    only("main") { sphere(at: vec3(0, 0, -3), colour: rgb(0, 1, 0), shading: "none") }
    only("inset") { square(9, at: vec3(0, 0, -5.1), colour: rgb(0, 0, 1), shading: "none") }`;
  for (const size of ["500x300", "300x500"]) {
    const { picture, at, box } = drawInset("perspective(90 * deg, 2, 1, 5)", text, size);
    assert.ok(Math.abs((box[2] - box[0]) / (box[3] - box[1]) - 2) < 0.05);
    assert.ok(box[2] - box[0] > 200);
    assert.deepEqual([at(0.25, 0.25), at(0, 0)], [RED, [255, 255, 0]]);
    const ball = boxOf(picture, GREEN);
    assert.ok(ball[2] - ball[0] > 200 && (ball[2] <= box[0] || ball[3] <= box[1]));
  }
});

test("interpolation is corrected for perspective unless it is affine", () => {
  const { at } = drawInset(
    "perspective(90 * deg, 1, 0.5, 5)",
    `for y in [-0.45, 0.45] {
        mesh([vec3(-1, y - 0.4, -1), vec3(3, 3 * y, -3), vec3(-1, y + 0.4, -1)], colours: [black, white, black], shading: "none", affine: y > 0)
     }`,
  );
  assertColour(at(0, 0.45), grey(255 / 2));
  assertColour(at(0, -0.45), grey(255 / 4));
});

test("the depth buffer holds OpenGL's values, and 16 bits make close surfaces fight", () => {
  const { at } = drawInset(
    "perspective(90 * deg, 1, 1, 5), show_depth: true",
    "square(1, at: vec3(0, 0, -2))",
  );
  assertColour(at(0, 0), grey((255 * (1 / 1 - 1 / 2)) / (1 / 1 - 1 / 5)));
  const wrongPixels = [16, 24].map((bits) => {
    const { picture } = drawInset(
      `perspective(0.5, 1, 0.01, 99), look_at(vec3(1, 1, 5), vec3(0), vec3(0, 1, 0)), depth_bits: ${bits}`,
      `only("inset") {\n square(1, colour: rgb(1, 0, 0), shading: "none")\n square(at: vec3(0, 0, 0.01), colour: black)\n}`,
    );
    return countPixels(picture, ([r, g]) => r === 255 && g === 0);
  });
  assert.ok(wrongPixels[0] > 1000 && wrongPixels[1] === 0, `${wrongPixels}`);
});

test("translucent shapes are sorted from far to near", () => {
  const picture = draw(`orbiting(0, 0)\nbackdrop(black)
    square(at: vec3(0, 0, 0.2), colour: rgb(1, 0, 0), opacity: 0.5, shading: "none")
    square(colour: rgb(0, 0, 1), opacity: 0.5, shading: "none")`);
  assertColour(colourAt(picture, [200, 150]), [128, 0, 64]);
});

test("a cube map from a cross is seen ahead, and mirrored from behind", () => {
  const faces = { "1,1": RED, "3,1": GREEN, "1,0": BLUE, "2,1": WHITE };
  writeFileSync(
    join(scratch, "cross.png"),
    makePng(64, 48, (x, y) => [...(faces[`${x >> 4},${y >> 4}`] ?? BLACK), 255]),
  );
  const picture = draw(`orbiting(0, 0, radius: 1, orthographic: true)
    skybox("cross.png")\nsphere(reflection: 1)`);
  const toSlope = 132 * Math.SQRT1_2; // There the sphere's normal is at 45°.
  assertColour(colourAt(picture, [10, 150]), RED);
  assertColour(colourAt(picture, [200, 150]), GREEN);
  assertColour(colourAt(picture, [200, 150 - toSlope]), BLUE);
  assertColour(colourAt(picture, [200 + toSlope, 150]), WHITE);
});

test("a figure's GLSL gets its inputs, and an error names the figure's line", () => {
  const text = (body) => `level = slider(0.2, min: 0, max: 1)
    is_on = toggle(true)\nhalf = choice("a", "b")\nwhich = choice("a", "b")
    shader(fragment: """
        uniform float level;
        void main() {
            ${body}
        }
    """) {\n square(at: vec2(4, 3))\n}`;
  const body = "o_colour = vec4(level, is_on ? t : 0.0, which, 1.0);";
  const at = drawFlat(text(body), "", { level: 0.6, time: 0.4, which: "b" });
  assertColour(at(4, 3), [153, 102, 255]);

  writeFileSync(src, text("o_colour = vec4(levle);"));
  const { status, stderr } = tellurion("render", "figure", "--src", src, "--out", `${src}.png`);
  assert.notEqual(status, 0);
  assert.match(stderr, /figure\.tell.*line 8: in the fragment shader: .*levle/);
});

const withShader = (inputs, colour) => `${inputs}
  shader(fragment: """
      void main() { o_colour = vec4(${colour}, 1.0); } // out
  """) {\n square(at: vec2(4, 3))\n}`;

test("an input may have a name from GLSL, and one that clashes is named in the error", () => {
  const inputs = "t = slider(0.2)\nstep = slider(1)\nout = slider(1)\nsmooth = slider(1)";
  assertColour(drawFlat(withShader(inputs, "t, step(0.5, 1.0), 0.0"))(4, 3), [51, 255, 0]);
  for (const name of ["step", "smooth"]) {
    writeFileSync(src, withShader(inputs, `step(0.5, ${name}), 0.0, 0.0`));
    const { stderr } = tellurion("render", "figure", "--src", src, "--out", `${src}.png`);
    assert.match(stderr, new RegExp(`in the fragment shader: .*"${name}".*rename that input`));
  }
});

test("a point's uniform is its position, on its curve or its plane", () => {
  const inputs = `path(s) = vec2(s / 10, 0.6)
    p = point(2, on: path, max: 9, visible: false)
    q = point(vec3(0, 0, 0.4), plane: vec3(0, 0, 1), visible: false)`;
  const at = drawFlat(withShader(inputs, "p, q.z"), "", { p: 8, q: "0,0,1" });
  assertColour(at(4, 3), [204, 153, 102]);
});

test("the Earth is lit on the side of the light, and the Moon casts its shadow there", () => {
  const at = drawFlat(`light(vec3(1, 0, 0))
    node("africa", translate(vec3(2, 3, 0)) * rotate(pi, vec3(0, 1, 0))) { earth(2) }
    moon(1, at: vec2(6, 4.5))\nmoon(1, at: vec2(6, 1.5), shadow_of: vec4(9, 1.5, 0, 1.5))`);
  const [sahara, atlantic] = [at(2.6, 3.75), at(0.9, 3.75)];
  assert.ok(sahara[0] > 150 && sahara[0] > sahara[2] && Math.max(...atlantic) < 40);
  assert.ok(at(6.6, 4.5)[0] > 100 && at(5.4, 4.5)[0] < 50 && at(6.6, 1.5)[0] < 50);
});

test("each named colour has a contrast of 3.9 to 1 or more in both themes", () => {
  const names = "ink, grey, red, orange, yellow, green, teal, cyan, blue, purple, pink, brown";
  const luminance = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce(
      (sum, weight, c) => sum + weight * ((colour[c] / 255 + 0.055) / 1.055) ** 2.4,
      0.05,
    );
  for (const theme of ["dark", "light"]) {
    const picture = draw(
      `flat()\nall = [${names}]\nfor i from 0 to 11 { square(1, at: vec2(i, 0), colour: all[i]) }`,
      { theme },
      "600x100",
    );
    const paper = luminance(colourAt(picture, [3, 3]));
    for (let i = 0; i < 12; i++) {
      const ink = luminance(colourAt(picture, [300 + 48 * (i - 5.5), 50]));
      assert.ok(Math.max(ink, paper) / Math.min(ink, paper) > 3.9, `${theme} ${i}`);
    }
  }
});
