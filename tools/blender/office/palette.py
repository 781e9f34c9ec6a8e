"""The set's few materials. A paint is a material with a vertex colour, so many paints share one
material.
"""

from typing import NamedTuple

Colour = tuple[float, float, float]  # linear


class Material(NamedTuple):
    roughness: float
    metallic: float = 0
    glow: Colour = (0, 0, 0)
    unlit: bool = False
    clear: bool = False
    reach: float = 0  # The length of the rays that bake ambient occlusion; 0 bakes none.


# A film may set the glow of `strip`, `trim` and `beacon`.
MATERIALS = {
    "floor": Material(0.42),
    "matte": Material(0.85, reach=1.2),
    "satin": Material(0.42, reach=1.2),
    "metal": Material(0.32, metallic=1, reach=0.5),
    "letters": Material(0.3, glow=(0.22, 0.21, 0.19), reach=0.2),
    "screen": Material(1, unlit=True),
    "strip": Material(0.6, glow=(5, 4.7, 4.2)),
    "trim": Material(0.6, glow=(0.3, 2.2, 3)),
    "beacon": Material(0.2, glow=(0.08, 0, 0)),
    "hull": Material(0.5, reach=9),
    "glazing": Material(0.14, metallic=0.7),
    "lit": Material(0.6, glow=(3.2, 2.1, 0.9)),
    "signal": Material(0.6, glow=(0.5, 3.2, 4.5)),
    "glass": Material(0.03, clear=True),
}


class Paint(NamedTuple):
    material: str
    colour: Colour


IVORY = Paint("satin", (0.74, 0.72, 0.67))
PLASTER = Paint("matte", (0.42, 0.44, 0.46))
PETROL = Paint("matte", (0.03, 0.115, 0.15))
SLATE = Paint("matte", (0.1, 0.125, 0.15))
GRAPHITE = Paint("satin", (0.03, 0.035, 0.045))
ORANGE = Paint("satin", (0.8, 0.19, 0.025))
WOOD = Paint("satin", (0.34, 0.16, 0.06))
PAPER = Paint("matte", (0.85, 0.85, 0.8))
LEAF = Paint("matte", (0.07, 0.27, 0.06))
STEEL = Paint("metal", (0.62, 0.64, 0.67))
BRASS = Paint("metal", (0.9, 0.62, 0.25))
LETTER = Paint("letters", (0.9, 0.88, 0.82))
STRIP = Paint("strip", (0.3, 0.3, 0.3))
TRIM = Paint("trim", (0.05, 0.05, 0.05))
BEACON = Paint("beacon", (0.3, 0.01, 0.01))
GLASS = Paint("glass", (0.9, 0.96, 0.97))

WHITE_HULL = Paint("hull", (0.62, 0.63, 0.65))
GREY_HULL = Paint("hull", (0.3, 0.32, 0.35))
DARK_HULL = Paint("hull", (0.04, 0.05, 0.065))
ORANGE_HULL = Paint("hull", (0.8, 0.17, 0.02))
CONCRETE = Paint("hull", (0.3, 0.21, 0.16))
GLAZING = Paint("glazing", (0.04, 0.13, 0.2))
GOLD = Paint("glazing", (1, 0.66, 0.24))
LIT = Paint("lit", (0.1, 0.1, 0.1))
SIGNAL = Paint("signal", (0.1, 0.1, 0.1))


def shaded(paint: Paint, factor: float) -> Paint:
    return Paint(paint.material, tuple(factor * channel for channel in paint.colour))


def pixels(red: float, green: float, blue: float) -> Paint:
    """Returns an unlit paint, as for a screen. It is no brighter than white."""
    return Paint("screen", (red, green, blue))
