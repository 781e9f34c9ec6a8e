/* What the files of this folder lend to one another. */
#pragma once

#include "view/view.h"

/* With no values yet. NULL if out of memory. */
tl_view *tl_view_allocate(const tl_scene *scene);

/* With room for what the scene makes of this data. Free it even after a failure. */
bool tl_view_make_frame(const tl_scene *scene, const void *data, tl_frame *frame);

/* Frees the files of these values, but for those that the values to be kept, if any, have too. */
void tl_view_detach(const tl_view *view, const tl_value *values, const tl_value *kept);

void tl_view_store(tl_view *view, int index, const tl_value *value, double wall);

/* Before the speed changes, the clock starts afresh from where it stands. */
void tl_view_keep_time(tl_view *view, double new_speed, double wall);

/* The same, if one of these settings is the speed. */
void tl_view_keep_time_for(tl_view *view, const tl_setting *settings, int count, double wall);

/* Parses and stores a setting, and returns the parameter's index, or -1. */
int tl_view_store_setting(tl_view *view, tl_setting setting, double wall, tl_error *error);

/* Makes the changes that follow from the parameters in `given`, which have just been stored. */
void tl_view_follow_up(tl_view *view, uint64_t given, double wall);

/* tl_view_set for settings that the reader makes on screen. */
bool tl_view_set_on_screen(tl_view *view, const tl_setting *settings, int count, double wall,
                           tl_error *error);

/* What would be refused, such as an axis dragged to nothing, does not happen. */
void tl_view_apply(tl_view *view, const tl_changes *changes, double wall);
