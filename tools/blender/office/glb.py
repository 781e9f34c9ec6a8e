"""Writes the set as a binary glTF file, with normals and colours in bytes, rounded for gzip."""

import json
import struct
from typing import Optional

import floor
import numpy as np
from action import MOVES, SHARES
from kit import Kit
from palette import MATERIALS, Material

COMPONENTS = {"int8": 5120, "uint8": 5121, "uint16": 5123, "uint32": 5125, "float32": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}
VERTICES, INDICES = 34962, 34963
QUANTIZED = "KHR_mesh_quantization"


class Buffer:
    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[dict] = []
        self.accessors: list[dict] = []

    def view(self, data: bytes, target: Optional[int] = None) -> int:
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)}
        self.views.append({**view, "target": target} if target else view)
        self.data += data + bytes(-len(data) % 4)
        return len(self.views) - 1

    def add(self, values: np.ndarray, kind: str, target: Optional[int] = None) -> int:
        values = values.astype(kind).reshape(len(values), -1)
        accessor = {
            "bufferView": self.view(values.tobytes(), target),
            "componentType": COMPONENTS[kind],
            "count": len(values),
            "type": TYPES[values.shape[1]],
        }
        if kind == "float32":
            accessor.update(min=values.min(0).tolist(), max=values.max(0).tolist())
        elif target == VERTICES:
            accessor["normalized"] = True
        self.accessors.append(accessor)
        return len(self.accessors) - 1

    def add_normals(self, normals: np.ndarray) -> int:
        """Stores normals as bytes. glTF aligns each vertex to four bytes, so a fourth byte is
        padding.
        """
        index = self.add(np.pad(np.round(normals * 127), ((0, 0), (0, 1))), "int8", VERTICES)
        self.accessors[index]["type"] = "VEC3"
        self.views[-1]["byteStride"] = 4
        return index


def _material(name: str, material: Material) -> dict:
    surface = {"metallicFactor": material.metallic, "roughnessFactor": material.roughness}
    entry, extensions = {"name": name, "pbrMetallicRoughness": surface}, {}
    if name == "floor":
        surface["baseColorTexture"] = {"index": 0}
    if any(material.glow):
        strength = max(*material.glow, 1)
        entry["emissiveFactor"] = [channel / strength for channel in material.glow]
        extensions["KHR_materials_emissive_strength"] = {"emissiveStrength": strength}
    if material.unlit:
        extensions["KHR_materials_unlit"] = {}
    if material.clear:
        entry["doubleSided"] = True
        extensions["KHR_materials_transmission"] = {"transmissionFactor": 1}
    return {**entry, "extensions": extensions} if extensions else entry


def _primitive(buffer: Buffer, kit: Kit, node: str, material: str, colours: np.ndarray) -> dict:
    mesh = kit.meshes[node, material]
    points = np.round((np.array(mesh.points) - kit.origins[node]) * 4096) / 4096 + 0.0
    normals = np.round(np.array(mesh.normals) * 40)
    normals[~normals.any(1)] = (0, 1, 0)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    rgba = np.column_stack([(np.round(np.sqrt(colours) * 100) / 100) ** 2, np.ones(len(colours))])
    attributes = {
        "POSITION": buffer.add(points, "float32", VERTICES),
        "NORMAL": buffer.add_normals(normals),
        "COLOR_0": buffer.add(np.round(rgba * 255), "uint8", VERTICES),
    }
    if material == "floor":
        attributes["TEXCOORD_0"] = buffer.add(floor.uv(points), "float32", VERTICES)
    kind = "uint16" if len(points) < 65535 else "uint32"
    return {
        "attributes": attributes,
        "indices": buffer.add(np.ravel(mesh.triangles), kind, INDICES),
        "material": list(MATERIALS).index(material),
    }


def _animation(buffer: Buffer, kit: Kit) -> dict:
    channels, samplers = [], []
    for move in MOVES:
        times = buffer.add(move.start + move.seconds * SHARES, "float32")
        half = np.radians(move.turn) * move.progress / 2
        paths = {
            "translation": np.outer(move.progress, move.shift) + kit.origins[move.node],
            "rotation": np.column_stack([0 * half, np.sin(half), 0 * half, np.cos(half)]),
        }
        for path, values in paths.items():
            target = {"node": list(kit.origins).index(move.node), "path": path}
            channels.append({"sampler": len(samplers), "target": target})
            samplers.append({"input": times, "output": buffer.add(values, "float32")})
    return {"name": "action", "channels": channels, "samplers": samplers}


def glb(kit: Kit, colours: dict[tuple[str, str], np.ndarray], floor_picture: bytes) -> bytes:
    """`colours` are those of the vertices, by node and material."""
    buffer = Buffer()
    materials = [_material(*entry) for entry in MATERIALS.items()]
    meshes = {name: [] for name in kit.origins}
    for (node, material), own in colours.items():
        meshes[node].append(_primitive(buffer, kit, node, material, own))
    document = {
        "asset": {"version": "2.0", "generator": "Tellurion, tools/blender/office"},
        "extensionsUsed": sorted({QUANTIZED}.union(*(m.get("extensions", ()) for m in materials))),
        "extensionsRequired": [QUANTIZED],
        "scene": 0,
        "scenes": [{"nodes": list(range(len(meshes)))}],
        "nodes": [
            {"name": name, "mesh": i, "translation": origin.to_tuple(4)}
            for i, (name, origin) in enumerate(kit.origins.items())
        ],
        "meshes": [{"name": name, "primitives": own} for name, own in meshes.items()],
        "materials": materials,
        "textures": [{"source": 0}],
        "images": [{"mimeType": "image/jpeg", "bufferView": buffer.view(floor_picture)}],
        "animations": [_animation(buffer, kit)],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(buffer.data), b"BIN") + buffer.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
