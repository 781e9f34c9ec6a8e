// Tests how scene `model` loads its files in the widget. The slow tests are in
// model-widget.test.js.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ALBEDO, assertMiddle, drop, PAINT, SMALL, serveFiles } from "../support/model-widget.js";
import { slow } from "../support/slow.js";
import { openEmbed, set, site, state } from "../support/widget.js";

serveFiles(site);
const triangles = async (page) => (await state(page)).readouts.triangle_count;

test(
  "a model comes with its linked files by URL, in a list of any order, or piece by piece",
  slow,
  async () => {
    const page = await openEmbed({ ...ALBEDO, src: "files/tile.gltf?v=2" }, SMALL);
    await assertMiddle(page, PAINT);
    assert.equal(await drop(page, ["tile.mtl", "tile.obj"]), null);
    await assertMiddle(page, [0, 255, 0]);

    assert.match(await drop(page, ["tile.gltf"]), /src: "tile.gltf".*tile\.bin/);
    assert.equal(await triangles(page), 1, "it keeps what it had");
    assert.equal(await drop(page, ["tile.bin"]), null);
    await assertMiddle(page, [255, 255, 255]);
    await page.waitForFunction(() =>
      events.some(({ message }) => /my paint.png" is missing/.test(message)),
    );
    assert.equal(await drop(page, ["my paint.png"]), null);
    await assertMiddle(page, PAINT);

    await set(page, { src: null, clip: "wave" });
    assert.ok((await triangles(page)) > 5000);
    assert.equal(await drop(page, ["my paint.png", "tile.gltf", "tile.bin"]), null);
    await assertMiddle(page, PAINT);
    assert.equal((await state(page)).params.clip, null);
  },
);
