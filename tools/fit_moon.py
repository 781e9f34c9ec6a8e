"""Derives the series in src/sim/moon_series.h from the lunar theory ELP/MPP02 (Chapront and Francou
2003), in its version for JPL's DE405. `make -f Makefile.emscripten assets` runs it.

The theory has 35,000 terms, of which the largest are kept. The source gives the angle of each term
as a polynomial in time. Most of these angles are sums of whole multiples of four mean angles, so the
script finds the multiples, which take far less room than the polynomials.
"""

from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import astronomia

Array = NDArray[np.float64]
Series = dict[str, list[list[float]]]  # by power of T: amplitude, then the angle's polynomial

# The approximate value in 2000 and the rate per century of each mean angle, in radians.
ARGUMENTS = {"ELONGATION": (5.2, 7771.3771), "SUN_ANOMALY": (6.2, 628.3020),
             "ANOMALY": (2.4, 8328.6914), "FROM_NODE": (1.6, 8433.4662)}
MULTIPLES = np.array(list(product(range(-8, 9), range(-4, 5), range(-6, 7), range(-5, 6))))
# The general precession in longitude (IAU 2006), in arcseconds, by rising power of T.
PRECESSION = [0, 5028.796195, 1.1054348, 0.00007964, -0.000023857]
OUTPUT = Path(__file__).parent.parent / "src/sim/moon_series.h"


def mean_arguments(theory: dict[str, Series]) -> Array:
    """Returns each mean angle's polynomial, from the largest term that has this angle alone."""
    rows = theory["L"]["0"] + theory["B"]["0"]
    polynomials = []
    for start, rate in ARGUMENTS.values():
        _, *angle = max(row for row in rows if abs(row[2] - rate) < 1e-4)
        angle[0] += np.pi * round((start - angle[0]) / np.pi)  # A half turn stands for a minus sign.
        polynomials.append(angle)
    return np.array(polynomials)


def as_solar_term(row: list[float], angles: Array, lead: float) -> tuple[float, Array] | None:
    """Writes a term as amplitude * sin(sum of multiples + lead), if that is possible. `angles` has
    the polynomial for each row of MULTIPLES.
    """
    amplitude, phase, rate = row[:3]
    index = np.abs(angles[:, 1] - rate).argmin()
    shift = phase - angles[index, 0] - lead
    if abs(angles[index, 1] - rate) > 1e-6 or abs(np.sin(shift)) > 1e-4:
        return None
    return amplitude * np.cos(shift), MULTIPLES[index]


def table(kind: str, name: str, cells: list[str], per_line: int) -> str:
    print(f"{name}: {len(cells)} terms")
    lines = (" ".join(cells[i : i + per_line]) for i in range(0, len(cells), per_line))
    return f"static const {kind} {name}[] = {{\n" + "".join(f"    {x}\n" for x in lines) + "};\n"


def coordinate(name: str, series: Series, arguments: Array, smallest: float, lead: float) -> str:
    """Returns the two tables of a coordinate. They hold the terms that reach `smallest` by 2150."""
    angles = MULTIPLES @ arguments
    solar, others = [], []
    for power, rows in series.items():
        for row in sorted(rows, key=lambda row: -abs(row[0])):
            if abs(row[0]) * 1.5 ** int(power) < smallest:
                break
            if power == "0" and (term := as_solar_term(row, angles, lead)):
                multiples = ",".join(f"{m:2}" for m in term[1])
                solar.append(f"{{{round(100 * term[0]):8}, {{{multiples}}}}},")
            else:
                phase = round(row[1] % (2 * np.pi) * 1000)
                others.append(f"{{{round(100 * row[0]):4}, {phase:4}, {power}, {row[2]:9.3f}F}},")
    return (table("solar_term", f"solar_{name}", solar, 3)
            + table("other_term", f"other_{name}", others, 3))


def polynomials(theory: dict[str, Series], arguments: Array) -> str:
    def row(name: str, radians: Array) -> str:
        digits = (12, 14, 7, 5, 4)
        return f"    [{name}] = {{{', '.join(f'{c:.{n}g}' for c, n in zip(radians, digits))}}},\n"

    longitude = theory["W1"] + np.radians(PRECESSION) / 3600
    return "".join(map(row, [*ARGUMENTS, "LONGITUDE"], [*arguments, longitude]))


def main() -> None:
    theory = astronomia.load("elpMppDeFull")
    arguments = mean_arguments(theory)
    OUTPUT.write_text(f"""\
/* Written by tools/fit_moon.py from ELP/MPP02, for the years 1600 to 2400. Do not edit. */
#pragma once

#include <stdint.h>

/* The mean angles from which the series are computed. Each grows at an almost constant rate. */
enum {{
    ELONGATION,  /* D, the angle from the Sun to the Moon */
    SUN_ANOMALY, /* M, the angle from the Sun's perigee to the Sun */
    ANOMALY,     /* M', the angle from the Moon's perigee to the Moon */
    FROM_NODE,   /* F, the angle from the Moon's ascending node to the Moon */
    LONGITUDE,   /* L', the angle from the mean equinox of date to the Moon */
    ARGUMENTS
}};

/* A term for the shape of the orbit and for the Sun's pull. Its angle is the sum of multiples[i]
 * times mean angle i. Each series lists its largest terms first. */
typedef struct {{
    int32_t amplitude;
    int8_t multiples[FROM_NODE + 1];
}} solar_term;

/* A term for the pull of the planets, the Earth's flattening, or a slow change of the Earth's
 * orbit. Its value is amplitude * T^power * sin(phase + rate * T), where T is the time in Julian
 * centuries of TT since J2000. */
typedef struct {{
    int16_t amplitude, phase_milliradians, power;
    float rate;
}} other_term;

// clang-format off

/* Each mean angle, in radians, is a polynomial in T. The constant term comes first. */
static const double mean_arguments[ARGUMENTS][5] = {{
{polynomials(theory, arguments)}}};

/* In hundredths of an arcsecond from the mean longitude. The solar terms are sines. */
{coordinate("longitude", theory["L"], arguments, 0.03, 0)}
/* In hundredths of an arcsecond from the ecliptic of date. The solar terms are sines. */
{coordinate("latitude", theory["B"], arguments, 0.04, 0)}
/* In hundredths of a kilometre. The solar terms are cosines. */
{coordinate("distance", theory["R"], arguments, 0.15, np.pi / 2)}// clang-format on
""")


if __name__ == "__main__":
    main()
