/* A file that a reader accepts must not cause a fault later, so the fuzz targets go on to use
 * it. */
#pragma once

#include "input.h"
#include "view/view.h"

#define WALL 1645500000.0 /* 22 February 2022 */

/* Checks that a refusal comes with a message. Returns `ok`. */
bool is_accepted(bool ok, const tl_error *error);

/* Runs each line of the input's file "script", and then evaluates a frame and its state. A line
 * is NAME=VALUE, a key's action, "plots", "moments", "pointer", "sound", or the topic of a
 * report. */
void exercise(tl_view *view, const input *in);
