// Draws the distant Sun's disc at its true angular size, with lens glare.
#include "frame.glsl"

#include "colour.glsl"

uniform vec4 u_billboard; // the billboard is at distance 1, so lengths on it are angles
uniform float u_sun_radius;

in vec3 v_position;

out vec4 o_colour;

void main() {
    float angle = distance(v_position, u_billboard.xyz);
    float radii = angle / u_sun_radius;
    float disc = clamp(0.5 + (1.0 - radii) / fwidth(radii), 0.0, 1.0);
    float fade = 1.0 - smoothstep(0.0, u_billboard.w, angle);
    float glare = fade * fade * 3.0 * pow(max(radii, 1.0), -2.2);
    o_colour = vec4(develop(8.0 * disc + glare * vec3(1.0, 0.84, 0.62)), 0.0);
}
