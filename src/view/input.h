/* What pointers, keys and buttons do to a view, the same in every host. Each writes a parameter.
 *
 * Points and moves are x right and y up from the picture's centre, in halves of its shorter side.
 */
#pragma once

#include "view/view.h"

void tl_view_drag(tl_view *view, double dx, double dy, double wall);

/* Moves what the camera looks at, in a scene that lets it; elsewhere it is a drag. */
void tl_view_pan(tl_view *view, double dx, double dy, double wall);

/* A factor below 1 moves closer. */
void tl_view_zoom(tl_view *view, double factor, double wall);

/* Takes hold of the handle at a point, if there is one. Until it is released, moves go to it. */
bool tl_view_grab(tl_view *view, double x, double y, double wall);
void tl_view_move_held(tl_view *view, double x, double y, double wall);
void tl_view_release(tl_view *view, double wall);

/* Selects the node at a point, or none. A click does the same in a scene with no use for clicks. */
void tl_view_select(tl_view *view, double x, double y, double wall);

/* The aspect is the picture's width over its height. */
void tl_view_click(tl_view *view, double x, double y, double aspect, double wall);

/* tl_view_set for a choice made on screen: if that changes what the camera holds still, the eye
 * stays where it is. */
bool tl_view_choose(tl_view *view, tl_setting setting, double wall, tl_error *error);

/* Jumps to one of the scene's moments, and pauses a clock that would soon be past it. */
void tl_view_jump(tl_view *view, const char *label, double wall);

/* Sets how fast time runs, and keeps its direction and whether it is paused. */
void tl_view_set_pace(tl_view *view, double magnitude, double wall);

typedef struct {
    double speed;
    const char *label;
} tl_pace;

typedef struct {
    const char *name;
    const char *keys[2]; /* as the DOM's KeyboardEvent.key names them */
    const char *help;
    void (*act)(tl_view *view, int sign, double wall);
    int sign;
} tl_action;

/* Each ends with an entry of zeros. */
const tl_pace *tl_view_paces(const tl_view *view);
extern const tl_action tl_actions[];

/* Runs the action that has this name or key, if there is one. */
bool tl_view_act(tl_view *view, const char *name_or_key, double wall);
