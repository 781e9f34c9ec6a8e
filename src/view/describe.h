/* Describes a scene's parameters, read-outs, plots and actions in JSON. The on-screen controls, the
 * TypeScript types and the reference page are generated from this description. */
#pragma once

#include "base/writer.h"
#include "view/view.h"

void tl_write_description_json(tl_writer *writer, const tl_view *view);

const char *tl_param_type_name(tl_param_type type);
