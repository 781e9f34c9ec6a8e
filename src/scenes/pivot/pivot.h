/* Declarations shared by the lessons of the scene `pivot`. */
#pragma once

#include "base/angle.h"
#include "base/quat.h"
#include "scenes/figures.h"
#include "scenes/scene.h"

#define TL_PIVOT_WHITE ((tl_colour){1, 1, 1, 1})
#define TL_PIVOT_GOLD ((tl_colour){1, 0.8F, 0.3F, 1})
#define TL_PIVOT_CYAN ((tl_colour){0.45F, 0.88F, 1, 1})

/* pivot.c */
/* Returns the angle of rotation in radians. It comes from the parameter `angle` if that is
 * given, and otherwise grows by 30° each second. */
double tl_pivot_angle(const tl_params *params, double time);

/* revolve.c */
void tl_pivot_revolve(const tl_params *params, tl_frame *frame);
void tl_pivot_drag(const tl_params *params, const tl_handle *handle, double time, tl_vec3 to,
                   tl_changes *changes);

/* orient.c */
void tl_pivot_local_and_world(const tl_params *params, tl_frame *frame);
void tl_pivot_gimbal(const tl_params *params, tl_frame *frame);
void tl_pivot_slerp(const tl_params *params, tl_frame *frame);
void tl_pivot_sync_orientation(const tl_params *params, uint64_t given, double time,
                               tl_changes *changes);
