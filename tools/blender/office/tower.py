"""The building, which is itself a tellurion: a column under a golden sun, with arms that carry
the office, a greenhouse and a landing pad."""

from math import cos, radians, sin
from random import Random

from kit import Kit
from outlines import Outline, circle, rectangle, rounded, symmetric
from palette import (
    CONCRETE,
    DARK_HULL,
    GLAZING,
    GOLD,
    GREY_HULL,
    LIT,
    ORANGE_HULL,
    SIGNAL,
    WHITE_HULL,
    Paint,
    shaded,
)
from plan import BAY, EAVES, FOOTING, GROUND, HALF_WIDTH, LENGTH, LOBBY, TOWER_Z, WALL
from title import title

SIDES = 36
ROOT = -LENGTH - LOBBY - 2  # where the office's arm is well inside the drum
SKIN = HALF_WIDTH + WALL

# The column's profile from the footing up. Each row has a radius, a height, and the paint up to the
# next row.
COLUMN = [
    (17, FOOTING, CONCRETE),
    (17, GROUND + 1.5, GREY_HULL),
    (13, GROUND + 2.5, GLAZING),
    (12, GROUND + 5, WHITE_HULL),
    (12.6, GROUND + 5.2, WHITE_HULL),
    (8, GROUND + 8, GREY_HULL),
    (5.4, -31, GREY_HULL),
    (5, -24, ORANGE_HULL),
    (5, -22.5, GREY_HULL),
    (5.4, -17, WHITE_HULL),
    (7.5, -11, WHITE_HULL),
    (12.6, -6, ORANGE_HULL),
    (13.2, -4.6, DARK_HULL),
    (12.6, -4.5, GLAZING),
    (12.6, -2.3, WHITE_HULL),
    (13.2, -2.2, WHITE_HULL),
    (13.2, 0.4, DARK_HULL),
    (12.6, 0.5, GLAZING),
    (12.6, 2.9, WHITE_HULL),
    (13.2, 3, WHITE_HULL),
    (13.2, 6.5, GREY_HULL),
    (9.5, 8, DARK_HULL),
    (9.5, 10.5, WHITE_HULL),
    (15, 11.8, WHITE_HULL),
    (21, 14.2, ORANGE_HULL),
    (21.6, 15, DARK_HULL),
    (20.6, 15.1, GLAZING),
    (20.6, 17.4, WHITE_HULL),
    (22, 17.5, WHITE_HULL),
    (21.6, 18.3, WHITE_HULL),
    (14, 20.3, GREY_HULL),
    (6, 21, DARK_HULL),
    (3, 23, WHITE_HULL),
    (2, 27, WHITE_HULL),
]


def _turned(kit: Kit, rows: list[tuple[float, float, Paint]], sides: int = SIDES) -> None:
    kit.lathe([row[2] for row in rows], [row[:2] for row in rows], sides, crease=32)


def _hoop(kit: Kit, paint: Paint, radius: float, y: float, width: float, height: float) -> None:
    with kit.at(y=y, pitch=90):
        kit.band(paint, circle(radius, SIDES), width, height, closed=True)


def _windows(kit: Kit, rng: Random, radius: float, y: float, count: int) -> None:
    """A storey in which about half of the rooms are lit."""
    width = 6.28 * radius / count
    for i in range(count):
        with kit.at(yaw=360 * i / count):
            if rng.random() < 0.5:
                kit.flat(LIT, rectangle(0.7 * width, 1.2, 0, y), radius + 0.05)
            kit.flat(GREY_HULL, rectangle(0.14, 2.4, width / 2, y), radius + 0.1)


def _buttress(kit: Kit) -> None:
    path = [(30, FOOTING), (30, GROUND + 1), (17, -31), (9.5, -19), (10.5, -6)]
    path = rounded(path, 5, 4, closed=False)
    kit.band(WHITE_HULL, path, 3, 2.6, 0.5)
    kit.band(ORANGE_HULL, path, 3.2, 0.7)
    kit.box(CONCRETE, (29, (FOOTING + GROUND + 2) / 2, 0), (9, GROUND + 2 - FOOTING, 6), 0.4)
    for start, end in (((4, -31), (17, -31)), ((4, -31), (12, -23)), ((8, -38), (17, -31))):
        kit.rod(GREY_HULL, (*start, 0), (*end, 0), 0.45)


def _crown(kit: Kit) -> None:
    with kit.at(y=33):
        kit.ball(GOLD, (0, 0, 0), 6.2, 28)
        for radius, yaw, tilt, paint in ((13.5, -70, 56, WHITE_HULL), (10, 100, 25, ORANGE_HULL)):
            with kit.at(yaw=yaw + 60, pitch=tilt):
                kit.band(paint, circle(radius, 48), 1.1, 0.7, closed=True)
                kit.band(SIGNAL, circle(radius - 0.55, 48), 0.15, 0.3, closed=True)
                kit.rod(GREY_HULL, (-radius, 0, 0), (radius, 0, 0), 0.22)
                kit.ball(WHITE_HULL, (radius * 0.71, -radius * 0.71, 0), 1.5)
    kit.lathe(WHITE_HULL, [(0.8, 38), (0.35, 44), (0.08, 54)], 8)
    kit.ball(Paint("beacon", (0.3, 0, 0)), (0, 54, 0), 0.45, 8)
    for yaw, height in ((40, 7), (55, 4.5), (250, 6)):
        with kit.at(yaw=yaw):
            kit.rod(GREY_HULL, (0, 19, 17), (0, 19 + height, 17), 0.12, 4)


def _draught(z: float) -> float:
    return 1.4 + 6 * (abs(z) / -ROOT) ** 1.5


def _belly(z: float) -> Outline:
    depth = _draught(z)
    return symmetric([(1.6, -depth), (SKIN - 0.6, -1.2), (SKIN + 0.2, -0.8), (SKIN + 0.2, -0.18)])


def _keel(kit: Kit) -> None:
    stations = range(0, ROOT - 1, -BAY)
    kit.loft(WHITE_HULL, [[(x, y, z) for x, y in _belly(z)] for z in stations], crease=20)
    for z in stations[1:]:
        belly = _belly(z)
        with kit.at(z=z):
            kit.band(GREY_HULL, [*belly[-3:], *belly[:3]], 0.45, 0.45)
        for x, paint, radius in ((-1.5, SIGNAL, 0.07), (1.5, SIGNAL, 0.07), (0, ORANGE_HULL, 0.35)):
            kit.rod(paint, (x, -_draught(z), z), (x, -_draught(z + BAY), z + BAY), radius)
        for side in (-1, 1):
            kit.ball(LIT, (side * 3.45, -(1.2 + _draught(z + 2)) / 2, z + 2), 0.2, 8)


def _section(margin: float) -> Outline:
    half = [(4.9, -1.1 - margin), (SKIN + margin, -0.4), (SKIN + margin, 4.6), (4.4, 5.6 + margin)]
    return symmetric(half)


def _office_arm(kit: Kit) -> None:
    _keel(kit)
    roof = symmetric([(SKIN, EAVES + 0.1), (SKIN, 4.6), (4.4, 5.6)])
    for z in range(0, ROOT, -BAY):
        with kit.at(z=z - BAY / 2):
            kit.band(WHITE_HULL, roof, 0.16, BAY)
            kit.box(GLAZING, (0, 5.75, 0), (6, 0.12, 3))
            for side in (1,) if z > -LENGTH else (-1, 1):
                kit.box(WHITE_HULL, (side * SKIN, EAVES / 2, 0), (0.16, EAVES + 0.4, BAY))
                kit.box(GLAZING, (side * SKIN, 2, 0), (0.24, 1.1, 3))
                kit.box(LIT, (side * SKIN, 2, 0), (0.3, 0.5, 2.4))
            for side in (-1, 1):
                kit.box(ORANGE_HULL, (side * SKIN, 4.1, 0), (0.24, 0.5, BAY))
                kit.box(SIGNAL, (side * (SKIN + 0.2), -0.5, 0), (0.06, 0.1, 2.6))
        with kit.at(z=z - BAY):
            hoop = _section(0.2)
            kit.band(GREY_HULL, [(SKIN + 0.2, -0.9), *hoop[2:-2], (-SKIN - 0.2, -0.9)], 0.4, 0.44)
    with kit.at(z=0.2):
        kit.band(WHITE_HULL, rounded(_section(0.3), 0.4, 3), 0.8, 1.5, 0.15, closed=True)
        kit.flat(DARK_HULL, symmetric([(SKIN, 4.55), (4.4, 5.7)]), -0.04)
        kit.box(DARK_HULL, (0, -0.7, 0), (2 * SKIN - 0.6, 1.2, 0.1))
        with kit.at(z=0.75):
            kit.band(SIGNAL, rounded(_section(0.3), 0.4, 3), 0.07, 0.05, closed=True)
    with kit.at(0, 4.3, 0.25, scale=0.75):
        title(kit)
    for side in (-1, 1):
        kit.box(ORANGE_HULL, (side * 4.3, 4.45, 0.2), (1.6, 0.3, 0.1))
        with kit.at(side * 2.1, 3.65, 0.15):
            kit.ball(Paint("beacon", (0.3, 0, 0)), (0, 0, 0), 0.16)
        for z in (-4, -12):
            kit.rod(GREY_HULL, (side * 4.2, 5.6, z), (side * 4.2, 15, TOWER_Z + 20.5), 0.11)
        kit.rod(WHITE_HULL, (side * 1.8, -2.5, -16), (side * 2, -22, TOWER_Z + 4), 0.55, 8)


def _boom(kit: Kit, length: float) -> None:
    """A walkway on a truss, along +Z."""
    kit.box(WHITE_HULL, (0, 0, length / 2), (3.6, 3.2, length), 0.4)
    for z in range(14, int(length) - 8, 2):
        kit.box(LIT, (0, 0.2, z), (3.7, 0.7, 1))
    kit.rod(WHITE_HULL, (0, -15, 4), (0, -2, length - 2), 0.5, 8)
    for z in range(10, int(length) - 6, 6):
        below = -15 + 13 * (z - 4) / (length - 6)
        for ahead in (-3, 3):
            kit.rod(GREY_HULL, (0, below, z), (0, -1.5, z + ahead), 0.2, 4)


def _dome(kit: Kit, radius: float) -> None:
    arc = [(radius * cos(radians(a)), radius * sin(radians(a))) for a in range(0, 181, 15)]
    kit.lathe(GLAZING, arc[:7], 24)
    for yaw in range(0, 180, 30):
        with kit.at(yaw=yaw):
            kit.band(WHITE_HULL, arc, 0.25, 0.22)
    _hoop(kit, WHITE_HULL, arc[2][0], arc[2][1], 0.25, 0.22)
    _hoop(kit, LIT, radius, 0.5, 0.15, 0.4)


def _greenhouse(kit: Kit) -> None:
    _turned(kit, [(1, -6, GREY_HULL), (6, -4, WHITE_HULL), (9, -1, ORANGE_HULL), (9, 0, GREY_HULL)])
    _dome(kit, 8.2)


def _landing_pad(kit: Kit) -> None:
    _turned(kit, [(2, -3, GREY_HULL), (10, 1, WHITE_HULL), (10, 1.7, DARK_HULL)])
    _hoop(kit, SIGNAL, 10, 1.3, 0.15, 0.15)
    _hoop(kit, ORANGE_HULL, 7.5, 1.7, 0.6, 0.06)
    rocket = [
        (1.5, 3, DARK_HULL),
        (1, 4.2, WHITE_HULL),
        (2, 4.4, WHITE_HULL),
        (2.2, 11, ORANGE_HULL),
        (2.1, 12.5, WHITE_HULL),
        (1.6, 15.5, GLAZING),
        (1.3, 16.5, WHITE_HULL),
        (0.1, 19, WHITE_HULL),
    ]
    _turned(kit, rocket, 16)
    for yaw in (20, 110, 200, 290):
        with kit.at(yaw=yaw):
            kit.prism(ORANGE_HULL, [(1.8, 4.6), (4, 1.7), (4.2, 4.5), (2, 8.5)], 0.3)


def _rover(kit: Kit) -> None:
    kit.box(WHITE_HULL, (0, 1.7, 0), (2.4, 1.7, 5.2), 0.25)
    kit.box(GLAZING, (0, 2, 1.9), (2.45, 0.6, 1.5))
    kit.box(ORANGE_HULL, (0, 1.7, -0.9), (2.46, 1.76, 0.9))
    kit.box(LIT, (0, 1.3, 2.6), (1.6, 0.15, 0.1))
    for z in (-1.8, 0, 1.8):
        kit.rod(DARK_HULL, (-1.5, 0.6, z), (1.5, 0.6, z), 0.6, 8)


def _apron(kit: Kit) -> None:
    """A level yard round the tower's foot, with objects of familiar size that show its scale."""
    rows = [(38, FOOTING - GROUND, CONCRETE), (35, 0, GREY_HULL), (35, 0.8, GREY_HULL)]
    rows += [(r, 0.8, shaded(GREY_HULL, 0.55)) for r in (34, 29, 24, 20, 16)]
    _turned(kit, rows, 24)
    _hoop(kit, ORANGE_HULL, 32.5, 0.8, 0.5, 0.1)
    for yaw in range(0, 360, 15):
        with kit.at(yaw=yaw):
            kit.rod(DARK_HULL, (0, 0.8, 34), (0, 4, 34), 0.08, 4)
            kit.box(LIT, (0, 4, 34), (0.45, 0.25, 0.45))
    for yaw, distance, heading in ((-14, 26, 70), (4, 27, 20), (14, 24, 30), (-70, 27, -60)):
        with kit.at(y=0.8, yaw=yaw), kit.at(z=distance, yaw=heading):
            _rover(kit)
    for yaw in (-108, -100, 66, 74, 82):
        with kit.at(yaw=yaw):
            kit.ball(WHITE_HULL, (0, 2.6, 27), 1.8)


def _outposts(kit: Kit) -> None:
    for yaw, distance, radius in ((-120, 54, 11), (-160, 52, 7), (62, 54, 9), (150, 58, 12)):
        with kit.at(y=GROUND, yaw=yaw):
            kit.rod(WHITE_HULL, (0, 2.6, 10), (0, 2.6, distance - radius + 1), 1.4, 10)
            for z in range(20, distance - radius, 6):
                kit.box(GREY_HULL, (0, (FOOTING - GROUND + 4.2) / 2, z), (3.2, GROUND - FOOTING + 4.2, 0.7))
            with kit.at(0, 4, distance):
                base = [(radius + 1, FOOTING - GROUND - 4, CONCRETE), (radius + 1, -2.5, WHITE_HULL)]
                _turned(kit, [*base, (radius + 0.6, 0, shaded(WHITE_HULL, 0.7))], 24)
                _dome(kit, radius)


def tower(kit: Kit, rng: Random) -> None:
    _office_arm(kit)
    with kit.at(z=TOWER_Z):
        _turned(kit, COLUMN)
        for radius, y, count in ((12.6, -3.4, 48), (12.6, 1.7, 48), (20.6, 16.25, 80)):
            _windows(kit, rng, radius, y, count)
        _windows(kit, rng, 12.6, GROUND + 3.7, 40)
        for radius, y in ((15, 11.7), (9.6, 9.3), (5.5, -17)):
            _hoop(kit, SIGNAL, radius, y, 0.25, 0.25)
        for yaw in (45, 135, 225, 315):
            with kit.at(yaw=yaw):
                _buttress(kit)
            with kit.at(yaw=yaw + 45):
                kit.box(SIGNAL, (0, -24, 5.3), (0.3, 14, 0.3))
        _crown(kit)
        for yaw, y, length, load in ((104, -15, 42, _greenhouse), (-138, -4, 42, _landing_pad)):
            with kit.at(y=y, yaw=yaw):
                _boom(kit, length)
                with kit.at(z=length):
                    load(kit)
        with kit.at(y=GROUND):
            _apron(kit)
        _outposts(kit)
