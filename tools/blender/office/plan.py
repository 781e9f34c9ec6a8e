"""The dimensions that the set shares with assets/film.json. The chase runs along +Z at x = 0, and
ends at the pane, which stands at z = 0.
"""

HALF_WIDTH, EAVES, HEIGHT = 5.6, 3.4, 4.2
CEILING_HALF_WIDTH = 4.5
BAY, LENGTH, LOBBY = 4, 28, 6  # the pursuers wait in the lobby, beyond the door
WALL = 0.3
PANE_WIDTH, PANE_HEIGHT, PANE_Y = 3.2, 2.9, 1.75
DOOR_WIDTH, DOOR_HEIGHT = 4.0, 2.8
MIRROR_WIDTH, MIRROR_HEIGHT, MIRROR_Y, MIRROR_Z = 6.6, 2.8, 1.7, -16
CORE_X, CORE_LENGTH = 3.5, 7.4  # the block on the east wall that holds the mirror
TITLE_Z = -24
HERO = (0.35, 0, -22.2)  # where the thief sits, facing +X
GROUND, FOOTING = -44, -76
TOWER_Z = -47.5

# Seconds of world time.
RISES, DOOR_OPENS = 6.0, 9.95
