"""Builds the suit's mesh. Panels are cut into the body's surface and raised, and the joints get
ribs.
"""

from collections import defaultdict
from typing import NamedTuple

import anatomy
import numpy as np
import surface
from anatomy import arm_space
from bmesh.types import BMesh, BMVert
from fields import Field, ellipsoid, gradient, normals
from mathutils import Vector
from part import Part, with_mirror_image
from simplify import simplify
from skeleton import ELBOW_DROP, KNEE


def height(p: np.ndarray) -> np.ndarray:
    return p[:, 1]


def down_arm(p: np.ndarray) -> np.ndarray:
    return -arm_space(p)[:, 1]


def on_arm(p: np.ndarray) -> np.ndarray:
    return anatomy.arm(p) - np.minimum(anatomy.trunk(p), anatomy.leg(p))


def off_arm(p: np.ndarray) -> np.ndarray:
    return -on_arm(p)


def below(measure: Field, limit: float) -> Field:
    return lambda p: measure(p) - limit


def above(measure: Field, limit: float) -> Field:
    return lambda p: limit - measure(p)


def between(measure: Field, low: float, high: float) -> list[Field]:
    return [above(measure, low), below(measure, high)]


def along(x: float, y: float, z: float) -> Field:
    return lambda p: p @ (x, y, z)


class Panel(NamedTuple):
    material: str
    inside: list[Field]
    lift: float = 0
    ribs: int = 0  # how many ribs lie between the first two fields of `inside`


SAG = 0.0015  # the furthest that an edge may run from the true surface
RIB_WIDTH, RIB_HEIGHT = 0.028, 0.004
ACROSS, AHEAD = along(1, 0, 0), along(0, 0, 1)
BOOT_TOP = along(0, 1, -0.25)

# Later panels cover earlier ones.
PANELS = [
    Panel("cloth", []),
    # The flanks, and the stripe down the leg.
    Panel("webbing", [above(along(1, -0.14, 0), -0.046), *between(height, 1.08, 1.37), off_arm]),
    Panel(
        "accent",
        [
            *between(AHEAD, -0.017, 0.017),
            *between(height, 0.55, 1.02),
            above(ACROSS, 0.13),
            off_arm,
        ],
    ),
    # Bellows at the waist, knee, elbow and neck.
    Panel("rubber", [*between(height, 1.04, 1.115), off_arm], ribs=3),
    Panel("rubber", between(height, KNEE.y - 0.064, KNEE.y + 0.064), ribs=4),
    Panel("rubber", [*between(down_arm, ELBOW_DROP - 0.048, ELBOW_DROP + 0.048), on_arm], ribs=3),
    Panel("rubber", [above(along(0, 1, 0.25), 1.508), below(ACROSS, 0.1)]),
    # The belt, and the harness of the pack.
    Panel("accent", [*between(height, 1, 1.04), off_arm], 0.007),
    Panel("webbing", [*between(along(1, -0.22, 0), -0.226, -0.192), above(height, 1.29)], 0.005),
    # The shoulder's cap, the cuff and the glove.
    Panel("accent", [lambda p: ellipsoid(arm_space(p), (0.055, -0.05, 0), (0.066, 0.078, 0.08))]),
    Panel("rubber", [above(down_arm, 0.51), on_arm]),
    Panel("accent", [*between(down_arm, 0.46, 0.5), on_arm]),
    Panel("metal", [*between(down_arm, 0.495, 0.515), on_arm], 0.005),
    # The boot.
    Panel("shell", [below(BOOT_TOP, 0.285)]),
    Panel("accent", between(BOOT_TOP, 0.27, 0.305), 0.006),
    Panel("rubber", between(height, 0.115, 0.175), ribs=2),
    Panel("rubber", [below(height, 0.06), above(along(0, -0.6, 1), 0.115)]),
    Panel("rubber", [below(height, 0.028)], 0.003),
]


def _longest_edge(p: np.ndarray) -> np.ndarray:
    shoulder = ellipsoid(p, (0.17, 1.41, 0), (0.13, 0.13, 0.2)) < 0
    hip = np.abs(p[:, 1] - 0.9) < 0.1
    return np.select([shoulder, hip], [0.04, 0.055], 0.08)


def _cut_panels(mesh: BMesh) -> None:
    """Cuts the panels into the mesh, and labels each face with its panel and its strip of a rib."""
    strip = mesh.faces.layers.int.new("strip")
    number = mesh.faces.layers.int.new("panel")
    for index, panel in enumerate(PANELS[1:], 1):
        for face in surface.cut_out(mesh, panel.inside):
            face[number], face[strip] = index, 0
        for level in np.linspace(0, panel.ribs, 2 * panel.ribs + 1)[1:-1]:
            faces = [face for face in mesh.faces if face[number] == index]
            for face in surface.cut(
                mesh, faces, lambda p: (_rib_count(panel, p) - level) * RIB_WIDTH
            ):
                face[strip] += 1


def _rib_count(panel: Panel, p: np.ndarray) -> np.ndarray:
    start, end = panel.inside[0](p), panel.inside[1](p)
    return panel.ribs * start / (start + end)


def _lifted(p: np.ndarray, outward: np.ndarray, lift: np.ndarray) -> np.ndarray:
    """Raises points along their normals. They stay on the plane of symmetry, and above the floor.
    """
    moved = p + outward * np.reshape(lift, (-1, 1))
    moved[p[:, 0] == 0, 0] = 0
    moved[:, 1] = np.maximum(moved[:, 1], 0)
    return moved


def _top(panel: Panel, p: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The points and normals of a panel, from the corners of its triangles on the body."""
    outward = normals(anatomy.body, p)
    if not panel.ribs:
        return _lifted(p, outward, panel.lift), outward
    # A rib is two flat strips, and tilted normals make it look round.
    count = _rib_count(panel, p)
    groove = np.abs(2 * (count % 1) - 1).round(1)
    flank = np.sign(count.reshape(-1, 3).mean(1) % 1 - 0.5).repeat(3)
    tilt = gradient(panel.inside[0], p, 0.001) * (0.9 * flank * groove)[:, None]
    return _lifted(p, outward, RIB_HEIGHT * (1 - groove)), outward - tilt


def _wall(mesh: BMesh, index: int) -> tuple[np.ndarray, np.ndarray]:
    """The triangles that join a raised panel to its lower neighbours."""
    number, panel = mesh.faces.layers.int["panel"], PANELS[index]

    def steps(vertex: BMVert, foot: float) -> list[tuple[float, float]]:
        lifts = sorted({PANELS[face[number]].lift for face in vertex.link_faces})
        return [pair for pair in zip(lifts, lifts[1:]) if pair[0] >= foot and pair[1] <= panel.lift]

    corners, away = [], defaultdict(Vector)
    for loop in (loop for face in mesh.faces if face[number] == index for loop in face.loops):
        neighbour = PANELS[loop.link_loop_radial_next.face[number]]
        if neighbour.lift < panel.lift:
            a, b = loop.vert, loop.link_loop_next.vert
            # A third panel may end part of the way up, and needs a vertex there.
            for low, high in steps(b, neighbour.lift):
                corners += [(a, neighbour.lift), (b, low), (b, high)]
            for low, high in steps(a, neighbour.lift):
                corners += [(a, low), (b, panel.lift), (a, high)]
            for end in (a, b):
                away[end] += (b.co - a.co).cross(loop.face.normal)
    p = surface.positions(vertex for vertex, _ in corners)
    lift = np.array([lift for _, lift in corners])
    outward = normals(anatomy.body, p)
    sideways = np.array([away[vertex].normalized() for vertex, _ in corners])
    return _lifted(p, outward, lift), np.where((lift < panel.lift)[:, None], sideways, outward)


def suit() -> Part:
    mesh = surface.left_half(anatomy.body, anatomy.BOUNDS, 2400, _longest_edge)
    _cut_panels(mesh)
    surface.settle(mesh, anatomy.body)
    for vertex in mesh.verts:
        if vertex.is_boundary:
            vertex.co.x = 0
    number, strip = mesh.faces.layers.int["panel"], mesh.faces.layers.int["strip"]
    simplify(mesh, anatomy.body, _longest_edge, lambda face: (face[number], face[strip]), SAG)
    mesh.normal_update()

    pieces, materials = [], []
    for index, panel in enumerate(PANELS):
        corners = [vertex for face in mesh.faces if face[number] == index for vertex in face.verts]
        made = [_top(panel, surface.positions(corners))]
        if panel.lift:
            made.append(_wall(mesh, index))
        pieces += made
        materials += [panel.material] * sum(len(points) // 3 for points, _ in made)
    corners, outward = (np.concatenate(arrays).reshape(-1, 3, 3) for arrays in zip(*pieces))
    return with_mirror_image(Part(corners, outward, materials))
