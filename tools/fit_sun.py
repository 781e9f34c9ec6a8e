"""Fits the series in src/sim/sun_series.h to ERFA. `make -f Makefile.emscripten assets` runs it.

Each quantity is a polynomial in T (Julian centuries of TT from J2000) plus terms
amplitude * T^power * cos(phase + rate * T). The fit is greedy: the strongest line in the spectrum
of the residual joins the series, then all amplitudes are solved again by least squares.
"""

import warnings
from pathlib import Path

import erfa
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Line = tuple[int, float]  # power of T, rate in radians per century

ARCSEC = np.degrees(1) * 3600
STEP_DAYS = 3.7  # resolves the fortnightly and nine-day terms of nutation
DAYS = np.arange(-400.5 * 365.25, 401.5 * 365.25, STEP_DAYS)
T = DAYS / 36525
WINDOW = np.hanning(len(T))
# The accuracy bound is for 1972 to 2100, so errors there count three times.
WEIGHT = np.where((T > -0.3) & (T < 1.02), 1.0, 1 / 3)
OUTPUT = Path(__file__).parent.parent / "src/sim/sun_series.h"


def apparent_sun() -> tuple[Array, Array, Array]:
    """Longitude and latitude on the mean ecliptic and equinox of date, and distance in au."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # epv00 warns outside 1900-2100, where it holds to 0.2"
        heliocentric, barycentric = erfa.epv00(erfa.DJ00, DAYS)
    distance, direction = erfa.pn(-heliocentric["p"])
    velocity = barycentric["v"] / erfa.DC
    direction = erfa.ab(direction, velocity, distance, np.sqrt(1 - erfa.pm(velocity) ** 2))
    longitude, latitude = erfa.c2s(erfa.rxp(erfa.ecm06(erfa.DJ00, DAYS), direction))
    return np.unwrap(longitude), latitude, distance


def strongest_rate(residual: Array) -> float:
    padded = 1 << 21
    spectrum = np.abs(np.fft.rfft(residual * WINDOW, padded))
    rates = 2 * np.pi * np.fft.rfftfreq(padded, T[1] - T[0])
    spectrum[rates < 1.5] = 0  # slower changes belong to the polynomial
    peak = int(np.argmax(spectrum))
    left, middle, right = spectrum[peak - 1 : peak + 2]
    return float(rates[peak] + rates[1] * (left - right) / (2 * (left - 2 * middle + right)))


def columns(line: Line) -> Array:
    power, rate = line
    return np.array([np.cos(rate * T), np.sin(rate * T)]) * T**power * WEIGHT


def fit(values: Array, degree: int, tolerance: float) -> tuple[Array, list[Line], Array]:
    """Returns the polynomial, the spectral lines and their (cos, sin) amplitudes that meet the
    tolerance.
    """
    basis = np.array([T**power * WEIGHT for power in range(degree + 1)])
    lines: list[Line] = []
    while True:
        solution = np.linalg.solve(basis @ basis.T, basis @ (values * WEIGHT))
        residual = values * WEIGHT - solution @ basis
        solution += np.linalg.solve(basis @ basis.T, basis @ residual)  # recovers lost digits
        residual = values * WEIGHT - solution @ basis
        if np.abs(residual).max() < tolerance:
            return solution[: degree + 1], lines, solution[degree + 1 :].reshape(-1, 2)
        rate = strongest_rate(residual / WEIGHT)
        # A new spectral line very close to a known one means that the known one drifts in time.
        nearest = min(lines, key=lambda line: (abs(line[1] - rate), -line[0]), default=None)
        drifts = nearest is not None and abs(nearest[1] - rate) < 1.2 and nearest[0] < 3
        lines.append((nearest[0] + 1, nearest[1]) if drifts else (0, rate))
        basis = np.vstack([basis, columns(lines[-1])])


def series(name: str, comment: str, values: Array, degree: int, tolerance: float) -> str:
    polynomial, lines, amplitudes = fit(values, degree, tolerance)
    rows = [(c, 0, 0, power) for power, c in enumerate(polynomial)]
    waves = [
        (np.hypot(c, s), np.arctan2(-s, c), rate, power)
        for (power, rate), (c, s) in zip(lines, amplitudes)
    ]
    waves.sort(key=lambda row: -row[0] * 4 ** row[3])
    text = f"\n/* {comment} */\nstatic const series_term {name}[] = {{\n"
    text += "".join(f"    {{{a:.13g}, 0, 0, {n}}},\n" for a, _, _, n in rows)
    text += "".join(f"    {{{a:.9g}, {p:.8f}, {r:.7f}, {n}}},\n" for a, p, r, n in waves)
    print(f"{name}: {len(rows) + len(waves)} terms")
    return text + "};\n"


def main() -> None:
    longitude, latitude, distance = apparent_sun()
    longitude -= 2 * np.pi * np.floor(np.interp(0, T, longitude) / (2 * np.pi))
    in_longitude, in_obliquity = erfa.nut06a(erfa.DJ00, DAYS)
    parts = [
        """/* Written by tools/fit_sun.py from ERFA, for the years 1600 to 2400. Do not edit. */
#pragma once

/* A term's value is amplitude * T^power * cos(phase + rate * T), where T is the time in Julian
 * centuries of TT since J2000. Each series lists its polynomial terms first, and then its periodic
 * terms from the largest to the smallest. */
typedef struct {
    double amplitude, phase, rate;
    int power;
} series_term;

// clang-format off
""",
        series("sun_longitude", "In arcseconds from the mean equinox of date, with aberration.",
               longitude * ARCSEC, 4, 0.5),
        series("sun_latitude", "Arcseconds from the ecliptic of date.", latitude * ARCSEC, 0, 0.25),
        series("sun_distance", "Astronomical units.", distance, 0, 6e-5),
        series("nutation_in_longitude", "Arcseconds.", in_longitude * ARCSEC, 0, 0.25),
        series("nutation_in_obliquity", "Arcseconds.", in_obliquity * ARCSEC, 0, 0.1),
        "// clang-format on\n",
    ]
    OUTPUT.write_text("".join(parts))


if __name__ == "__main__":
    main()
