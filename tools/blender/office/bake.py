"""Bakes ambient occlusion and the light of small lamps into vertex colours, as the renderer
computes neither.
"""

import numpy as np
from kit import FIXED, Kit, Mesh, BakedLight
from mathutils import Vector
from mathutils.bvhtree import BVHTree
from palette import MATERIALS

RAYS = 20
DARKEST = 0.22  # The least light that a corner gets, which approximates bounced light.


def occluders(kit: Kit) -> BVHTree:
    points, triangles = [], []
    for (node, material), mesh in kit.meshes.items():
        if node == FIXED and not MATERIALS[material].clear:
            triangles += [[i + len(points) for i in triangle] for triangle in mesh.triangles]
            points += mesh.points
    return BVHTree.FromPolygons(points, triangles, all_triangles=True)


def _hemisphere() -> list[Vector]:
    """Returns cosine-weighted directions over a hemisphere, from a golden-angle spiral."""
    share, angle = (np.arange(RAYS) + 0.5) / RAYS, 2.39996 * np.arange(RAYS)
    across = np.sqrt(share)
    return [Vector(ray) for ray in zip(across * np.cos(angle), across * np.sin(angle), np.sqrt(1 - share))]


def _openness(mesh: Mesh, tree: BVHTree, reach: float) -> np.ndarray:
    rays, shares = _hemisphere(), []
    for point, normal in zip(mesh.points, mesh.normals):
        turn, start, closed = normal.to_track_quat("Z", "Y"), point + normal * (0.01 * reach), 0
        for ray in rays:
            way = turn @ ray
            _, facing, _, distance = tree.ray_cast(start, way, reach)
            if facing is not None:
                # A vertex that is buried in another solid must not blacken its whole face.
                closed += 0.45 if facing.dot(way) > 0 else 1 - (distance / reach) ** 2
        shares.append(1 - closed / RAYS)
    return np.array(shares)


def baked_light(lights: list[BakedLight], points: np.ndarray, normals: np.ndarray) -> np.ndarray:
    light = np.zeros(points.shape)
    for place, colour, reach in lights:
        offsets = np.array(place) - points
        distance = np.linalg.norm(offsets, axis=1) + 1e-6
        facing = np.maximum((offsets * normals).sum(1) / distance, 0) ** 0.5
        light += np.outer(facing * np.maximum(1 - distance / reach, 0) ** 2, colour)
    return light


def vertex_colours(kit: Kit, tree: BVHTree, node: str, material: str) -> np.ndarray:
    mesh, reach = kit.meshes[node, material], MATERIALS[material].reach
    colours = np.array(mesh.colours)
    if node != FIXED or not reach:
        return colours
    light = 1 + baked_light(kit.lights, np.array(mesh.points), np.array(mesh.normals))
    colours *= light * (DARKEST + (1 - DARKEST) * _openness(mesh, tree, reach))[:, None]
    return colours / np.maximum(colours.max(1, keepdims=True), 1)
