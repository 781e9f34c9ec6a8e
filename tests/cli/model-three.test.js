// Tests the model readers and skeletal animation against three.js.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Mesh, TorusKnotGeometry } from "three";
import { OBJExporter } from "three/addons/exporters/OBJExporter.js";
import {
  assertNear,
  assertPosedAsThree,
  DATA,
  gapBetween,
  loadInThree,
  meshesOf,
  NEEDS_DATA,
  readModel,
} from "../support/models.js";
import { scratch } from "../support/pictures.js";

const SPHERES = "MetalRoughSpheresNoTextures/MetalRoughSpheresNoTextures.gltf";
const SAMPLES = {
  "SimpleSkin.gltf": undefined,
  "RiggedSimple.glb": undefined,
  "RiggedFigure.glb": undefined,
  "InterpolationTest/InterpolationTest.gltf": [0, 0.11, 0.37, 0.5, 0.62, 0.999, 2.71],
  "RobotExpressive.glb": undefined,
  "Knight.glb": [1.37],
  [SPHERES]: undefined,
};

for (const [name, shares] of Object.entries(SAMPLES)) {
  test(`${name} is posed as three.js poses it`, NEEDS_DATA, async (t) => {
    const error = await assertPosedAsThree(`${DATA}/${name}`, shares);
    t.diagnostic(`within ${error.toExponential(1)} of its size`);
  });
}

test("materials, normals and UVs are those that three.js reads", NEEDS_DATA, async () => {
  for (const name of ["Knight.glb", "RobotExpressive.glb", SPHERES]) {
    const meshes = meshesOf((await loadInThree(`${DATA}/${name}`)).scene);
    const { parts } = readModel(`${DATA}/${name}`);
    assert.equal(parts.length, meshes.length);
    for (const [i, { material, normals, uvs }] of parts.entries()) {
      const { color, opacity, metalness, roughness, map } = meshes[i].material;
      const { normal, uv } = meshes[i].geometry.attributes;
      assertNear(material.base_colour, [...color, opacity], 1e-6, name);
      assertNear([material.metallic, material.roughness], [metalness, roughness], 1e-6, name);
      assert.equal(material.image_width > 0, map !== null);
      assert.equal(normals.length, 3 * normal.count);
      assert.ok(normals.every((x, k) => x === normal.getComponent(Math.floor(k / 3), k % 3)));
      assert.ok(!uv || uvs.every((x, k) => x === uv.getComponent(k >> 1, k % 2)));
    }
  }
});

test("an OBJ file from three.js comes back as the mesh that it was", () => {
  const knot = new TorusKnotGeometry();
  const { position, normal, uv } = knot.attributes;
  const path = join(scratch, "knot.obj");
  writeFileSync(path, new OBJExporter().parse(new Mesh(knot)));
  const { parts, poses, warnings } = readModel(path, [[-1, 0]]);
  const [{ indices, normals, uvs }] = parts;
  assert.equal(warnings, null);
  assert.equal(normals.length, normal.array.length, "corners that are alike share a vertex");
  assert.ok(gapBetween(poses[0].parts[0], indices, position.array, knot.index.array) < 1e-6);
  assert.ok(gapBetween(normals, indices, normal.array, knot.index.array) < 1e-6);
  for (const [i, vertex] of knot.index.array.entries()) {
    const ours = uvs.subarray(2 * indices[i], 2 * indices[i] + 2);
    assertNear(ours, [uv.getX(vertex), 1 - uv.getY(vertex)], 1e-6, "uv");
  }
});
