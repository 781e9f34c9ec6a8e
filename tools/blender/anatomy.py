"""The shape of the suited body, from the soles to the neck, as one signed distance field."""

import numpy as np
from fields import capsule, ellipsoid, intersection, loft, union
from skeleton import ANKLE, ARM_SPREAD, KNUCKLE_DROP, SHOULDER, WRIST_DROP

BOUNDS = ((0, -0.02, -0.18), (0.74, 1.66, 0.24))  # bounding box of the left half

TRUNK = loft(
    [
        (0.835, 0, -0.018, 0.07, 0.05),
        (0.90, 0, -0.019, 0.125, 0.093),
        (0.98, 0, -0.005, 0.152, 0.106),
        (1.08, 0, 0.004, 0.140, 0.098),
        (1.18, 0, 0.006, 0.148, 0.108),
        (1.30, 0, 0.006, 0.168, 0.126),
        (1.38, 0, 0.000, 0.168, 0.121),
        (1.44, 0, -0.012, 0.150, 0.095),
        (1.49, 0, -0.018, 0.100, 0.068),
    ],
    squareness=2.4,
    end_fillet=0.04,
)
LEG = loft(
    [
        (0.02, 0.135, -0.028, 0.044, 0.060),
        (0.13, 0.133, -0.018, 0.044, 0.050),
        (0.22, 0.129, -0.019, 0.050, 0.054),
        (0.37, 0.122, -0.024, 0.064, 0.070),
        (0.46, 0.115, -0.010, 0.057, 0.060),
        (0.52, 0.112, -0.002, 0.060, 0.064),
        (0.60, 0.109, 0.002, 0.069, 0.074),
        (0.74, 0.103, 0.006, 0.083, 0.091),
        (0.86, 0.096, 0.002, 0.084, 0.096),
        (0.93, 0.086, 0.000, 0.076, 0.085),
        (1.00, 0.075, 0.000, 0.055, 0.060),
    ],
    squareness=2,
    end_fillet=0.03,
)
ARM = loft(
    [
        (-0.57, 0, 0, 0.025, 0.031),
        (-0.52, 0, 0, 0.031, 0.035),
        (-0.45, 0, 0, 0.038, 0.041),
        (-0.36, 0, 0, 0.047, 0.049),
        (-0.29, 0, -0.002, 0.044, 0.045),
        (-0.19, 0, 0.001, 0.050, 0.056),
        (-0.08, 0.003, 0, 0.055, 0.060),
        (-0.01, -0.002, 0, 0.044, 0.052),
    ],
    squareness=2,
    end_fillet=0.02,
)
# Lofted from heel to toe, so its rows are z, centre x and y, half-width and half-height.
FOOT = loft(
    [
        (-0.075, 0, 0.01, 0.028, 0.04),
        (-0.03, 0, 0.02, 0.046, 0.09),
        (0.03, 0, 0.02, 0.047, 0.100),
        (0.09, 0, 0.015, 0.053, 0.068),
        (0.14, -0.001, 0.015, 0.055, 0.052),
        (0.185, -0.004, 0.015, 0.047, 0.046),
        (0.215, -0.006, 0.015, 0.027, 0.032),
    ],
    squareness=2.5,
    end_fillet=0.025,
)
# Each finger, starting with the index: its offset across the palm, its splay in radians, and its
# length.
FINGERS = ((0.032, 0.13, 0.078), (0.011, 0.03, 0.086), (-0.011, -0.07, 0.08), (-0.031, -0.2, 0.064))


def folded(p: np.ndarray) -> np.ndarray:
    """Mirrors points on the right side onto the left side."""
    return np.column_stack([np.abs(p[:, 0]), p[:, 1:]])


def arm_space(p: np.ndarray) -> np.ndarray:
    """Transforms points into the frame of a left arm that hangs straight down from the origin."""
    return (folded(p) - np.array(SHOULDER)) @ np.array(ARM_SPREAD.to_matrix())


def thumb(a: np.ndarray) -> np.ndarray:
    """The thumb's distance field, for points in arm space."""
    h = a + (0, WRIST_DROP, 0)
    knuckle, tip = (-0.02, -0.062, 0.056), (-0.033, -0.104, 0.070)
    base = capsule(h, (-0.006, -0.025, 0.016), knuckle, 0.02, 0.0135)
    return union(base, capsule(h, knuckle, tip, 0.0125, 0.0105), 0.004)


def _hand(a: np.ndarray) -> np.ndarray:
    h = a + (0, KNUCKLE_DROP, 0)
    palm = union(
        ellipsoid(h, (0, 0.042, 0), (0.02, 0.06, 0.043)),
        capsule(h, (0, 0.006, 0.029), (0, 0.011, -0.028), 0.014, 0.013),
        0.015,
    )
    fingers = np.full(len(a), np.inf)
    for across, fan, size in FINGERS:
        point, radius = np.array([0, 0.004, across]), 0.01
        for share, curl in ((0.46, 0.1), (0.29, 0.5), (0.25, 0.8)):
            end = point + size * share * np.array([-np.sin(curl), -np.cos(curl), fan])
            fingers = np.minimum(fingers, capsule(h, point, end, radius, radius - 0.0005))
            point, radius = end, radius - 0.0005
    return union(union(palm, fingers, 0.006), thumb(a), 0.01)


def arm(p: np.ndarray) -> np.ndarray:
    a = arm_space(p)
    sleeve = union(ARM(a), ellipsoid(a, (0.002, -0.038, 0), (0.058, 0.076, 0.064)), 0.012)
    near = a[:, 1] < -0.45
    sleeve[near] = union(sleeve[near], _hand(a[near]), 0.012)
    return sleeve


def trunk(p: np.ndarray) -> np.ndarray:
    slope = capsule(folded(p), (0.03, 1.474, -0.022), (0.15, 1.432, -0.018), 0.052, 0.044)
    neck = capsule(p, (0, 1.46, -0.012), (0, 1.55, 0.003), 0.076, 0.08)
    return union(union(TRUNK(p), slope, 0.025), neck, 0.02)


def leg(p: np.ndarray) -> np.ndarray:
    p = folded(p)
    seat = ellipsoid(p, (0.05, 0.93, -0.04), (0.095, 0.095, 0.074))
    foot = FOOT((p - (ANKLE.x, 0, ANKLE.z))[:, [0, 2, 1]])
    booted = union(union(LEG(p), seat, 0.025), foot, 0.025)
    return intersection(booted, -p[:, 1], 0.008)


def body(p: np.ndarray) -> np.ndarray:
    return union(union(trunk(p), leg(p), 0.035), arm(p), 0.022)
