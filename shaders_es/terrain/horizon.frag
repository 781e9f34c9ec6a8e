// Bakes the height below which each place of the overview is in shadow: the highest of the ground
// toward the Sun, each point lowered by the fall of the rays on the way from it. The first pass
// looks a few cells along, and each later one looks that many times as far through the pass before.
#include "relief.glsl"

const int TAPS = 6;

uniform highp usampler2D u_horizon;
uniform int u_layer; // here, the number of the pass
uniform float u_map_side;

out uint o_height;

float cell_at(ivec2 cell, float spacing) {
    if (!is_in_model(vec2(cell) * spacing, 0.0))
        return GAP;
    return u_layer == 0 ? sample_at(0, cell * int(u_side / u_map_side))
                        : uintBitsToFloat(texelFetch(u_horizon, cell & (int(u_map_side) - 1), 0).r);
}

void main() {
    float spacing = u_overview_step * u_side / u_map_side;
    // A whole number of cells along one axis, so that only the other needs interpolating.
    vec2 level = u_sun.xz + 1e-9;
    vec2 stride = level / max(abs(level.x), abs(level.y)) * round(pow(float(TAPS), float(u_layer)));
    ivec2 sideways = abs(level.x) > abs(level.y) ? ivec2(0, 1) : ivec2(1, 0);
    float fall = length(stride) * spacing * u_sun.y / (length(level) * u_rise);
    float highest = cell_at(ivec2(gl_FragCoord.xy), spacing);
    for (int i = 1; i < TAPS && float(i) * fall < u_span; i++) {
        vec2 at = floor(gl_FragCoord.xy) + float(i) * stride + 0.01 * vec2(1 - sideways);
        ivec2 cell = ivec2(floor(at));
        vec2 pair = vec2(cell_at(cell, spacing), cell_at(cell + sideways, spacing));
        highest = max(highest, between(pair.xyxy, vec2(dot(fract(at), vec2(sideways)), 0.0)) -
                                   float(i) * fall);
    }
    o_height = floatBitsToUint(highest);
}
