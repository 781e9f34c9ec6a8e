// The transmittance of thin glass, as a factor to multiply the picture behind it by.
#define MAPS 6
#include "shot.glsl"

#include "ggx.glsl"
#include "surface.glsl"

out vec4 o_colour;

void main() {
    Surface s = surface();
    float n_dot_v = clamp(dot(s.normal, normalize(u_eye - v_position)), 0.0, 1.0);
    float share =
        s.transmission * (1.0 - s.metallic) * entering(s.reflectance, bounce(n_dot_v, s.roughness));
    o_colour = vec4(mix(vec3(1.0), share * s.colour, s.is_cut_out ? 0.0 : s.opacity), 1.0);
}
