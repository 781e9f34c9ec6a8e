// Shades a nearby star as a ray-cast sphere with limb darkening and a glow.
#include "frame.glsl"

#include "ball.glsl"
#include "colour.glsl"

const float GLOW_RADII = 2.6;

uniform vec4 u_diffuse;

out vec4 o_colour;

void main() {
    Sight sight = look_at_ball();
    float miss = length(sight.nearest);
    if (miss > GLOW_RADII)
        discard;
    vec3 tint = pow(u_diffuse.rgb, vec3(2.2));
    float facing = max(dot(sight.normal, -sight.ray), 0.0);
    vec3 disc = 4.0 * (0.4 + 0.6 * facing) * pow(tint + 0.001, vec3(2.2 - 1.2 * facing));
    float fade = 1.0 - smoothstep(1.0, GLOW_RADII, miss);
    vec3 glow = 0.55 * tint * tint * fade * fade * fade * pow(max(miss, 1.0), -5.0);
    o_colour = vec4(develop(mix(glow, disc, sight.coverage)), sight.coverage);
    gl_FragDepth = depth_of(sight);
}
