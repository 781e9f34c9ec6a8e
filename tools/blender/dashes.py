"""Clips that start and stop the run. They have root motion, and join the run at its first frame."""

from curves import Motion, ease, keyed, wave
from gaits import RUN, run
from pose import STANDING, Pose

START_SECONDS, START_TRAVEL = 1.05, 2.4
# From this time on, the right foot follows the run clip.
SECOND_STEP = START_SECONDS - RUN.seconds / 2


def _setting_off(rest: Pose, first_step: float) -> Motion:
    """Falls forward from a pose at rest, and drives off the right foot and then the left."""

    def blend(time: float) -> Pose:
        early = time - START_SECONDS
        running = run(early).moved(START_TRAVEL + RUN.speed * early)
        return rest.toward(running, ease(0.01, 0.55, time))

    def leaning(time: float) -> Pose:
        lean = ease(0, 0.38, time) - ease(0.5, START_SECONDS, time)
        return blend(time).plus(hips=(16 * lean, 0, 0), chest=(6 * lean, 0, 0))

    (x, y, z), left, right = rest["hips_at"], rest["left_foot_at"], rest["right_foot_at"]
    left_yaw, right_yaw = rest["left_foot"][1], rest["right_foot"][1]
    planted = (0.08, 0, first_step)
    return keyed(
        leaning,
        hips_at=[
            0,
            (0.15, (0.9 * x - 0.015, y - 0.035, z + 0.035)),
            (0.3, (0.55 * x - 0.01, 0.87, (z + first_step) / 2 - 0.04)),
            (0.45, (0.02, 0.865, first_step - 0.02)),
            (0.6, (0.01, 0.87, 0.79)),
            (SECOND_STEP, (0, 0.895, 1.13)),
            0.86,
        ],
        left_foot_at=[
            0,
            (0.12, left),
            (0.17, left + (0, 0.035, 0.01)),
            (0.29, ((left[0] + 0.2) / 2, 0.15, (left[2] + first_step) / 2)),
            (0.4, (0.08, 0.03, first_step - 0.008)),
            (0.43, planted),
            (0.61, planted),
            (0.64, (0.08, 0.04, first_step + 0.015)),
            (0.76, (0.08, 0.3, first_step + 0.5)),
            0.93,
        ],
        left_foot=[
            0,
            (0.14, (12, left_yaw, 0)),
            (0.28, (25, (left_yaw + 5) / 2, 0)),
            (0.42, (4, 5, 0)),
            (0.49, (6, 5, 0)),
            (0.62, (52, 5, 0)),
            (0.76, (85, 5, 0)),
            0.93,
        ],
        left_toes=[0, (0.62, 1), (0.78, 0), 0.93],
        right_foot_at=[
            0,
            (0.41, right),
            (0.44, right + (0, 0.04, 0.015)),
            (0.56, (-0.13, 0.26, 0.62)),
            (0.67, (-0.07, 0.07, 1.24)),
            SECOND_STEP,
        ],
        right_foot=[
            0,
            (0.2, (0, right_yaw, 0)),
            (0.42, (48, right_yaw, 0)),
            (0.53, (60, 8, 0)),
            SECOND_STEP,
        ],
        right_toes=[0, (0.42, 1), (0.55, 0.3), SECOND_STEP],
    )


start = _setting_off(STANDING, 0.46)

RECOIL_SECONDS, BOLT_BACK = 1.25, 0.35
BOLT_SECONDS = RECOIL_SECONDS + START_SECONDS

# The bolt is defined in the frame of the run that follows it. In that frame the figure starts side
# on.
SIDE_ON = STANDING.moved(BOLT_BACK).turned(90)
RECOILED = SIDE_ON.but(
    hips_at=(0.17, 0.885, 0.06),
    hips=(9, 70, 0),
    chest=(2, 38, 4),
    head=(0, 164, 0),
    left_arm=(-12, 34, 0, 80),
    right_arm=(-4, 24, -14, 100),
    wrist=(-18, 0, 40),
    fingers=-4,
    right_foot_at=(-0.07, 0, 0.18),
    right_foot=(0, -16, 0),
)

# Sees something to its left, stares, and backs away a step.
_recoil = keyed(
    lambda time: SIDE_ON.toward(RECOILED, ease(0.3, 1.1, time)),
    head=[0, (0.25, (-3, 176, 0)), (0.7, (-6, 180, 3)), RECOIL_SECONDS],
    chest=[0, (0.45, (-3, 24, 0)), (0.75, (-7, 36, 5)), RECOIL_SECONDS],
    left_arm=[0, (0.35, (-16, 28, 0, 85)), RECOIL_SECONDS],
    right_arm=[0, (0.3, (-22, 24, -14, 105)), RECOIL_SECONDS],
    hips_at=[0, (0.45, (0.33, 0.925, -0.04)), (0.9, (0.19, 0.89, 0.04)), RECOIL_SECONDS],
    right_foot_at=[
        0,
        (0.5, SIDE_ON["right_foot_at"]),
        (0.55, SIDE_ON["right_foot_at"] + (0, 0.025, 0)),
        (0.7, (0.16, 0.08, 0.17)),
        (0.85, RECOILED["right_foot_at"] + (0, 0.025, 0)),
        (0.9, RECOILED["right_foot_at"]),
        RECOIL_SECONDS,
    ],
    right_foot=[
        0,
        (0.54, SIDE_ON["right_foot"]),
        (0.86, RECOILED["right_foot"]),
        RECOIL_SECONDS,
    ],
)
_flight = _setting_off(RECOILED, 0.55)


def bolt(time: float) -> Pose:
    """Recoils from what is on its left, and runs off to its right."""
    pose = _recoil(time) if time < RECOIL_SECONDS else _flight(time - RECOIL_SECONDS)
    return pose.turned(-90).moved(-BOLT_BACK)


PEER_SECONDS = 3.0
PEERING = STANDING.but(
    hips_at=(0.01, 0.875, -0.13),
    hips=(24, -12, 0),
    chest=(12, 10, 0),
    head=(40, 0, 0),
    left_arm=(-12, 32, 0, 48),
    right_arm=(4, 30, -5, 62),
    fingers=35,
    left_foot_at=(0.13, 0, 0.1),
    right_foot_at=(-0.14, 0, -0.38),
    right_foot=(14, 18, 0),
)


def peer(time: float) -> Pose:
    """Looks down over an edge, out of breath."""
    phase = time / PEER_SECONDS
    breath = (1 - wave(3 * phase)) / 2
    return PEERING.plus(
        hips_at=(0, 0.006 * breath, 0),
        chest=(-3 * breath, 0, 0),
        head=(0, 12 * wave(phase, 0.25), 0),
    )


BRAKE_SECONDS, BRAKE_TRAVEL = 1.2, 1.7
STOPPED = PEERING.moved(BRAKE_TRAVEL)


def _run_then_peer(time: float) -> Pose:
    return run(time).moved(RUN.speed * time).toward(STOPPED, ease(0.18, 0.6, time))


# Leans back against two short steps with the arms thrown out, then tips forward over the front foot.
brake = keyed(
    _run_then_peer,
    hips_at=[
        0.1,
        (0.3, (-0.02, 0.87, 1.02)),
        (0.5, (-0.03, 0.83, 1.39)),
        (0.75, (0.02, 0.85, 1.59)),
        (0.95, (0.02, 0.875, 1.61)),
        BRAKE_SECONDS,
    ],
    hips=[0.05, (0.33, (-7, 6, 0)), (0.55, (0, -10, 0)), (0.9, (27, -12, 0)), BRAKE_SECONDS],
    chest=[0.05, (0.4, (0, -4, 0)), (0.9, (14, 10, 0)), BRAKE_SECONDS],
    head=[0.05, (0.5, (8, 0, 0)), BRAKE_SECONDS],
    left_arm=[0.15, (0.45, (35, 48, 10, 60)), (0.85, (-22, 42, 0, 40)), BRAKE_SECONDS],
    right_arm=[0.15, (0.5, (22, 52, 10, 55)), (0.9, (-14, 40, 0, 50)), BRAKE_SECONDS],
    right_foot_at=[
        0.1,
        (0.27, STOPPED["right_foot_at"] + (0, 0.035, -0.015)),
        (0.3, STOPPED["right_foot_at"]),
        BRAKE_SECONDS,
    ],
    right_foot=[0.1, (0.29, (-14, 18, 0)), (0.37, (0, 18, 0)), (0.6, (0, 18, 0)), BRAKE_SECONDS],
    right_toes=[0.1, (0.3, 1), BRAKE_SECONDS],
    left_foot_at=[
        0.2,
        (0.36, (0.1, 0.24, 0.95)),
        (0.52, STOPPED["left_foot_at"] + (0, 0.035, -0.015)),
        (0.55, STOPPED["left_foot_at"]),
        BRAKE_SECONDS,
    ],
    left_foot=[0.2, (0.33, (60, 6, 0)), (0.54, (-16, 8, 0)), (0.64, (0, 8, 0)), BRAKE_SECONDS],
    left_toes=[0.2, (0.55, 1), BRAKE_SECONDS],
)
