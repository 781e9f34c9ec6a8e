"""Builds the rigged figure and writes assets/figure.glb.

    blender -b --factory-startup --python-exit-code 1 --python tools/blender/export.py
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

# Blender does not put the script's folder on the path
sys.path.insert(0, str(Path(__file__).parent))

import armature
import bpy
import materials
import numpy as np
import textures
from clips import CLIPS, FRAMES_PER_SECOND
from compact import compact
from gear import gear
from part import Part
from skeleton import JOINTS
from suit import suit
from weights import weights

OUTPUT = Path(__file__).parent.parent.parent / "assets" / "figure.glb"


def _welded(parts: list[Part]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Merges the parts, and returns their vertices, skin weights and triangles."""
    vertices, shares, triangles = [], [], []
    for part in parts:
        corners = part.corners.reshape(-1, 3).round(6) + 0.0  # adding 0.0 turns -0.0 into 0.0
        points, index = np.unique(corners, axis=0, return_inverse=True)
        rigid = np.tile([float(name == part.joint) for name in JOINTS], (len(points), 1))
        triangles.append(index.reshape(-1, 3) + len(vertices))
        shares.append(rigid if part.joint else weights(points))
        vertices.extend(points)
    return np.array(vertices), np.concatenate(shares), np.concatenate(triangles)


def _texture(mesh: bpy.types.Mesh, body: Part) -> None:
    """Adds the cloth's UVs and maps. The body's triangles come first in the mesh, with the left
    half before its mirror image.
    """
    left, right = np.split(np.flatnonzero(np.array(body.materials) == "cloth"), 2)
    uv = np.zeros((len(mesh.polygons), 3, 2))
    uv[left] = textures.unwrap(body.corners[left])
    uv[right] = uv[left, ::-1]
    mesh.uv_layers.new().data.foreach_set("uv", uv.ravel())
    materials.add_maps(mesh.materials["cloth"], *textures.bake(body.corners[left], uv[left]))


def _add_skin(rig: bpy.types.Object, parts: list[Part]) -> None:
    vertices, shares, triangles = _welded(parts)
    to_blender = np.array(armature.TO_BLENDER.to_3x3()).T.round()
    mesh = bpy.data.meshes.new("suit")
    mesh.from_pydata((vertices @ to_blender).tolist(), [], triangles.tolist())
    assert not mesh.validate(verbose=True), "the exporter would scramble this mesh's normals"
    names = list(materials.MATERIALS)
    for name in names:
        mesh.materials.append(materials.create(name))
    for polygon, name in zip(mesh.polygons, (name for part in parts for name in part.materials)):
        polygon.material_index, polygon.use_smooth = names.index(name), True
    normals = np.concatenate([part.normals for part in parts]).reshape(-1, 3) @ to_blender
    mesh.use_auto_smooth = True
    mesh.normals_split_custom_set((normals / np.linalg.norm(normals, axis=1)[:, None]).tolist())
    _texture(mesh, parts[0])

    skin = bpy.data.objects.new("suit", mesh)
    bpy.context.collection.objects.link(skin)
    skin.parent = rig
    skin.modifiers.new("skin", "ARMATURE").object = rig
    for name, column in zip(JOINTS, shares.T):
        group = skin.vertex_groups.new(name=name)
        for vertex in np.flatnonzero(column > 0.002):
            group.add([int(vertex)], column[vertex], "REPLACE")


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = FRAMES_PER_SECOND
    rig = armature.create()
    _add_skin(rig, [suit(), *gear()])
    for clip in CLIPS:
        armature.bake(rig, clip)
    with TemporaryDirectory() as folder:
        plain = Path(folder) / OUTPUT.name
        bpy.ops.export_scene.gltf(filepath=str(plain), export_image_format="JPEG")
        OUTPUT.write_bytes(compact(plain.read_bytes(), {clip.name: clip.facts() for clip in CLIPS}))


if __name__ == "__main__":
    main()
