// Quick tests of the film's camera editor. The slow ones are in editor-keys.test.js.

import assert from "node:assert/strict";
import { test } from "node:test";
import { KEYS, openEditor, savedKeys } from "../support/editor.js";
import { spliced } from "../support/lists.js";
import { slow } from "../support/slow.js";
import { press, set, state } from "../support/widget.js";

test("a key is added from the view, saved, and undone", slow, async () => {
  const page = await openEditor({ time: 6 }, { width: 400, height: 400 });
  await set(page, { camera: "0,0,9", target: "1,2,3" });
  await press(page, "Add key");
  assert.equal((await state(page)).readouts.camera_distance, 9);
  const twoTurns = 12.566371;
  assert.deepEqual(await savedKeys(page), spliced(KEYS, 6, 0, [6, 1, 2, 3, 9, twoTurns, 0, 0.25]));
  await press(page, "Undo");
  assert.equal((await state(page)).params.path, null);
});

test("a path that a spreadsheet has saved can be dropped", slow, async () => {
  const page = await openEditor();
  const cells = (key) => key.map((x) => `"${String(x).replace(".", ",")}"`).join(",");
  const text = KEYS.slice(0, 2).map(cells).join("\r\n");
  await page.evaluate((csv) => view.load(new File([csv], "keys.csv")), text);
  assert.deepEqual(await savedKeys(page), KEYS.slice(0, 2));
});
