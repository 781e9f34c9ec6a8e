/* Feeding a view whose file is a terrain model, and so too large to be given whole.
 *
 * tl_view_load or tl_view_attach takes the first patch of a survey. From then on the view wants
 * errands run, which make its statistics and measurements exact and its picture sharp. */
#pragma once

#include "formats/terrain/survey.h"
#include "view/view.h"

/* The most urgent one, if any. Without `with_detail`, only those that the read-outs need. */
tl_read_request tl_view_read_request(tl_view *view, bool with_detail, double wall);

bool tl_view_take(tl_view *view, const tl_patch *patch, tl_error *error);

/* For a host that has the bytes at once: opens the model or, without that, generates the landscape,
 * and reads all that the read-outs need. Close the survey afterwards, even if this fails. */
bool tl_view_survey(tl_view *view, tl_survey *survey, tl_files files, tl_height_decoder *decode,
                    double wall, tl_error *error);

/* Runs errands until none is left, or `most` have been run. */
bool tl_view_run_read_requests(tl_view *view, tl_survey *survey, tl_files files, bool with_detail,
                               int limit, double wall, tl_error *error);
