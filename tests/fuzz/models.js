// Tiny models that together use every feature that the model readers support.
import { png } from "./pictures.js";

const bytesOf = (array) => Buffer.from(array.buffer);
const floats = (...numbers) => bytesOf(Float32Array.from(numbers));
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
export const PICTURE = png({ width: 2, height: 2 });

// Each entry becomes an accessor with a buffer view of its own.
const ARRAYS = [
  [floats(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 1), 5126, "VEC3", 4],
  [bytesOf(Uint16Array.of(0, 1, 2, 2, 1, 3)), 5123, "SCALAR", 6],
  [floats(0, 0, 1, 0, 0, 1, 1, 1), 5126, "VEC2", 4],
  [Buffer.from([0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0]), 5121, "VEC4", 4],
  [floats(1, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1), 5126, "VEC4", 4],
  [floats(...IDENTITY, ...IDENTITY), 5126, "MAT4", 2],
  [floats(0, 0.5, 1, 2), 5126, "SCALAR", 4],
];

// The JSON of a skinned, morphed and animated model, and the bytes of its one buffer.
export function rig() {
  let byteLength = 0;
  const blocks = [...ARRAYS.map(([bytes]) => bytes), PICTURE];
  const bufferViews = blocks.map(({ length }) => {
    byteLength += length;
    return { buffer: 0, byteOffset: byteLength - length, byteLength: length };
  });
  const accessors = ARRAYS.map(([, componentType, type, count], bufferView) => ({
    bufferView,
    componentType,
    type,
    count,
  }));
  const attributes = { POSITION: 0, TEXCOORD_0: 2, JOINTS_0: 3, WEIGHTS_0: 4 };
  const moves = [
    [1, "translation", 0],
    [2, "rotation", 4],
    [0, "weights", 6],
  ];
  const json = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { name: "body", mesh: 0, skin: 0 },
      { name: "hip", children: [2], translation: [0.2, 1, 0] },
      { name: "hand", rotation: [0, 0, 0, 1], scale: [1, 2, 1] },
    ],
    meshes: [{ primitives: [{ attributes, indices: 1, material: 0, targets: [{ POSITION: 0 }] }] }],
    materials: [{ name: "cloth" }],
    skins: [{ joints: [1, 2], inverseBindMatrices: 5 }],
    animations: [
      {
        name: "run",
        channels: moves.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
        samplers: moves.map(([, , output]) => ({ input: 6, output })),
      },
    ],
    accessors,
    bufferViews,
    buffers: [{ byteLength }],
  };
  return { json, bytes: Buffer.concat(blocks) };
}

// The same model with the less common features of glTF added.
export function ornateRig() {
  const { json, bytes } = rig();
  const extensions = { KHR_texture_transform: { offset: [1, 0], rotation: 1, scale: [2, 2] } };
  json.images = [{ bufferView: ARRAYS.length }, { uri: "a%20b.png" }];
  json.samplers = [{ magFilter: 9728, minFilter: 9987, wrapS: 33071, wrapT: 33648 }];
  json.textures = [{ source: 0, sampler: 0 }, { source: 1 }];
  json.materials[0] = {
    pbrMetallicRoughness: {
      baseColorFactor: [1, 0, 0, 1],
      baseColorTexture: { index: 0, extensions },
    },
    normalTexture: { index: 1, scale: 2 },
    alphaMode: "MASK",
    extensions: { KHR_materials_transmission: { transmissionFactor: 1 }, KHR_materials_unlit: {} },
  };
  const sparse = {
    count: 2,
    indices: { bufferView: 1, componentType: 5123 },
    values: { bufferView: 0 },
  };
  json.accessors.push(
    { componentType: 5126, type: "VEC3", count: 4, sparse },
    { bufferView: 3, componentType: 5121, normalized: true, type: "VEC4", count: 4 },
    { bufferView: 6, componentType: 5126, type: "SCALAR", count: 1 },
    { bufferView: 0, componentType: 5126, type: "VEC3", count: 3 },
  );
  json.bufferViews[0].byteStride = 12;
  const attributes = { POSITION: 7, NORMAL: 0, TANGENT: 4, COLOR_0: 8, TEXCOORD_1: 2 };
  json.meshes.push({ primitives: [5, 6].map((mode) => ({ attributes, mode })) });
  json.nodes.push({ name: "hand", mesh: 1, matrix: IDENTITY });
  json.scenes[0].nodes.push(3);
  json.animations.push({
    channels: [{ sampler: 0, target: { node: 1, path: "scale" } }],
    samplers: [{ input: 9, output: 10, interpolation: "CUBICSPLINE" }],
  });
  return { json, bytes };
}

export const withUri = ({ json }, uri) =>
  JSON.stringify({ ...json, buffers: [{ ...json.buffers[0], uri }] });

export const embedded = (model) => withUri(model, `data:;base64,${model.bytes.toString("base64")}`);

export function glb({ json, bytes }) {
  const chunk = (name, data, filler) => {
    const padded = Buffer.concat([data, Buffer.alloc(-data.length & 3, filler)]);
    return Buffer.concat([bytesOf(Uint32Array.of(padded.length)), Buffer.from(name), padded]);
  };
  const body = Buffer.concat([
    chunk("JSON", Buffer.from(JSON.stringify(json)), " "),
    chunk("BIN\0", bytes, 0),
  ]);
  return Buffer.concat([Buffer.from("glTF"), bytesOf(Uint32Array.of(2, 12 + body.length)), body]);
}

export const OBJ = `mtllib a.mtl
o box
v 0 0 0 1 0 0
v 1 0 0
v 1 1 0
v 0.5 0.2 0
v 0 1 \\
 1
vt 0 0
vt 1 0.5
vn 0 0 1
usemtl red
s 1
f 1/1/1 2/2/1 3/1/1 4/2/1 5/1/1
g lid
usemtl glass
s off
f -1//1 -2//1 -3//1
f 1 2 5 4
l 1 2
`;

export const MTL = `newmtl red
Kd 1 0 0
Ke 0 0 1
Ns 30
map_Kd -s 2 2 1 -o 0.5 0 -clamp on a b.png
norm -bm 2 ..\\maps\\c.png
newmtl glass
d 0.5
Ni 1.5
Pm 1
Pr 0.2
map_d a b.png
`;
