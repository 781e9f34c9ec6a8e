// Code that serves every scene must not single one out by its name.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { filesIn } from "../../tools/files.js";

const GENERIC = ["src/view", "src/render", "web/runtime", "web/element", "web/ui"];

test("generic code names no scene", () => {
  const table = readFileSync("src/scenes/scenes.def", "utf8");
  const scenes = [...table.matchAll(/^TL_SCENE\((\w+)/gm)].map(([, name]) => name);
  assert.ok(scenes.includes("earth") && scenes.includes("film"));
  const names = scenes.join("|");
  // A scene's name as a string, or the path of a file in its folder.
  const mention = new RegExp(`["'\`](${names})["'\`]|scenes/(${names})/`);

  const besideScenes = filesIn("src/scenes").filter((file) =>
    /^src\/scenes\/\w+\.[ch]$/.test(file),
  );
  const offenders = [...GENERIC.flatMap((folder) => filesIn(folder)), ...besideScenes].filter(
    (file) => mention.test(readFileSync(file, "utf8").replace(/\/\*.*?\*\/|^\s*\/\/.*?$/gms, "")),
  );
  assert.deepEqual(offenders, []);
});
