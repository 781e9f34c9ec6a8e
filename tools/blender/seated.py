"""Clips at a desk. The feet stay where they are in the standing pose, so any of them can follow
another.
"""

from curves import ease, keyed, wave
from pose import STANDING, Pose

SIT_SECONDS, TAKE_SECONDS, RISE_SECONDS = 2.4, 2.2, 1.5

SEATED = STANDING.but(
    hips_at=(0, 0.594, -0.29),
    hips=(3, 0, 0),
    chest=(17, 0, 0),
    head=(9, 0, 0),
    arm=(48, 17, -22, 70),
    hold=1,
    left_hand_at=(0.135, 0.815, 0.2),
    right_hand_at=(-0.135, 0.815, 0.2),
    hand=(-3, -12, -16),
    fingers=16,
)


def sit(time: float) -> Pose:
    """Types in two bursts, with the hands taking turns, and glances down at the keys."""
    phase = time / SIT_SECONDS
    busy = (
        ease(0, 0.05, phase)
        - ease(0.5, 0.56, phase)
        + ease(0.64, 0.7, phase)
        - ease(0.94, 1, phase)
    )
    glance = ease(0.4, 0.55, phase) - ease(0.68, 0.85, phase)
    pose = SEATED.plus(
        chest=(0.6 * wave(phase, 0.5) + 0.6 + glance, wave(phase, 0.25), 0),
        head=(11 * glance, 4 * wave(phase, 0.25), 0),
    )
    for side, taps, drift in (("left", wave(11 * phase), 2), ("right", -wave(10 * phase), 3)):
        across, deeper = 0.014 * wave(drift * phase, 0.25), 0.009 * wave((drift + 2) * phase, 0.25)
        typing = {
            f"{side}_hand_at": (across, -0.003 * busy * taps, deeper),
            f"{side}_hand": (busy * (3 * taps - 3), 0, 0),
            f"{side}_fingers": busy * (9 * taps - 3),
        }
        pose = pose.plus(**typing)
    return pose


# Picks up the USB stick, looks at it, and stows it at the belt with a glance aside.
take = keyed(
    lambda _: SEATED,
    hips=[0.15, (0.75, (11, 2, 0)), (0.95, (11, 2, 0)), (1.45, (1, 0, 0)), 2.2],
    chest=[
        0.1,
        (0.75, (23, 4, 7)),
        (0.95, (23, 4, 7)),
        (1.4, (12, -4, 0)),
        (1.8, (14, -9, 0)),
        2.2,
    ],
    head=[
        0,
        (0.35, (24, -30, 0)),
        (0.95, (26, -32, 0)),
        (1.3, (22, -14, 4)),
        (1.5, (22, -12, 5)),
        (1.8, (2, 30, 0)),
        2.2,
    ],
    right_hand_at=[
        0.2,
        (0.5, (-0.25, 0.89, 0.24)),
        (0.8, (-0.33, 0.853, 0.34)),
        (0.95, (-0.33, 0.853, 0.34)),
        (1.3, (-0.17, 0.95, 0.13)),
        (1.48, (-0.165, 0.955, 0.12)),
        (1.8, (-0.2, 0.81, -0.09)),
        (2.0, (-0.17, 0.85, 0.06)),
        2.2,
    ],
    right_hand=[
        0.2,
        (0.5, (-8, 8, -10)),
        (0.8, (17, 10, -8)),
        (0.95, (17, 10, -8)),
        (1.3, (-35, -25, -130)),
        (1.48, (-38, -25, -135)),
        (1.8, (15, -45, -70)),
        2.2,
    ],
    right_fingers=[0.2, (0.65, -12), (0.78, -8), (0.93, 45), (1.3, 58), (1.8, 58), 2.1],
)


def _rising(time: float) -> Pose:
    return SEATED.toward(STANDING, ease(0.65, 1.45, time))


# Leans until the weight is over the feet, pushing on the desk, and only then straightens.
rise = keyed(
    _rising,
    hips_at=[
        0,
        (0.35, (0, 0.605, -0.28)),
        (0.62, (0, 0.67, -0.2)),
        (0.95, (0, 0.86, -0.075)),
        (1.25, (0, 0.951, -0.005)),
        1.5,
    ],
    hips=[0, (0.45, (25, 0, 0)), (0.66, (31, 0, 0)), (1.0, (17, 0, 0)), (1.3, (1, 0, 0)), 1.5],
    chest=[0, (0.4, (17, 0, 0)), (0.75, (13, 0, 0)), (1.05, (8, 0, 0)), (1.32, (-1.5, 0, 0)), 1.5],
    head=[0, (0.5, (20, 0, 0)), (0.85, (12, 0, 0)), (1.25, (-3, 0, 0)), 1.5],
    left_hand_at=[
        0,
        (0.17, (0.2, 0.83, 0.2)),
        (0.36, (0.26, 0.775, 0.2)),
        (0.8, (0.26, 0.775, 0.2)),
        (1.05, (0.27, 0.9, 0.1)),
        1.45,
    ],
    right_hand_at=[
        0,
        (0.2, (-0.2, 0.83, 0.2)),
        (0.4, (-0.26, 0.775, 0.2)),
        (0.8, (-0.26, 0.775, 0.2)),
        (1.05, (-0.27, 0.9, 0.1)),
        1.45,
    ],
    left_hand=[0, (0.36, (-8, -10, -20)), (0.8, (-8, -10, -20)), 1.45],
    right_hand=[0, (0.4, (-8, -10, -20)), (0.8, (-8, -10, -20)), 1.45],
    left_fingers=[0, (0.33, -6), (0.85, -6), 1.45],
    right_fingers=[0, (0.37, -6), (0.85, -6), 1.45],
    left_hold=[0, (0.9, 1), 1.45],
    right_hold=[0, (0.9, 1), 1.45],
    left_arm=[0, (0.55, (20, 30, -22, 90)), (1.05, (0, 16, -14, 45)), 1.5],
    right_arm=[0, (0.55, (20, 30, -22, 90)), (1.05, (0, 16, -14, 45)), 1.5],
)
