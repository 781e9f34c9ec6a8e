// Tests line segments against the triangles of a model, which three.js reads.
import { readFileSync } from "node:fs";
import { Box3, Matrix4, Ray, Vector3 } from "three";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";

const LEAF_TRIANGLES = 8;

export function readModel(path) {
  // Node.js cannot decode images.
  const noImages = () => ({ name: "no_images", loadTexture: async () => null });
  return new GLTFLoader()
    .register(noImages)
    .parseAsync(new Uint8Array(readFileSync(path)).buffer, "");
}

function trianglesOf(node) {
  return node.getObjectsByProperty("isMesh", true).flatMap(({ geometry }) => {
    const { position } = geometry.attributes;
    const corner = (i) => new Vector3().fromBufferAttribute(position, geometry.index.getX(i));
    return Array.from({ length: geometry.index.count / 3 }, (_, i) =>
      [0, 1, 2].map((k) => corner(3 * i + k)),
    );
  });
}

// Builds a bounding volume hierarchy. Each box is split in half across its longest side.
function hierarchy(triangles) {
  const box = new Box3();
  for (const corners of triangles) for (const corner of corners) box.expandByPoint(corner);
  if (triangles.length <= LEAF_TRIANGLES) return { box, triangles, halves: [] };
  const size = box.getSize(new Vector3());
  const axis = ["x", "y", "z"].reduce((a, b) => (size[a] >= size[b] ? a : b));
  triangles.sort((a, b) => a[0][axis] - b[0][axis]);
  const half = triangles.length >> 1;
  return {
    box,
    triangles: [],
    halves: [triangles.slice(0, half), triangles.slice(half)].map(hierarchy),
  };
}

function near({ box, triangles, halves }, bounds, found = []) {
  if (!box.intersectsBox(bounds)) return found;
  found.push(...triangles);
  for (const half of halves) near(half, bounds, found);
  return found;
}

export async function readSolids(path) {
  const { scene } = await readModel(path);
  return scene.children.map((node) => ({ name: node.name, tree: hierarchy(trianglesOf(node)) }));
}

// Returns the name of a solid that one of the segments crosses, if any. `nodes` gives each solid's
// world matrix.
export function crossed(solids, nodes, segments) {
  const hit = new Vector3();
  return solids.find(({ name, tree }) => {
    const toSolid = new Matrix4().fromArray(nodes[name].world).invert();
    const own = segments.map((ends) => ends.map((end) => end.clone().applyMatrix4(toSolid)));
    if (!tree.box.intersectsBox(new Box3().setFromPoints(own.flat()))) return false;
    return own.some(([from, to]) => {
      const ray = new Ray(from, to.clone().sub(from).normalize());
      return near(tree, new Box3().setFromPoints([from, to])).some(
        ([a, b, c]) =>
          ray.intersectTriangle(a, b, c, false, hit) && hit.distanceTo(from) < to.distanceTo(from),
      );
    });
  })?.name;
}
