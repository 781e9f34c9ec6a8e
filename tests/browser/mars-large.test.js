// Tests a terrain model of real size, and the generated landscape, in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { difference, nativePicture, scratch, tellurion } from "../support/pictures.js";
import { slowTest as test } from "../support/slow.js";
import { NEEDS_DATA, withRanges, writeLargeModel } from "../support/terrain.js";
import { openEmbed, params, press, set, site, snapshot, state } from "../support/widget.js";

const SIZE = { width: 320, height: 240 };

test(
  "400 MB is downloaded once, can be stopped and resumed, and is sharp close up",
  NEEDS_DATA,
  async () => {
    const path = join(scratch, "large.img");
    const heightAt = writeLargeModel(path);
    let release;
    const gate = new Promise((resolve) => (release = resolve));
    let sent = 0;
    const before = (start, end) => {
      sent += end - start;
      return end - start > 1e6 && gate;
    };
    site.routes["/large.img"] = withRanges(path, { before });
    const page = await openEmbed({ scene: "mars", src: "large.img", controls: "none" }, SIZE);
    page.setDefaultTimeout(120000);
    await press(page, "Cancel");
    release();
    await snapshot(page);
    assert.ok(sent < 60e6);
    await set(page, { at: [3001, 9003] });
    const { readouts } = await state(page);
    assert.deepEqual([readouts.max_m, readouts.at_m], [null, heightAt(3001, 9003)]);

    await press(page, "Resume");
    const close = {
      target: "3000,9000",
      camera: "0,90,40",
      colour: "slope",
      "sun-elevation": 90,
      show: "none",
      labels: "off",
    };
    await set(page, { ...close, at: null });
    const picture = await snapshot(page);
    const { profile_length_m, ...measured } = (await state(page)).readouts;
    assert.deepEqual(measured, JSON.parse(tellurion("terrain", path).stdout));
    assert.ok(sent < 430e6 && (await page.evaluate(() => view.stats().memoryBytes)) < 256e6);

    // GDAL cuts the same ground out into a file that is small enough to be held whole in memory.
    const src = join(scratch, "part.cub");
    execFileSync("gdal_translate", [
      "-q",
      "-of",
      "ISIS3",
      "-srcwin",
      "2744",
      "8744",
      "513",
      "513",
      path,
      src,
    ]);
    assert.ok(
      difference(picture, nativePicture({ ...close, target: "256,256", src }, "320x240", "mars"))
        .mean < 1,
    );
  },
);

test("with no file it says that it is generated, links to the archive, and flies", async () => {
  const page = await openEmbed({ scene: "mars" }, { width: 480, height: 360 });
  page.setDefaultTimeout(120000);
  assert.match(
    await page.getByRole("link", { name: "HiRISE archive" }).getAttribute("href"),
    /uahirise\.org/,
  );
  const first = (await state(page)).readouts.min_m;
  await set(page, { seed: 2 });
  assert.notEqual((await state(page)).readouts.min_m, first);
  await press(page, "Fly");
  const eye = async () => (await state(page)).nodes.camera.world.slice(12, 15);
  const [start] = [await eye(), await page.waitForTimeout(300)];
  assert.ok((await eye())[2] < start[2] - 10);
  await press(page, "Orbit");
  const { speed, target } = await params(page);
  assert.ok(speed === 0 && target[1] < 1020);
});
