// Blends a glass pane's reflection over the scene, weighted by a Fresnel term.
#include "shot.glsl"

const float REFLECTANCE = 0.16; // at normal incidence, for two coated faces

uniform mat4 u_mirror;
uniform sampler2D u_picture;

out vec4 o_colour;

void main() {
    vec2 screen = 2.0 * gl_FragCoord.xy / vec2(textureSize(u_picture, 0)) - 1.0;
    vec3 sight = normalize(mat3(u_to_direction) * vec3(screen, 1.0));
    float slant = 1.0 - abs(dot(sight, normalize(u_mirror[2].xyz)));
    float share = mix(REFLECTANCE, 1.0, pow(max(slant, 0.0), 4.0));
    o_colour = share * vec4(texelFetch(u_picture, ivec2(gl_FragCoord.xy), 0).rgb, 1.0);
}
