/* Streams a terrain model, which is too large to load whole, into a view. tl_view_load or
 * tl_view_attach takes the first patch. The view then issues read requests, whose answers make its
 * statistics and measurements exact and its picture sharp. */
#pragma once

#include "formats/terrain/survey.h"
#include "view/view.h"

/* The most urgent read request, if any. Without `with_detail`, only the read-outs' requests count.
 */
tl_read_request tl_view_read_request(tl_view *view, bool with_detail, double wall);

bool tl_view_take(tl_view *view, const tl_patch *patch, tl_error *error);

/* For a host that can read synchronously. It opens the terrain model, or generates a landscape if
 * there is none, and reads all that the read-outs need. Close the survey afterwards, even on
 * failure. */
bool tl_view_survey(tl_view *view, tl_survey *survey, tl_files files, tl_height_decoder *decode,
                    double wall, tl_error *error);

/* Answers read requests until none is left, or `limit` have been answered. */
bool tl_view_run_read_requests(tl_view *view, tl_survey *survey, tl_files files, bool with_detail,
                               int limit, double wall, tl_error *error);
