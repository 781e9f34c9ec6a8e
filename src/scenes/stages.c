#include "scenes/stages.h"

#include "scenes/figures.h"

#include <stddef.h>

static const char *const stage_captions[] = {
    [TL_STAGE_ALBEDO] = "Albedo: the base colour, unlit",
    [TL_STAGE_NORMALS] = "Normals: x is red, y green, z blue",
    [TL_STAGE_ROUGHNESS] = "Roughness: black is polished",
    [TL_STAGE_DEPTH] = "Depth: white is near",
    [TL_STAGE_DIFFUSE] = "Diffuse light alone",
    [TL_STAGE_SPECULAR] = "Specular light alone",
    [TL_STAGE_SHADOW_MAP] = "Shadow map: white is near the light",
    [TL_STAGE_STENCIL] = "Stencil: white where a mirror shows",
    [TL_STAGE_VELOCITY] = "Velocity: red is rightward, green upward",
};

void tl_caption_stage(tl_frame *frame, tl_stage stage) {
    if (stage != TL_STAGE_FINAL)
        tl_add_caption(frame, stage_captions[stage], NULL, (tl_colour){1, 1, 1, 1});
}
