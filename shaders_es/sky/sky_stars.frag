// Draws one star: an additive spot of light in the sky, or a black dot on paper.
#include "frame.glsl"

#include "star_spot.glsl"

flat in vec4 v_colour;
flat in vec3 v_spot;

out vec4 o_colour;

void main() {
    float pixels = distance(gl_FragCoord.xy, v_spot.xy);
    float ink = clamp(0.5 + 1.35 * v_spot.z - pixels, 0.0, 1.0) * min(1.3 * v_colour.a, 1.0);
    o_colour = u_paper > 0.0
                   ? vec4(0.0, 0.0, 0.0, ink)
                   : vec4(v_colour.rgb * v_colour.a * spot_profile(pixels / v_spot.z), 0.0);
}
