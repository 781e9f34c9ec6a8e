/* User input: what pointers, keys and buttons do to a view, in every host. Each action writes a
 * parameter. Coordinates are measured from the picture's centre, with x right and y up, and their
 * unit is half of the picture's shorter side. */
#pragma once

#include "view/view.h"

void tl_view_drag(tl_view *view, double dx, double dy, double wall);

/* Moves the camera's target. In a scene that cannot pan, this is the same as a drag. */
void tl_view_pan(tl_view *view, double dx, double dy, double wall);

/* A factor below 1 moves closer. */
void tl_view_zoom(tl_view *view, double factor, double wall);

/* Grabs the handle at a point, if there is one. tl_view_move_held then drags it until its release.
 */
bool tl_view_grab(tl_view *view, double x, double y, double wall);
void tl_view_move_held(tl_view *view, double x, double y, double wall);
void tl_view_release(tl_view *view, double wall);

/* Selects the node at a point, or none. A click does the same in a scene without a `pick` function.
 */
void tl_view_select(tl_view *view, double x, double y, double wall);

/* The aspect is the picture's width over its height. */
void tl_view_click(tl_view *view, double x, double y, double aspect, double wall);

/* Like tl_view_set, for a choice made on screen. If the choice changes the camera's frame of
 * reference, `camera` is adjusted so that the eye does not move. */
bool tl_view_choose(tl_view *view, tl_setting setting, double wall, tl_error *error);

/* Jumps to one of the scene's moments. A clock that runs faster than real time is paused there. */
void tl_view_jump(tl_view *view, const char *label, double wall);

/* Sets how fast time runs, and keeps its direction and whether it is paused. */
void tl_view_set_pace(tl_view *view, double magnitude, double wall);

typedef struct {
    double speed;
    const char *label;
} tl_pace;

typedef struct {
    const char *name;
    const char *keys[2]; /* The names are those of the DOM's KeyboardEvent.key. */
    const char *help;
    void (*act)(tl_view *view, int sign, double wall);
    int sign;
} tl_action;

/* Both of these lists end with an entry of zeros. */
const tl_pace *tl_view_paces(const tl_view *view);
extern const tl_action tl_actions[];

/* Runs the action that has this name or key, if there is one. */
bool tl_view_act(tl_view *view, const char *name_or_key, double wall);
