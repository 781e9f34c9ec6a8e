// Draws lines, arrows, dots and rings with smooth edges, from their signed distance functions.
#include "frame.glsl"

#include "stroke.glsl"

const float DASH_SHARE = 0.6;
const float RING_WIDTH = 1.8;

flat in vec4 v_colour;
flat in vec4 v_shape;
in vec2 v_place;
in float v_dashes;

out vec4 o_colour;

void main() {
    float pixels = v_shape.x, half_width = v_shape.y, kind = v_shape.z;
    float dashes_per_pixel = max(length(vec2(dFdx(v_dashes), dFdy(v_dashes))), 1e-6);
    float head = has_head(kind) ? head_length(half_width, pixels) : 0.0;

    // `outside` is the distance in pixels from the stroke's edge, and is negative inside it.
    float past_ends = v_place.x - clamp(v_place.x, 0.0, pixels - 0.8 * head);
    float outside = length(vec2(past_ends, v_place.y)) - half_width;
    // A HEAD has no shaft. A translucent line has no round ends, because they overlap where two
    // lines meet and would show as darker dots.
    if (kind == HEAD || (kind == LINE && v_colour.a < 1.0 && past_ends != 0.0))
        outside = 1.0;
    if (kind == RING)
        outside = abs(outside + 0.5 * RING_WIDTH * u_pixel) - 0.5 * RING_WIDTH * u_pixel;
    if (kind <= ARROW && v_shape.w > 0.0) {
        float from_middle = abs(fract(v_dashes + 0.5 - 0.5 * DASH_SHARE) - 0.5);
        outside = max(outside, (from_middle - 0.5 * DASH_SHARE) / dashes_per_pixel);
    }
    if (has_head(kind)) {
        float to_tip = pixels - v_place.x;
        outside = min(outside, max(abs(v_place.y) - HEAD_SPREAD * to_tip, to_tip - head));
    }
    o_colour = vec4(v_colour.rgb, v_colour.a * clamp(0.5 - outside, 0.0, 1.0));
}
