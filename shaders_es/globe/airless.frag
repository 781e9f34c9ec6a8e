// Shades a ray-cast sphere without an atmosphere, such as a moon, with eclipse shadows.
#include "frame.glsl"

#include "ball.glsl"
#include "colour.glsl"
#include "eclipse.glsl"
#include "globe_map.glsl"

const float EXPOSURE = 1.7;
const vec3 TINT = vec3(1.0, 0.97, 0.92);

uniform vec4 u_ambient;     // light that a nearby planet reflects onto the night side
uniform vec4 u_umbra_light; // sunlight that the occluder's atmosphere refracts into its umbra
uniform sampler2D u_map;

out vec4 o_colour;

void main() {
    Sight sight = look_at_ball();
    float albedo = pow(look_up(u_map, map_point(sight.own_normal)).r, 2.2);
    Shadow shadow = shadow_at(sight.normal);
    if (sight.coverage == 0.0)
        discard;

    // Dust reflects by the Lommel-Seeliger law, which makes a full moon as bright at its edge as at
    // its centre. Some Lambertian reflection is mixed in to soften the terminator.
    float lit = max(dot(sight.normal, u_light_direction), 0.0);
    float seen = max(dot(sight.normal, -sight.ray), 0.0);
    float scattered = mix(lit, 2.0 * lit / (lit + seen + 0.02), 0.65);
    // The exponent imitates the eye's adaptation, which makes the penumbra hard to see.
    vec3 sun = pow(shadow.sunlit, 0.65) +
               u_umbra_light.rgb * (1.0 - shadow.sunlit) * (1.0 - 0.75 * shadow.depth);
    vec3 colour =
        develop(EXPOSURE * albedo * TINT * (scattered * sun + u_ambient.rgb + u_shadow.z));
    o_colour = vec4(outlined(colour, shadow, 1.0), 1.0) * sight.coverage;
    gl_FragDepth = depth_of(sight);
}
