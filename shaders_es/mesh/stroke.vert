// Expands each stroke into a rectangle on the screen, from six vertices.
#include "frame.glsl"

#include "stroke.glsl"
#include "world.glsl"

const int STROKES_IN_ROW = 128;
const float TICK_REACH = 3.5;
const vec2 CORNERS[6] =
    vec2[](vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(-1, 1), vec2(1, -1), vec2(1, 1));

uniform highp sampler2D u_map; // Four texels hold one tl_stroke of src/scenes/meshes.h.

flat out vec4 v_colour;
flat out vec4 v_shape; // the length and half the width in pixels, the kind, and 1 if dashed
out vec2 v_place;      // in pixels from the stroke's start: along it, and across it
out float v_dashes;    // counts the dashes from the start of the path

// Returns the fraction of the way to the other end at which an end must be cut off, so that it
// lies in front of the near plane.
float cut(vec4 end, vec4 other) {
    float depth = end.z + end.w;
    return depth < 0.0 ? depth / (depth - other.z - other.w) : 0.0;
}

void main() {
    int stroke = gl_VertexID / 6;
    ivec2 texel = ivec2(4 * (stroke % STROKES_IN_ROW), stroke / STROKES_IN_ROW);
    vec4 start = texelFetch(u_map, texel, 0);
    vec4 end = texelFetch(u_map, texel + ivec2(1, 0), 0);
    vec4 style = texelFetch(u_map, texel + ivec2(3, 0), 0);
    v_colour = texelFetch(u_map, texel + ivec2(2, 0), 0);
    float kind = style.x;
    float half_width = 0.5 * start.w * u_pixel;

    vec4 first = u_projection * u_view * vec4(start.xyz, 1.0);
    vec4 last = u_projection * u_view * vec4(end.xyz, 1.0);
    bool is_behind = first.z < -first.w && last.z < -last.w;
    vec2 shares = vec2(cut(first, last), 1.0 - cut(last, first));
    float bias = 2.0 * half_width + 3.0 * u_pixel;
    vec4 from = nearer(mix(first, last, shares.x), bias);
    vec4 to = nearer(mix(first, last, shares.y), bias);

    // From here on, x and y are in pixels from the centre of the viewport.
    vec2 a = 0.5 * u_viewport * from.xy / from.w;
    vec2 b = 0.5 * u_viewport * to.xy / to.w;
    vec2 along = a != b ? normalize(b - a) : vec2(1.0, 0.0);
    if (kind == HEAD) { // The tip moves forward, to cover the round end of the line.
        b += along * half_width / HEAD_SPREAD;
        a = b - along * head_length(half_width, 1e6) / LONGEST_HEAD;
    }
    if (kind == TICK) {
        along = vec2(-along.y, along.x);
        b = a + along * TICK_REACH * u_pixel;
        a -= along * TICK_REACH * u_pixel;
    }
    float pixels = distance(a, b);
    float reach =
        1.0 + max(half_width, has_head(kind) ? HEAD_SPREAD * head_length(half_width, pixels) : 0.0);

    vec2 corner = CORNERS[gl_VertexID % 6];
    bool is_end = corner.x > 0.0;
    vec4 clip = is_end ? to : from;
    vec2 beyond = corner * vec2(half_width + 1.0, reach);
    vec2 position = (is_end ? b : a) + mat2(along, -along.y, along.x) * beyond;
    gl_Position = vec4(2.0 * position / u_viewport, is_behind ? 2.0 : clip.z / clip.w, 1.0);
    v_shape = vec4(pixels, half_width, kind, style.y);
    v_place = beyond + vec2(is_end ? pixels : 0.0, 0.0);
    float share = mix(shares.x, shares.y, v_place.x / max(pixels, 1e-3));
    v_dashes = (end.w + share * distance(start.xyz, end.xyz)) / u_dash_length;
}
