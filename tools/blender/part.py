"""A piece of the figure's mesh, as plain arrays."""

from typing import NamedTuple, Optional

import numpy as np


class Part(NamedTuple):
    corners: np.ndarray  # indexed by triangle, corner (anticlockwise) and coordinate
    normals: np.ndarray  # indexed in the same way
    materials: list[str]  # one for each triangle
    joint: Optional[str] = None  # the joint that moves the part, if it is rigid


def with_mirror_image(part: Part) -> Part:
    corners, normals = (np.concatenate([a, a[:, ::-1] * (-1, 1, 1)]) for a in part[:2])
    return Part(corners, normals, part.materials * 2, part.joint)
