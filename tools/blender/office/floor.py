"""Makes the floor's texture: tiles, markings and baked shadows. Rows run along +Z and columns along
+X.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np
from bake import baked_light
from kit import BakedLight
from mathutils.bvhtree import BVHTree
from plan import HALF_WIDTH, LENGTH, LOBBY

COLUMNS, ROWS = 672, 2040  # 60 pixels per metre
COARSE = 3  # The shadows are sampled once per this many pixels.
DEPTH = LENGTH + LOBBY


def uv(points: np.ndarray) -> np.ndarray:
    return np.column_stack([points[:, 0] / (2 * HALF_WIDTH) + 0.5, points[:, 2] / DEPTH + 1])


def _places(step: int) -> list[np.ndarray]:
    across, along = ((np.arange(0, count, step) + step / 2) / count for count in (COLUMNS, ROWS))
    return np.meshgrid((2 * across - 1) * HALF_WIDTH, (along - 1) * DEPTH)


def _blurred(image: np.ndarray, sigma: float) -> np.ndarray:
    reach = int(3 * sigma) + 1
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    for _ in range(2):
        padded = np.pad(image, ((0, 0), (reach, reach)), "edge")
        image = np.array([np.convolve(row, weights / weights.sum(), "valid") for row in padded]).T
    return image


def _shade(tree: BVHTree, lights: list[BakedLight]) -> np.ndarray:
    """Bakes soft shadows. The higher an object is above the floor, the wider and fainter its
    shadow.
    """
    x, z = _places(COARSE)
    points = np.column_stack([x.ravel(), np.full(x.size, 0.002), z.ravel()])
    hits = [tree.ray_cast(point, (0, 1, 0), 1.6) for point in points.tolist()]
    heights = [9 if place is None else gap * (facing.y < 0) for place, facing, _, gap in hits]
    heights = np.reshape(heights, x.shape)
    heights[:, [0, -1]] = 0
    light = np.ones(x.shape)
    for below, sigma, strength in ((0.15, 1.2, 0.6), (0.55, 3.5, 0.45), (1.6, 7, 0.55)):
        light *= 1 - strength * _blurred((heights < below) * 1.0, sigma)
    lamps = baked_light(lights, points, np.array([0, 1, 0])).reshape(*x.shape, 3)
    strips = np.exp(-(((abs(x) - 1.9) / 2) ** 2)) * (0.8 - 0.2 * np.cos(z * np.pi / 2))
    coarse = light[..., None] * (0.62 + 0.45 * strips[..., None] + lamps)
    fine = coarse.repeat(COARSE, 0).repeat(COARSE, 1)
    return np.dstack([_blurred(fine[..., channel], COARSE / 2) for channel in range(3)])


def _pattern() -> np.ndarray:
    x, z = _places(1)
    pixel = DEPTH / ROWS

    def paint(distance: np.ndarray, colour: tuple[float, float, float]) -> None:
        """Covers the places whose signed distance is negative."""
        image[:] += np.clip(0.5 - distance / pixel, 0, 1)[..., None] * (colour - image)

    tones = np.random.default_rng(1).uniform(0.93, 1.07, (64, 64))
    image = np.ones((ROWS, COLUMNS, 3)) * (0.4, 0.39, 0.38)
    paint(abs(x) - 1, (0.12, 0.18, 0.21))
    paint(3.3 - abs(x), (0.26, 0.28, 0.3))
    image *= tones[np.floor(x).astype(int), np.floor(z / 2).astype(int)][..., None]
    seams = np.minimum(0.5 - abs(x % 1 - 0.5), 1 - abs(z % 2 - 1))
    paint(seams - 0.003, (0.05, 0.06, 0.07))
    paint(abs(abs(x) - 1) - 0.035, (0.75, 0.2, 0.03))
    chevrons = abs((z + 0.8 * abs(x)) % 4 - 2.6) - 0.07
    paint(np.maximum(chevrons, abs(x) - 0.4), (0.5, 0.53, 0.55))
    threshold = np.maximum(abs(z + LENGTH - 0.3) - 0.2, abs(x) - 2)
    paint(threshold, (0.03, 0.03, 0.035))
    paint(np.maximum(threshold, abs((x + z) % 0.4 - 0.2) - 0.1), (0.8, 0.45, 0.03))
    return image


def picture(tree: BVHTree, lights: list[BakedLight]) -> bytes:
    """Returns the texture as a JPEG file."""
    linear = np.clip(_pattern() * _shade(tree, lights), 0.004, 1)
    rgba = np.dstack([1.055 * linear ** (1 / 2.4) - 0.055, np.ones((ROWS, COLUMNS))])
    image = bpy.data.images.new("floor", COLUMNS, ROWS)
    image.pixels.foreach_set(rgba[::-1].astype("f4").ravel())  # Blender's first row is the lowest
    with TemporaryDirectory() as folder:
        image.filepath_raw, image.file_format = f"{folder}/floor.jpg", "JPEG"
        image.save()
        return Path(image.filepath_raw).read_bytes()
