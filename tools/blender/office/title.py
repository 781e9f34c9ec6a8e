"""The word TELLURION, in letters bent from one bar. They are 1 high and face +Z."""

from kit import Kit
from outlines import circle, rounded
from palette import LETTER, ORANGE

BAR, DEPTH, BEVEL, GAP = 0.19, 0.28, 0.022, 0.22
LOW, HIGH = BAR / 2, 1 - BAR / 2

# Each letter has a width and a list of strokes. A stroke is a path and the size of its rounded
# corners.
LETTERS = {
    "T": (0.8, [([(0, HIGH), (0.8, HIGH)], 0), ([(0.4, 0), (0.4, HIGH)], 0)]),
    "E": (
        0.72,
        [
            ([(0.72, HIGH), (LOW, HIGH), (LOW, LOW), (0.72, LOW)], 0.2),
            ([(LOW, 0.5), (0.66, 0.5)], 0),
        ],
    ),
    "L": (0.66, [([(LOW, 1), (LOW, LOW), (0.66, LOW)], 0.2)]),
    "U": (0.84, [([(LOW, 1), (LOW, LOW), (0.745, LOW), (0.745, 1)], 0.3)]),
    "R": (
        0.82,
        [
            ([(LOW, 0), (LOW, HIGH), (0.72, HIGH), (0.72, 0.46), (0.3, 0.46)], 0.21),
            ([(0.42, 0.46), (0.725, 0.36), (0.725, 0)], 0.2),
        ],
    ),
    "I": (BAR, [([(LOW, 0), (LOW, 1)], 0)]),
    "O": (1.04, []),
    "N": (0.9, [([(LOW, 0), (LOW, HIGH), (0.31, HIGH), (0.59, LOW), (0.805, LOW), (0.805, 1)], 0.105)]),
}
WORD = "TELLURION"


def title(kit: Kit) -> None:
    """Centred on x = 0. The O is an orbit, with a planet in it."""
    x = -(sum(LETTERS[letter][0] + GAP for letter in WORD) - GAP) / 2
    for letter in WORD:
        width, strokes = LETTERS[letter]
        with kit.at(x):
            for i, (path, reach) in enumerate(strokes):
                bent = rounded(path, reach, 6, closed=False)
                kit.band(LETTER, bent, BAR, DEPTH - 0.004 * i, BEVEL)
            if letter == "O":
                kit.band(LETTER, circle(0.425, 36, 0.52, 0.51), BAR, DEPTH, BEVEL, closed=True)
                kit.ball(ORANGE, (0.52, 0.51, 0), 0.2, 20)
        x += width + GAP
