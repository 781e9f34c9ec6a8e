"""Places the furniture. The lanes at x = 0 and x = ±2.55 are kept clear for the chase."""

from random import Random

from furniture import (
    COVERS,
    DESK_HEIGHT,
    books,
    chair,
    desk,
    keyboard,
    lamp,
    monitor,
    mug,
    papers,
    plant,
    stick,
    tellurion,
)
from kit import Kit
from palette import ORANGE, Paint
from plan import HALF_WIDTH, HERO, TITLE_Z

TEAL = Paint("satin", (0.03, 0.24, 0.3))

# A desk's x, z and width; then the x of each workplace at it, and of each pile of papers.
DESKS = [
    (0.3, -14.933, 2.9, [1.3], [-0.5]),
    (0.3, -7.517, 2.9, [1.3], [-0.6]),
    (3.25, -10.35, 3.5, [4.3], [2.1]),
    (-3.15, -10.35, 3.9, [-4.45], [-2.9, -1.6]),
    (-4.25, -6.2, 1.7, [-4.25], []),
    (4.3, -6.2, 1.7, [4.3], []),
    (-4.25, -14.4, 1.7, [-4.25], []),
    (-4.25, -18.2, 1.7, [-4.25], []),
    (-4.25, -22.2, 1.7, [-4.25], []),
]
PLANTS = [(4.75, -1.2), (-4.75, -1.2), (4.9, -20.7), (4.9, -11.6), (-4.8, -25.4), (-4.8, -3.9)]


def _workplace(kit: Kit, rng: Random) -> None:
    with kit.at(0, DESK_HEIGHT, 0.2, yaw=rng.uniform(-10, 10)):
        monitor(kit, rng.choice(("orbits", "chart", "code")), rng)
    with kit.at(0, DESK_HEIGHT, -0.2, yaw=rng.uniform(-6, 6)):
        keyboard(kit)
    with kit.at(0.33, DESK_HEIGHT, rng.uniform(-0.25, 0), yaw=rng.uniform(0, 360)):
        mug(kit, rng.choice(COVERS))
    with kit.at(0, 0, -0.75, yaw=rng.uniform(-35, 35)):
        chair(kit, rng.choice((ORANGE, TEAL, TEAL)))


def _heros_desk(kit: Kit, rng: Random) -> None:
    """Builds the thief's desk, in the frame of the clips `sit`, `take` and `rise`."""
    with kit.at(z=0.6):
        desk(kit, 1.6)
    with kit.at(z=-0.365), kit.node("chair"):
        chair(kit, TEAL)
    with kit.at(y=DESK_HEIGHT):
        for x, z, yaw, page in ((0.33, 0.8, 14, "orbits"), (-0.29, 0.8, -14, "copied")):
            with kit.at(x, 0, z, yaw=yaw):
                monitor(kit, page, rng)
        with kit.at(z=0.36):
            keyboard(kit, has_keys=True)
        with kit.at(-0.34, 0, 0.45, yaw=-20), kit.node("stick"):
            stick(kit)
        with kit.at(0.42, 0, 0.52, yaw=40):
            mug(kit, ORANGE)
        with kit.at(0.6, 0, 0.38):
            papers(kit, rng)
        with kit.at(0.71, 0, 0.64, yaw=-15):
            lamp(kit)


def dressing(kit: Kit, rng: Random) -> None:
    with kit.at(*HERO, yaw=90):
        _heros_desk(kit, rng)
    for x, z, width, places, piles in DESKS:
        with kit.at(x, 0, z, yaw=180):
            desk(kit, width)
        for place in places:
            with kit.at(place, 0, z, yaw=180):
                _workplace(kit, rng)
        for pile in piles:
            with kit.at(pile, DESK_HEIGHT, z):
                papers(kit, rng)
        if abs(x) > 3:
            with kit.at(x + (width / 2 - 0.12) * x / abs(x), DESK_HEIGHT, z, yaw=180 * (x < 0)):
                lamp(kit)
    for x, z in PLANTS:
        with kit.at(x, 0, z):
            plant(kit, rng)
    with kit.at(HALF_WIDTH - 0.28, 0.77, TITLE_Z, yaw=-90):
        with kit.at(-2.1):
            tellurion(kit)
        for x, count in ((-0.4, 7), (1.9, 11)):
            with kit.at(x):
                books(kit, rng, count)
