"""Fits the series in src/sim/moon_series.h to ERFA. `make -f Makefile.emscripten assets` runs it.

Each wave is the sine or cosine of a sum of whole multiples of a few steadily growing angles. The
fit is greedy: the candidates that best match the residual join the series, then all amplitudes are
solved again by least squares. ERFA's Moon is itself such a series (ELP-2000/82 as shortened by
Meeus), so the fit ends with nothing left over.
"""

from collections.abc import Callable
from itertools import product
from pathlib import Path

import erfa
import numpy as np
from numpy.polynomial.polynomial import polyval
from numpy.typing import NDArray

Array = NDArray[np.float64]
Multiples = tuple[int, ...]

# Degrees, by rising power of T. Meeus, Astronomical Algorithms, chapter 47.
ARGUMENTS = {
    "ELONGATION": [297.8501921, 445267.1114034, -0.0018819, 1 / 545868, 1 / 113065000],
    "SUN_ANOMALY": [357.5291092, 35999.0502909, -0.0001536, 1 / 24490000],
    "ANOMALY": [134.9633964, 477198.8675055, 0.0087414, 1 / 69699, -1 / 14712000],
    "FROM_NODE": [93.2720950, 483202.0175233, -0.0036539, 1 / 3526000, 1 / 863310000],
    "LONGITUDE": [218.31665436, 481267.88123421, -0.0015786, 1 / 538841, -1 / 65194000],
    "A1": [119.75, 131.849],
    "A2": [53.09, 479264.290],
    "A3": [313.45, 481266.484],
}
ECCENTRICITY = [1, -0.002516, -0.0000074]  # of the Earth's orbit, as a share of that of 2000

T = np.random.default_rng(2026).uniform(-4.02, 4.03, 4000)
ANGLES = np.radians([polyval(T, polynomial) for polynomial in ARGUMENTS.values()])
OUTPUT = Path(__file__).parent.parent / "src/sim/moon_series.h"


def candidates() -> list[Multiples]:
    """Lists the candidate terms. The Sun's perturbations combine the first four angles, and each
    other angle appears only with small multiples.
    """
    solar = product(range(5), range(-2, 3), range(-4, 5), range(-3, 4))
    found = [(*m, 0, 0, 0, 0) for m in solar if m >= (0, 0, 0, 0)]
    for other, anomaly, from_node in product(np.eye(4, dtype=int), (-1, 0, 1), (-1, 0, 1)):
        found.append((0, 0, anomaly, from_node, *other.tolist()))
    return found


def fit(values: Array, wave: Callable[[Array], Array]) -> list[tuple[int, Multiples]]:
    """Returns integer amplitudes with their multiples, from the largest amplitude to the smallest.
    """
    assert np.isfinite(values).all(), "a NaN would end the fit at once"
    multiples = candidates()
    table = np.array(multiples)
    waves = wave(table @ ANGLES) * polyval(T, ECCENTRICITY) ** np.abs(table[:, 1:2])
    chosen: list[int] = []
    residual = values
    while np.abs(residual).max() > 10:
        assert len(chosen) < 200, "the candidates do not span ERFA's series"
        match = np.abs(waves @ residual)
        chosen += np.flatnonzero(match > 0.7 * match.max()).tolist()
        amplitudes = np.linalg.lstsq(waves[chosen].T, values, rcond=None)[0]
        residual = values - amplitudes @ waves[chosen]
    terms = [(round(a), multiples[i]) for a, i in zip(amplitudes, chosen) if abs(a) > 10]
    return sorted(terms, key=lambda term: (-abs(term[0]), term[1]))


def series(name: str, comment: str, values: Array, wave: Callable[[Array], Array]) -> str:
    cells = []
    for amplitude, multiples in fit(values, wave):
        shown = multiples if any(multiples[4:]) else multiples[:4]
        cells.append(f"{{{amplitude:9}, {{{','.join(f'{m:2}' for m in shown)}}}}},")
    rows = ["    " + " ".join(cells[i : i + 2]) + "\n" for i in range(0, len(cells), 2)]
    print(f"{name}: {len(cells)} terms")
    return f"\n/* {comment} */\nstatic const moon_term {name}[] = {{\n{''.join(rows)}}};\n"


def polynomials() -> str:
    def braces(polynomial: list[float]) -> str:
        digits = (14 if power < 3 else 6 for power in range(5))
        return "{" + ", ".join(f"{c:.{n}g}" for c, n in zip(polynomial, digits)) + "}"

    rows = "".join(f"    [{name}] = {braces(p)},\n" for name, p in ARGUMENTS.items())
    return f"""
/* Each mean angle, in degrees, is a polynomial in the Julian centuries of TT since J2000. The
 * constant term comes first. */
static const double mean_arguments[ARGUMENTS][5] = {{
{rows}}};

/* A polynomial for the eccentricity of the Earth's orbit, divided by its value in 2000. */
static const double earth_eccentricity[5] = {braces(ECCENTRICITY)};
"""


def main() -> None:
    days = T * 36525
    position = erfa.rxp(erfa.ecm06(erfa.DJ00, days), erfa.moon98(erfa.DJ00, days)["p"])
    longitude, latitude, distance = erfa.p2s(position)
    ahead = erfa.anpm(longitude - ANGLES[list(ARGUMENTS).index("LONGITUDE")])
    parts = [
        """/* Written by tools/fit_moon.py from ERFA, for the years 1600 to 2400. Do not edit. */
#pragma once

#include <stdint.h>

/* The mean angles from which the series are computed. Each grows at an almost constant rate. */
enum {
    ELONGATION,  /* D, the angle from the Sun to the Moon */
    SUN_ANOMALY, /* M, the angle from the Sun's perigee to the Sun */
    ANOMALY,     /* M', the angle from the Moon's perigee to the Moon */
    FROM_NODE,   /* F, the angle from the Moon's ascending node to the Moon */
    LONGITUDE,   /* L', the angle from the mean equinox of date to the Moon */
    A1,          /* A1 to A3 are for small perturbations, such as by Venus and Jupiter */
    A2,
    A3,
    ARGUMENTS
};

/* One sine or cosine term. Its angle is the sum of multiples[i] times mean angle i. Its amplitude
 * is multiplied by earth_eccentricity to the power |multiples[SUN_ANOMALY]|. Each series lists its
 * largest terms first. */
typedef struct {
    int32_t amplitude;
    int8_t multiples[ARGUMENTS];
} moon_term;

// clang-format off
""",
        polynomials(),
        series("moon_longitude", "Sine terms, in millionths of a degree from the mean longitude.",
               np.degrees(ahead) * 1e6, np.sin),
        series("moon_latitude", "Sine terms, in millionths of a degree from the ecliptic of date.",
               np.degrees(latitude) * 1e6, np.sin),
        series("moon_distance", "Cosine terms, in metres.", distance * erfa.DAU, np.cos),
        "// clang-format on\n",
    ]
    OUTPUT.write_text("".join(parts))


if __name__ == "__main__":
    main()
