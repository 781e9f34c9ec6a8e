/* The parameter `stage`, which selects a debug view of the PBR pipeline, and its captions. */
#pragma once

#include "scenes/frame.h"
#include "scenes/pbr.h"

// clang-format off
#define TL_STAGE_PARAM(heading)                                                                        \
    {.name = "stage", .label = "Show alone", .group = (heading), .type = TL_CHOICE, .initial = "final",\
     .options = TL_OPTIONS({"final", "Whole picture"}, {"albedo", "Albedo"}, {"normals", "Normals"},   \
                           {"roughness", "Roughness"}, {"depth", "Depth"}, {"diffuse", "Diffuse light"},\
                           {"specular", "Specular light"}, {"shadow-map", "Shadow map", "shadow"},     \
                           {"stencil", "Stencil"}, {"velocity", "Velocity"}),                          \
     .help = TL_PARAM_HELP("Shows one part of the picture alone")}
// clang-format on

void tl_caption_stage(tl_frame *frame, tl_stage stage);
