// Debug views: shows a surface's albedo, normal, roughness or depth.
//
// finish.frag converts the picture to sRGB. Data that is not a colour is converted from sRGB here,
// so that the two conversions cancel and the screen shows the values unchanged.
#define MAPS 6
#include "colour.glsl"
#include "shot.glsl"
#include "surface.glsl"

// These values of u_stage must match the enum tl_stage in src/scenes/pbr.h.
const int ALBEDO = 1;
const int NORMALS = 2;
const int ROUGHNESS = 3;
const int DEPTH = 4;

out vec4 o_colour;

void main() {
    Surface s = surface();
    if (s.is_cut_out)
        discard;
    vec3 shown = vec3(0.0);
    if (u_stage == NORMALS)
        shown = 0.5 + 0.5 * s.normal;
    if (u_stage == ROUGHNESS)
        shown = vec3(s.roughness);
    if (u_stage == DEPTH) // the scene's bounding sphere runs from 0.9 (near) to 0.3 (far)
        shown = vec3(clamp(0.6 - 0.3 * (1.0 / gl_FragCoord.w - length(u_centre)), 0.0, 1.0));
    o_colour = vec4(u_gain * (u_stage == ALBEDO ? s.colour : from_srgb(shown)), 1.0);
}
