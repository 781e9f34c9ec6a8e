"""Clips in the air. The vault and the leap start from the run's first frame, and have root motion.
"""

from curves import ease, keyed, wave
from gaits import RUN, run
from pose import STANDING, Pose

TAKE_OFF = RUN.stance * RUN.seconds

VAULT_SECONDS, VAULT_TRAVEL = 1.3, 4.75
VAULT_LANDING = VAULT_SECONDS - RUN.seconds / 2  # on the right foot


def _run_either_side(time: float) -> Pose:
    """Returns the run before the vault in the first half second, and the run after it from then on.
    """
    if time < 0.5:
        return run(time).moved(RUN.speed * time)
    early = time - VAULT_SECONDS
    return run(early).moved(VAULT_TRAVEL + RUN.speed * early)


# A speed vault: the left hand takes the weight while both legs swing past on the right.
vault = keyed(
    _run_either_side,
    hips_at=[
        0.1,
        (TAKE_OFF, (0, 0.94, 0.705)),
        (0.38, (-0.04, 1.17, 1.46)),
        (0.58, (-0.1, 1.225, 2.13)),
        (0.78, (-0.05, 1.14, 2.78)),
        (VAULT_LANDING, (0, 0.9, 3.43)),
        (1.07, (-0.01, 0.86, 3.83)),
        1.23,
    ],
    hips=[
        0.08,
        (0.22, (14, 4, -7)),
        (0.45, (2, 4, -53)),
        (0.61, (-8, 4, -58)),
        (0.79, (-8, 0, -30)),
        (0.97, (8, 2, -5)),
        (1.1, (17, -2, -2)),
        1.28,
    ],
    chest=[
        0.08,
        (0.27, (14, -8, -6)),
        (0.5, (24, -10, -20)),
        (0.64, (20, 6, -18)),
        (0.83, (14, 4, -4)),
        (1.1, (10, 2, 2)),
        1.28,
    ],
    head=[
        0,
        (0.27, (18, 4, -4)),
        (0.56, (12, 0, -32)),
        (0.84, (12, 0, -10)),
        (1.1, (10, 0, 0)),
        1.3,
    ],
    left_arm=[
        0.1,
        (0.34, (66, 30, -5, 40)),
        (0.5, (40, 55, 0, 15)),
        (0.66, (-5, 55, 0, 15)),
        (0.83, (-30, 45, 0, 50)),
        (1.02, (10, 25, -10, 80)),
        1.2,
    ],
    left_hold=[0.3, (0.5, 1), (0.68, 1), 0.86],
    left_hand_at=[
        0.1,
        (0.32, (0.3, 1.08, 1.8)),
        (0.5, (0.37, 0.775, 2.13)),
        (0.65, (0.37, 0.775, 2.13)),
        (0.74, (0.42, 1.08, 2.38)),
        1,
    ],
    left_hand=[0.1, (0.3, (-7, 25, -20)), (0.8, (-7, 25, -20)), 1],
    left_fingers=[0.1, (0.36, -10), (0.72, -10), 1.05],
    right_arm=[
        0.15,
        (0.36, (-12, 50, 5, 62)),
        (0.61, (32, 55, 10, 48)),
        (0.84, (32, 52, 5, 50)),
        (1.02, (0, 28, -10, 75)),
        1.2,
    ],
    right_fingers=[0.15, (0.45, 10), (0.9, 10), 1.15],
    left_free=[TAKE_OFF, (0.29, 1), (0.95, 1), 1.12],
    left_leg=[
        0.1,
        (0.2, (-12, 0, 0, 25)),
        (0.3, (15, 0, 0, 90)),
        (0.43, (82, -10, 12, 124)),
        (0.62, (92, -12, 0, 108)),
        (0.8, (62, -4, 0, 118)),
        (0.97, (20, 3, 0, 110)),
        (1.12, (60, 3, 0, 95)),
        1.3,
    ],
    left_point=[0.1, (0.25, 35), (0.45, 4), (1, 25), 1.3],
    right_free=[0.06, (0.2, 1), (0.84, 1), VAULT_LANDING],
    right_leg=[
        0,
        (0.1, (40, 3, 0, 110)),
        (0.2, (94, 8, 0, 118)),
        (0.31, (120, 16, 0, 100)),
        (0.53, (85, 14, 0, 35)),
        (0.69, (62, 8, 0, 22)),
        (0.85, (42, 6, 0, 26)),
        (0.97, (38, 0, 0, 26)),
        1.1,
    ],
    right_point=[0, (0.28, 0), (0.55, 25), (0.9, 8), 1.1],
)

FALL_SECONDS, FALL_HEIGHT = 1.6, 1.3


def fall(time: float) -> Pose:
    """Face down, with the arms circling and the legs treading out of step."""
    phase = time / FALL_SECONDS
    pose = STANDING.but(
        hips_at=(0, FALL_HEIGHT, 0),
        hips=(62 + 5 * wave(phase, 0.1), 8 * wave(phase, 0.3), 5 * wave(phase, 0.6)),
        chest=(-15 + 5 * wave(2 * phase, 0.3), 13 * wave(2 * phase, 0.1), 6 * wave(phase, 0.8)),
        head=(28 + 7 * wave(phase, 0.3), 16 * wave(phase, 0.5), 0),
        free=1,
    )
    for side, own, slow in (("left", 2 * phase, phase), ("right", 2 * phase + 0.42, phase + 0.3)):
        limbs = {
            "arm": (
                62 + 42 * wave(own) + 10 * wave(slow),
                52 + 15 * wave(own, 0.25),
                25,
                52 + 26 * wave(own, 0.85),
            ),
            "wrist": (-8 + 22 * wave(own, 0.4), 0, 30),
            "fingers": 4 + 14 * wave(own, 0.5),
            "leg": (
                22 + 30 * wave(own, 0.5) + 8 * wave(slow, 0.3),
                13 + 4 * wave(slow),
                8,
                58 + 36 * wave(own, 0.35),
            ),
            "point": 24 + 12 * wave(own, 0.15),
        }
        pose = pose.but(**{f"{side}_{name}": value for name, value in limbs.items()})
    return pose


LAND_SECONDS = 1.0
PRONE = fall(0).but(
    hips_at=(0, 0.185, 0),
    hips=(88, 0, 0),
    chest=(-2, 0, 0),
    head=(84, 12, 0),
    left_arm=(12, 78, 80, 70),
    right_arm=(10, 35, 85, 25),
    wrist=(0, 0, 80),
    fingers=10,
    left_leg=(4, 20, 30, 14),
    right_leg=(3, 7, 10, 12),
    point=62,
)


def land(time: float) -> Pose:
    """Strikes the ground face down, bounces once and lies still."""
    bounce = ease(0.12, 0.3, time) - ease(0.3, 0.55, time)
    flung = ease(0.1, 0.4, time) - ease(0.4, 0.95, time)
    pose = fall(0).toward(PRONE, ease(0, 0.12, time))
    return pose.plus(
        hips_at=(0, 0.12 * bounce, 0),
        left_leg=(0, 0, 0, 50 * flung),
        right_leg=(0, 0, 0, 75 * flung),
    )


LEAP_SECONDS = 1.2
LEAP_TRAVEL = RUN.speed * LEAP_SECONDS


def _run_then_fall(time: float) -> Pose:
    pose = run(time) if time < 0.5 else fall(time - LEAP_SECONDS)
    return pose.moved(RUN.speed * time)


# Turns the right shoulder to the glass behind both arms, tucks, and opens into the fall.
leap = keyed(
    _run_then_fall,
    hips_at=[0.1, (TAKE_OFF, (0, 0.94, 0.707)), (0.45, (0, 1.23, 1.8)), (0.8, (0, 1.34, 3.2)), 1.2],
    hips=[
        0.05,
        (0.2, (20, 12, 3)),
        (0.45, (18, 48, 24)),
        (0.65, (30, 46, 28)),
        (0.92, (58, 16, 10)),
        1.2,
    ],
    chest=[
        0.05,
        (0.2, (8, 8, 2)),
        (0.42, (22, 26, 8)),
        (0.62, (22, 24, 8)),
        (0.92, (-8, 6, 0)),
        1.2,
    ],
    head=[0.1, (0.42, (30, 95, 2)), (0.64, (38, 90, 8)), (0.95, (30, 12, 0)), 1.2],
    left_arm=[
        0.15,
        (0.4, (108, 22, -28, 98)),
        (0.66, (112, 24, -26, 96)),
        (0.92, (70, 55, 15, 55)),
        1.2,
    ],
    right_arm=[
        0.1,
        (0.24, (25, 24, -15, 100)),
        (0.42, (42, 14, -42, 108)),
        (0.66, (46, 16, -40, 106)),
        (0.95, (80, 52, 20, 50)),
        1.2,
    ],
    left_fingers=[0.1, (0.65, 62), (0.9, -5), 1.2],
    right_fingers=[0.1, (0.68, 62), (0.92, -5), 1.2],
    left_wrist=[0.1, (0.5, (10, 0, 25)), 1.2],
    right_wrist=[0.1, (0.5, (10, 0, 25)), 1.2],
    left_free=[TAKE_OFF, (0.32, 1), 1.2],
    left_leg=[
        0.1,
        (0.2, (-8, 0, 0, 22)),
        (0.33, (-12, 4, 0, 40)),
        (0.58, (45, 8, 0, 105)),
        (0.85, (30, 12, 5, 75)),
        1.2,
    ],
    left_point=[0.1, (0.3, 40), (0.7, 25), 1.2],
    right_free=[0.06, (0.2, 1), 1.2],
    right_leg=[
        0,
        (0.1, (40, 3, 0, 110)),
        (0.22, (85, 5, 0, 108)),
        (0.5, (98, 8, 0, 118)),
        (0.85, (25, 12, 5, 60)),
        1.2,
    ],
    right_point=[0, (0.3, 15), 1.2],
)
