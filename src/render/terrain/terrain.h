#pragma once

#include "render/renderer.h"

/* Builds the `index`th of the programs that a relief needs; false after the last. Building waits
 * for the GPU, so a host that must not stall does it a little at a time, before the GPU is busy. */
bool tl_warm_up_terrain(tl_renderer *renderer, int index);

/* Of one owner or, given NULL, of all. */
void tl_release_terrains(tl_renderer *renderer, const void *owner);
