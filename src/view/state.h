/* Writes a view's state as JSON or CSV. The command line, the HTML element and the core module all
 * use these functions, so their output is the same. */
#pragma once

#include "base/writer.h"
#include "view/view.h"

/* Writes the view's parameters and its latest frame as JSON. Call tl_view_frame() first, to
 * evaluate the frame. */
void tl_write_state_json(tl_writer *writer, const tl_view *view);
/* Writes the latest frame as one CSV row: the time, the read-outs and each node's position. If
 * `as_header` is true, the function writes the column names instead. */
void tl_write_state_csv(tl_writer *writer, const tl_view *view, bool as_header);
/* These write the two parts of that row: the time with the read-outs, and one node. A NULL node
 * gives empty cells. */
void tl_write_readouts_csv(tl_writer *writer, const tl_view *view, bool as_header);
void tl_write_node_csv(tl_writer *writer, const char *name, const tl_node *node, bool as_header);

/* Writes the parameters whose bits are set in `chosen` as a JSON object. The format is the same as
 * that of "params" in tl_write_state_json(). */
void tl_write_params_json(tl_writer *writer, const char *key, const tl_params *params,
                          uint64_t chosen);

/* Writes a CSV column's name, which may come from a user's file, followed by `suffix`. The name is
 * quoted if it contains a separator. It gets a leading apostrophe if a spreadsheet would otherwise
 * run it as a formula. */
void tl_write_csv_text(tl_writer *writer, const char *name, const char *suffix);

/* Declares the setting `step`, which is the time in seconds between two rows of a time series. It
 * belongs to no scene, but is parsed like a scene's parameter. */
extern const tl_param tl_series_step;
/* Returns the number of whole steps of `step` seconds from `start` to `until`. */
double tl_series_steps(const tl_view *view, double start, double until, double step);
