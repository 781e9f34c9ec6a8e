/* Functions that only the files of src/view share. */
#pragma once

#include "view/view.h"

/* Allocates a view whose parameters have no values yet. Returns NULL if memory runs out. */
tl_view *tl_view_allocate(const tl_scene *scene);

/* Allocates a frame with the capacity that the scene needs for this data. Free it even after a
 * failure. */
bool tl_view_make_frame(const tl_scene *scene, const void *data, tl_frame *frame);

/* Frees the files that are attached to `values`, except those that `kept` shares. `kept` may be
 * NULL. */
void tl_view_detach(const tl_view *view, const tl_value *values, const tl_value *kept);

void tl_view_store(tl_view *view, int index, const tl_value *value, double wall);

/* Call this before the speed changes. It restarts the clock from the time that is shown. */
void tl_view_keep_time(tl_view *view, double new_speed, double wall);

/* Calls tl_view_keep_time if one of these settings is the speed. */
void tl_view_keep_time_for(tl_view *view, const tl_setting *settings, int count, double wall);

/* Parses and stores a setting, and returns the parameter's index, or -1. */
int tl_view_store_setting(tl_view *view, tl_setting setting, double wall, tl_error *error);

/* Makes the changes that follow from the parameters in `given`, which have just been stored. */
void tl_view_follow_up(tl_view *view, uint64_t given, double wall);

/* Like tl_view_set, for settings that the user makes with the pointer or the controls. */
bool tl_view_set_on_screen(tl_view *view, const tl_setting *settings, int count, double wall,
                           tl_error *error);

/* Applies settings that a scene asked for. Invalid ones, such as a zero axis, are silently dropped.
 */
void tl_view_apply(tl_view *view, const tl_changes *changes, double wall);
