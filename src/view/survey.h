/* Streams a terrain model into a view, because the model may be too large to load whole. The host
 * first passes a coarse patch to tl_view_load() or tl_view_attach(). The view then issues read
 * requests. The patches that answer them make the view's statistics and measurements exact, and add
 * detail to its picture. */
#pragma once

#include "formats/terrain/survey.h"
#include "view/view.h"

/* Returns the view's most urgent read request, whose kind is TL_NO_READ_REQUEST if nothing is
 * needed. If `with_detail` is false, the view asks only for what its read-outs need, and not for
 * detail in the picture. */
tl_read_request tl_view_read_request(tl_view *view, bool with_detail, double wall);

bool tl_view_take(tl_view *view, const tl_patch *patch, tl_error *error);

/* Opens the view's terrain model and reads everything that the read-outs need. If no model is
 * given, a landscape is generated. This function is for hosts that can read files synchronously.
 * The caller must close the survey afterwards, even after a failure. */
bool tl_view_survey(tl_view *view, tl_survey *survey, tl_files files, tl_height_decoder *decode,
                    double wall, tl_error *error);

/* Answers read requests until none is left, or `limit` have been answered. */
bool tl_view_run_read_requests(tl_view *view, tl_survey *survey, tl_files files, bool with_detail,
                               int limit, double wall, tl_error *error);
