"""Writes the table of ΔT in src/sim/delta_t_table.h. `make -f Makefile.emscripten assets` runs it.

The values come from the cubic splines of Morrison, Stephenson, Hohenkerk and Zawilski (2021, table
S15), which Skyfield carries.
"""

from pathlib import Path

import numpy as np
from skyfield.curvelib import Splines
from skyfield.functions import load_bundled_npy

FIRST_YEAR, LAST_YEAR, STEP_YEARS = 1600, 1972, 4
TT_MINUS_UTC_IN_1972 = 42.184
OUTPUT = Path(__file__).parent.parent / "src/sim/delta_t_table.h"


def main() -> None:
    delta_t = Splines(load_bundled_npy("delta_t.npz")["Table-S15.2020.txt"])
    seconds = [*delta_t(np.arange(FIRST_YEAR, LAST_YEAR, STEP_YEARS)), TT_MINUS_UTC_IN_1972]
    cells = [f"{round(100 * value):5}," for value in seconds]
    rows = "".join(f"    {' '.join(cells[i : i + 10])} /* {FIRST_YEAR + i * STEP_YEARS} */\n"
                   for i in range(0, len(cells), 10))
    OUTPUT.write_text(f"""\
/* Written by tools/fit_delta_t.py from Morrison and others (2021). Do not edit. */
#pragma once

#include <stdint.h>

enum {{ DELTA_T_STEP_YEARS = {STEP_YEARS} }};

// clang-format off
/* ΔT in hundredths of a second. The last value is for {LAST_YEAR}, where it joins TT − UTC. */
static const int16_t historical_delta_t[] = {{
{rows}}};
// clang-format on
""")


if __name__ == "__main__":
    main()
