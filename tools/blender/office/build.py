"""Builds the film's set and writes assets/office.glb.

    blender -b --factory-startup --python-exit-code 1 --python tools/blender/office/build.py
"""

import sys
from pathlib import Path
from random import Random

# Blender does not put the script's folder on the path
sys.path.insert(0, str(Path(__file__).parent))

import bake
import floor
from dressing import dressing
from glb import glb
from kit import Kit
from room import room
from tower import tower

OUTPUT = Path(__file__).parents[3] / "assets" / "office.glb"


def main() -> None:
    kit = Kit()
    for part in (room, dressing, tower):
        part(kit, Random(1))
    tree = bake.occluders(kit)
    colours = {key: bake.vertex_colours(kit, tree, *key) for key in kit.meshes}
    OUTPUT.write_bytes(glb(kit, colours, floor.picture(tree, kit.lights)))
    triangles = sum(len(mesh.triangles) for mesh in kit.meshes.values())
    print(f"{OUTPUT.name}: {triangles} triangles in {len(kit.meshes)} primitives")


if __name__ == "__main__":
    main()
