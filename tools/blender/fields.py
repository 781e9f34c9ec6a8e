"""Signed distance fields. Each is a function of n points (an n by 3 array) that is negative inside
its shape.
"""

from typing import Callable, Sequence

import numpy as np

Field = Callable[[np.ndarray], np.ndarray]
Triple = Sequence[float]


def length(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", vectors, vectors))


def smoothstep(start: float, end: float, value: np.ndarray) -> np.ndarray:
    t = np.clip((value - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def union(a: np.ndarray, b: np.ndarray, fillet: float) -> np.ndarray:
    """The quadratic smooth minimum."""
    overlap = np.maximum(fillet - np.abs(a - b), 0)
    return np.minimum(a, b) - overlap * overlap / (4 * fillet)


def intersection(a: np.ndarray, b: np.ndarray, fillet: float) -> np.ndarray:
    return -union(-a, -b, fillet)


def capsule(p: np.ndarray, a: Triple, b: Triple, radius_a: float, radius_b: float) -> np.ndarray:
    axis = np.subtract(b, a)
    t = np.clip((p - a) @ axis / (axis @ axis), 0, 1)
    return length(p - a - np.outer(t, axis)) - radius_a - t * (radius_b - radius_a)


def ellipsoid(p: np.ndarray, centre: Triple, radii: Triple) -> np.ndarray:
    unit = (p - centre) / radii + 1e-9
    return (length(unit) - 1) * length(unit) / length(unit / radii)


def loft(sections: Sequence[Sequence[float]], squareness: float, end_fillet: float) -> Field:
    """A solid through superellipses: rows of y (rising), centre x and z, half-width, half-depth."""
    table = np.array(sections)
    heights = np.arange(table[0, 0] - 0.1, table[-1, 0] + 0.1, 0.001)
    blur = np.hanning(71) / np.hanning(71).sum()
    columns = [
        np.convolve(np.interp(heights, table[:, 0], column), blur, "valid")
        for column in table.T[1:]
    ]

    def field(p: np.ndarray) -> np.ndarray:
        x, z, width, depth = (np.interp(p[:, 1], heights[35:-35], column) for column in columns)
        across, along = np.abs(p[:, 0] - x) / width, np.abs(p[:, 2] - z) / depth
        radius = (across**squareness + along**squareness) ** (1 / squareness)
        ends = np.maximum(table[0, 0] - p[:, 1], p[:, 1] - table[-1, 0])
        return intersection((radius - 1) * np.minimum(width, depth), ends, end_fillet)

    return field


def gradient(field: Field, p: np.ndarray, step: float) -> np.ndarray:
    return np.stack([field(p + d) - field(p - d) for d in np.eye(3) * step], 1) / (2 * step)


def normals(field: Field, p: np.ndarray) -> np.ndarray:
    slope = gradient(field, p, 0.003)
    return slope / length(slope)[:, None]


def project(field: Field, p: np.ndarray) -> np.ndarray:
    """Moves points that are near the surface onto it, by Newton's method."""
    for _ in range(3):
        slope = gradient(field, p, 0.001)
        p = p - slope * (field(p) / np.maximum(length(slope) ** 2, 0.3))[:, None]
    return p
