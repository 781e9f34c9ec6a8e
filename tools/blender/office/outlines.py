"""Two-dimensional outlines, as lists of (x, y)."""

from math import cos, pi, sin
from typing import Sequence

from mathutils import Vector

Outline = Sequence[Sequence[float]]


def rectangle(width: float, height: float, x: float = 0, y: float = 0) -> Outline:
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return [(x + i * width / 2, y + j * height / 2) for i, j in corners]


def circle(radius: float, sides: int, x: float = 0, y: float = 0) -> Outline:
    angles = [2 * pi * (i + 0.5) / sides for i in range(sides)]
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def symmetric(half: Outline) -> Outline:
    """The path, and then its mirror image on the way back."""
    return [*half, *((-x, y) for x, y in reversed(half))]


def rounded(path: Outline, reach: float, steps: int = 4, closed: bool = True) -> Outline:
    """Replaces each corner by an arc that starts `reach` before it. One step makes a chamfer."""
    points = [Vector(point) for point in path]
    result = []
    for i, corner in enumerate(points):
        if not closed and i in (0, len(points) - 1):
            result.append(corner)
            continue
        a, b = ((points[(i + k) % len(points)] - corner).normalized() for k in (-1, 1))
        weight = sin(a.angle(b) / 2)  # makes the rational Bézier curve a circle
        for t in (step / steps for step in range(steps + 1)):
            total = (1 - t) ** 2 + 2 * weight * t * (1 - t) + t * t
            result.append(corner + reach * (a * (1 - t) ** 2 + b * t * t) / total)
    return result


def divided(path: Outline, parts: int, closed: bool = True) -> Outline:
    """Subdivides a path, so that its vertices can hold baked lighting."""
    points = [Vector(point) for point in path]
    sides = zip(points, points[1:] + points[:1] if closed else points[1:])
    between = [a.lerp(b, i / parts) for a, b in sides for i in range(parts)]
    return between if closed else [*between, points[-1]]


def mitres(path: Outline, closed: bool = True) -> list[Vector]:
    """Returns each point's offset for moving the whole path 1 unit to its right, with mitred
    corners.
    """
    points = [Vector(point) for point in path]
    along = [(b - a).normalized() for a, b in zip(points, points[1:] + points[:1])]
    rights = [Vector((y, -x)) for x, y in along]
    pairs = list(zip(rights[-1:] + rights, rights))
    if not closed:
        pairs[0], pairs[-1] = (rights[0],) * 2, (rights[-2],) * 2
    return [(a + b) / (1 + a.dot(b)) for a, b in pairs]
