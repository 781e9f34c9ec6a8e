// Tests the film's camera editor with the mouse, touch and the keyboard.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BARE_FILM, KEYS, keysWith, openEditor, savedKeys } from "../support/editor.js";
import { spliced } from "../support/lists.js";
import { slowTest as test } from "../support/slow.js";
import {
  animationFrames,
  assertNear,
  newPage,
  openEmbed,
  openPage,
  params,
  press,
  ready,
  set,
  state,
  swipe,
} from "../support/widget.js";

const eye = async (page) => (await state(page)).nodes.camera.world.slice(12, 15);
const note = (page) => page.locator(".path-editor .note").innerText();

// Returns the page coordinates of the diamonds that mark the keys in a track.
async function diamonds(page, track) {
  await animationFrames(page);
  const box = await page.locator(`.track.${track}`).boundingBox();
  const path = await page.locator(`.${track} .key`).first().getAttribute("d");
  return [...path.matchAll(/M(\S+) (\S+?)l(\S+)/g)].map(([, x, y, radius]) => [
    box.x + +x,
    box.y + +y + +radius,
  ]);
}

async function drag(page, [x, y], [dx, dy]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 4 });
  await page.mouse.up();
}

async function type(page, label, text) {
  await page.getByRole("textbox", { name: label, exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

async function choose(page, name, text) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Load path")]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

// Projects a point in the world to page coordinates.
async function onPage(page, point) {
  const m = (await state(page)).nodes.camera.world;
  const box = await page.locator(".viewport").boundingBox();
  const along = (c) => point.reduce((sum, p, i) => sum + (p - m[12 + i]) * m[4 * c + i], 0);
  const scale = Math.min(box.width, box.height) / 2 / (-along(2) * Math.tan(Math.PI / 9));
  return [box.x + box.width / 2 + along(0) * scale, box.y + box.height / 2 - along(1) * scale];
}

const eyeOf = ([, x, y, z, distance, yaw, pitch]) => [
  x + distance * Math.sin(yaw) * Math.cos(pitch),
  y - distance * Math.sin(pitch),
  z + distance * Math.cos(yaw) * Math.cos(pitch),
];

test("a viewer with no controls frees the camera, and finds the way back", async () => {
  const page = await openEmbed({ ...BARE_FILM, controls: "none", time: 2 });
  await drag(page, [200, 150], [40, 0]);
  assert.equal((await params(page)).view, "free");
  await press(page, "Back to the film's camera");
  assert.equal((await state(page)).time, 2);
  for (const [i, part] of (await eye(page)).entries()) assertNear(part, eyeOf(KEYS[1])[i], 1e-9);
});

test("in a page, the wheel leaves the film alone until its picture is clicked", async () => {
  const page = await openPage(
    `<tellurion-view scene="film" src="bare.json" speed="0" stage="albedo" style="height:300px">`,
  );
  await ready(page);
  await press(page, "Step forward");
  await page.mouse.move(100, 150);
  await page.mouse.wheel(0, 100);
  await animationFrames(page);
  assert.equal((await params(page)).view, "film");
  await page.mouse.click(100, 150);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => view.state().params.view === "free");
});

test("Add key keeps what the free camera sees, and replaces a key that is there", async () => {
  const page = await openEditor({ time: 6 });
  for (const count of [8, 8]) {
    await drag(page, [300, 100], [60, -20]);
    const seen = await eye(page);
    await press(page, "Add key");
    assert.equal((await params(page)).view, "film");
    for (const [i, part] of (await eye(page)).entries()) assertNear(part, seen[i], 1e-4);
    const keys = await savedKeys(page);
    assert.equal(keys.length, count);
    assertNear(keys[6][5], 13, Math.PI, "yaw");
    assert.deepEqual(spliced(keys, 6, 1), KEYS);
  }
});

test("each key of a cut is reached, and a drag moves them all in one step", async () => {
  const page = await openEditor();
  const marks = await diamonds(page, "timeline");
  for (const [i, mark] of marks.entries()) {
    await page.mouse.click(...mark);
    assert.deepEqual([(await params(page)).key, (await state(page)).time], [i + 1, KEYS[i][0]]);
  }
  assert.equal((await params(page)).path, null, "a click is no edit");

  const second = (marks[1][0] - marks[0][0]) / 2;
  await drag(page, marks[4], [second, 0]);
  for (const [i, key] of (await savedKeys(page)).entries()) {
    assertNear(key[0], KEYS[i][0] + (i >= 2 && i <= 5), 0.011);
    assert.deepEqual(key.slice(1), KEYS[i].slice(1));
  }
  await page.keyboard.press("Control+z");
  assert.equal((await params(page)).path, null);

  await drag(page, marks[1], [4 * second, 0]);
  assert.equal((await savedKeys(page))[1][0], 3.97, "it stops short of the next key");
});

test("a drag on a curve, or a typed number, changes that number alone", async () => {
  const page = await openEditor();
  await page.getByRole("radio", { name: "Distance" }).check();
  const marks = await diamonds(page, "curves");
  await drag(page, marks[1], [9, marks[0][1] - marks[1][1]]);
  const dragged = await savedKeys(page);
  assertNear(dragged[1][4], 5, 0.04);
  assert.deepEqual(dragged, keysWith(1, { distance: dragged[1][4] }));

  await type(page, "Pitch, °", "45");
  assertNear((await state(page)).readouts.camera_pitch_deg, 45, 1e-9);
  await type(page, "Distance, m", "far");
  assert.match(await note(page), /^Distance: Write a number/);
  await page.keyboard.press("Escape");
  await type(page, "Time, s", "8");
  assert.match(await note(page), /Another key has that time/);
  await type(page, "Time, s", "9,5");
  const moved = keysWith(1, { time: 9.5, distance: dragged[1][4], pitch: -Math.PI / 4 })[1];
  assert.deepEqual(await savedKeys(page), [...spliced(KEYS, 1, 1), moved]);
  assert.equal((await params(page)).key, 7);
});

test("close keys on one side of a cut change together, unless that is unticked", async () => {
  const page = await openEditor({ key: 5 });
  const distances = async () => (await savedKeys(page)).slice(2, 6).map((key) => key[4]);
  await type(page, "Distance, m", "7");
  assert.deepEqual(await distances(), [4, 4, 7, 7]);
  await page.getByRole("checkbox", { name: "Move close keys with it" }).uncheck();
  await type(page, "Distance, m", "8");
  assert.deepEqual(await distances(), [4, 4, 8, 7]);
});

test("a key is selected in the picture, and its eye and target follow the pointer", async () => {
  const page = await openEditor({ camera: "20,30,16", target: "0,1,0" });
  await page.mouse.click(...(await onPage(page, eyeOf(KEYS[1]))));
  assert.equal((await params(page)).key, 2);
  const targetOf = (key) => key.slice(1, 4);
  for (const [pointOf, otherOf] of [
    [eyeOf, targetOf],
    [targetOf, eyeOf],
  ]) {
    const [, before] = await savedKeys(page);
    const from = await onPage(page, pointOf(before));
    await drag(page, from, [30, -20]);
    const [, after] = await savedKeys(page);
    const to = await onPage(page, pointOf(after));
    assertNear(Math.hypot(to[0] - from[0] - 30, to[1] - from[1] + 20), 0, 0.1);
    for (const [i, part] of otherOf(after).entries()) assertNear(part, otherOf(before)[i], 1e-4);
  }
  assert.deepEqual((await params(page)).camera, [20, 30, 16]);
  for (let i = 0; i < 2; i++) await press(page, "Undo");
  assert.equal((await params(page)).path, null);
});

test("the keyboard alone cuts, moves, deletes, undoes and redoes", async () => {
  const page = await openEditor({ time: 1 });
  await page.getByRole("application").focus();
  for (const key of ["ArrowLeft", "Shift+ArrowUp", "c"]) await page.keyboard.press(key);
  await page.getByRole("slider", { name: "Timeline" }).focus();
  await page.keyboard.press("Shift+ArrowRight");
  const [, end, start] = await savedKeys(page);
  assert.deepEqual([end[0], start[0]], [1.049, 1.05]);
  assert.ok(start[2] > end[2] + 0.1, "the new shot looks higher");

  await page.getByRole("slider", { name: "Timeline" }).focus();
  for (let i = 0; i < 9; i++) for (const key of ["End", "Delete"]) await page.keyboard.press(key);
  assert.match(await note(page), /needs one key/);
  assert.deepEqual(await savedKeys(page), [KEYS[0]]);
  for (let i = 0; i < 12; i++) await page.keyboard.press("Control+z");
  assert.deepEqual(await savedKeys(page), KEYS);
  await page.keyboard.press("Control+Shift+z");
  assert.equal((await savedKeys(page)).length, 9);
});

test("a bad file loses nothing, and a good one, chosen or dropped, can be undone", async () => {
  const page = await openEditor({ key: 1 });
  await type(page, "Distance, m", "7");
  const edited = await savedKeys(page);
  await choose(page, "bad.txt", "0 0 0 0 1 0 0 1\n1 0 0 0 x 0 0 1\n");
  assert.match(await page.getByRole("alert").innerText(), /bad\.txt.*line 2/);
  assert.deepEqual(await savedKeys(page), edited);

  const duration = (seconds) =>
    page.waitForFunction((s) => view.state().readouts.duration_s === s, seconds);
  await choose(page, "good.txt", "0 0 0 0 1 0 0 1\n3 0 0 0 2 0 0 1\n");
  await duration(3);
  await page.evaluate(() => view.load(new File(["5 0 0 0 2 0 0 1\n"], "good.txt")));
  await duration(5);
  await press(page, "Back to the film's own path");
  await duration(8);
  for (const seconds of [5, 3, 8]) {
    await press(page, "Undo");
    await duration(seconds);
  }
  assert.deepEqual(await savedKeys(page), edited);
});

test("a path of 20,000 keys is shown in few marks, and edited", async () => {
  const page = await openEditor();
  const lines = Array.from({ length: 20000 }, (_, i) => `${i / 4} ${i % 7} 1 0 4 0 0 1`);
  await choose(page, "long.txt", lines.join("\n"));
  await page.waitForFunction(() => view.state().readouts.duration_s > 4999);
  assert.ok((await diamonds(page, "timeline")).length < 200);
  await set(page, { time: 0.1 });
  await press(page, "Add key");
  assert.match(await note(page), /at most 20,000/);
  await press(page, "Next key");
  await press(page, "Delete key");
  assert.equal((await savedKeys(page)).length, 19999);
});

test("on a phone one finger drags a key and two zoom, and the parts fold away", async () => {
  const page = await openEditor({}, { width: 390, height: 700, hasTouch: true, isMobile: true });
  const [[left], [x, y]] = await diamonds(page, "timeline");
  await swipe(page, [[x, y]], [[x - 15, y]], [[(x + left) / 2, y]]);
  assertNear((await savedKeys(page))[1][0], 1, 0.05);
  const fingers = (apart) => [200 - apart, 200 + apart].map((at) => [at, y - 25]);
  await swipe(page, fingers(20), fingers(50), fingers(120));
  assert.ok((await diamonds(page, "timeline")).length < KEYS.length);

  const height = async () => (await page.locator(".viewport").boundingBox()).height;
  const before = await height();
  await press(page, "Curves");
  assert.equal(await page.locator(".track.curves, .fields").count(), 1, "they take turns");
  for (const name of ["Timeline", "Curves"]) await press(page, name);
  assert.equal(await page.locator(".track, .fields").count(), 0);
  assert.ok((await height()) > before + 150);
  await press(page, "Editor");
  assert.deepEqual((await params(page)).show, [], "the path goes with the editor");
});

test("the read-outs show a typed number, and no part of their names as a unit", async () => {
  const page = await openEditor({ key: 2, controls: "editor,readouts" });
  await type(page, "Distance, m", "7.25");
  await press(page, "Read-outs");
  const value = (label) => page.locator(`dt:text-is("${label}") + dd`).innerText();
  assert.deepEqual([await value("Distance"), await value("Time scale")], ["7.25", "0.500"]);
});

test("Share's single file plays the edited path, with no server", async (t) => {
  const page = await openEditor({ key: 2, time: 2, controls: "time,editor,share" });
  await type(page, "Distance, m", "7.25");
  await press(page, "Share");
  const [download] = await Promise.all([
    page.waitForEvent("download", { timeout: 120000 }),
    press(page, "Save as a single file"),
  ]);
  const folder = mkdtempSync(join(tmpdir(), "tellurion-editor-"));
  t.after(() => rmSync(folder, { recursive: true }));
  await download.saveAs(join(folder, "film.html"));
  const reader = await newPage({ width: 1000, height: 620, offline: true });
  await reader.goto(pathToFileURL(join(folder, "film.html")).href);
  await ready(reader);
  assert.equal((await state(reader)).readouts.camera_distance, 7.25);
  assert.deepEqual(await savedKeys(reader), keysWith(1, { distance: 7.25 }));
});

for (const [width, height, isMobile] of [
  [1280, 720, false],
  [640, 480, false],
  [390, 844, true],
]) {
  test(`at ${width} by ${height}, in German, no control is cut off or covered`, async () => {
    const settings = { lang: "de", controls: "all", key: 4, view: "free" };
    const page = await openEditor(settings, { width, height, isMobile, hasTouch: isMobile });
    await type(page, "Ziel z, m", "-22,2");
    const faults = () =>
      page
        .locator(".picture button, .path-editor :is(button, label, .track), .numbers input")
        .evaluateAll((all) =>
          all
            .filter((control) => {
              const { left, right, top, bottom } = control.getBoundingClientRect();
              const isTop = (x, y) => control.contains(view.shadowRoot.elementFromPoint(x, y));
              const isWhole = isTop(left + 3, top + 3) && isTop(right - 3, bottom - 3);
              return right > left && (!isWhole || control.scrollWidth > control.clientWidth + 1);
            })
            .map((control) => control.ariaLabel ?? control.outerHTML),
        );
    assert.deepEqual(await faults(), []);
    await press(page, "Kurven");
    assert.deepEqual(await faults(), []);
  });
}

test("in a low widget the editor's first frame already has its curves folded away", async () => {
  const page = await openEmbed({ ...BARE_FILM, controls: "all" }, { width: 640, height: 480 });
  const tracks = await page.getByRole("button", { name: "Editor" }).evaluate(async (button) => {
    button.click();
    const root = view.shadowRoot;
    do await new Promise(requestAnimationFrame);
    while (!root.querySelector(".track"));
    return [".track.timeline", ".track.curves"].map((track) => root.querySelectorAll(track).length);
  });
  assert.deepEqual(tracks, [1, 0]);
});
