"""Smooth animation curves through keys."""

from typing import Callable, Sequence

import numpy as np
from pose import Pose, Value

Motion = Callable[[float], Pose]  # from a time in seconds to a pose
INSTANT = 1e-3  # Two keys this far apart fix a curve's velocity as well as its value.


def through(keys: Sequence[tuple[float, Value]], time: float) -> np.ndarray:
    """A cubic Hermite spline that never overshoots: at a key its slope is zero if the path starts,
    ends or turns back there, and otherwise the weighted harmonic mean of those on either side."""
    times = np.array([key[0] for key in keys])
    values = np.array([key[1] for key in keys], float)

    def slope(i: int) -> np.ndarray:
        if i in (0, len(keys) - 1):
            return np.zeros_like(values[0])
        early, late = times[i] - times[i - 1], times[i + 1] - times[i]
        before, after = (values[i] - values[i - 1]) / early, (values[i + 1] - values[i]) / late
        steady = before * after > 0
        if min(early, late) < 2 * INSTANT:
            return before if early < late else after
        divisor = (2 * late + early) * after + (late + 2 * early) * before
        return steady * 3 * (early + late) * before * after / np.where(steady, divisor, 1)

    i = int(np.clip(np.searchsorted(times, time) - 1, 0, len(keys) - 2))
    span = times[i + 1] - times[i]
    t = np.clip((time - times[i]) / span, 0, 1)
    ends = values[i] + (values[i + 1] - values[i]) * t * t * (3 - 2 * t)
    return ends + span * t * (1 - t) * (slope(i) * (1 - t) - slope(i + 1) * t)


def ease(start: float, end: float, time: float) -> float:
    return float(through([(start, 0), (end, 1)], time))


def wave(cycles: float, peak: float = 0) -> float:
    """A cosine with a period of 1 and its top at `peak`."""
    return float(np.cos(2 * np.pi * (cycles - peak)))


def keyed(under: Motion, **tracks: Sequence[tuple]) -> Motion:
    """Overrides channels of a motion for a while. A track is a start time, any number of (time,
    value) keys, and an end time. At its start and end it matches the motion's value and
    velocity.
    """
    paths = {}
    for channel, (start, *keys, end) in tracks.items():
        leave = [(time, under(time)[channel]) for time in (start - INSTANT, start)]
        rejoin = [(time, under(time)[channel]) for time in (end, end + INSTANT)]
        paths[channel] = [*leave, *keys, *rejoin]

    def motion(time: float) -> Pose:
        active = {name: keys for name, keys in paths.items() if keys[1][0] < time < keys[-2][0]}
        return under(time).but(**{name: through(keys, time) for name, keys in active.items()})

    return motion
