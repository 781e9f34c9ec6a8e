"""Builds the inside of the office: a ribbed hall with windows to the west and at its end."""

from random import Random

import screens
from furniture import beacon
from kit import Kit
from outlines import Outline, divided, rectangle, rounded, symmetric
from palette import (
    BRASS,
    DARK_HULL,
    GLASS,
    GRAPHITE,
    IVORY,
    ORANGE,
    PETROL,
    PLASTER,
    SLATE,
    STRIP,
    TRIM,
    WHITE_HULL,
    WOOD,
    Paint,
    pixels,
    shaded,
)
from plan import (
    BAY,
    CEILING_HALF_WIDTH,
    CORE_LENGTH,
    CORE_X,
    DOOR_HEIGHT,
    DOOR_WIDTH,
    EAVES,
    HALF_WIDTH,
    HEIGHT,
    LENGTH,
    LOBBY,
    MIRROR_HEIGHT,
    MIRROR_WIDTH,
    MIRROR_Y,
    MIRROR_Z,
    PANE_HEIGHT,
    PANE_WIDTH,
    PANE_Y,
    TITLE_Z,
    WALL,
)
from title import title

BAYS = [-BAY * (i + 0.5) for i in range(LENGTH // BAY)]
OUTER_WALL = [PLASTER, PLASTER, GRAPHITE, WHITE_HULL, WHITE_HULL]


def _octagon(width: float, height: float, x: float, y: float, corner: float = 0.002) -> Outline:
    return rounded(rectangle(width, height, x, y), corner, 1)


def _ribs(kit: Kit) -> None:
    inner = HALF_WIDTH - 0.1
    half = [(inner, 0), (inner, EAVES - 0.1), (CEILING_HALF_WIDTH - 0.05, HEIGHT - 0.12)]
    for z in range(0, -LENGTH - 1, -BAY):
        is_cut = z == TITLE_Z  # that wall spans two bays
        path = symmetric(half)
        path[0] = (inner, EAVES - 0.33) if is_cut else path[0]
        path = divided(rounded(path, 0.2, 2, closed=False), 2, closed=False)
        with kit.at(z=min(z, -0.34)):
            kit.band(IVORY, path, 0.34, 0.36, 0.04)
        for side in (-1, 1) if -LENGTH < z < 0 else ():
            if side < 0 or not is_cut:
                kit.box(GRAPHITE, (side * inner, 0.12, z), (0.38, 0.24, 0.4), 0.01)
                kit.box(TRIM, (side * (inner - 0.17), 1.7, z), (0.02, 2.2, 0.035))
            with kit.at(side * 3.9, HEIGHT - 0.29, z, roll=180):
                beacon(kit)


def _ceiling(kit: Kit) -> None:
    for z in BAYS:
        with kit.at(0, HEIGHT, z, pitch=90):
            kit.sheet(SLATE, (0, 0, 0), (2 * CEILING_HALF_WIDTH, BAY), 0.7)
        for side in (-1, 1):
            x = side * (HALF_WIDTH + CEILING_HALF_WIDTH) / 2
            with kit.at(x, (EAVES + HEIGHT) / 2, z, yaw=-90 * side, pitch=54):
                kit.sheet(PLASTER, (0, 0, 0), (BAY, 1.38))
            kit.box(GRAPHITE, (side * 2.2, HEIGHT - 0.1, z), (0.3, 0.12, 3.1), 0.015)
            kit.box(STRIP, (side * 2.2, HEIGHT - 0.16, z), (0.14, 0.02, 2.9))
            kit.add_light((side * 2.2, HEIGHT - 0.6, z), (1.2, 1.2, 1.1), 2.2)
        for slat in range(-4, 5):
            kit.box(WOOD, (0.3 * slat, HEIGHT - 0.09, z), (0.1, 0.12, 3.4))
    for x, paint in ((-3.3, ORANGE), (-3.05, PLASTER), (3.2, PLASTER)):
        for z in BAYS:
            kit.rod(paint, (x, HEIGHT - 0.12, z - 1.85), (x, HEIGHT - 0.12, z + 1.85), 0.07, 8)


def _west_wall(kit: Kit) -> None:
    hole = _octagon(3.2, 2.55, 0, 1.875, 0.45)
    for z in BAYS:
        with kit.at(-HALF_WIDTH - WALL / 2, 0, z, yaw=90):
            kit.pierced(OUTER_WALL, _octagon(BAY, EAVES + 0.4, 0, EAVES / 2), hole, WALL)
            kit.band(GRAPHITE, hole, 0.09, WALL + 0.06, 0.015, closed=True)
            for x in (-0.55, 0.55):
                kit.box(GRAPHITE, (x, 1.875, 0), (0.06, 2.55, 0.1))
            kit.box(PETROL, (0, 0.2, 0.2), (3.4, 0.4, 0.2), 0.015)


def _end_wall(kit: Kit) -> None:
    """The film's pane fills the opening in the middle."""
    top = HEIGHT + 0.4
    with kit.at(yaw=180):
        hole = _octagon(PANE_WIDTH, PANE_HEIGHT, 0, PANE_Y)
        paints = [PETROL, PETROL, GRAPHITE, DARK_HULL, DARK_HULL]
        kit.pierced(paints, _octagon(3.8, top + 0.2, 0, top / 2 - 0.1), hole, WALL)
        frame = rectangle(PANE_WIDTH + 0.1, PANE_HEIGHT + 0.1, 0, PANE_Y)
        kit.band(ORANGE, frame, 0.12, WALL + 0.08, 0.02, closed=True)
        for side in (-1, 1):
            hole = _octagon(2.9, PANE_HEIGHT, side * 3.55, PANE_Y, 0.4)
            kit.pierced(paints, _octagon(4, top + 0.2, side * 3.9, top / 2 - 0.1), hole, WALL)
            kit.band(IVORY, hole, 0.08, WALL + 0.06, 0.015, closed=True)
            kit.flat(GLASS, hole)


def _title_wall(kit: Kit) -> None:
    kit.sheet(PETROL, (0, EAVES / 2, 0), (2 * BAY, EAVES), 0.22)
    for x in (3.05, 3.2, 3.35, 3.5, 3.65):
        for side in (-1, 1):
            kit.box(WOOD, (side * x, EAVES / 2, 0.03), (0.07, EAVES, 0.06))
    kit.box(IVORY, (0, EAVES - 0.24, 0.17), (2 * BAY, 0.3, 0.34), 0.03)
    kit.box(STRIP, (0, EAVES - 0.39, 0.2), (5.7, 0.012, 0.05))
    for door in range(-3, 4):
        kit.box(IVORY, (0.8 * door, 0.42, 0.25), (0.785, 0.62, 0.48), 0.008)
    kit.box(GRAPHITE, (0, 0.06, 0.2), (5.5, 0.12, 0.4))
    kit.slab(WOOD, (0, 0.75, 0.26), (5.7, 0.04, 0.52), 0.03, 0.006)
    with kit.at(0, 1.62, 0.14, scale=0.58):
        title(kit)
    kit.box(TRIM, (0, 1.42, 0.03), (4.85, 0.018, 0.02))
    for i in range(-5, 6):
        kit.add_light((0.46 * i, 1.85, 0.3), (0.8, 1.5, 1.7), 1.5)


def _mirror_wall(kit: Kit) -> None:
    depth = HALF_WIDTH - CORE_X
    for side in (-1, 1):
        with kit.at(side * CORE_LENGTH / 2, 0, depth / 2, yaw=90 * side):
            kit.sheet(shaded(WOOD, 0.25), (0, HEIGHT / 2, 0), (depth, HEIGHT))
            for slat in range(-6, 8):
                kit.box(WOOD, (0.15 * (slat - 0.5), HEIGHT / 2, 0.02), (0.08, HEIGHT, 0.05))
    kit.sheet(PETROL, (0, HEIGHT / 2, depth), (CORE_LENGTH, HEIGHT))
    with kit.at(0, MIRROR_Y, depth + 0.02):
        for paint, margin, width, thick in ((BRASS, 0.06, 0.08, 0.07), (STRIP, 0.24, 0.025, 0.02)):
            edge = rectangle(MIRROR_WIDTH + margin, MIRROR_HEIGHT + margin)
            kit.band(paint, edge, width, thick, thick / 6, closed=True)


def _east_wall(kit: Kit, rng: Random) -> None:
    for z, build in ((TITLE_Z, _title_wall), (MIRROR_Z, _mirror_wall)):
        with kit.at(HALF_WIDTH, 0, z, yaw=-90):
            build(kit)
    for z, page in zip(BAYS, ("chart", "orbits", "code")):
        with kit.at(HALF_WIDTH, 0, z, yaw=-90):
            kit.sheet(PLASTER, (0, EAVES / 2, 0), (BAY, EAVES), 0.4)
            kit.sheet(PETROL, (0, 0.5, 0.01), (BAY, 1), 0.4)
            kit.box(ORANGE, (0, 1.03, 0.01), (BAY, 0.06, 0.02))
            kit.box(GRAPHITE, (0, 2.15, 0.04), (2.5, 1.45, 0.08), 0.015)
            with kit.at(0, 2.15, 0.085):
                screens.show(kit, page, 2.4, rng)


def _door_leaf(kit: Kit, side: int) -> None:
    half = DOOR_WIDTH / 2
    kit.box(IVORY, (side * half / 2, DOOR_HEIGHT / 2, 0), (half, DOOR_HEIGHT, 0.08), 0.012)
    kit.box(GRAPHITE, (side * 0.05, DOOR_HEIGHT / 2, 0), (0.1, DOOR_HEIGHT, 0.1))
    for x in (0.35, 0.75):
        chevron = [(side * x, 0.75), (side * (x + 0.5), 1.4), (side * x, 2.05)]
        kit.band(ORANGE, chevron, 0.17, 0.1)


def _door_wall(kit: Kit) -> None:
    flank = HALF_WIDTH - DOOR_WIDTH / 2
    kit.sheet(PETROL, (0, (HEIGHT + DOOR_HEIGHT) / 2, 0), (DOOR_WIDTH, HEIGHT - DOOR_HEIGHT))
    jambs = symmetric([(DOOR_WIDTH / 2 + 0.08, 0), (DOOR_WIDTH / 2 + 0.08, DOOR_HEIGHT + 0.05)])
    kit.band(GRAPHITE, rounded(jambs, 0.45, 1, closed=False), 0.4, 0.16, 0.03)
    with kit.at(z=0.08):
        kit.band(TRIM, rounded(jambs, 0.45, 1, closed=False), 0.04, 0.02)
    for side, name in ((-1, "west_door"), (1, "east_door")):
        kit.sheet(PETROL, (side * (HALF_WIDTH - flank / 2), HEIGHT / 2, 0), (flank, HEIGHT))
        with kit.at(z=-0.14), kit.node(name):
            _door_leaf(kit, side)
        with kit.at(side * 2.65, 2.55, 0, pitch=90):
            beacon(kit)
        for x in (3.4, 4, 4.6):
            kit.box(PLASTER, (side * x, 1.05, 0.1), (0.57, 2.1, 0.3), 0.012)
            kit.box(ORANGE, (side * x, 1.75, 0.25), (0.36, 0.08, 0.01))
            kit.box(GRAPHITE, (side * x + 0.2, 1.1, 0.26), (0.025, 0.2, 0.03))


def _lobby(kit: Kit) -> None:
    """The lobby ends in a bright wall, against which the pursuers are silhouetted."""
    half = DOOR_WIDTH / 2 + 0.3
    arch = rounded(symmetric([(half, 0), (half, DOOR_HEIGHT + 0.3)]), 0.6, 1, closed=False)
    with kit.at(z=-LOBBY / 2 - 0.15):
        kit.band(SLATE, arch, 0.1, LOBBY - 0.3)
    for z in (1.2, 2.6, 4, 5.4):
        with kit.at(z=-z):
            kit.band(IVORY, arch, 0.4, 0.2, 0.03)
            kit.band(STRIP, arch, 0.43, 0.04)
        kit.add_light((0, 1, -z), (0.9, 0.9, 0.8), 3.5)
    kit.flat(pixels(0.9, 0.86, 0.78), rectangle(2 * half, 3.2, 0, 1.6), 0.1 - LOBBY)


def room(kit: Kit, rng: Random) -> None:
    with kit.at(pitch=-90):
        whole = LENGTH + LOBBY
        kit.flat(Paint("floor", (1, 1, 1)), rectangle(2 * HALF_WIDTH, whole, 0, whole / 2))
    _ribs(kit)
    _ceiling(kit)
    _west_wall(kit)
    _end_wall(kit)
    _east_wall(kit, rng)
    with kit.at(z=-LENGTH):
        _door_wall(kit)
        _lobby(kit)
