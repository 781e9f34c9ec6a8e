// Tests the time bar, the panels and the camera, as a reader would use them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { watchPage } from "../support/resources.js";
import { assertNear, openEmbed, params, set, snapshot, state, swipe } from "../support/widget.js";

const unix = (text) => Date.parse(text) / 1000;
const START = "2026-05-10T06:30Z";
const WIDE = { width: 1000, height: 560 };
const open = (values, options = WIDE) =>
  openEmbed({ time: START, speed: 0, look: "classic", ...values }, options);
const button = (page, name) => page.getByRole("button", { name, exact: true });
const time = async (page) => (await state(page)).time;
const readout = (page, label) => page.locator(`dt:text-is("${label}") + dd`).innerText();

test("play, pause, step, reverse, speed and now", async () => {
  const page = await open();
  await page.getByLabel("Speed", { exact: true }).selectOption({ label: "1 month/s" });
  await button(page, "Step forward").click();
  assert.equal(await time(page), unix(START) + 30 * 86400);
  await button(page, "Step back").click();
  assert.equal(await page.getByLabel("Date and time, UTC").inputValue(), "2026-05-10 06:30:00");
  await button(page, "Play").click();
  assert.equal((await params(page)).speed, 30 * 86400);
  await button(page, "Reverse").click();
  assert.equal((await params(page)).speed, -30 * 86400);
  await button(page, "Pause").click();
  assert.equal((await params(page)).speed, 0);
  await button(page, "Now").click();
  assertNear(await time(page), Date.now() / 1000, 30);
  assert.equal((await params(page)).speed, 1);
});

test("the sliders move the time of day and the day of the year", async () => {
  const page = await open({}, { ...WIDE, timezoneId: "Asia/Kolkata" });
  await page.getByLabel("Time of day").fill(String(18 * 60));
  assert.equal(await time(page), unix("2026-05-10T18:00Z"));
  await page.getByLabel("Day of the year").fill("364");
  assert.equal(await time(page), unix("2026-12-31T18:00Z"));
  assert.equal(await page.getByLabel("Date and time, UTC").inputValue(), "2026-12-31 18:00:00");
});

test("date entry takes a date, keeps a wrong one for mending, and then follows the clock", async () => {
  const page = await open();
  const field = page.getByLabel("Date and time, UTC");
  await field.fill("2027-02-30 12:00");
  await field.press("Enter");
  assert.match(await page.getByRole("alert").innerText(), /February 2027 has 28 days/);
  assert.equal(await field.inputValue(), "2027-02-30 12:00");
  assert.equal(await time(page), unix(START));
  await field.fill("2027-02-28 12:00 +05:30");
  await field.press("Enter");
  assert.equal(await time(page), unix("2027-02-28T06:30Z"));
  assert.equal(await field.inputValue(), "2027-02-28 06:30:00");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("solstices and equinoxes are those of the year shown", async () => {
  const page = await open();
  await page.getByLabel("Go to a moment").selectOption("June solstice");
  assertNear(await time(page), unix("2026-06-21T08:24Z"), 60);
  assert.equal(await readout(page, "Subsolar latitude"), "23.438°");
  await set(page, { time: "2000-12-01" });
  await page.getByLabel("Go to a moment").selectOption("March equinox");
  assertNear(await time(page), unix("2000-03-20T07:35Z"), 60);
});

test("each kind of setting writes its parameter", async () => {
  const page = await open();
  await page.getByRole("radio", { name: "Textbook" }).check();
  await page.getByRole("checkbox", { name: "Equator" }).check();
  await page.getByRole("checkbox", { name: "Axis" }).check();
  await page.getByRole("slider", { name: "Specular" }).first().fill("180");
  await page.getByLabel("Diffuse: colour").first().fill("#ff0000");
  await page.getByText("Cube", { exact: true }).click();
  await page.getByRole("slider", { name: "Inclination" }).fill("270");
  await page.getByRole("textbox", { name: "Altitude" }).fill("35786");
  await page.getByRole("checkbox", { name: "Orbit line and marker" }).uncheck();
  await page.locator("input[type=file]").setInputFiles("assets/earth-day-small.jpg");
  await page.getByText("earth-day-small.jpg").waitFor();
  const values = await params(page);
  const expected = {
    model: "textbook",
    show: ["axis", "equator"],
    "earth-specular": [0.5, 0.5, 0.5],
    "earth-diffuse": [1, 0, 0],
    inclination: 90,
    "cube-altitude": 35786,
    "cube-guide": false,
    "cube-texture": "earth-day-small.jpg",
  };
  assert.deepEqual(values, { ...values, ...expected });
  await page.getByRole("radio", { name: "Real" }).check();
  assert.equal(await page.getByText("Earth's material").count(), 0);
});

test("a click on the globe brings an observer, with read-outs and plots", async () => {
  // Berlin; the almanac has sunrise at 02:43 and sunset at 19:33 UTC.
  const page = await open(
    { time: "2026-06-21T12:00Z", frame: "earth", camera: "193.4,52.52,4" },
    { width: 700, height: 500 },
  );
  assert.equal(await page.locator("figure").count(), 0);
  await page.getByRole("application").click();
  const [lat, lon] = (await params(page)).observer;
  assertNear(lat, 52.52, 0.3);
  assertNear(lon, 13.4, 0.5);
  await set(page, { observer: "52.52,13.405" });
  assert.equal(await readout(page, "Sunrise"), "02:43 UTC");
  assert.equal(await readout(page, "Sunset"), "19:33 UTC");
  assert.equal(await readout(page, "Day length"), "16 h 50 min");

  // At the solstice, the cursor of the year's plot is at the top of the curve.
  const plot = page.getByRole("img", { name: "Day length over the year" });
  const [dot, curve] = await plot.evaluate((svg) => [
    svg.querySelector("circle").cy.baseVal.value,
    svg.querySelector(".curve").getBBox().y,
  ]);
  assertNear(dot, curve, 0.2);
  await set(page, { observer: "80,0" });
  assert.equal(await readout(page, "Sunrise"), "none (polar day)");
  assert.equal(await page.getByRole("img", { name: "Sun's altitude over the day" }).count(), 1);
});

test("the camera orbits by mouse and by keyboard", async () => {
  const page = await open({ controls: "none", camera: "0,0,4" }, {});
  await page.mouse.move(240, 180);
  await page.mouse.down();
  await page.mouse.move(300, 210, { steps: 3 });
  await page.mouse.up();
  const [yaw, pitch] = (await params(page)).camera;
  assert.ok(yaw < -10 && pitch > 5, "the globe follows the pointer");
  assert.equal((await params(page)).observer, null, "a drag is no click");
  await page.mouse.wheel(0, -200);
  await page.waitForFunction(() => view.state().params.camera[2] < 3.6);

  await page.keyboard.press("Home");
  assert.deepEqual((await params(page)).camera, [0, 0, 4], "the author's camera");
  for (const key of ["ArrowRight", "ArrowUp", "-", " "]) await page.keyboard.press(key);
  const { camera, speed } = await params(page);
  assert.ok(camera[0] > 0 && camera[1] > 0 && camera[2] > 4 && speed === 1, String(camera));
});

test("the camera orbits and pinches by touch", async () => {
  const page = await open({ controls: "none", camera: "0,0,4" }, { hasTouch: true });
  const across = (...steps) => swipe(page, ...steps.map((xs) => xs.map((x) => [x, 180])));
  await across([240], [200], [160]);
  assert.ok((await params(page)).camera[0] > 15);
  await across([200, 280], [180, 300], [160, 320]);
  assertNear((await params(page)).camera[2], 1 + 3 / 2, 0.01);
});

test("controls chooses the pieces, and fps shows the frame rate", async () => {
  const page = await open({ controls: "none" }, {});
  assert.equal(await page.getByRole("button").count(), 0);
  await set(page, { controls: "readouts" });
  assert.equal(await page.getByText("Subsolar latitude", { exact: true }).count(), 1);
  assert.equal(await button(page, "Play").count(), 0);
  await set(page, { controls: "time", fps: true, speed: 1 });
  assert.equal(await page.getByText("Subsolar latitude", { exact: true }).count(), 0);
  assert.equal(await button(page, "Pause").count(), 1);
  await page.getByText(/^[\d.]+ fps$/).waitFor();
});

test("no control leaves the widget or covers another, from a phone to a projector", async () => {
  const page = await open({ observer: "50,10" });
  for (const [width, height] of [
    [280, 480],
    [390, 760],
    [640, 480],
    [900, 500],
    [1920, 1080],
  ]) {
    await page.setViewportSize({ width, height });
    const boxes = await page
      .locator(".time-bar :is(button, select, input), .tools button, .side")
      .evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));
    assert.ok(boxes.length > 12);
    for (const [i, a] of boxes.entries()) {
      assert.ok(
        a.left >= 0 &&
          a.top >= 0 &&
          a.right <= width + 0.5 &&
          a.bottom <= height + 0.5 &&
          a.width >= 24,
        `${width}: ${JSON.stringify(a)}`,
      );
      const covers = (b) =>
        a.left < b.right - 1 &&
        b.left < a.right - 1 &&
        a.top < b.bottom - 1 &&
        b.top < a.bottom - 1;
      assert.ok(!boxes.slice(0, i).some(covers), `${width}: ${JSON.stringify(a)}`);
    }
  }
});

test("the date field takes a year or a time of day, and Escape takes back a mistake", async () => {
  const page = await open();
  const field = page.getByLabel("Date and time, UTC");
  for (const [typed, expected] of [
    ["2031", "2031-01-01T00:00Z"],
    ["20310510", "2031-05-10T00:00Z"],
    ["18:45", "2031-05-10T18:45Z"],
    ["2031-13-01", "2031-05-10T18:45Z"],
  ]) {
    await field.fill(typed);
    await field.press("Enter");
    assert.equal(await time(page), unix(expected));
  }
  await field.press("Escape");
  assert.equal(await field.inputValue(), "2031-05-10 18:45:00");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a held slider holds the time", async () => {
  const page = await open({ speed: 86400 }, {});
  await page.getByLabel("Day of the year").hover();
  await page.mouse.down();
  assert.equal((await params(page)).speed, 0);
  await page.mouse.up();
  assert.equal((await params(page)).speed, 86400);
});

test("a sunrise on another UTC date says which", async () => {
  const page = await open({ time: "2026-06-21T00:00Z", observer: "-33.9,151.2" });
  assert.equal(await readout(page, "Sunrise"), "20 Jun, 21:00 UTC");
  assert.equal(await readout(page, "Sunset"), "06:54 UTC");
});

test("a panel that has gone is freed, with its radio buttons", async () => {
  const page = await openEmbed({ scene: "bounce", speed: 0 });
  const measure = await watchPage(page);
  const counts = [];
  for (let i = 0; i < 3; i++) {
    await set(page, { scene: "pivot", speed: 0 });
    await button(page, "Settings").evaluate((b) => b.ariaExpanded === "true" || b.click());
    await page.waitForFunction(() => view.shadowRoot.querySelector("[type=radio]") !== null);
    await set(page, { scene: "bounce", speed: 0 });
    await snapshot(page); // until then it may show a progress bar
    counts.push((await measure()).nodes);
  }
  assert.equal(counts[2], counts[1]);
});
