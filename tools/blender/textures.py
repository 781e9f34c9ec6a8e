"""Unwraps the cloth, and bakes its normal and occlusion maps. Both sides share the same texels."""

from math import radians

import anatomy
import bpy
import fabric
import numpy as np
from fields import gradient, length, normals

SIZE = 512
BLEED = 5  # texels past an island's edge, for filtering


def unwrap(corners: np.ndarray) -> np.ndarray:
    """Texture coordinates for the corners of triangles."""
    points, index = np.unique(corners.reshape(-1, 3).round(6), axis=0, return_inverse=True)
    mesh = bpy.data.meshes.new("pattern")
    mesh.from_pydata(points.tolist(), [], index.reshape(-1, 3).tolist())
    holder = bpy.data.objects.new("pattern", mesh)
    bpy.context.collection.objects.link(holder)
    bpy.context.view_layer.objects.active = holder
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.smart_project(angle_limit=radians(60), island_margin=0.012)
    # Projection squeezes the edge of a UV island. A conformal map keeps its tangents perpendicular.
    bpy.ops.uv.select_all(action="SELECT")
    bpy.ops.uv.seams_from_islands()
    bpy.ops.uv.unwrap(method="CONFORMAL", margin=0.02)
    bpy.ops.object.mode_set(mode="OBJECT")
    uv = np.array([corner.uv for corner in mesh.uv_layers[0].data]).reshape(-1, 3, 2)
    bpy.data.meshes.remove(mesh)
    return uv


def _rasterised(corners: np.ndarray, uv: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Rasterises the UV map. Returns which texels are used, and each one's point on the body and
    tangent.
    """
    outside = np.full((SIZE, SIZE), float(BLEED))
    points, tangents = np.zeros((2, SIZE, SIZE, 3))
    for triangle, flat in zip(corners, uv * SIZE - 0.5):
        low = np.clip(flat.min(0) - BLEED, 0, SIZE).astype(int)
        high = np.clip(flat.max(0) + BLEED, 0, SIZE).astype(int)
        v, u = np.mgrid[low[1] : high[1], low[0] : high[0]].reshape(2, -1)
        to_shares = np.linalg.inv(np.column_stack([flat, np.ones(3)]))
        shares = np.column_stack([u, v, np.ones(len(u))]) @ to_shares
        inner = np.maximum(shares, 0)
        distance = length(inner @ flat / inner.sum(1)[:, None] - np.column_stack([u, v]))
        nearer = distance < outside[v, u]
        texels = v[nearer], u[nearer]
        outside[texels] = distance[nearer]
        points[texels], tangents[texels] = shares[nearer] @ triangle, to_shares[0] @ triangle
    used = outside < BLEED
    return used, points[used], tangents[used]


def _image(
    name: str, used: np.ndarray, values: np.ndarray, blank: tuple[float, float, float]
) -> bpy.types.Image:
    pixels = np.full((SIZE, SIZE, 4), (*blank, 1), np.float32)
    pixels[used, :3] = values
    image = bpy.data.images.new(name, SIZE, SIZE, is_data=True)
    image.pixels.foreach_set(pixels.ravel())
    return image


def bake(corners: np.ndarray, uv: np.ndarray) -> tuple[bpy.types.Image, bpy.types.Image]:
    """The normal map, in tangent space, and the occlusion map."""
    used, p, tangent = _rasterised(corners, uv)
    outward = normals(anatomy.body, p)
    bitangent = np.cross(outward, tangent)
    bitangent /= length(bitangent)[:, None]
    slope = gradient(fabric.height, p, 0.0012)
    tilts = [-(slope * axis).sum(1) for axis in (np.cross(bitangent, outward), bitangent)]
    normal = np.column_stack([*tilts, np.ones(len(p))])
    return (
        _image("cloth_normal", used, 0.5 + 0.5 * normal / length(normal)[:, None], (0.5, 0.5, 1)),
        _image("cloth_occlusion", used, fabric.occlusion(p, outward)[:, None], (1, 1, 1)),
    )
