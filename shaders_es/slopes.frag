// Bakes the ground's normal as it is drawn, its true slope, and whether it is there at all.
#include "relief.glsl"

#include "baking.glsl"

out vec4 o_slopes;

// Beside a gap or an edge, only the other side counts.
float gradient(ivec2 index, float here, ivec2 axis) {
    vec2 sides = vec2(sample_at(u_layer, index - axis), sample_at(u_layer, index + axis));
    vec2 is_known =
        step(0.5 * GAP, sides) * vec2(is_in_model(vec2(index - axis) * step_of(u_layer), 0.0),
                                      is_in_model(vec2(index + axis) * step_of(u_layer), 0.0));
    return dot(is_known * (sides - here), vec2(-1, 1)) /
           (max(is_known.x + is_known.y, 1.0) * step_of(u_layer));
}

void main() {
    vec2 place = baked_place();
    ivec2 index = ivec2(round(place / step_of(u_layer)));
    float here = sample_at(u_layer, index);
    bool is_known = here > GAP;
    vec2 rising = is_known
                      ? vec2(gradient(index, here, ivec2(1, 0)), gradient(index, here, ivec2(0, 1)))
                      : vec2(0);
    vec3 normal = normalize(vec3(-u_rise * rising, 1.0));
    o_slopes =
        vec4(0.5 + 0.5 * normal.xy, atan(u_true_rise * length(rising)) / radians(90.0), is_known);
}
