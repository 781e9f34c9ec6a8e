"""Solids to build the set from, merged by node and material.

The frame is glTF's, in metres and degrees, with +Y up.
"""

from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import ceil, cos, pi, radians, sin
from typing import Iterator, NamedTuple, Sequence, Union

from mathutils import Euler, Matrix, Vector
from mathutils.geometry import area_tri, normal, tessellate_polygon
from outlines import Outline, circle, divided, mitres, rectangle, rounded
from palette import Colour, Paint

Point = Sequence[float]
# one paint for the whole solid, or one for each band of a loft
Paints = Union[Paint, list[Paint]]
Face = tuple[Paint, Sequence[int]]
FIXED = "building"  # the node that holds everything static


@dataclass
class Mesh:
    points: list[Vector] = field(default_factory=list)
    normals: list[Vector] = field(default_factory=list)
    colours: list[Colour] = field(default_factory=list)
    triangles: list[Sequence[int]] = field(default_factory=list)


class BakedLight(NamedTuple):
    """A point light that is baked into nearby surfaces."""

    place: Vector
    colour: Colour
    reach: float


def _triangles(corners: list[Vector]) -> list[Sequence[int]]:
    if len(corners) <= 4:
        return [(0, i, i + 1) for i in range(1, len(corners) - 1)]
    facing = normal(corners)
    return [
        triangle if normal([corners[i] for i in triangle]).dot(facing) > 0 else triangle[::-1]
        for triangle in tessellate_polygon([corners])
    ]


def _area(corners: list[Vector]) -> float:
    return sum(area_tri(corners[0], a, b) for a, b in zip(corners[1:], corners[2:]))


class Kit:
    def __init__(self) -> None:
        self.meshes: dict[tuple[str, str], Mesh] = defaultdict(Mesh)  # by node and material
        self.origins = {FIXED: Vector((0, 0, 0))}
        self.lights: list[BakedLight] = []
        self._node = FIXED
        self._frame = Matrix()

    @contextmanager
    def at(
        self,
        x: float = 0,
        y: float = 0,
        z: float = 0,
        yaw: float = 0,
        pitch: float = 0,
        roll: float = 0,
        scale: float = 1,
    ) -> Iterator[None]:
        outer = self._frame
        turn = Euler((radians(pitch), radians(yaw), radians(roll)), "ZXY")
        self._frame = outer @ Matrix.LocRotScale((x, y, z), turn, (scale,) * 3)
        yield
        self._frame = outer

    @contextmanager
    def node(self, name: str) -> Iterator[None]:
        """Puts the solids that are built in this context into a node of their own, at the current
        origin.
        """
        self._node, self.origins[name] = name, self._frame.translation.copy()
        yield
        self._node = FIXED

    def add_light(self, place: Point, colour: Colour, reach: float) -> None:
        self.lights.append(BakedLight(self._frame @ Vector(place), colour, reach))

    def add(self, places: Sequence[Point], faces: list[Face], crease: float = 50) -> None:
        """Normals are weighted by area, so a narrow bevel looks round and its faces stay flat."""
        points = [self._frame @ Vector(place) for place in places]
        shapes = [[points[i] for i in face] for _, face in faces]
        facings = [normal(shape) for shape in shapes]
        around = defaultdict(list)
        for (_, face), shape, facing in zip(faces, shapes, facings):
            weighted = facing * (1e3 * _area(shape))
            for i in face:
                around[i].append((facing, weighted))
        smooth, known = cos(radians(crease)), {}
        for (paint, face), shape, facing in zip(faces, shapes, facings):
            mesh, own = self.meshes[self._node, paint.material], []
            for i in face:
                near = (weighted for other, weighted in around[i] if other.dot(facing) > smooth)
                blend = sum(near, Vector()).normalized()
                key = (i, paint, blend.to_tuple(2))
                if key not in known:
                    known[key] = len(mesh.points)
                    mesh.points.append(points[i])
                    mesh.normals.append(blend)
                    mesh.colours.append(paint.colour)
                own.append(known[key])
            mesh.triangles += [[own[i] for i in triangle] for triangle in _triangles(shape)]

    def loft(
        self, paint: Paints, rings: list[list[Point]], closed: bool = False, crease: float = 50
    ) -> None:
        """Lofts a solid through rings with equal numbers of points. Its ends are capped unless it
        is closed.
        """
        count, points = len(rings[0]), [Vector(point) for ring in rings for point in ring]
        paints = paint if isinstance(paint, list) else [paint] * len(rings)
        faces = []
        for band in range(len(rings) - (not closed)):
            low, high = band * count, (band + 1) % len(rings) * count
            for i, j in ((i, (i + 1) % count) for i in range(count)):
                faces.append((paints[band], (low + i, low + j, high + j, high + i)))
        if not closed:
            faces.append((paints[0], range(count)[::-1]))
            faces.append((paints[-1], range(len(points) - count, len(points))))
        volume = sum(
            points[face[0]].dot(points[a].cross(points[b]))
            for _, face in faces
            for a, b in zip(face[1:], face[2:])
        )
        outward = faces if volume > 0 else [(paint, face[::-1]) for paint, face in faces]
        self.add(points, outward, crease)

    def prism(self, paint: Paints, outline: Outline, depth: float, bevel: float = 0) -> None:
        """Extrudes an anticlockwise outline along Z."""
        half, moves = depth / 2, mitres(outline)
        levels = [(-half, bevel), (bevel - half, 0), (half - bevel, 0), (half, bevel)]
        rings = [
            [(*(Vector(point) - move * inset), z) for point, move in zip(outline, moves)]
            for z, inset in (levels if bevel else levels[::3])
        ]
        self.loft(paint, rings)

    def box(self, paint: Paint, centre: Point, size: Point, bevel: float = 0) -> None:
        outline = rectangle(size[0], size[1])
        with self.at(*centre):
            self.prism(paint, rounded(outline, 2 * bevel, 1) if bevel else outline, size[2], bevel)

    def slab(self, paint: Paints, centre: Point, size: Point, corner: float, bevel: float) -> None:
        """A box that is round at the corners when seen from above."""
        with self.at(*centre, pitch=-90):
            self.prism(paint, rounded(rectangle(size[0], size[2]), corner, 3), size[1], bevel)

    def lathe(self, paint: Paints, profile: Outline, sides: int = 12, crease: float = 50) -> None:
        """Revolves a profile of (radius, height) about Y."""
        rings = [[(x, y, z) for x, z in circle(max(r, 1e-3), sides)] for r, y in profile]
        self.loft(paint, rings, crease=crease)

    def ball(self, paint: Paints, centre: Point, radius: float, sides: int = 12) -> None:
        angles = [2 * pi * i / sides for i in range(sides // 2 + 1)]
        with self.at(*centre):
            self.lathe(paint, [(radius * sin(a), -radius * cos(a)) for a in angles], sides, 70)

    def rod(self, paint: Paint, start: Point, end: Point, radius: float, sides: int = 6) -> None:
        ends = Vector(start), Vector(end)
        turn = (ends[1] - ends[0]).to_track_quat("Z", "Y")
        section = [turn @ Vector((x, y, 0)) for x, y in circle(radius, sides)]
        self.loft(paint, [[end + point for point in section] for end in ends], crease=65)

    def band(
        self,
        paint: Paints,
        path: Outline,
        width: float,
        depth: float,
        bevel: float = 0,
        closed: bool = False,
    ) -> None:
        """A bar that follows a path in the XY plane."""
        section = rectangle(width, depth)
        section = rounded(section, bevel, 1) if bevel else section
        rings = [
            [(*(Vector(point) + move * aside), z) for aside, z in section]
            for point, move in zip(path, mitres(path, closed))
        ]
        self.loft(paint, rings, closed)

    def pierced(self, paint: Paints, edge: Outline, hole: Outline, depth: float) -> None:
        """A wall in the XY plane between two outlines of equal count. Its bands are two on the
        front, the reveal, the back and the rim."""
        edge, hole = divided(edge, 3), divided(hole, 3)
        between = [a.lerp(b, 0.5) for a, b in zip(edge, hole)]
        layers = ((edge, 1), (between, 1), (hole, 1), (hole, -1), (edge, -1))
        rings = [[(x, y, side * depth / 2) for x, y in outline] for outline, side in layers]
        self.loft(paint, rings, closed=True, crease=30)

    def flat(self, paint: Paint, outline: Outline, z: float = 0) -> None:
        """An anticlockwise outline that faces +Z."""
        self.add([(x, y, z) for x, y in outline], [(paint, range(len(outline)))])

    def sheet(self, paint: Paint, centre: Point, size: Point, cell: float = 0.5) -> None:
        """A rectangle that faces +Z, subdivided so that its vertices can hold baked lighting."""
        (x, y, z), (across, up) = centre, (ceil(side / cell) for side in size)
        points = [
            (x + size[0] * (i / across - 0.5), y + size[1] * (j / up - 0.5), z)
            for j in range(up + 1)
            for i in range(across + 1)
        ]
        firsts = [j * (across + 1) + i for j in range(up) for i in range(across)]
        self.add(points, [(paint, (i, i + 1, i + across + 2, i + across + 1)) for i in firsts])
