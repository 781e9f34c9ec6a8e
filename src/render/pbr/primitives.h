/* Uploads the vertex arrays, indices and morph targets of a model's primitive. */
#pragma once

#include "render/pbr/pbr_resources.h"

bool tl_upload_primitive(tl_gpu_primitive *gpu, const tl_primitive *primitive, int target_count,
                         int largest_texture, tl_error *error);
void tl_delete_primitive(const tl_gpu_primitive *gpu);
