"""What the monitors show, drawn as flat shapes on a screen 1.6 wide and 0.9 high."""

from math import cos, sin
from random import Random

from kit import Kit
from outlines import circle, rectangle
from palette import Paint, pixels

BACK, PANEL = pixels(0.006, 0.035, 0.07), pixels(0.015, 0.1, 0.17)
CYAN, AMBER, WHITE = pixels(0.1, 0.75, 1), pixels(1, 0.42, 0.06), pixels(0.85, 0.95, 1)
LAYER = 0.004


def _bar(kit: Kit, paint: Paint, left: float, bottom: float, width: float, height: float) -> None:
    kit.flat(paint, rectangle(width, height, left + width / 2, bottom + height / 2), 2 * LAYER)


def _ring(kit: Kit, paint: Paint, radius: float, x: float) -> None:
    edges = [*circle(radius + 0.005, 24, x, -0.04), *circle(radius - 0.005, 24, x, -0.04)]
    faces = [(paint, (i, (i + 1) % 24, 24 + (i + 1) % 24, 24 + i)) for i in range(24)]
    kit.add([(x, y, LAYER) for x, y in edges], faces)


def _text(kit: Kit, rng: Random, left: float, right: float) -> None:
    for line in range(9):
        x = left + 0.06 * rng.randrange(3)
        for _ in range(rng.randint(1, 4)):
            width = rng.uniform(0.06, 0.24)
            if x + width < right:
                paint = rng.choice((CYAN, CYAN, WHITE, AMBER))
                _bar(kit, paint, x, 0.24 - 0.075 * line, width, 0.026)
            x += width + 0.03


def orbits(kit: Kit, rng: Random) -> None:
    kit.flat(AMBER, circle(0.055, 12, -0.35, -0.04), LAYER)
    for radius in (0.14, 0.23, 0.33):
        _ring(kit, CYAN, radius, -0.35)
        angle = rng.uniform(0, 6.3)
        place = (radius * cos(angle) - 0.35, radius * sin(angle) - 0.04)
        kit.flat(WHITE, circle(0.024, 8, *place), 2 * LAYER)
    _text(kit, rng, 0.12, 0.76)


def chart(kit: Kit, rng: Random) -> None:
    kit.flat(PANEL, rectangle(1.48, 0.68, 0, -0.05), LAYER)
    for i in range(14):
        height = 0.3 + 0.17 * sin(i / 2) + rng.uniform(-0.08, 0.12)
        _bar(kit, AMBER if height > 0.46 else CYAN, 0.1 * i - 0.68, -0.36, 0.06, height)


def code(kit: Kit, rng: Random) -> None:
    kit.flat(PANEL, rectangle(0.4, 0.72, -0.56, -0.05), LAYER)
    _text(kit, rng, -0.74, -0.38)
    _text(kit, rng, -0.28, 0.76)


def copied(kit: Kit, rng: Random) -> None:
    """A full progress bar under a tick: the stick is ready."""
    green = pixels(0.15, 1, 0.45)
    with kit.at(z=LAYER):
        kit.band(green, circle(0.19, 20, 0, 0.07), 0.025, LAYER, closed=True)
        kit.band(green, [(-0.09, 0.07), (-0.025, 0), (0.1, 0.14)], 0.04, LAYER)
    for i in range(16):
        _bar(kit, green, 0.08 * i - 0.63, -0.32, 0.062, 0.09)


PAGES = {page.__name__: page for page in (orbits, chart, code, copied)}


def show(kit: Kit, page: str, width: float, rng: Random) -> None:
    with kit.at(scale=width / 1.6):
        kit.flat(BACK, rectangle(1.6, 0.9))
        kit.flat(PANEL, rectangle(1.6, 0.09, 0, 0.405), LAYER)
        _bar(kit, WHITE, -0.75, 0.39, 0.3, 0.03)
        PAGES[page](kit, rng)
