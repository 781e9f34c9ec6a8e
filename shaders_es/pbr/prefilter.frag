// Precomputes one level of the prefiltered environment map, by GGX importance sampling.
//
// The result is what a surface of one roughness reflects at normal incidence.
#include "shot.glsl"

#include "ggx.glsl"
#include "sampling.glsl"

uniform int u_level;

in vec3 v_direction;

out vec4 o_colour;

void main() {
    float alpha = pow(max(roughness_at(float(u_level)), 0.02), 2.0);
    int count = u_level == 0 ? 1 : min(4 << u_level, 192);
    mat3 axes = axes_round(normalize(v_direction));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < count; i++) {
        vec3 half_way = facet(i, count, alpha);
        vec3 to_light = reflect(vec3(0, 0, -1), half_way);
        float density = distribution(half_way.z, alpha) / 4.0;
        vec3 light =
            light_round(axes * to_light, 1.0 / (float(count) * density), float(u_level) - 0.5);
        sum += vec4(light, 1.0) * max(to_light.z, 0.0);
    }
    o_colour = sum / sum.a;
}
