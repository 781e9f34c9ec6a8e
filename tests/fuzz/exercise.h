/* A file that is accepted must not do harm later, so the targets go on to use it. */
#pragma once

#include "input.h"
#include "view/view.h"

#define WALL 1645500000.0 /* 22 February 2022 */

/* A refusal has to say something. Returns `ok`. */
bool is_accepted(bool ok, const tl_error *error);

/* Obeys each line of the neighbour "script", and then evaluates a frame and its state. A line is
 * NAME=VALUE, a key's action, "plots", "moments", "pointer", "sound", or the topic of a report. */
void exercise(tl_view *view, const input *in);
