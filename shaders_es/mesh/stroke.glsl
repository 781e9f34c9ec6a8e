// The kinds and sizes of strokes, which both of their shaders need.
//
// The numbers of the kinds are those of tl_stroke_kind in src/scenes/meshes.h.
const float LINE = 0.0, ARROW = 1.0, HEAD = 2.0, TICK = 3.0, DOT = 4.0, RING = 5.0;
const float HEAD_SPREAD = 0.36; // half a head's width, relative to its length
const float LONGEST_HEAD = 0.6; // relative to the arrow's length

bool has_head(float kind) {
    return kind == ARROW || kind == HEAD;
}

// Returns the length of an arrow's head, in device pixels. A short arrow has a smaller head.
float head_length(float half_width, float arrow_length) {
    return min(5.5 * half_width + 4.5 * u_pixel, LONGEST_HEAD * arrow_length);
}
