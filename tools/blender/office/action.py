"""The set's one animation clip: the chair rolls back as the figure rises, and the door slides open.
"""

from typing import NamedTuple

import numpy as np
from plan import DOOR_OPENS, DOOR_WIDTH, RISES

SHARES = np.linspace(0, 1, 17)
SMOOTH = SHARES * SHARES * (3 - 2 * SHARES)
PUSHED = 1 - (1 - SHARES**1.4) ** 3  # starts quickly and coasts to rest


class Move(NamedTuple):
    node: str
    start: float
    seconds: float
    progress: np.ndarray  # at even steps of time
    shift: tuple[float, float, float]
    turn: float = 0  # degrees about +Y


MOVES = [
    Move("chair", RISES + 0.7, 1.8, PUSHED, (-1.0, 0, -0.1), 65),
    Move("west_door", DOOR_OPENS, 0.7, SMOOTH, (-DOOR_WIDTH / 2, 0, 0)),
    Move("east_door", DOOR_OPENS, 0.7, SMOOTH, (DOOR_WIDTH / 2, 0, 0)),
]
