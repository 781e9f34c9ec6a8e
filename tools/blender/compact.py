"""Makes Blender's export of the figure smaller, with no extension to glTF.

Weights become bytes and rotations 16-bit integers, both normalised, and each channel keeps only as
many keys as it needs. Every clip still sets every joint, so that any two can be blended.
"""

import json
import struct

import numpy as np

COMPONENTS = {5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
VERTICES, INDICES = 34962, 34963
# The largest error that dropping keys may cause, in a quaternion's components and in metres.
TOLERANCE = {"rotation": 0.0018, "translation": 0.0003}


class Accessors:
    """Reads the old file's accessors and collects the new file's."""

    def __init__(self, document: dict, data: bytes) -> None:
        self.old_accessors, self.old_views = document["accessors"], document["bufferViews"]
        self.data = data
        self.accessors: list[dict] = []
        # The key is the target, the stride, and whether the view holds matrices.
        self.views: dict[tuple, bytearray] = {}
        self.known: dict[tuple, int] = {}

    def read(self, index: int) -> np.ndarray:
        accessor = self.old_accessors[index]
        offset = self.old_views[accessor["bufferView"]].get("byteOffset", 0)
        count, width = accessor["count"], WIDTHS[accessor["type"]]
        component = COMPONENTS[accessor["componentType"]]
        return np.frombuffer(self.data, component, count * width, offset).reshape(count, width)

    def add(
        self, values: np.ndarray, target: int = 0, unit: bool = False, bounds: bool = False
    ) -> int:
        data = values.tobytes()
        key = (data, values.shape, target)
        if key not in self.known:
            kind = (target, values[0].nbytes if target == VERTICES else 0, values.shape[1] == 16)
            view = self.views.setdefault(kind, bytearray())
            accessor = {
                "bufferView": list(self.views).index(kind),
                "byteOffset": len(view),
                "componentType": next(n for n, name in COMPONENTS.items() if values.dtype == name),
                "count": len(values),
                "type": next(name for name, width in WIDTHS.items() if width == values.shape[1]),
            }
            if unit:
                accessor["normalized"] = True
            if bounds:
                accessor.update(min=values.min(0).tolist(), max=values.max(0).tolist())
            view += data + bytes(-len(data) % 4)
            self.known[key] = len(self.accessors)
            self.accessors.append(accessor)
        return self.known[key]

    def store(self, document: dict) -> bytes:
        data, views = b"", []
        for (target, stride, _), content in self.views.items():
            view = {
                "byteOffset": len(data),
                "byteLength": len(content),
                "byteStride": stride,
                "target": target,
            }
            views.append({"buffer": 0, **{name: value for name, value in view.items() if value}})
            data += content
        for image in document["images"]:
            old = self.old_views[image["bufferView"]]
            image["bufferView"] = len(views)
            views.append({**old, "byteOffset": len(data)})
            data += self.data[old["byteOffset"] :][: old["byteLength"]] + bytes(
                -old["byteLength"] % 4
            )
        document.update(
            accessors=self.accessors, bufferViews=views, buffers=[{"byteLength": len(data)}]
        )
        return data


def _primitive(primitive: dict, textured: bool, accessors: Accessors) -> None:
    old = {name: accessors.read(index) for name, index in primitive["attributes"].items()}
    weights = np.diff(np.round(255 * old["WEIGHTS_0"].cumsum(1)), prepend=0).astype("u1")
    joints = np.where(weights > 0, old["JOINTS_0"], 0).astype("u1")
    # Blender stores a custom normal inexactly, and so splits vertices that should be one.
    first = np.arange(len(weights))
    seen: dict[bytes, list[int]] = {}
    for vertex, (point, normal) in enumerate(zip(old["POSITION"], old["NORMAL"])):
        twins = seen.setdefault(point.tobytes() + old["TEXCOORD_0"][vertex].tobytes(), [])
        twins.append(vertex)
        first[vertex] = next(twin for twin in twins if old["NORMAL"][twin] @ normal > 0.995)
    kept, renumbered = np.unique(first, return_inverse=True)
    primitive["attributes"] = {
        "POSITION": accessors.add(old["POSITION"][kept], VERTICES, bounds=True),
        "NORMAL": accessors.add(old["NORMAL"][kept], VERTICES),
        "JOINTS_0": accessors.add(joints[kept], VERTICES),
        "WEIGHTS_0": accessors.add(weights[kept], VERTICES, unit=True),
    }
    if textured:
        primitive["attributes"]["TEXCOORD_0"] = accessors.add(old["TEXCOORD_0"][kept], VERTICES)
    indices = renumbered[accessors.read(primitive["indices"])]
    primitive["indices"] = accessors.add(indices.astype("<u2"), INDICES)


def _needed(values: np.ndarray, tolerance: float) -> np.ndarray:
    """Returns the sparsest evenly spaced keys for which linear interpolation stays within the
    tolerance.
    """
    frames = np.arange(len(values))
    for step in (len(values), 12, 8, 6, 4, 3, 2):
        keys = np.append(frames[:-1:step], frames[-1])
        lines = np.column_stack([np.interp(frames, keys, column[keys]) for column in values.T])
        if np.abs(lines - values).max() < tolerance:
            return keys
    return frames


def _animation(animation: dict, root: int, accessors: Accessors) -> None:
    channels, samplers = [], []
    for channel in animation["channels"]:
        target, sampler = channel["target"], animation["samplers"][channel["sampler"]]
        turns = target["path"] == "rotation"
        if not turns and target != {"node": root, "path": "translation"}:
            continue
        times, values = accessors.read(sampler["input"]), accessors.read(sampler["output"])
        if turns:  # q and -q are the same rotation; choose the one nearer the last key
            flips = np.sign((values[1:] * values[:-1]).sum(1)).cumprod()
            values = values * np.append(1, flips)[:, None]
        keys = _needed(values, TOLERANCE[target["path"]])
        stored = np.round(values[keys] * 32767).astype("<i2") if turns else values[keys]
        channels.append({"sampler": len(samplers), "target": target})
        samplers.append(
            {
                "input": accessors.add(times[keys], bounds=True),
                "output": accessors.add(stored, unit=turns),
            }
        )
    animation.update(channels=channels, samplers=samplers)


def compact(glb: bytes, clips: dict[str, dict]) -> bytes:
    """`clips` gives the animations' order, and the extras of each."""
    (text_length,) = struct.unpack_from("<I", glb, 12)
    document = json.loads(glb[20 : 20 + text_length])
    accessors = Accessors(document, glb[28 + text_length :])
    for primitive in document["meshes"][0]["primitives"]:
        _primitive(
            primitive, "normalTexture" in document["materials"][primitive["material"]], accessors
        )
    (skin,) = document["skins"]
    skin["inverseBindMatrices"] = accessors.add(accessors.read(skin["inverseBindMatrices"]))
    by_name = {animation["name"]: animation for animation in document["animations"]}
    document["animations"] = [{**by_name[name], "extras": facts} for name, facts in clips.items()]
    for animation in document["animations"]:
        _animation(animation, skin["joints"][0], accessors)

    data = accessors.store(document)
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = (
        struct.pack("<I4s", len(text), b"JSON")
        + text
        + struct.pack("<I4s", len(data), b"BIN")
        + data
    )
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
