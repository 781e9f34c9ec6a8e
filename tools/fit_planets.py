"""Fits the series in src/sim/planet_series.h to VSOP87B (Bretagnon and Francou 1988).
`make -f Makefile.emscripten assets` runs it.

VSOP87 holds for thousands of years, and has thousands of terms for each planet. Over eight
centuries, many of its frequencies cannot be told apart, so a fit needs fewer terms than a truncation
does. The fit is greedy: the frequencies that best match the residual join the series, and then all
amplitudes are solved again by least squares. Later terms make some earlier ones needless, so the
weakest are removed at the end. A planet's three coordinates share their frequencies.
"""

from pathlib import Path

import erfa
import numpy as np
from numpy.typing import NDArray

import astronomia

Array = NDArray[np.float64]
Line = tuple[float, int]  # rate in radians per century, power of T
Theory = list[dict[int, Array]]  # for each coordinate and power of T: amplitude, phase, rate

# The largest error of the fit from 1900 to 2100, in arcseconds as seen from the Sun. Venus and Mars
# come so near that their errors, and the Earth's, look up to four times as large from the Earth.
TOLERANCES = {"mercury": 2.0, "venus": 0.45, "earth": 0.3, "mars": 0.5,
              "jupiter": 1.6, "saturn": 1.6, "uranus": 0.9, "neptune": 0.5}
AMPLITUDE_UNIT = 5e-8  # radians
MAX_POWER = 3

# The times are Julian centuries from J2000. Errors from 1900 to 2100 count four times.
RANDOM = np.random.default_rng(2026)
T = np.concatenate([RANDOM.uniform(-4.02, 4.03, 8000), RANDOM.uniform(-1.02, 1.02, 4000)])
WEIGHT = np.where(np.abs(T) < 1.02, 1.0, 1 / 4)
OUTPUT = Path(__file__).parent.parent / "src/sim/planet_series.h"

# The rotation from VSOP87's ecliptic to the J2000 equator, as its authors give it.
EQUATOR_FROM_VSOP = np.array([[1, 4.40360e-7, -1.90919e-7],
                              [-4.79966e-7, 0.917482137087, -0.397776982902],
                              [0, 0.397776982902, 0.917482137087]])
ECLIPTIC_FROM_VSOP = erfa.rx(erfa.obl06(erfa.DJ00, 0), EQUATOR_FROM_VSOP)


def read_theory(planet: str) -> Theory:
    """Returns the series for longitude, latitude and radius, converted from millennia to centuries.
    """
    table = astronomia.load(f"vsop87B{planet}")
    return [{int(power): np.array(rows) * [0.1 ** int(power), 1, 0.1]
             for power, rows in table[coordinate].items()} for coordinate in "LBR"]


def evaluate(theory: Theory) -> tuple[Array, Array, Array]:
    """Returns longitude, latitude and radius in the ecliptic2000 frame, at the times T."""
    sums = [sum(amplitude * np.cos(phase + rate * T) * T**power
                for power, rows in series.items() for amplitude, phase, rate in rows
                if amplitude * 4**power > 2e-10) for series in theory]
    return erfa.p2s(erfa.rxp(ECLIPTIC_FROM_VSOP, erfa.s2p(*sums)))


def candidates(theory: Theory, tolerance: float) -> Array:
    """Lists the rates of the theory's larger terms, rounded to the floats that the table holds."""
    rows = np.vstack([rows for series in theory for rows in series.values()])
    rates = np.unique(rows[rows[:, 0] > tolerance / 100, 2].astype(np.float32))
    return rates[rates > 0].astype(np.float64)


def columns(lines: list[Line]) -> Array:
    return np.array([wave(rate * T) * T**power * WEIGHT
                     for rate, power in lines for wave in (np.cos, np.sin)])


def next_lines(rates: Array, match: Array, lines: list[Line]) -> list[Line]:
    """Chooses the best matches. `match` has a row for each power of T, and a column for each rate.
    Rates within a radian per century of each other match the same residual, so one is enough.
    """
    for rate, power in lines:
        match[power, rates == rate] = 0
    chosen: list[Line] = []
    threshold = 0.8 * match.max()
    while match.max() > threshold:
        power, index = np.unravel_index(match.argmax(), match.shape)
        chosen.append((float(rates[index]), int(power)))
        match[:, np.abs(rates - rates[index]) < 1] = 0
    return chosen


class Fit:
    """The least-squares fit of a set of lines to a planet's three coordinates."""

    def __init__(self, values: Array) -> None:
        self.target = values * WEIGHT
        self.lines = [(0.0, power) for power in range(MAX_POWER + 1)]
        self.basis = columns(self.lines)
        self.gram = self.basis @ self.basis.T
        self.solve()

    def solve(self) -> None:
        # The small addition keeps similar lines from getting large amplitudes that cancel.
        self.inverse = np.linalg.inv(self.gram + 1e-5 * np.eye(len(self.gram)))
        self.solution = self.inverse @ (self.basis @ self.target.T)
        self.residual = self.target - self.solution.T @ self.basis

    def error(self) -> float:
        return float(np.linalg.norm(self.residual, axis=0).max())

    def add(self, lines: list[Line]) -> None:
        new = columns(lines)
        cross = self.basis @ new.T
        self.gram = np.block([[self.gram, cross], [cross.T, new @ new.T]])
        self.basis = np.vstack([self.basis, new])
        self.lines = self.lines + lines
        self.solve()

    def remove_weakest(self) -> None:
        """Removes the line whose loss adds least to the sum of the squared residuals."""
        def loss(line: int) -> float:
            pair = slice(2 * line, 2 * line + 2)
            amplitudes = self.solution[pair]
            return np.sum(amplitudes * np.linalg.solve(self.inverse[pair, pair], amplitudes))

        weakest = min(range(len(self.lines)), key=loss)
        kept = np.arange(len(self.gram)) // 2 != weakest
        self.gram, self.basis = self.gram[kept][:, kept], self.basis[kept]
        self.lines = self.lines[:weakest] + self.lines[weakest + 1 :]
        self.solve()


def shortest_fit(values: Array, rates: Array, tolerance: float) -> tuple[list[Line], NDArray]:
    """Returns the lines, and their whole amplitudes by line, coordinate and wave (cosine, sine)."""
    waves = (np.exp(1j * np.outer(rates, T)) * WEIGHT).astype(np.complex64)
    envelopes = [T**power / np.linalg.norm(T**power * WEIGHT) for power in range(MAX_POWER + 1)]
    fit = Fit(values)
    while fit.error() > 0.75 * tolerance:
        assert len(fit.lines) < 400, "the candidates do not reach the tolerance"
        match = [np.linalg.norm(waves @ (fit.residual * envelope).T.astype(np.complex64), axis=1)
                 for envelope in envelopes]
        fit.add(next_lines(rates, np.array(match), fit.lines))
    while fit.error() < tolerance:
        lines, solution = fit.lines, fit.solution
        fit.remove_weakest()
    amplitudes = np.round(solution / AMPLITUDE_UNIT).astype(int)
    return lines, amplitudes.reshape(-1, 2, 3).transpose(0, 2, 1)


def planet_series(planet: str) -> tuple[str, str]:
    """Returns the C source of a planet's terms, and of its row in the table of all planets."""
    theory = read_theory(planet)
    longitude, latitude, radius = evaluate(theory)
    start, mean_motion, mean_radius = theory[0][0][0, 0], theory[0][1][0, 0], theory[2][0][0, 0]
    ahead = erfa.anpm(longitude - start - mean_motion * T)
    tolerance = TOLERANCES[planet] * erfa.DAS2R
    lines, amplitudes = shortest_fit(np.array([ahead, latitude, radius / mean_radius - 1]),
                                     candidates(theory, tolerance), tolerance)
    print(f"{planet}: {len(lines)} terms")

    terms = f"\nstatic const planet_term {planet}[] = {{\n"
    for (rate, power), pairs in sorted(zip(lines, amplitudes), key=lambda term: term[0]):
        cells = ", ".join(f"{{{cosine}, {sine}}}" for cosine, sine in pairs)
        terms += f"    {{{np.float32(rate)}F, {power}, {{{cells}}}}},\n"
    means = f"{start:.12g}, {mean_motion:.14g}, {mean_radius:.12g}"
    return terms + "};\n", f"    {{{means}, {planet}, {len(lines)}}},\n"


def main() -> None:
    terms, rows = zip(*map(planet_series, TOLERANCES))
    OUTPUT.write_text(f"""\
/* Written by tools/fit_planets.py from VSOP87, for the years 1600 to 2400. Do not edit. */
#pragma once

#include <stdint.h>

/* The spherical coordinates of a planet in the ecliptic2000 frame. */
enum {{ LONGITUDE, LATITUDE, RADIUS, COORDINATES }};

/* An amplitude is a multiple of this many radians, or of this fraction of the mean radius. */
#define AMPLITUDE_UNIT {AMPLITUDE_UNIT}

/* A term adds T^power * (a * cos(rate * T) + b * sin(rate * T)) to each coordinate, where T is the
 * time in Julian centuries of TT since J2000, and a and b are that coordinate's amplitudes. */
typedef struct {{
    float rate;
    int32_t power, amplitudes[COORDINATES][2];
}} planet_term;

/* The terms are added to a steady motion on a circle. */
typedef struct {{
    double longitude_at_j2000, radians_per_century, mean_radius_au;
    const planet_term *terms;
    int count;
}} planet_series;

// clang-format off
{"".join(terms)}
/* The planets in order from the Sun. */
static const planet_series all_series[] = {{
{"".join(rows)}}};
// clang-format on
""")


if __name__ == "__main__":
    main()
