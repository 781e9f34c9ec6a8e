// Precomputes the BRDF lookup table of split-sum image-based lighting.
//
// bounce() in ggx.glsl reads the table. n.v increases to the right, and roughness upward.
const float PI = 3.14159265;
#include "ggx.glsl"
#include "sampling.glsl"

const int SAMPLES = 512;

out vec4 o_colour;

void main() {
    vec2 at = max((gl_FragCoord.xy - 0.5) / (TABLE_SIDE - 1.0), 0.01);
    vec3 to_eye = vec3(sqrt(1.0 - min(at.x * at.x, 1.0)), 0.0, at.x);
    float alpha = at.y * at.y;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        vec3 half_way = facet(i, SAMPLES, alpha);
        float v_dot_h = max(dot(to_eye, half_way), 0.0);
        float n_dot_l = max(reflect(-to_eye, half_way).z, 0.0);
        float weight = 4.0 * visibility(at.x, n_dot_l, alpha) * n_dot_l * v_dot_h / half_way.z;
        sum += weight * vec2(1.0 - grazing(v_dot_h), grazing(v_dot_h));
    }
    o_colour = vec4(sum / float(SAMPLES), 0.0, 1.0);
}
