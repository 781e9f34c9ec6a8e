// Tests typing in fields and menus, in English and in the reader's own language.
import assert from "node:assert/strict";
import { test } from "node:test";
import { slow } from "../support/slow.js";
import { animationFrames, assertNear, openEmbed, params, press, state } from "../support/widget.js";

const unix = (text) => Date.parse(text) / 1000;
const open = (values) =>
  openEmbed(
    { time: "2026-05-10T06:30Z", speed: 0, look: "classic", ...values },
    { width: 1000, height: 560 },
  );
const field = (page, name) => page.locator(`input[type=text][name="${name}"]`).first();

async function type(page, name, text) {
  await field(page, name).evaluate((input) => input.closest("details")?.setAttribute("open", ""));
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
}

test("German readers type dates, numbers and places as they write them", slow, async () => {
  const page = await open({ lang: "de" });
  for (const [name, typed, expected] of [
    ["time", "21.06.2026", unix("2026-06-21T00:00Z")],
    ["time", "1. März 2027", unix("2027-03-01T00:00Z")],
    ["time", "21. Juni 2026, 12:30 Uhr", unix("2026-06-21T12:30Z")],
    ["time", "3.10.1990 8:15", unix("1990-10-03T08:15Z")],
    ["time", "14.30", unix("1990-10-03T14:30Z")],
    ["time", "21.06.2026 9.05", unix("2026-06-21T09:05Z")],
    ["inclination", "51,6", 51.6],
    ["cube-altitude", "35.786,5", 35786.5],
    ["observer", "N52.5 E13.4", [52.5, 13.4]],
    ["observer", "11.6E 48.1N", [48.1, 11.6]],
    ["observer", "52,5°N 13,4°O", [52.5, 13.4]],
    ["observer", "-33,9; 151,2", [-33.9, 151.2]],
  ]) {
    await type(page, name, typed);
    assert.deepEqual((await params(page))[name], expected, typed);
  }
});

test("a field's message is in the reader's language, and names its label", slow, async () => {
  const page = await open({ lang: "de" });
  for (const [name, typed, expected] of [
    ["time", "30.02.2027", /^Datum.*: .* gibt es nicht\. Der Februar 2027 hat 28 Tage\.$/],
    ["time", "bald", /^Datum.*: "bald" ist kein Zeitpunkt\. Schreiben Sie/],
    ["time", "1.1.1500", /^Datum.*außerhalb der Jahre 1600 bis 2400\.$/],
    ["inclination", "steil", /^Neigung: "steil" ist keine Zahl/],
    ["inclination", "200", /liegt nicht im Bereich von -180 bis 180/],
    ["cube-altitude", "35.786", /mehrdeutig\. Meinten Sie 35786 oder 35,786\?$/],
    ["observer", "139,7; 35,7", /^Standort.*Meinten Sie 35,7; 139,7\?$/],
    ["time", "21.06", /ist kein Zeitpunkt\. Schreiben Sie ein ganzes Datum/],
    ["observer", "52,5", /besteht nicht aus 2 Zahlen/],
  ]) {
    await type(page, name, typed);
    const message = (await page.getByRole("alert").innerText()).trim();
    assert.match(message, expected);
    assert.doesNotMatch(message, /\b(is|not|the|of|or|write|from)\b/i);
  }
});

test("an English field takes a decimal comma too", async () => {
  const page = await open();
  await type(page, "inclination", "51,6");
  assert.equal((await params(page)).inclination, 51.6);
});

test("arrow keys step through the closed Seasons menu, and Enter jumps", async () => {
  const page = await open();
  await page.getByLabel("Go to a moment").focus();
  const moments = ["2026-03-20T14:46Z", "2026-06-21T08:24Z", "2026-09-23T00:05Z"];
  for (const [index, moment] of moments.entries()) {
    const { time } = await state(page);
    for (let i = 0; i <= index; i++) await page.keyboard.press("ArrowDown");
    assert.equal((await state(page)).time, time);
    await page.keyboard.press("Enter");
    assertNear((await state(page)).time, unix(moment), 90);
  }
});

test("a button that vanishes leaves the focus in the widget", async () => {
  const page = await open({ orbit: "gps" });
  await page.getByRole("button", { name: "No orbit" }).focus();
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "No orbit" }).waitFor({ state: "detached" });
  assert.ok(await page.evaluate(() => view.shadowRoot.activeElement?.closest(".side")));
});

test("the date field stands still while it has the focus and the clock runs", slow, async () => {
  const page = await open();
  await page.getByLabel("Speed", { exact: true }).selectOption({ label: "1 month/s" });
  await press(page, "Play");
  await field(page, "time").focus();
  await page.keyboard.press("Control+a");
  await animationFrames(page, 20);
  await page.keyboard.type("2031-0");
  await animationFrames(page, 20);
  assert.equal(await field(page, "time").inputValue(), "2031-0");
});
