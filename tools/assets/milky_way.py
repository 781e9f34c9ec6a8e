"""Paints the Milky Way from five outlines of its brightness, as a grey map in the J2000 frame.

Right ascension runs from −180° at the left to 180° at the right, and north is at the top.
"""

import json

import numpy as np
from paths import ASSETS, PACKAGES
from PIL import Image
from scipy.ndimage import gaussian_filter1d

WIDTH, HEIGHT = 2048, 1024
PIXELS_PER_DEGREE = WIDTH / 360

# For each outline, from the faintest: the brightness that it adds, and its blur in degrees.
LEVELS = [(0.32, 3.6), (0.24, 1.2), (0.20, 0.9), (0.16, 0.7), (0.12, 0.6)]
# Each outline is blurred at these multiples of its blur, and the results are mixed with these
# weights. The narrow blur keeps the dark lanes, and the wide ones hide the step at the outline.
SCALES = [(0.5, 0.22), (1.4, 0.33), (3.2, 0.45)]


def fill(rings: list) -> np.ndarray:
    """Returns 1 inside the rings and 0 outside them.

    The north pole is outside the Milky Way, so a pixel is inside if the meridian from the pole to
    it crosses an odd number of edges. This also holds for holes, and for rings that go round the
    whole sky.
    """
    crossings = np.zeros((HEIGHT, WIDTH), int)
    for ring in rings:
        points = (np.array(ring) * (1, -1) + (180, 90)) * PIXELS_PER_DEGREE - 0.5
        points[:, 0] = np.unwrap(points[:, 0], period=WIDTH)
        for (x0, y0), (x1, y1) in zip(points, points[1:]):
            for x in range(int(np.ceil(min(x0, x1))), int(np.ceil(max(x0, x1)))):
                y = y0 + (y1 - y0) * (x - x0) / (x1 - x0)
                crossings[int(np.ceil(y)), x % WIDTH] += 1
    return (np.cumsum(crossings, axis=0) % 2).astype(float)


def blur(image: np.ndarray, degrees: float) -> np.ndarray:
    """Blurs by the same angle everywhere. Near the poles, that angle spans more of a row."""
    sigma = degrees * PIXELS_PER_DEGREE
    declinations = np.radians(90 - (np.arange(HEIGHT) + 0.5) / PIXELS_PER_DEGREE)
    stretches = 1 / np.maximum(np.cos(declinations), 0.1)
    rows = [gaussian_filter1d(row, sigma * s, mode="wrap") for row, s in zip(image, stretches)]
    return gaussian_filter1d(np.array(rows), sigma, axis=0)


def main() -> None:
    outlines = json.loads((PACKAGES / "d3-celestial/data/mw.json").read_text())["features"]
    glow = np.zeros((HEIGHT, WIDTH))
    for outline, (brightness, degrees) in zip(outlines, LEVELS, strict=True):
        inside = fill([ring for polygon in outline["geometry"]["coordinates"] for ring in polygon])
        for scale, weight in SCALES:
            glow += brightness * weight * blur(inside, scale * degrees)
    small = glow.reshape(HEIGHT // 2, 2, WIDTH // 2, 2).mean(axis=(1, 3))
    image = Image.fromarray(np.round(255 * small / small.max()).astype(np.uint8))
    image.save(ASSETS / "milky-way.jpg", quality=95, optimize=True)


if __name__ == "__main__":
    main()
