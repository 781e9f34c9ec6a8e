"""Single pieces of furniture. Each stands on its origin, and the person who uses it faces +Z."""

from math import cos, sin
from random import Random

import screens
from kit import Kit
from outlines import circle, rectangle, rounded, symmetric
from palette import (
    BEACON,
    BRASS,
    GRAPHITE,
    IVORY,
    LEAF,
    ORANGE,
    PAPER,
    PETROL,
    SLATE,
    STEEL,
    STRIP,
    WOOD,
    Paint,
    pixels,
    shaded,
)

DESK_HEIGHT, DESK_DEPTH = 0.74, 0.8
COVERS = (ORANGE, PETROL, IVORY, SLATE, WOOD)


def desk(kit: Kit, width: float) -> None:
    kit.slab(WOOD, (0, DESK_HEIGHT - 0.018, 0), (width, 0.036, DESK_DEPTH), 0.06, 0.006)
    kit.box(IVORY, (0, 0.56, 0.3), (width - 0.3, 0.24, 0.02), 0.004)
    trestle = rounded(symmetric([(0.35, 0.02), (0.27, 0.685)]), 0.08, 2)
    for side in (-1, 1):
        with kit.at(side * (width / 2 - 0.12), yaw=90):
            kit.band(IVORY, trestle, 0.04, 0.06, closed=True)


def chair(kit: Kit, cloth: Paint) -> None:
    """The seat and backrest are where the figure's clips expect them, if the chair is 0.365 m
    behind the figure.
    """
    for spoke in range(5):
        with kit.at(yaw=72 * spoke + 36):
            kit.rod(GRAPHITE, (0, 0.12, 0), (0, 0.07, 0.26), 0.02, 4)
            kit.rod(GRAPHITE, (-0.018, 0.028, 0.25), (0.018, 0.028, 0.25), 0.03)
    kit.lathe(GRAPHITE, [(0.04, 0.08), (0.03, 0.25), (0.018, 0.26), (0.018, 0.4)], 8)
    kit.slab([IVORY, cloth, cloth], (0, 0.425, 0), (0.46, 0.07, 0.39), 0.09, 0.02)
    with kit.at(yaw=90):
        spine = rounded([(0, 0.38), (0.28, 0.38), (0.27, 0.85)], 0.1, 3, closed=False)
        kit.band(GRAPHITE, spine, 0.022, 0.06)
    with kit.at(0, 0.82, -0.235, pitch=-4):
        back = rounded(symmetric([(0.22, -0.22), (0.18, 0.24)]), 0.09, 3)
        kit.prism([IVORY, cloth, cloth], back, 0.05, 0.016)


def monitor(kit: Kit, page: str, rng: Random, width: float = 0.58) -> None:
    height = width * 9 / 16
    kit.box(IVORY, (0, 0.006, 0.03), (0.22, 0.012, 0.15))
    kit.box(IVORY, (0, 0.15, 0.045), (0.05, 0.3, 0.02))
    with kit.at(0, 0.14 + height / 2, 0, yaw=180, pitch=-5):
        case = rounded(rectangle(width + 0.026, height + 0.026), 0.016, 2)
        kit.prism([IVORY, IVORY, GRAPHITE], case, 0.028, 0.005)
        with kit.at(z=0.016):
            screens.show(kit, page, width, rng)
    kit.add_light((0, 0.25, -0.25), (0.1, 0.45, 0.7), 0.8)


def keyboard(kit: Kit, has_keys: bool = False) -> None:
    kit.slab(GRAPHITE, (0, 0.005, 0), (0.4, 0.01, 0.14), 0.012, 0.002)
    for row in range(4):
        z = 0.03 * row - 0.045
        if not has_keys:
            kit.box(SLATE, (0, 0.012, z), (0.37, 0.005, 0.022))
        for column in range(13 * has_keys):
            paint = ORANGE if (row, column) in ((1, 0), (3, 12)) else IVORY
            kit.box(paint, (0.029 * (column - 6), 0.012, z), (0.024, 0.006, 0.024))


def mug(kit: Kit, paint: Paint) -> None:
    profile = [(0.032, 0), (0.04, 0.01), (0.041, 0.095), (0.036, 0.095), (0.036, 0.075)]
    kit.lathe([paint, paint, IVORY, IVORY, shaded(WOOD, 0.1)], profile, 14)
    kit.band(paint, circle(0.025, 8, 0.052, 0.05), 0.008, 0.013, closed=True)


def papers(kit: Kit, rng: Random) -> None:
    for i in range(3):
        aside = rng.uniform(-0.07, 0.07)
        with kit.at(aside, 0.001 * (i + 1), yaw=rng.uniform(-25, 25), pitch=-90):
            kit.flat(shaded(PAPER, 0.8 + 0.1 * i), rectangle(0.21, 0.297))
            for line in range(6 * (i == 2)):
                kit.flat(SLATE, rectangle(0.15, 0.005, 0, 0.035 * line - 0.08), 0.0008)


def books(kit: Kit, rng: Random, count: int) -> None:
    for i in range(count):
        height = rng.uniform(0.22, 0.3)
        kit.box(rng.choice(COVERS), (0.05 * i, height / 2, 0), (0.044, height, 0.2))


def lamp(kit: Kit) -> None:
    kit.lathe(GRAPHITE, [(0.07, 0), (0.07, 0.012), (0.012, 0.025)])
    kit.band(ORANGE, rounded([(0, 0), (0.05, 0.44), (-0.3, 0.5)], 0.06, 3, False), 0.014, 0.03)
    with kit.at(-0.19, 0.472, roll=-9.7):
        kit.box(STRIP, (0, 0, 0), (0.2, 0.006, 0.022))
    kit.add_light((-0.2, 0.4, 0), (1.0, 0.7, 0.35), 0.9)


def plant(kit: Kit, rng: Random) -> None:
    profile = [(0.16, 0), (0.24, 0.3), (0.25, 0.5), (0.22, 0.5), (0.22, 0.45)]
    kit.lathe([IVORY] * 4 + [shaded(WOOD, 0.1)], profile)
    for leaf in range(22):
        length, droop = rng.uniform(0.7, 1.25), 0.25 + leaf / 14
        points, y, z = [], 0.45, 0.03
        for i, width in enumerate((0.008, 0.03, 0.06, 0.05, 0.002)):
            points += [(-width, y, z), (width, y, z)]
            y += length / 4 * cos(droop * (i + 0.6) / 4)
            z += length / 4 * sin(droop * (i + 0.6) / 4) * 0.8
        paint = shaded(LEAF, rng.uniform(0.6, 1.4))
        fronts = [(i, i + 1, i + 3, i + 2) for i in (0, 2, 4, 6)]
        with kit.at(yaw=137.5 * leaf):
            kit.add(points, [(paint, face[::way]) for face in fronts for way in (1, -1)])


def beacon(kit: Kit) -> None:
    kit.lathe(GRAPHITE, [(0.15, 0), (0.15, 0.05), (0.12, 0.07)])
    kit.lathe(BEACON, [(0.11, 0.07), (0.11, 0.2), (0.08, 0.26), (0, 0.285)])


def stick(kit: Kit) -> None:
    """A USB stick that lies along Z."""
    kit.slab(ORANGE, (0, 0.007, 0), (0.026, 0.014, 0.066), 0.007, 0.003)
    kit.box(STEEL, (0, 0.007, 0.042), (0.016, 0.007, 0.022))
    for x in (-0.004, 0.004):
        kit.box(GRAPHITE, (x, 0.007, 0.045), (0.003, 0.0076, 0.003))
    kit.box(Paint("signal", (0, 0, 0)), (0, 0.007, -0.006), (0.007, 0.015, 0.032))


def tellurion(kit: Kit) -> None:
    """The classroom machine: a lamp for the Sun, and the Earth and the Moon on a geared arm."""
    kit.lathe(BRASS, [(0.15, 0), (0.14, 0.02), (0.03, 0.06), (0.018, 0.2), (0.014, 0.4)], 16)
    kit.ball(pixels(1, 0.62, 0.2), (0, 0.47, 0), 0.09, 16)
    kit.add_light((0, 0.47, 0), (1.0, 0.6, 0.2), 1)
    kit.box(BRASS, (0.16, 0.19, 0), (0.56, 0.014, 0.03))
    for x, radius in ((0, 0.1), (0.17, 0.075), (0.4, 0.06)):
        with kit.at(x, 0.205):
            kit.lathe(BRASS, [(radius, 0), (radius, 0.012)], 16)
    for x, radius, paint in ((0.4, 0.055, Paint("satin", (0.05, 0.25, 0.7))), (0.52, 0.018, IVORY)):
        kit.rod(BRASS, (0.4, 0.2, 0), (x, 0.45, 0), 0.005)
        kit.ball(paint, (x, 0.47, 0), radius)
