// Precomputes the irradiance map: the sky's diffuse light for each normal, divided by pi.
#include "shot.glsl"

#include "ggx.glsl"
#include "sampling.glsl"

const int SAMPLES = 256;

in vec3 v_direction;

out vec4 o_colour;

void main() {
    mat3 axes = axes_round(normalize(v_direction));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        float cosine = sqrt((float(i) + 0.5) / float(SAMPLES));
        sum += light_round(axes * lattice_direction(i, cosine), 2.0 * PI / float(SAMPLES), 0.0);
    }
    o_colour = vec4(sum / float(SAMPLES), 1.0);
}
