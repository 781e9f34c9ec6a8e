/* A view's state as text: the same JSON from the command line, the element and the core module. */
#pragma once

#include "base/writer.h"
#include "view/view.h"

/* Writes the view's latest frame, which tl_view_frame evaluates. */
void tl_write_state_json(tl_writer *writer, const tl_view *view);
/* Writes one row of the latest frame (the time, the read-outs and each node's position), or the
 * header. */
void tl_write_state_csv(tl_writer *writer, const tl_view *view, bool as_header);

/* Writes the parameters whose bits are set in `chosen`, as the state's member "params" has them. */
void tl_write_params_json(tl_writer *writer, const char *key, const tl_params *params,
                          uint64_t chosen);

/* Writes a column's name, which may come from a user's file. It is quoted if it holds a separator,
 * and gets a leading apostrophe if a spreadsheet would run it as a formula. */
void tl_write_csv_text(tl_writer *writer, const char *name, const char *suffix);

/* The step of a time series, in seconds, and the number of whole steps that fit into a span. */
extern const tl_param tl_series_step;
double tl_series_steps(const tl_view *view, double span, double step);
