"""The in-place walk and run cycles. Each cycle starts as the left foot lands."""

from typing import Callable, NamedTuple, Sequence

import numpy as np
from curves import INSTANT, ease, through, wave
from pose import STANDING, Pose, ankle_offset, hip_place
from skeleton import ANKLE, HIP, SIDES

LEG = (ANKLE - HIP).length


class Gait(NamedTuple):
    seconds: float
    speed: float
    trunk: Callable[[float], Pose]  # the trunk's pose at a phase from 0 to 1
    stance: float  # the fraction of a cycle for which a foot is on the ground
    lands_at: tuple[float, float]  # where the left foot lands, to the side and ahead
    toe_out: float
    pitch: Sequence[tuple[float, float]]  # the foot's pitch at some phases
    swing: Sequence[tuple[float, float, float]]  # phase, angle of hip to ankle, bend of the knee


def _walking_trunk(phase: float) -> Pose:
    """The hips rise over the standing leg and lean toward it. The shoulders turn the opposite way.
    """
    return STANDING.but(
        hips_at=(
            0.02 * wave(phase, 0.3),
            0.939 + 0.0135 * wave(2 * phase, 0.55),
            0.008 * wave(2 * phase, 0.15),
        ),
        hips=(3, -6 * wave(phase), 2.5 * wave(phase, 0.17)),
        chest=(
            -0.5 + 0.8 * wave(2 * phase, 0.25),
            11 * wave(phase, 0.02),
            -3.5 * wave(phase, 0.19),
        ),
        head=(1 + 0.8 * wave(2 * phase, 0.35), wave(phase, 0.08), 0.5 * wave(phase, 0.8)),
    )


def _running_trunk(phase: float) -> Pose:
    """In a run, unlike a walk, the hips are lowest over the standing leg, which acts as a spring.
    """
    return STANDING.but(
        hips_at=(0.012 * wave(phase, 0.15), 0.915 - 0.034 * wave(2 * phase, 0.24), 0),
        hips=(11 + 2 * wave(2 * phase, 0.65), -8 * wave(phase, 0.87), 3.5 * wave(phase, 0.12)),
        chest=(2 + 2.5 * wave(2 * phase, 0.3), 21 * wave(phase, 0.87), -4.5 * wave(phase, 0.14)),
        head=(3 + 1.5 * wave(2 * phase, 0.45), 2 * wave(phase, 0.92), 0),
    )


WALK = Gait(
    seconds=16 / 15,
    speed=1.25,
    trunk=_walking_trunk,
    stance=0.585,
    lands_at=(0.082, 0.31),
    toe_out=6,
    pitch=[
        (0, -19),
        (0.12, 0),
        (0.3, 0),
        (0.48, 18),
        (0.585, 56),
        (0.655, 72),
        (0.8, 12),
        (0.93, -15),
        (1, -19),
    ],
    swing=[(0.635, -27, 47), (0.72, -14, 68), (0.84, 9, 49), (0.955, 22, 16)],
)
RUN = Gait(
    seconds=2 / 3,
    speed=4.0,
    trunk=_running_trunk,
    stance=0.265,
    lands_at=(0.065, 0.235),
    toe_out=4,
    pitch=[
        (0, -7),
        (0.05, 0),
        (0.1, 0),
        (0.265, 52),
        (0.45, 108),
        (0.58, 100),
        (0.76, 35),
        (0.92, -5),
        (1, -7),
    ],
    swing=[(0.38, -45, 52), (0.59, -29, 122), (0.78, 18, 88), (0.91, 26, 36)],
)


def _step(gait: Gait, phase: float, side: str) -> dict:
    """Returns the channels of one foot, `phase` after it lands. On the ground, the foot moves back
    exactly as fast as the floor. In the air, the knee's angle is interpolated and not the
    ankle's position, which would make the knee snap when the leg is nearly straight.
    """
    sign, stride = SIDES[side], gait.speed * gait.seconds

    def turn(phase: float) -> tuple[float, float, float]:
        return (float(through(gait.pitch, phase % 1)), gait.toe_out, 0)

    def hip(phase: float) -> np.ndarray:
        return np.array(hip_place(gait.trunk(phase + (1 - sign) / 4), side))

    def planted(phase: float) -> np.ndarray:
        place = (sign * gait.lands_at[0], 0, gait.lands_at[1] - stride * phase)
        return np.add(place, ankle_offset(turn(phase), sign))

    def as_swing(phase: float) -> tuple[float, float, float]:
        x, y, z = reach = planted(phase) - hip(phase)
        return (
            x,
            np.degrees(np.arctan2(z, -y)),
            2 * np.degrees(np.arccos(np.linalg.norm(reach) / LEG)),
        )

    if phase <= gait.stance:
        ankle = planted(phase)
    else:
        lift = [(p, as_swing(p)) for p in (gait.stance - INSTANT, gait.stance)]
        swing = [(p, (0, angle, bend)) for p, angle, bend in gait.swing]
        land = [(1 + p, as_swing(p)) for p in (0, INSTANT)]
        x, angle, bend = through([*lift, *swing, *land], phase) * (1, np.pi / 180, np.pi / 180)
        reach = np.sqrt((LEG * np.cos(bend / 2)) ** 2 - x * x)
        ankle = hip(phase) + (x, -reach * np.cos(angle), reach * np.sin(angle))
    return {
        f"{side}_foot_at": ankle - ankle_offset(turn(phase), sign),
        f"{side}_foot": turn(phase),
        f"{side}_toes": 1 - ease(gait.stance, gait.stance + 0.22, phase) + ease(0.95, 1, phase),
    }


def walk(time: float) -> Pose:
    phase = time / WALK.seconds
    pose = WALK.trunk(phase)
    for side, own in (("left", phase % 1), ("right", (phase + 0.5) % 1)):
        # The forearm lags behind the upper arm, and the hand behind the forearm.
        arm = {
            f"{side}_arm": (
                -4 + 17 * wave(own, 0.52),
                12 - wave(own, 0.5),
                -4,
                23 + 12 * wave(own, 0.58),
            ),
            f"{side}_wrist": (5, 6 * wave(own, 0.68), 10),
            f"{side}_fingers": 24 + 4 * wave(own, 0.7),
        }
        pose = pose.but(**_step(WALK, own, side), **arm)
    return pose


def run(time: float) -> Pose:
    phase = time / RUN.seconds
    pose = RUN.trunk(phase)
    for side, own in (("left", phase % 1), ("right", (phase + 0.5) % 1)):
        arm = {
            f"{side}_arm": (
                -5 + 42 * wave(own, 0.37),
                17 - 2 * wave(own, 0.37),
                -6,
                90 + 15 * wave(own, 0.43),
            ),
            f"{side}_wrist": (0, 8 * wave(own, 0.52), 8),
            f"{side}_fingers": 62,
        }
        pose = pose.but(**_step(RUN, own, side), **arm)
    return pose
