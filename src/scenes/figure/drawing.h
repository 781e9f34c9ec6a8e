/* What a figure file draws: the commands for views, nodes, lines, shapes and draggable points.
 *
 * A tl_drawing belongs to one figure. While the file is read, each call of these commands reserves
 * what it may need, so that no frame allocates. For each frame the calls fill in a description
 * (scenes/meshes.h), which render/mesh draws.
 *
 * The `context` that is given to tl_figure_read() and tl_draw_figure() must point to a struct
 * whose first member is the `tl_drawing *`. */
#pragma once

#include "formats/figure.h"
#include "scenes/scene.h"

typedef struct tl_drawing tl_drawing;

/* The tables and the `handle` command for a tl_figure_language. */
extern const tl_figure_command tl_view_commands[], tl_line_commands[], tl_graph_commands[],
    tl_guide_commands[], tl_raster_commands[], tl_shape_commands[], tl_handle_command;
#define TL_DRAWING_COMMANDS                                                                        \
    tl_view_commands, tl_line_commands, tl_graph_commands, tl_guide_commands, tl_raster_commands,  \
        tl_shape_commands

/* Call this before tl_figure_read(). Returns NULL if out of memory. */
tl_drawing *tl_drawing_create(void);
void tl_drawing_free(tl_drawing *drawing);

/* The times at which the figure's contents are measured, so that the view holds all of a motion. */
typedef struct {
    double start, length_s;
    bool repeats; /* The clock loops, so it never shows a later time. */
} tl_time_span;

/* What the scene needs to know about a figure's drawing. */
typedef struct {
    tl_counts capacity, inset_capacity; /* the most that the frame and its inset can hold */
    double camera[3];                   /* the default of the parameter `camera` */
    bool has_glsl, glsl_uses_time;
} tl_drawing_needs;

/* Call this after tl_figure_read(), while the inputs still have their defaults. It allocates the
 * lists and measures the contents. The figure must outlive all later calls. */
bool tl_drawing_finish(tl_drawing *drawing, tl_figure *figure, tl_time_span span,
                       tl_drawing_needs *needs, tl_figure_error *error);

typedef struct {
    const char *title;   /* the first caption, or NULL */
    bool withholds_glsl; /* shapes are drawn with the built-in shaders instead of the figure's */
} tl_drawing_options;

/* Fills the frame. Write the inputs' values first. This calls tl_figure_update() and then
 * tl_figure_run(context), so the commands of other tables run too, once. If the update fails, its
 * message is added as a warning. `context` is NULL while no figure is loaded, which gives an empty
 * picture. */
void tl_draw_figure(void *context, const tl_params *params, tl_drawing_options options,
                    tl_frame *frame);

/* These two implement the scene's `drag` and `press`. They use the points of the latest frame. */
void tl_drawing_drag(tl_drawing *drawing, const tl_handle *handle, tl_vec3 to, tl_changes *changes);
void tl_drawing_press(tl_drawing *drawing, const tl_params *params, const char *key,
                      tl_changes *changes);

/* The scene's cache must start with this many bytes for the drawing. They hold a counter that
 * outlasts the figure, so that the renderer can tell one figure's meshes from the next one's. */
#define TL_DRAWING_CACHE_SIZE sizeof(uint32_t)

// clang-format off
#define TL_DRAWING_PARAMS                                                                          \
    {.name = "camera", .label = "Camera", .type = TL_VECTOR, .initial = "30,20,3.5",               \
     .parts = TL_ORBIT_PARTS(0.05, 1000),                                                          \
     .help = TL_PARAM_HELP("Yaw and pitch in degrees, "                                            \
                           "and the distance in radii of the framed sphere")},                     \
    {.name = "selected-point", .label = "Selected point", .type = TL_TEXT,                         \
     .help = TL_PARAM_HELP("The point that the arrow keys move; Enter selects the next one")}

/* The built-in pictures, which the scene must list in its `asset_files`. */
#define TL_DRAWING_FILES                                                                           \
    "earth-day-small.jpg", "earth-day.webp", "earth-lights-small.jpg", "earth-lights.webp",        \
    "moon-small.jpg", "moon.jpg"
// clang-format on
