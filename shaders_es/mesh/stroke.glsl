// The kinds and sizes of strokes, which both of their shaders need.
//
// The numbers of the kinds are those of tl_stroke_kind in src/scenes/meshes.h.
const float LINE = 0.0, ARROW = 1.0, TICK = 2.0, DOT = 3.0, RING = 4.0;

// Returns the length of an arrow's head, in device pixels. A short arrow has a smaller head.
float head_length(float half_width, float arrow_length) {
    return min(5.0 * half_width + 5.5 * u_pixel, 0.6 * arrow_length);
}

const float HEAD_SPREAD = 0.36; // half a head's width, relative to its length
