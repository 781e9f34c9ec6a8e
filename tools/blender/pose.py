"""A pose as a few channels that an animator would key, and the joint rotations that follow.

Angles are in degrees. A turn is (pitch, yaw, roll): positive pitch bows forward, positive yaw turns
to the figure's left and positive roll leans to its right.

  hips_at   where the hips are
  hips      their turn
  chest     its turn from the hips, shared out along the spine
  head      its turn in the world, so that the gaze holds while the body moves

Each side has these too, after `left_` or `right_`. Turns and limb angles of the right side are
mirrored, so that equal numbers give a symmetric pose; places are not.

  arm       swing forward, spread outward, twist outward, and the elbow's bend
  wrist     bend towards the palm, tilt towards the thumb, twist of the palm to the back
  fingers   curl
  hold      0 for an arm that follows `arm` and `wrist`; 1 for one that reaches for:
  hand_at   where the wrist is
  hand      its turn from palm down and fingers ahead

  foot_at   where the floor under the ankle would be, were the foot not rolled
  foot      its turn; the pitch rolls it over its ball or its heel
  toes      1 for toes that stay level as the heel rises, 0 for toes in line with the foot
  free      0 for a leg that reaches for `foot_at`; 1 for one that follows:
  leg       swing forward, spread outward, twist outward, and the knee's bend
  point     the foot's pitch from the shin
"""

from math import atan2, radians, sqrt
from typing import Sequence, Union

import numpy as np
from mathutils import Matrix, Quaternion, Vector
from skeleton import ANKLE, BALL, HEEL, JOINTS, SIDES, X, Y, Z

Value = Union[float, Sequence[float], np.ndarray]
Turns = dict[str, Quaternion]  # Each joint's rotation from its rest pose, in world space.


class Pose(dict):
    def but(self, **changes: Value) -> "Pose":
        """Returns a copy with some channels changed. A name without `left_` or `right_` sets both
        sides.
        """
        pose = Pose(self)
        for name, value in changes.items():
            for channel in [name] if name in self else [f"{side}_{name}" for side in SIDES]:
                pose[channel] = np.reshape(value, np.shape(self[channel])).astype(float)
        return pose

    def plus(self, **changes: Value) -> "Pose":
        return self.but(**{name: np.add(self[name], change) for name, change in changes.items()})

    def moved(self, distance: float) -> "Pose":
        """Returns a copy that is moved ahead."""
        return self.plus(**{name: (0, 0, distance) for name in self if name.endswith("_at")})

    def turned(self, degrees: float) -> "Pose":
        """Returns a copy that is turned to its left about the origin."""
        places = {n: _about(Y, degrees) @ self.vector(n) for n in self if n.endswith("_at")}
        limbs = {
            f"{side}_{name}": (0, sign * degrees, 0)
            for side, sign in SIDES.items()
            for name in ("foot", "hand")
        }
        return self.but(**places).plus(hips=(0, degrees, 0), head=(0, degrees, 0), **limbs)

    def toward(self, other: "Pose", share: float) -> "Pose":
        return self.but(**{name: self[name] + (other[name] - self[name]) * share for name in self})

    def vector(self, channel: str) -> Vector:
        return Vector(self[channel])


def _standing() -> Pose:
    pose = Pose(hips_at=(0, 0.955, 0.005), hips=(0, 0, 0), chest=(0, 0, 0), head=(0, 0, 0))
    for side, sign in SIDES.items():
        limbs = {
            "arm": (-4, 11, -10, 17),
            "wrist": (4, 0, 8),
            "fingers": 14,
            "hold": 0,
            "hand_at": (sign * 0.2, 0.8, 0.2),
            "hand": (0, 0, 0),
            "foot_at": (sign * 0.12, 0, -0.015),
            "foot": (0, 8, 0),
            "toes": 1,
            "free": 0,
            "leg": (0, 0, 0, 0),
            "point": 0,
        }
        pose.update({f"{side}_{name}": value for name, value in limbs.items()})
    return pose.but(**pose)


STANDING = _standing()


def _about(axis: Vector, degrees: float) -> Quaternion:
    return Quaternion(axis, radians(degrees))


def _turn(angles: Value, sign: int = 1) -> Quaternion:
    pitch, yaw, roll = angles
    return _about(Y, sign * yaw) @ _about(X, pitch) @ _about(Z, sign * roll)


def _mix(a: Quaternion, b: Quaternion, share: float) -> Quaternion:
    return a.slerp(b, min(max(share, 0), 1))


def ankle_offset(foot: Value, sign: int = 1) -> Vector:
    """Returns the vector from `foot_at` to the ankle, for a foot with this rotation."""
    pivot = BALL if foot[0] > 0 else HEEL
    return _about(Y, sign * foot[1]) @ pivot + _turn(foot, sign) @ (Y * ANKLE.y - pivot)


def _bone(name: str) -> Vector:
    return JOINTS[name].tail - JOINTS[name].head


def _frame(bone: Vector, hinge: Vector) -> Quaternion:
    """The rotation that takes -Y along the bone, and X as near to the hinge as it can."""
    up = -bone.normalized()
    ahead = hinge.cross(up).normalized()
    return Matrix((up.cross(ahead), up, ahead)).transposed().to_quaternion()


def _unrest(name: str) -> Quaternion:
    """Returns the rotation that takes a limb's bone from its rest pose to hanging straight down."""
    return _frame(_bone(name), X).inverted()


def _place(pose: Pose, turns: Turns, name: str) -> Vector:
    parent = JOINTS[name].parent
    if parent is None:
        return pose.vector("hips_at")
    return _place(pose, turns, parent) + turns[parent] @ (JOINTS[name].head - JOINTS[parent].head)


def hip_place(pose: Pose, side: str) -> Vector:
    return _place(pose, {"hips": _turn(pose["hips"])}, f"{side}_thigh")


def _two_bones(
    reach: Vector, hinge: Vector, upper: str, lower: str, fold: int
) -> tuple[Quaternion, Quaternion]:
    """Two-bone inverse kinematics, by the law of cosines. Returns the frames of two bones that span
    `reach`. The joint between them points ahead if `fold` is 1, like a knee, and back if it is
    -1.
    """
    a, b = _bone(upper).length, _bone(lower).length
    span = min(reach.length, 0.9995 * (a + b))
    along = (a * a - b * b + span * span) / (2 * span)
    aside = fold * sqrt(a * a - along * along)
    line = _frame(reach, hinge)
    return line @ Quaternion(X, -atan2(aside, along)), line @ Quaternion(
        X, atan2(aside, span - along)
    )


def _swung(
    parent: Quaternion, angles: Value, sign: int, upper: str, lower: str, fold: int
) -> tuple[Vector, Vector]:
    """Forward kinematics. Returns the end's offset and the hinge axis of a limb that is posed by
    angles.
    """
    swing, spread, twist, bend = angles
    frame = parent @ _about(X, -swing) @ _about(Z, sign * spread) @ _about(Y, sign * twist)
    bent = frame @ _about(X, fold * bend)
    return -(frame @ Y * _bone(upper).length + bent @ Y * _bone(lower).length), frame @ X


def _solve_arm(pose: Pose, turns: Turns, side: str, sign: int) -> None:
    shoulder, upper, lower, hand, fingers = (
        f"{side}_{name}" for name in ("shoulder", "upper_arm", "forearm", "hand", "fingers")
    )
    angles, hold = pose[f"{side}_arm"], float(pose[f"{side}_hold"])
    # The collarbone follows the arm: up as it is raised, and forward as it swings.
    raised = 1 - np.cos(radians(angles[0])) * np.cos(radians(angles[1]))
    shrug = (0, -11 * np.sin(radians(angles[0])), 14 * raised - 2)
    turns[shoulder] = turns["chest"] @ _turn(shrug, sign)

    reach, hinge = _swung(turns["chest"], angles, sign, upper, lower, -1)
    reach = reach.lerp(pose.vector(f"{side}_hand_at") - _place(pose, turns, upper), hold)
    arm, forearm = _two_bones(reach, hinge, upper, lower, -1)

    bend, tilt, twist = pose[f"{side}_wrist"]
    loose = forearm @ _about(Y, -sign * twist) @ _about(Z, -sign * bend) @ _about(X, -tilt)
    palm_down = _about(X, -90) @ _about(Y, -sign * 90)
    palm = _mix(loose, _turn(pose[hand], sign) @ palm_down, hold)
    # Linear blend skinning pinches a wrist that takes the whole twist, so the forearm takes some of
    # it.
    wrist = forearm.inverted() @ palm
    forearm = forearm @ _mix(Quaternion(), Quaternion((wrist.w, 0, wrist.y, 0)).normalized(), 0.45)
    curled = palm @ _about(Z, -sign * pose[fingers])
    for name, frame in ((upper, arm), (lower, forearm), (hand, palm), (fingers, curled)):
        turns[name] = frame @ _unrest(name)


def _solve_leg(pose: Pose, turns: Turns, side: str, sign: int) -> None:
    upper, lower, foot, toes = (f"{side}_{name}" for name in ("thigh", "shin", "foot", "toes"))
    free, planted = float(pose[f"{side}_free"]), _turn(pose[foot], sign)
    ankle = pose.vector(f"{side}_foot_at") + ankle_offset(pose[foot], sign)
    reach, hinge = _swung(turns["hips"], pose[f"{side}_leg"], sign, upper, lower, 1)
    reach = (ankle - _place(pose, turns, upper)).lerp(reach, free)
    hinge = (
        (planted @ X).lerp(turns["hips"] @ X, 0.3).lerp(hinge, free)
    )  # the knee follows the toes
    thigh, shin = _two_bones(reach, hinge, upper, lower, 1)
    turns[upper], turns[lower] = thigh @ _unrest(upper), shin @ _unrest(lower)
    turns[foot] = _mix(planted, shin @ _about(X, pose[f"{side}_point"]), free)
    turns[toes] = turns[foot] @ _about(X, -max(pose[foot][0], 0) * pose[toes] * (1 - free))


def solve(pose: Pose) -> Turns:
    hips, head = _turn(pose["hips"]), _turn(pose["head"])
    chest = hips @ _turn(pose["chest"])
    turns = {"hips": hips, "spine": _mix(hips, chest, 0.5), "chest": chest}
    turns.update(neck=_mix(chest, head, 0.45), head=head)
    for side, sign in SIDES.items():
        _solve_arm(pose, turns, side, sign)
        _solve_leg(pose, turns, side, sign)
    return turns
