"""Lists the figure's animation clips in export order, with the data that a film needs to place
them.
"""

from typing import NamedTuple

import dashes
import gaits
import seated
import standing
import stunts
from curves import Motion
from fields import Triple

FRAMES_PER_SECOND = 60
# Each box has two opposite corners, measured from the clip's origin.
Furniture = dict[str, tuple[Triple, Triple]]


class Clip(NamedTuple):
    name: str
    pose: Motion
    seconds: float
    loops: bool = False
    speed: float = 0  # For an in-place clip, the speed along +Z at which its feet do not slide.
    travel: float = 0  # Root motion: the next clip's origin is this far along +Z.
    aside: float = 0  # Root motion along +X.
    turn: float = 0  # degrees to the left, from this clip's frame to the next one's
    furniture: Furniture = {}

    def facts(self) -> dict:
        """Returns the values that the export stores in the animation's `extras`."""
        return {
            "loops": self.loops,
            "speed_m_s": self.speed,
            "travel_m": self.travel,
            "aside_m": self.aside,
            "turn_deg": self.turn,
            "furniture_m": self.furniture,
        }


WORKPLACE = {
    "desk": ((-0.8, 0.7, 0.2), (0.8, 0.74, 1.0)),
    "seat": ((-0.23, 0.41, -0.56), (0.23, 0.46, -0.17)),
    "backrest": ((-0.22, 0.62, -0.6), (0.22, 1.0, -0.56)),
}
OBSTACLE = {"desk": ((-0.8, 0, 1.8), (0.8, 0.74, 2.6))}
WINDOW = {
    "sill": ((-1, 0, 2.25), (1, 0.5, 2.35)),
    "lintel": ((-1, 2.2, 2.25), (1, 2.6, 2.35)),
}

# These follow one another with no blend: sit, take, rise, then look, idle or wave; any of those, then
# start or bolt, then run; run, vault, run; run, brake, peer; and run, leap, fall, land.
#   sit    The fingers type over (0, 0.76, 0.36).
#   take   The right hand closes on a thing at (-0.34, 0.74, 0.45) at 0.93 s, and stows it at 1.8 s.
#   vault  The left hand is on the desk from 0.5 s to 0.65 s.
#   leap   The shoulder meets glass at z = 2.3 at 0.45 s, 1.48 m up. It ends at the run's speed.
#   fall   The hips stay at (0, 1.3, 0).
CLIPS = [
    Clip("walk", gaits.walk, gaits.WALK.seconds, loops=True, speed=gaits.WALK.speed),
    Clip("wave", standing.greet, standing.WAVE_SECONDS, loops=True),
    Clip("idle", standing.idle, standing.IDLE_SECONDS, loops=True),
    Clip("sit", seated.sit, seated.SIT_SECONDS, loops=True, furniture=WORKPLACE),
    Clip("take", seated.take, seated.TAKE_SECONDS, furniture=WORKPLACE),
    Clip("rise", seated.rise, seated.RISE_SECONDS, furniture=WORKPLACE),
    Clip("look", standing.look, standing.LOOK_SECONDS, furniture=WORKPLACE),
    Clip("run", gaits.run, gaits.RUN.seconds, loops=True, speed=gaits.RUN.speed),
    Clip(
        "vault", stunts.vault, stunts.VAULT_SECONDS, travel=stunts.VAULT_TRAVEL, furniture=OBSTACLE
    ),
    Clip("leap", stunts.leap, stunts.LEAP_SECONDS, travel=stunts.LEAP_TRAVEL, furniture=WINDOW),
    Clip("fall", stunts.fall, stunts.FALL_SECONDS, loops=True),
    Clip("land", stunts.land, stunts.LAND_SECONDS),
    Clip("start", dashes.start, dashes.START_SECONDS, travel=dashes.START_TRAVEL),
    Clip(
        "bolt",
        dashes.bolt,
        dashes.BOLT_SECONDS,
        travel=-dashes.BOLT_BACK,
        aside=-dashes.START_TRAVEL,
        turn=-90,
        furniture={"desk": WORKPLACE["desk"]},
    ),
    Clip("brake", dashes.brake, dashes.BRAKE_SECONDS, travel=dashes.BRAKE_TRAVEL),
    Clip("peer", dashes.peer, dashes.PEER_SECONDS, loops=True),
]
