"""The rigid parts: helmet, collar, pack, chest unit and buckle."""

from typing import Callable, Sequence

import numpy as np
from fields import Triple
from mathutils import Euler
from part import Part, with_mirror_image

Ring = Callable[[np.ndarray], np.ndarray]  # from angles to points
Band = tuple[str, Sequence[Ring]]  # a material, and the rings that it is shaded smoothly across

HELMET_CENTRE = np.array([0, 1.648, 0.012])
HELMET_RADII = np.array([0.116, 0.132, 0.138])


def _banded(bands: Sequence[Band], segments: int, joint: str) -> Part:
    """Lofts a surface through rings, which run anticlockwise when seen from the first ring."""
    angles = (np.arange(segments) + 0.5) * 2 * np.pi / segments
    corners, normals, materials = [], [], []
    for material, rings in bands:
        grid = np.array([ring(angles) for ring in rings])
        around = np.array([ring(angles + 0.05) - ring(angles - 0.05) for ring in rings])
        across = np.gradient(grid, axis=0, edge_order=2 if len(rings) > 3 else 1)
        outward = np.cross(across, around)
        for row in np.flatnonzero(np.abs(around).max((1, 2)) < 1e-9):  # a pole
            outward[row] = outward[1 if row == 0 else row - 1].sum(0)
        for row, a in np.ndindex(len(rings) - 1, segments):
            b = (a + 1) % segments
            for index in (([row, row + 1, row + 1], [a, a, b]), ([row, row + 1, row], [a, b, b])):
                if len(np.unique(grid[index].round(6), axis=0)) == 3:
                    corners.append(grid[index])
                    normals.append(outward[index])
                    materials.append(material)
    return Part(np.array(corners), np.array(normals), materials, joint)


def _turned(
    joint: str,
    centre: Triple,
    facing_deg: Triple,
    half_size: tuple[float, float],
    profile: Sequence[tuple[str, Sequence[tuple[float, float]]]],
    squareness: float = 2,
    segments: int = 16,
) -> Part:
    """A superellipse, swept from front to back through a profile of (scale, depth)."""
    rotation = np.array(Euler(np.radians(facing_deg)).to_matrix())

    def ring(scale: float, depth: float) -> Ring:
        def points(angle: np.ndarray) -> np.ndarray:
            circle = np.column_stack([np.cos(angle), np.sin(angle)])
            outline = np.sign(circle) * np.abs(circle) ** (2 / squareness) * half_size * scale
            return np.column_stack([outline, np.full(len(angle), depth)]) @ rotation.T + centre

        return points

    bands = [(material, [ring(*step) for step in steps]) for material, steps in profile]
    return _banded(bands, segments, joint)


def _helmet_ring(turn: float, lift: float = 0) -> Ring:
    """`turn` is 0 in the middle of the visor, 1 at its edge and 2 at the back of the head."""

    def points(angle: np.ndarray) -> np.ndarray:
        cos, sin = np.cos(angle), np.sin(angle)
        edge = (np.abs(cos / 1.2) ** 2.6 + np.abs(sin / (0.7 - 0.06 * sin)) ** 2.6) ** (-1 / 2.6)
        polar = edge * turn if turn <= 1 else edge + (np.pi - edge) * (turn - 1)
        unit = np.column_stack([np.sin(polar) * cos, np.sin(polar) * sin, np.cos(polar)])
        p = unit @ np.array(Euler((0.08, 0, 0)).to_matrix()).T
        jaw = np.minimum(p[:, 1], 0) ** 2
        p[:, 0] *= 1 - 0.1 * jaw
        p[:, 2] += 0.16 * jaw
        return HELMET_CENTRE + p * (HELMET_RADII + lift)

    return points


def _helmet() -> list[Part]:
    ring = _helmet_ring
    bands = [
        ("visor", [ring(t, 0.004 - 0.006 * t * t) for t in np.linspace(0, 1, 7)]),
        ("rubber", [ring(1, -0.002), ring(1.008, 0.004), ring(1.035, 0.003)]),
        ("shell", [ring(t, 0.003 * (t < 1.1)) for t in np.linspace(1.035, 1.26, 3)]),
        ("accent", [ring(1.26), ring(1.35)]),
        ("shell", [ring(t) for t in np.linspace(1.35, 2, 7)]),
    ]
    pivot = [
        ("rubber", [(0, 0.012), (0.6, 0.012)]),
        ("metal", [(0.6, 0.012), (0.88, 0.011), (1, -0.012)]),
    ]
    torch = [
        ("lamp", [(0, 0.034), (0.75, 0.031)]),
        ("rubber", [(0.75, 0.031), (1, 0.028), (1, -0.02), (0, -0.04)]),
    ]
    return [
        _banded(bands, 36, "head"),
        with_mirror_image(
            _turned("head", (0.112, 1.635, 0), (0, 90, 0), (0.034, 0.034), pivot, 2, 14)
        ),
        with_mirror_image(
            _turned("head", (0.108, 1.697, 0.025), (0, 0, 0), (0.012, 0.015), torch, 2.6, 8)
        ),
    ]


def _collar() -> Part:
    profile = [
        ("rubber", [(0.7, 0.012), (0.9, 0.014)]),
        ("metal", [(0.9, 0.014), (0.99, 0.01), (1.01, -0.006)]),
        ("rubber", [(1.01, -0.006), (1.02, -0.04)]),
    ]
    return _turned("chest", (0, 1.506, -0.006), (-76, 0, 0), (0.096, 0.099), profile, 2, 24)


def _pack() -> list[Part]:
    case = [
        ("shell", [(0, 0.062), (0.7, 0.06), (0.9, 0.052), (0.99, 0.034), (1, 0.02)]),
        ("accent", [(1, 0.02), (1, 0.002)]),
        ("rubber", [(1, 0.002), (0.93, 0), (0.9, -0.07)]),
    ]
    bottle = [
        ("metal", [(0, 0.105), (0.7, 0.097), (1, 0.078), (1, -0.06)]),
        ("rubber", [(1, -0.06), (1, -0.09), (0, -0.1)]),
    ]
    beacon = [("lamp", [(0, 0.004), (0.8, 0.003)]), ("rubber", [(0.8, 0.003), (1.15, -0.006)])]
    return [
        _turned("chest", (0, 1.315, -0.14), (-3, 180, 0), (0.128, 0.165), case, 5, 24),
        with_mirror_image(
            _turned("chest", (0.04, 1.285, -0.197), (-93, 0, 0), (0.032, 0.026), bottle, 2, 10)
        ),
        _turned("chest", (0, 1.42, -0.197), (-3, 180, 0), (0.05, 0.009), beacon, 5, 12),
    ]


def _front() -> list[Part]:
    unit = [
        ("rubber", [(0, 0.016), (0.8, 0.016)]),
        ("shell", [(0.8, 0.016), (0.95, 0.014), (1, 0.004), (1, -0.035)]),
    ]
    display = [("lamp", [(0, 0.002), (0.9, 0.002), (1, -0.002)])]
    knob = [("metal", [(0, 0.008), (0.85, 0.007), (1, -0.002)])]
    buckle = [("metal", [(0, 0.008), (0.85, 0.007), (1, 0.003), (1, -0.012)])]
    return [
        _turned("chest", (0, 1.295, 0.135), (0, 0, 0), (0.098, 0.046), unit, 5, 16),
        _turned("chest", (-0.022, 1.308, 0.151), (0, 0, 0), (0.036, 0.007), display, 8, 8),
        _turned("chest", (-0.034, 1.284, 0.151), (0, 0, 0), (0.024, 0.007), display, 8, 8),
        _turned("chest", (0.045, 1.295, 0.151), (0, 0, 0), (0.018, 0.018), knob, 2, 12),
        _turned("hips", (0, 1.02, 0.109), (0, 0, 0), (0.032, 0.022), buckle, 5, 12),
    ]


def gear() -> list[Part]:
    return [*_helmet(), _collar(), *_pack(), *_front()]
