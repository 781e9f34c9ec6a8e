// A moon in linear light.
#include "frame.glsl"

#include "ball.glsl"
#include "colour.glsl"
#include "eclipse.glsl"
#include "globe_map.glsl"

const float EXPOSURE = 1.7;
const vec3 TINT = vec3(1.0, 0.97, 0.92);
// These two are far brighter than is true, as the eye or a long exposure would make them.
const vec3 EARTHSHINE = vec3(0.009, 0.011, 0.017);
const vec3 COPPER = vec3(0.13, 0.02, 0.004); // sunlight that the Earth's air bends into its umbra

uniform sampler2D u_map;

out vec4 o_colour;

void main() {
    Sight sight = look_at_ball();
    float albedo = pow(look_up(u_map, map_point(sight.own_normal)).r, 2.2);
    Shadow shadow = shadow_at(sight.normal);
    if (sight.coverage == 0.0)
        discard;

    // Dust scatters by Lommel and Seeliger's law, which leaves a full moon as bright at its edge as
    // in its middle. A share of Lambert's softens the terminator.
    float lit = max(dot(sight.normal, u_light_direction), 0.0);
    float seen = max(dot(sight.normal, -sight.ray), 0.0);
    float scattered = mix(lit, 2.0 * lit / (lit + seen + 0.02), 0.65);
    // The eye adapts to the penumbra, which is why it is so hard to see.
    vec3 sun =
        pow(shadow.sunlit, 0.65) + COPPER * (1.0 - shadow.sunlit) * (1.0 - 0.75 * shadow.depth);
    vec3 colour = develop(EXPOSURE * albedo * TINT * (scattered * sun + EARTHSHINE + u_shadow.z));
    o_colour = vec4(outlined(colour, shadow, 1.0), 1.0) * sight.coverage;
    gl_FragDepth = depth_of(sight);
}
