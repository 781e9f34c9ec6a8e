// Undoes develop() of colour.glsl, so that a relief can go through a shot's lens.
#include "colour.glsl"
#include "shot.glsl"

uniform sampler2D u_picture;

out vec4 o_colour;

void main() {
    vec3 compressed = min(from_srgb(texelFetch(u_picture, ivec2(gl_FragCoord.xy), 0).rgb), 0.998);
    o_colour = vec4(u_gain * compressed * inversesqrt(1.0 - compressed * compressed), 1.0);
}
