"""The seams, quilting and folds of the cloth, as a height field in metres over the body at rest."""

import anatomy
import numpy as np
from fields import length, smoothstep

SEAM_DEPTH, SEAM_WIDTH = 0.0007, 0.0028
PADDING_DEPTH, PADDING_WIDTH = 0.0016, 0.011
FOLD_HEIGHT = 0.0022
FAR = 1.0


def _near(value: np.ndarray, *levels: float) -> np.ndarray:
    return np.min([np.abs(value - level) for level in levels], 0)


def _outline(
    u: np.ndarray, v: np.ndarray, half_size: tuple[float, float], corner: float
) -> np.ndarray:
    """The distance to a rounded rectangle's edge."""
    beyond = np.abs(np.column_stack([u, v])) - half_size + corner
    return np.abs(length(np.maximum(beyond, 0)) + np.minimum(beyond.max(1), 0) - corner)


def _seam_distance(p: np.ndarray) -> np.ndarray:
    x, y, z = p.T
    out, up, ahead = anatomy.arm_space(p).T
    armhole = anatomy.arm(p) - np.minimum(anatomy.trunk(p), anatomy.leg(p))
    sleeve, front = armhole < 0, (armhole > 0) & (z > 0)
    seams = [
        (True, np.abs(armhole)),
        (sleeve, _near(-up, 0.155, 0.18, 0.435)),
        (sleeve & (up < -0.18), np.abs(out)),
        (~sleeve & (y > 0.86), _near(x, 0.008)),  # the zip
        (front & (y > 1.1), _near(y - 0.3 * x, 1.15, 1.195, 1.385)),
        (~sleeve, _near(0.85 * y - 0.53 * x, 0.675)),
        (~sleeve, _near(y, 0.59, 0.615)),
        (front, _outline(x - 0.112, y - 0.725, (0.047, 0.072), 0.014)),  # a pocket, and its flap
        (front & (np.abs(x - 0.112) < 0.047), _near(y, 0.765)),
        (front & (y < 0.5), _outline(x - 0.123, y - 0.3, (0.032, 0.125), 0.025)),
        (~sleeve & (y < 0.84) & (x < 0.11), np.abs(z)),
    ]
    return np.min([np.where(where, distance, FAR) for where, distance in seams], 0)


def _folds(p: np.ndarray) -> np.ndarray:
    """Waves that run across the limbs, and are deepest where the cloth bunches."""
    a = anatomy.arm_space(p)
    sleeve = smoothstep(-0.02, 0.02, np.minimum(anatomy.trunk(p), anatomy.leg(p)) - anatomy.arm(p))
    random = np.random.RandomState(4)
    numbers = random.normal((0, 135, 0), (32, 35, 32), (9, 3))  # radians a metre
    phases = random.uniform(0, 2 * np.pi, len(numbers))

    def bunched(q: np.ndarray, *levels: float) -> np.ndarray:
        waves = np.sin(q @ numbers.T + phases).sum(1) / np.sqrt(len(numbers))
        return waves * (0.2 + 0.8 * smoothstep(0.085, 0.01, _near(q[:, 1], *levels)))

    on_sleeve, elsewhere = bunched(a, -0.23, -0.35, -0.45), bunched(p, 0.33, 0.45, 0.57, 0.98, 1.12)
    return sleeve * on_sleeve + (1 - sleeve) * elsewhere


def height(p: np.ndarray) -> np.ndarray:
    seam = _seam_distance(p)
    stitched = SEAM_DEPTH * np.exp(-((seam / SEAM_WIDTH) ** 2))
    return FOLD_HEIGHT * _folds(p) - stitched - PADDING_DEPTH * np.exp(-seam / PADDING_WIDTH)


def occlusion(p: np.ndarray, outward: np.ndarray) -> np.ndarray:
    """Returns the ambient occlusion factor. It is lower in a seam, and where the body's distance
    field grows more slowly along the normal than it would in open space.
    """
    crowded = sum(
        np.clip(0.85 - anatomy.body(p + outward * d) / d, 0, 1) for d in (0.02, 0.04, 0.08)
    )
    return (1 - 0.17 * crowded) * (1 - 0.4 * np.exp(-_seam_distance(p) / SEAM_WIDTH))
