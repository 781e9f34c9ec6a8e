"""Simplifies a mesh by edge collapse, and keeps its shape and the borders between its regions."""

from typing import Callable, Hashable, Optional

import bmesh
import numpy as np
from bmesh.types import BMEdge, BMesh, BMFace, BMVert
from fields import Field
from mathutils import Vector
from mathutils.geometry import intersect_point_line

Region = Callable[[BMFace], Hashable]
THINNEST = 0.07  # the smallest allowed ratio of a triangle's height to its longest side


def _is_border(edge: BMEdge, region: Region) -> bool:
    return edge.is_boundary or len({region(face) for face in edge.link_faces}) > 1


def _neighbours(vertex: BMVert) -> list[BMVert]:
    return [edge.other_vert(vertex) for edge in vertex.link_edges]


def _targets(vertex: BMVert, region: Region, tolerance: float) -> list[BMVert]:
    """The neighbours that a vertex may merge into without bending a border."""
    along = [edge.other_vert(vertex) for edge in vertex.link_edges if _is_border(edge, region)]
    if not along:
        return _neighbours(vertex)
    if len(along) > 2:
        return []
    nearest, _ = intersect_point_line(vertex.co, along[0].co, along[1].co)
    return along if (nearest - vertex.co).length < tolerance else []


def _stays_sound(vertex: BMVert, target: BMVert) -> bool:
    """Whether the merge leaves a manifold, with no triangle turned over or made a sliver."""
    lost = [face for face in vertex.link_faces if target in face.verts]
    if len(set(_neighbours(vertex)) & set(_neighbours(target))) != len(lost):
        return False
    for face in (face for face in vertex.link_faces if face not in lost):
        a, b, c = (target.co if corner is vertex else corner.co for corner in face.verts)
        twice_area: Vector = (b - a).cross(c - a)
        longest = max((b - a).length, (c - b).length, (a - c).length)
        if twice_area.length < THINNEST * longest**2 or twice_area.angle(vertex.normal, 3) > 1:
            return False
    return True


def _best_target(
    vertex: BMVert, targets: list[BMVert], field: Field, longest: float, tolerance: float
) -> Optional[BMVert]:
    """Returns the target whose new edges stray least from the surface, if they stay within the
    tolerance.
    """
    ring = np.array([other.co for other in _neighbours(vertex)])
    targets = [
        t
        for t in targets
        if np.linalg.norm(ring - t.co, axis=1).max() < longest and _stays_sound(vertex, t)
    ]
    if not targets:
        return None
    middles = np.concatenate([(ring + target.co) / 2 for target in targets])
    sag = np.abs(field(middles)).reshape(len(targets), -1).max(1)
    return targets[sag.argmin()] if sag.min() < tolerance else None


def simplify(mesh: BMesh, field: Field, edge: Field, region: Region, tolerance: float) -> None:
    """Collapses edges, starting with those that change the shape least. `edge` gives the longest
    edge allowed at a point.
    """
    for allowed in (0.4 * tolerance, 0.7 * tolerance, tolerance, tolerance):
        inner = [e for e in mesh.edges if not _is_border(e, region) and e.calc_face_angle(3) < 0.35]
        bmesh.ops.beautify_fill(mesh, faces=mesh.faces, edges=inner, method="ANGLE")
        mesh.normal_update()
        for vertex in sorted(mesh.verts, key=lambda v: min(e.calc_length() for e in v.link_edges)):
            longest = edge(np.array([vertex.co]))[0]
            target = _best_target(
                vertex, _targets(vertex, region, 0.6 * allowed), field, longest, allowed
            )
            if target:
                bmesh.ops.weld_verts(mesh, targetmap={vertex: target})
