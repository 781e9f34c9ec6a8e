/* The macros and helpers for the tables of built-ins. Before its entries, a table defines SECTION
 * as their heading in the reference. */
#pragma once

#include "formats/figure/compiler.h"

/* Each example shows one formula as a read-out. */
#define HELP(text, formula) TL_HELP(SECTION, text, "readout(\"result\", " formula ")")

/* clang-format off */
#define CONSTANT(name, formula, text, example) {name, NULL, HELP(text, example), formula}
#define FORMULA(name, signature, formula, text, example) \
    {name, signature, HELP(text, example), formula}
#define IN_C(name, signature, function, variant, text, example) \
    {name, signature, HELP(text, example), NULL, function, variant}
/* clang-format on */

/* Copies the registers of a constructor's components to `out`, and returns how many components
 * there are. If there are more than 16, the extra ones overwrite the last. */
int tell_gather(compiler *c, const value *parts, int out[16]);
void tell_fail_size(compiler *c, const value *parts, int expected, int found);
