"""The figure's joints at rest.

All of the figure's scripts use glTF's frame, in metres: +X is the figure's left, +Y is up and +Z is
ahead. Only armature.py and export.py know that Blender's is different.
"""

from math import radians
from typing import NamedTuple, Optional

from mathutils import Quaternion, Vector

X, Y, Z = Vector((1, 0, 0)), Vector((0, 1, 0)), Vector((0, 0, 1))
SIDES = {"left": 1, "right": -1}

# Joints of the left side. At rest the limbs are straight, with the palms towards the thighs.
SHOULDER = Vector((0.182, 1.425, -0.015))
HIP = Vector((0.09, 0.925, 0))
ANKLE = Vector((0.135, 0.095, -0.015))
KNEE = HIP.lerp(ANKLE, 0.505)
ARM_SPREAD = Quaternion(Z, radians(42))
ELBOW_DROP, WRIST_DROP, KNUCKLE_DROP = 0.29, 0.55, 0.645  # along the arm, from the shoulder

# The two points that a foot rolls over, measured from the floor under its ankle.
HEEL = Vector((0, 0, -0.068))
BALL = Vector((0, 0.012, 0.135))


class Joint(NamedTuple):
    parent: Optional[str]
    head: Vector
    tail: Vector


def mirrored(point: Vector, sign: int) -> Vector:
    return Vector((sign * point[0], point[1], point[2]))


def _side(side: str, sign: int) -> dict[str, Joint]:
    arm = [SHOULDER - ARM_SPREAD @ Y * d for d in (0, ELBOW_DROP, WRIST_DROP, KNUCKLE_DROP, 0.73)]
    ball = Vector((ANKLE.x, 0, ANKLE.z)) + BALL
    chains = (
        ("chest", "shoulder upper_arm forearm hand fingers", [Vector((0.03, 1.43, 0)), *arm]),
        ("hips", "thigh shin foot toes", [HIP, KNEE, ANKLE, ball, ball + Z * 0.08]),
    )
    joints = {}
    for parent, names, points in chains:
        for name, head, tail in zip(names.split(), points, points[1:]):
            joints[f"{side}_{name}"] = Joint(parent, mirrored(head, sign), mirrored(tail, sign))
            parent = f"{side}_{name}"
    return joints


# Parents come before their children.
JOINTS = {
    "hips": Joint(None, Vector((0, 0.96, 0)), Vector((0, 1.07, -0.01))),
    "spine": Joint("hips", Vector((0, 1.07, -0.01)), Vector((0, 1.2, -0.015))),
    "chest": Joint("spine", Vector((0, 1.2, -0.015)), Vector((0, 1.49, -0.015))),
    "neck": Joint("chest", Vector((0, 1.49, -0.015)), Vector((0, 1.57, 0))),
    "head": Joint("neck", Vector((0, 1.57, 0)), Vector((0, 1.78, 0))),
    **_side("left", 1),
    **_side("right", -1),
}
