// Quick tests of scene `film` in the widget and in core.js. The slow ones are in
// film-widget.test.js.
import assert from "node:assert/strict";
import { test } from "node:test";
import { builtCore } from "../../tools/scenes.js";
import {
  assertSameState,
  drop,
  FILES,
  nativeState,
  PLAIN,
  serveFiles,
  WITH_BAR,
} from "../support/film-widget.js";
import { slow } from "../support/slow.js";
import { openEmbed, params, press, set, site, state } from "../support/widget.js";

serveFiles(site);

test(
  "the manual's film has one state everywhere, takes a path, and outlasts bad files",
  slow,
  async () => {
    const page = await openEmbed({ ...PLAIN, src: "files/tiny.json", time: 2 }, WITH_BAR);
    const end = () => page.getByRole("slider", { name: "Time" }).getAttribute("max");
    const tiny = { src: "tiny.json", time: 2 };
    assertSameState(await state(page), nativeState(tiny));
    assert.equal(await end(), "600");

    assert.equal(await drop(page, ["other.txt"]), null);
    assert.equal(await end(), "1250");
    const expected = nativeState({ ...tiny, path: "other.txt" });
    assertSameState(
      (await builtCore()).state("film", { ...tiny, path: "other.txt" }, FILES),
      expected,
    );

    const bad = {
      "p.txt": "0 0 1 0 5 0 0 1\n1 0 1 0 5 0 0\n",
      "f.json": '{"version": 1,\n"pth": 0}',
    };
    assert.match(await drop(page, ["p.txt"], bad), /^path: "p.txt": line 2/);
    assert.match(await drop(page, ["f.json"], bad), /^src: "f.json": line 2: .*"path"/);
    assertSameState(await state(page), expected);

    await set(page, { time: 12.5, speed: 1e-6 });
    assert.equal((await params(page)).time, 0, "Play at the end starts again");
    await press(page, "Pause");
  },
);
