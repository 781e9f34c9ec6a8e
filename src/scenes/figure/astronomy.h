/* The true Sun, Moon and planets for a figure's formulas. Only the full form of the scene passes
 * this function to the language, so the light form does not link the ephemeris. */
#pragma once

#include "formats/figure.h"

tl_figure_ephemeris tl_figure_astronomy;
