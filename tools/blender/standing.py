"""In-place clips. Each starts and ends in the standing pose."""

from curves import ease, keyed, wave
from pose import STANDING, Pose

IDLE_SECONDS, WAVE_SECONDS, LOOK_SECONDS = 4.0, 3.0, 2.4


def _still(_: float) -> Pose:
    return STANDING


def idle(time: float) -> Pose:
    """Two breaths, while the weight goes to one leg and then to the other."""
    phase = time / IDLE_SECONDS

    def sway(cycles: int, peak: float) -> float:
        return wave(cycles * phase, peak) - wave(0, peak)

    shift, breath = sway(1, 0.25), -sway(2, 0) / 2
    return STANDING.plus(
        hips_at=(0.022 * shift, -0.003 * shift**2, 0.003 * sway(1, 0.4)),
        hips=(0, 2 * sway(1, 0.3), 2 * shift),
        chest=(-1.6 * breath, sway(1, 0.4), -2.6 * sway(1, 0.28)),
        head=(sway(2, 0.2), 9 * sway(1, 0.27), sway(1, 0.35)),
        left_arm=(1.5 * sway(1, 0.45), breath + shift, 0, 3 * breath),
        right_arm=(-1.5 * sway(1, 0.45), breath - shift, 0, 2 * breath),
        left_fingers=4 * sway(1, 0.5),
        right_fingers=3 * sway(2, 0.4),
    )


_raised_hand = keyed(
    _still,
    hips_at=[0, (0.6, (0.03, 0.951, 0.005)), (2.2, (0.036, 0.95, 0.005)), 3],
    hips=[0, (0.6, (0, -3, 2.5)), (2.2, (0, -4, 3)), 3],
    chest=[0, (0.2, (1.5, 2, 0)), (0.7, (-3, -3, -6.5)), (2.2, (-2, -2, -6.5)), 2.95],
    head=[0.05, (0.6, (-4, -5, 4)), (1.5, (-1, -2, 6)), (2.3, (-2, -3, 3)), 3],
    left_arm=[0.1, (0.8, (-7, 17, -10, 22)), (2.2, (-5, 16, -10, 20)), 3],
    right_arm=[
        0.1,
        (0.38, (18, 22, 12, 95)),
        (0.7, (42, 40, 32, 106)),
        (2.15, (40, 39, 32, 108)),
        (2.52, (18, 24, 12, 78)),
        2.95,
    ],
    right_wrist=[
        0.1,
        (0.4, (18, 0, 20)),
        (0.75, (-14, 0, 62)),
        (2.15, (-14, 0, 62)),
        (2.6, (-5, 0, 20)),
        3,
    ],
    right_fingers=[0.2, (0.7, -14), (2.2, -14), 2.9],
)


def greet(time: float) -> Pose:
    """Waves from the elbow, with the hand trailing."""
    size, beat = ease(0.5, 0.85, time) - ease(1.95, 2.3, time), time / 0.52
    return _raised_hand(time).plus(
        right_arm=(
            0,
            3 * size * wave(beat, 0.45),
            16 * size * wave(beat, 0.5),
            -8 * size * wave(beat, 0.5),
        ),
        right_wrist=(0, -14 * size * wave(beat, 0.62), 0),
        chest=(0, 0, 0.7 * size * wave(beat, 0.05)),
    )


# The figure is startled, looks over each shoulder with the head leading, and glances up at the
# siren.
look = keyed(
    _still,
    hips_at=[
        0,
        (0.22, (0, 0.915, -0.035)),
        (0.6, (-0.035, 0.91, -0.03)),
        (0.9, (-0.04, 0.912, -0.03)),
        (1.35, (0.04, 0.9, -0.03)),
        (1.65, (0.045, 0.905, -0.03)),
        (2.0, (0.005, 0.93, -0.015)),
        2.4,
    ],
    hips=[
        0,
        (0.22, (7, 0, 0)),
        (0.62, (7, 17, -2)),
        (0.92, (7, 19, -2)),
        (1.38, (8, -19, 2)),
        (1.66, (8, -21, 2)),
        (2.05, (3, -2, 0)),
        2.4,
    ],
    chest=[
        0,
        (0.14, (-7, 0, 0)),
        (0.55, (2, 26, 2)),
        (0.88, (2, 30, 2)),
        (1.3, (4, -29, -2)),
        (1.62, (3, -33, -2)),
        (2.0, (-5, 2, 0)),
        2.4,
    ],
    head=[
        0,
        (0.12, (-12, 0, 0)),
        (0.22, (-10, 4, 0)),
        (0.46, (-2, 88, 0)),
        (0.8, (0, 100, 3)),
        (1.0, (6, 5, 0)),
        (1.2, (-2, -95, 0)),
        (1.55, (0, -108, -3)),
        (1.85, (-22, -6, 0)),
        (2.1, (-18, 4, 0)),
        2.4,
    ],
    left_arm=[
        0,
        (0.22, (-14, 27, -8, 100)),
        (0.7, (-20, 28, 0, 88)),
        (1.4, (4, 26, -22, 102)),
        (1.9, (-16, 26, -8, 86)),
        2.4,
    ],
    right_arm=[
        0,
        (0.25, (-12, 25, -8, 104)),
        (0.7, (4, 26, -22, 102)),
        (1.4, (-20, 28, 0, 90)),
        (1.95, (-16, 26, -8, 84)),
        2.4,
    ],
    left_wrist=[0, (0.3, (-20, 0, 45)), (1.9, (-10, 0, 35)), 2.4],
    right_wrist=[0, (0.33, (-20, 0, 45)), (1.9, (-10, 0, 35)), 2.4],
    left_fingers=[0, (0.2, -10), (1.8, 5), 2.4],
    right_fingers=[0, (0.2, -10), (1.8, 5), 2.4],
)
