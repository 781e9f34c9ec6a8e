/* Arrows, axes, captions and matte solids that scenes add to a frame. Set the frame's camera first.
 */
#pragma once

#include "scenes/frame.h"

/* Red, green and blue, for X, Y and Z. */
extern const tl_colour tl_axis_colours[3];

/* Adds an arrow of three segments. Its head faces the eye, and has a constant size on screen. */
void tl_add_arrow(tl_frame *frame, tl_vec3 from, tl_vec3 to, tl_pen pen);

/* Adds three arrows of equal length along a transform's axes, and optionally three labels. */
void tl_add_axes(tl_frame *frame, const tl_mat4 *world, double length, bool with_names);

/* Adds text at the top left of the picture, below any earlier caption. `value` may be NULL. */
void tl_add_caption(tl_frame *frame, const char *label, const char *value, tl_colour colour);

/* Adds a caption that warns why the numbers are missing or unreliable. */
void tl_add_warning(tl_frame *frame, const char *label, const char *value);

/* Returns a matte solid with the given half-sizes, placed by the transform `world`. */
tl_solid tl_matte(tl_shape shape, const tl_mat4 *world, tl_vec3 size, tl_colour colour);

/* Adds a matte solid that belongs to a node and has the node's transform. */
void tl_add_matte(tl_frame *frame, const tl_node *node, tl_shape shape, tl_vec3 size,
                  tl_colour colour);

/* Adds a matte solid like tl_add_matte, but with a separate transform. `node` may be NULL. */
void tl_add_matte_at(tl_frame *frame, const tl_node *node, tl_shape shape, const tl_mat4 *world,
                     tl_vec3 size, tl_colour colour);

/* Returns the largest of a solid's three half-sizes. */
double tl_solid_radius(const tl_solid *solid);

/* Returns the radius of a node's largest solid, or 0 if the node has no solid. */
double tl_node_radius(const tl_frame *frame, const tl_node *node);
