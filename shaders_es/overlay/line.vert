// Expands each line segment into a quad of constant width on the screen, from six vertices.
#include "frame.glsl"

const float MARGIN = 1.5; // the outline's width on each side, in multiples of u_pixel
const int LINES_IN_ROW = 256;
const vec2 CORNERS[6] =
    vec2[](vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(-1, 1), vec2(1, -1), vec2(1, 1));

uniform mat4 u_model_view;
uniform highp sampler2D u_map; // three texels per segment: tl_line in src/render/gl/line_list.h

flat out vec4 v_colour;
flat out float v_half_width;
// x / y is the distance from the centre line in device pixels. Dividing by y cancels the
// perspective correction of the interpolation.
out vec2 v_across;

vec4 project(vec3 point, float reach) {
    vec4 position = u_model_view * vec4(point, 1.0);
    // A line that lies on a sloping surface would be partly hidden by it. Moving the point toward
    // the eye by about the line's width changes its depth, but not its position on the screen.
    if (u_projection[3][3] == 0.0)
        position.xyz *= 1.0 - 4.0 * reach / (u_projection[1][1] * u_viewport.y);
    return u_projection * position;
}

// Clips one end of a segment against the near plane.
vec4 cut(vec4 end, vec4 other) {
    float depth = end.z + end.w;
    float other_depth = other.z + other.w;
    return depth < 0.0 && other_depth > 0.0 ? mix(end, other, depth / (depth - other_depth)) : end;
}

void main() {
    int line = gl_VertexID / 6;
    ivec2 texel = ivec2(3 * (line % LINES_IN_ROW), line / LINES_IN_ROW);
    vec4 start_and_width = texelFetch(u_map, texel, 0);
    v_colour = texelFetch(u_map, texel + ivec2(2, 0), 0);
    v_half_width = 0.5 * start_and_width.w * u_pixel;
    float reach = v_half_width + MARGIN * u_pixel;
    vec4 from = project(start_and_width.xyz, reach);
    vec4 to = project(texelFetch(u_map, texel + ivec2(1, 0), 0).xyz, reach);
    from = cut(from, to);
    to = cut(to, from);

    vec2 corner = CORNERS[gl_VertexID % 6];
    vec2 along = (to.xy / to.w - from.xy / from.w) * u_viewport;
    vec2 across = vec2(-along.y, along.x) / max(length(along), 1e-6);
    gl_Position = corner.x < 0.0 ? from : to;
    gl_Position.xy += across * corner.y * reach * 2.0 / u_viewport * gl_Position.w;
    v_across = vec2(corner.y * reach, 1.0) * gl_Position.w;
}
