"""Computes the skin weights. The root starts with all the weight. At each joint, a smoothstep as
wide as the flesh that stretches there passes part of a bone's weight to the next bone, so the
weights always sum to one.
"""

import anatomy
import numpy as np
from fields import smoothstep
from skeleton import ANKLE, BALL, ELBOW_DROP, HIP, JOINTS, KNEE, KNUCKLE_DROP, SIDES, WRIST_DROP


def _chain(names: str, share: np.ndarray, steps: list[np.ndarray]) -> dict[str, np.ndarray]:
    weights = {}
    for name, onward in zip(names.split(), [*steps, 0]):
        weights[name] = share * (1 - onward)
        share = share * onward
    return weights


def _arm(p: np.ndarray, share: np.ndarray) -> dict[str, np.ndarray]:
    a = anatomy.arm_space(p)
    drop = -a[:, 1]
    rest_of_body = np.minimum(anatomy.trunk(p), anatomy.leg(p))
    steps = [
        smoothstep(ELBOW_DROP - 0.055, ELBOW_DROP + 0.055, drop),
        smoothstep(WRIST_DROP - 0.035, WRIST_DROP + 0.025, drop),
        smoothstep(KNUCKLE_DROP - 0.018, KNUCKLE_DROP + 0.02, drop)
        * smoothstep(0.002, 0.012, anatomy.thumb(a)),
    ]
    share = share * smoothstep(-0.055, 0.045, rest_of_body - anatomy.arm(p))
    return _chain("upper_arm forearm hand fingers", share, steps)


def _leg(p: np.ndarray, share: np.ndarray) -> dict[str, np.ndarray]:
    x, y, z = anatomy.folded(p).T
    # The crease of the groin rises towards the hip. At the back, the blend is wider and lower.
    behind = smoothstep(0.04, -0.08, z)
    crease = HIP.y - 0.015 + 0.55 * np.minimum(x - HIP.x, 0.04) - 0.035 * behind
    steps = [
        smoothstep(KNEE.y + 0.07, KNEE.y - 0.07, y),
        smoothstep(0.175, 0.085, y),
        smoothstep(-0.025, 0.02, z - ANKLE.z - BALL.z),
    ]
    share = share * smoothstep(-1, 1, (crease - y) / (0.07 + 0.04 * behind))
    return _chain("thigh shin foot toes", share, steps)


def weights(p: np.ndarray) -> np.ndarray:
    """Returns the weights, with a row for each point and a column for each of JOINTS."""
    x, y, z = p.T
    found = {}
    for side, sign in SIDES.items():
        arm = _arm(p, sign * x > 0)
        free = 1 - sum(arm.values())
        shoulder = free * smoothstep(0.07, 0.18, sign * x) * smoothstep(1.27, 1.42, y)
        leg = _leg(p, free * smoothstep(-0.025, 0.025, sign * x) * (np.abs(x) < 0.3))
        for name, weight in {**arm, **leg, "shoulder": shoulder}.items():
            found[f"{side}_{name}"] = weight
    neck = y + 0.25 * z
    steps = [
        smoothstep(1.03, 1.11, y),
        smoothstep(1.11, 1.26, y),
        smoothstep(1.5, 1.53, neck),
        smoothstep(1.52, 1.57, neck),
    ]
    found.update(_chain("hips spine chest neck head", 1 - sum(found.values()), steps))
    return np.column_stack([found[name] for name in JOINTS])
