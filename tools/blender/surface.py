"""Meshes a signed distance field with well-shaped triangles, and cuts them along the zeros of other
fields.
"""

from itertools import product
from typing import Iterable

import bmesh
import bpy
import numpy as np
from bmesh.types import BMesh, BMFace, BMVert
from fields import Field, Triple, project

CELL = 0.004  # fine enough to part the fingers
BLOCK = 4  # Away from the surface, blocks of this many cells a side are sampled only once.


def positions(vertices: Iterable[BMVert]) -> np.ndarray:
    return np.array([vertex.co for vertex in vertices]).reshape(-1, 3)


def _inside(field: Field, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    shape = np.ceil((high - low) / (CELL * BLOCK)).astype(int)
    blocks = np.indices(shape).reshape(3, -1).T
    values = field(low + (blocks + 0.5) * CELL * BLOCK).reshape(shape)
    for axis in range(3):
        values = values.repeat(BLOCK, axis)
    near = np.abs(values) < 1.5 * CELL * BLOCK
    values[near] = field(low + np.argwhere(near) * CELL)
    return values < 0


def _surface_net(field: Field, low: np.ndarray, high: np.ndarray) -> bpy.types.Mesh:
    """Naive surface nets: makes a quad across each grid edge that leaves the solid, with its
    corners projected onto the surface.
    """
    inside = _inside(field, low, high).astype(np.int8)
    quads = []
    for axis, direction in product(range(3), (-1, 1)):
        u, v = np.roll(np.eye(3, dtype=int), -axis, 0)[1:]
        edges = np.argwhere(np.diff(inside, axis=axis) == -direction)
        quads.append(np.stack([edges - u - v, edges - v, edges, edges - u][::direction], 1))
    cells, corners = np.unique(np.concatenate(quads).reshape(-1, 3), axis=0, return_inverse=True)
    mesh = bpy.data.meshes.new("net")
    points = project(field, low + (cells + 0.5) * CELL)
    mesh.from_pydata(points.tolist(), [], corners.reshape(-1, 4).tolist())
    return mesh


def _decimated(mesh: bpy.types.Mesh, triangles: int) -> BMesh:
    holder = bpy.data.objects.new("net", mesh)
    bpy.context.collection.objects.link(holder)
    holder.modifiers.new("fewer", "DECIMATE").ratio = triangles / (2 * len(mesh.polygons))
    result = bmesh.new()
    result.from_object(holder, bpy.context.evaluated_depsgraph_get())
    bpy.data.meshes.remove(mesh)
    return result


def settle(mesh: BMesh, field: Field) -> None:
    for vertex, point in zip(mesh.verts, project(field, positions(mesh.verts))):
        vertex.co = point


def _may_slide(vertex: BMVert) -> bool:
    """Whether a vertex may be smoothed. Smoothing would blunt a sole's edge or a fingertip."""
    return all(edge.calc_face_angle(np.pi) < 0.8 for edge in vertex.link_edges)


def left_half(field: Field, bounds: tuple[Triple, Triple], triangles: int, edge: Field) -> BMesh:
    """Meshes the surface at x >= 0. It is first decimated to `triangles`. Then edges longer than
    `edge` allows are split, because a straight limb needs more vertices to bend than to keep its
    shape.
    """
    low, high = np.subtract(bounds[0], (6 * CELL, 0, 0)), np.array(bounds[1])
    mesh = _decimated(_surface_net(field, low, high), triangles)
    for _ in range(4):
        middles = np.array([(e.verts[0].co + e.verts[1].co) / 2 for e in mesh.edges])
        long = [e for e, limit in zip(mesh.edges, edge(middles)) if e.calc_length() > limit]
        bmesh.ops.subdivide_edges(mesh, edges=long, cuts=1)
        bmesh.ops.triangulate(mesh, faces=mesh.faces)
        settle(mesh, field)
        gentle = [e for e in mesh.edges if e.calc_face_angle(np.pi) < 0.6]
        bmesh.ops.beautify_fill(mesh, faces=mesh.faces, edges=gentle, method="ANGLE")
        inner = [vertex for vertex in mesh.verts if _may_slide(vertex)]
        axes = {"use_axis_x": True, "use_axis_y": True, "use_axis_z": True}
        bmesh.ops.smooth_vert(mesh, verts=inner, factor=0.25, **axes)
        settle(mesh, field)
        mesh.normal_update()
    mesh.verts.layers.int.new("on_border")
    left = set(cut(mesh, list(mesh.faces), lambda p: -p[:, 0]))
    bmesh.ops.delete(mesh, geom=[face for face in mesh.faces if face not in left], context="FACES")
    return mesh


def _values(faces: list[BMFace], field: Field) -> dict[BMVert, float]:
    vertices = list(dict.fromkeys(vertex for face in faces for vertex in face.verts))
    return dict(zip(vertices, field(positions(vertices))))


def cut(mesh: BMesh, faces: list[BMFace], field: Field) -> list[BMFace]:
    """Splits `faces` along the field's zero, and returns the faces inside the field. A vertex near
    the cut is moved onto it to avoid a sliver, unless it is already on another cut.
    """
    on_border = mesh.verts.layers.int["on_border"]
    value = {v: 0 if abs(d) < 2e-4 else d for v, d in _values(faces, field).items()}
    edges = list(dict.fromkeys(edge for face in faces for edge in face.edges))

    def crossings() -> list:
        ends = ((e, *sorted(e.verts, key=lambda v: abs(value[v]))) for e in edges)
        crossed = ((e, a, b) for e, a, b in ends if value[a] * value[b] < 0)
        return [(value[a] / (value[a] - value[b]), e, a, b) for e, a, b in crossed]

    for share, _, near, far in sorted(crossings(), key=lambda crossing: crossing[0]):
        if share < 0.35 and value[near] * value[far] < 0 and not near[on_border]:
            near.co, value[near] = near.co.lerp(far.co, share), 0
    for share, edge, near, _ in crossings():
        value[bmesh.utils.edge_split(edge, near, share)[1]] = 0
    for vertex, distance in value.items():
        vertex[on_border] |= int(distance == 0)

    inside = []
    for face in faces:
        pieces = [face]
        if len(face.verts) > 3:
            ends = [vertex for vertex in face.verts if value[vertex] == 0]
            pieces.append(bmesh.utils.face_split(face, *ends)[0])
        inside += [piece for piece in pieces if sum(value[v] for v in piece.verts) < 0]
    polygons = [face for face in mesh.faces if len(face.verts) > 3]
    mesh.normal_update()
    origin = bmesh.ops.triangulate(mesh, faces=polygons)["face_map"]
    chosen = set(inside)
    return [face for face in mesh.faces if face in chosen or origin.get(face) in chosen]


def cut_out(mesh: BMesh, fields: Iterable[Field]) -> list[BMFace]:
    """Cuts the mesh along all the fields, and returns the faces that are inside every one."""
    faces = list(mesh.faces)
    for field in fields:
        value = _values(faces, field)
        faces = [face for face in faces if any(value[vertex] < 0 for vertex in face.verts)]
    for field in fields:
        faces = cut(mesh, faces, field)
    return faces
