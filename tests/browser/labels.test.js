// Tests the text of labels, which each host draws with its own fonts.
import assert from "node:assert/strict";
import { test } from "node:test";
import { save } from "../support/pbr.js";
import { countPixels, difference, nativePicture } from "../support/pictures.js";
import { slow } from "../support/slow.js";
import { assertNear, openEmbed, set, site, snapshot } from "../support/widget.js";

const VIEW = { speed: 0, time: "2026-06-21", controls: "none", show: "none" };
const systemTitled = (title) =>
  JSON.stringify({
    format: "tellurion-system",
    version: 1,
    title,
    nodes: [{ name: "a", label: false, size: 0.01 }],
  });
const isInk = ([red, green, blue]) => Math.min(red, green, blue) > 120;

async function drawInBoth(page, title, more = {}) {
  const text = systemTitled(title);
  const src = `/${Buffer.from(title).toString("hex")}.json`;
  site.routes[src] = (_, response) => response.end(text);
  assert.ok(await set(page, { src, ...more }));
  const params = { ...VIEW, ...more, src: save("titled.json", text) };
  return [await snapshot(page), nativePicture(params, "480x360", "orrery")];
}

// A missing font gives one box or question mark for every letter, so the order would not show.
test(
  "Greek, Chinese and Korean letters each have their own shape, in a page and natively",
  slow,
  async () => {
    const page = await openEmbed({ ...VIEW, scene: "orrery" });
    for (const title of ["αβ→", "地球月", "지구달"]) {
      const forward = await drawInBoth(page, title, { "label-scale": 2 });
      const backward = await drawInBoth(page, [...title].reverse().join(""), { "label-scale": 2 });
      for (const host of [0, 1])
        assert.ok(difference(forward[host], backward[host]).share > 0.001, title);
      const [inPage, natively] = forward.map((picture) => countPixels(picture, isInk));
      assert.ok(
        Math.abs(inPage / natively - 1) < 0.25,
        `${title}: ${inPage} and ${natively} pixels`,
      );
    }
  },
);

test("large text is as sharp as small text", async () => {
  const page = await openEmbed({ ...VIEW, scene: "orrery" });
  // Along an upright stroke, a sharp edge is at most one pixel wide.
  for (const picture of await drawInBoth(page, "III", { "label-scale": 3.5 })) {
    const row = { ...picture, data: picture.data.subarray(4 * 480 * 55, 4 * (480 * 55 + 80)) };
    const edge = countPixels(row, ([red]) => red > 30 && red < 170);
    assert.ok(countPixels(row, isInk) >= 9 && edge <= 6, `${edge} pixels on 6 edges`);
  }
});

test("render --lang de draws the labels that a German page has", slow, async () => {
  const view = { ...VIEW, show: "tropics,equator", look: "classic" };
  const inPage = await snapshot(await openEmbed({ ...view, lang: "de" }));
  // The two hosts smooth letters differently, so this compares where there is text.
  const bare = nativePicture({ ...view, labels: "off" }, "480x360");
  const columnsOfText = ({ data }) => {
    const changed = [...data.keys()].filter((i) => Math.abs(data[i] - bare.data[i]) > 100);
    const rows = changed.map((i) => Math.floor(i / (4 * 480)));
    const topLabel = changed.filter((_, k) => rows[k] < rows[0] + 14).map((i) => (i >> 2) % 480);
    return Math.max(...topLabel) - Math.min(...topLabel);
  };
  const [german, english] = ["de-AT", "en"].map((lang) =>
    columnsOfText(nativePicture({ ...view, lang }, "480x360")),
  );
  assertNear(german, columnsOfText(inPage), 3, "the width of Nördlicher Polarkreis");
  assert.ok(german > english + 30, "Arctic Circle is shorter");
});
