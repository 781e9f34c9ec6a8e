// A model in an unsupported format is refused with a conversion command. These tests run that
// command as a user would.
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertNear, readModel, refusal } from "../support/models.js";
import { scratch } from "../support/pictures.js";

const source = (id, values, stride, names, type = "float") => {
  const array = type === "name" ? "Name_array" : "float_array";
  const count = values.split(" ").length;
  return `<source id="${id}"><${array} id="${id}-all" count="${count}">${values}</${array}>
    <technique_common><accessor source="#${id}-all" count="${count / stride}" stride="${stride}">
    ${names.map((name) => `<param name="${name}" type="${type}"/>`).join("")}
    </accessor></technique_common></source>`;
};
const shift = (x) => `1 0 0 ${x} 0 1 0 0 0 0 1 0 0 0 0 1`;

// A triangle of 2 by 3, which slides 4 along x in 2 seconds.
const COLLADA = `<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><up_axis>Y_UP</up_axis></asset>
<library_geometries><geometry id="shape"><mesh>
  ${source("points", "0 0 0 2 0 0 0 3 0", 3, ["X", "Y", "Z"])}
  <vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
  <triangles count="1"><input semantic="VERTEX" source="#corners" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_animations><animation id="slide">
  ${source("times", "0 2", 1, ["TIME"])}
  ${source("places", `${shift(0)} ${shift(4)}`, 16, ["TRANSFORM"], "float4x4")}
  ${source("kinds", "LINEAR LINEAR", 1, ["INTERPOLATION"], "name")}
  <sampler id="keys"><input semantic="INPUT" source="#times"/>
    <input semantic="OUTPUT" source="#places"/><input semantic="INTERPOLATION" source="#kinds"/></sampler>
  <channel source="#keys" target="sail/transform"/>
</animation></library_animations>
<library_visual_scenes><visual_scene id="all"><node id="sail" name="sail">
  <matrix sid="transform">${shift(0)}</matrix><instance_geometry url="#shape"/>
</node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#all"/></scene></COLLADA>`;

const original = join(scratch, "my sail.dae");
writeFileSync(original, COLLADA);
const commandFor = (path) => refusal(path).match(/assimp export .*/)[0];

test("a Collada file's command keeps its shape and its animation", () => {
  execSync(commandFor(original), { cwd: scratch });
  const { poses, clips } = readModel(join(scratch, "my sail.glb"), [[0, 0.5]]);
  assertNear(clips[0].duration_s, 2, 1e-6, "duration");
  assertNear(poses[0].bounds, [1, 0, 0, 3, 3, 0], 1e-6, "bounds");
});

test("the command serves FBX, STL and PLY too", () => {
  for (const [ending, format] of Object.entries({ fbx: "fbxa", STL: "stlb", ply: "ply" })) {
    const path = join(scratch, `from-${ending}.${ending}`);
    execFileSync("assimp", ["export", original, path, `-f${format}`]);
    execSync(commandFor(path), { cwd: scratch });
    const { poses } = readModel(join(scratch, `from-${ending}.glb`), [[-1, 0]]);
    assertNear(poses[0].bounds, [0, 0, 0, 2, 3, 0], 1e-6, ending);
  }
});

test("a name that a shell would act on stays out of the command, which is the manual's", () => {
  const path = join(scratch, "$(date).dae");
  copyFileSync(original, path);
  assert.equal(commandFor(path), 'assimp export "model.dae" "model.glb" -fglb2');
  assert.ok(readFileSync("docs/models.md", "utf8").includes(commandFor(path)));
});
