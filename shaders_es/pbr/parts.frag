// Debug views: shows a surface's albedo, normal, roughness or depth.
//
// The values must reach the screen unchanged, so they are stored as if they were sRGB colours.
#define MAPS 6
#include "colour.glsl"
#include "shot.glsl"
#include "surface.glsl"

const int ALBEDO = 1; // tl_stage in src/scenes/pbr.h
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
    if (u_stage == DEPTH) // the scene's bounding sphere fills most of the range
        shown = vec3(clamp(0.6 - 0.3 * (1.0 / gl_FragCoord.w - length(u_centre)), 0.0, 1.0));
    o_colour = vec4(u_gain * (u_stage == ALBEDO ? s.colour : from_srgb(shown)), 1.0);
}
