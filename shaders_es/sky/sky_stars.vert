// Projects the catalogue's stars as point sprites, with proper motion, aberration and refraction.
#include "frame.glsl"

#include "air.glsl"
#include "projection.glsl"
#include "star_spot.glsl"

uniform vec4 u_motion; // the observer's velocity over the speed of light, and the years since 2000

layout(location = 0) in vec3 a_direction;
layout(location = 1) in vec3 a_proper_motion;
layout(location = 2) in float a_magnitude;
layout(location = 3) in float a_colour_index;

flat out vec4 v_colour; // the tint and the brightness
flat out vec3 v_spot;   // the centre and the radius, in device pixels

void main() {
    vec3 direction = u_horizon_from_j2000 * normalize(a_direction + u_motion.w * a_proper_motion);
    direction = normalize(direction + u_motion.xyz);
    float magnitude = a_magnitude;
    if (u_surroundings.x > 0.0) {
        direction = refracted(direction);
        magnitude += extinction(direction.y);
    }
    vec2 spot = spot_of(magnitude);
    // The dome shows the stars of its far side only, and those below the horizon faintly.
    if (u_surroundings.y > 0.0 && direction.y < 0.0)
        spot.y *= is_from_outside() ? 0.3 : 0.0;
    if (is_from_outside() && (u_view_from_horizon * direction).z > 0.0)
        spot.y = 0.0;

    // The B-V index runs from blue-white at -0.3, through white, to orange at 1.7.
    vec3 tint = mix(vec3(0.68, 0.8, 1.0), vec3(1.0), smoothstep(-0.3, 0.55, a_colour_index));
    v_colour =
        vec4(mix(tint, vec3(1.0, 0.72, 0.46), smoothstep(0.45, 1.7, a_colour_index)), spot.y);
    gl_Position = u_projection * vec4(project(direction), -10.0, 1.0);
    gl_Position.z = spot.y > 0.0 ? 0.0 : 2.0; // A star that does not show is clipped.
    v_spot = vec3((0.5 + 0.5 * gl_Position.xy) * u_viewport, spot.x);
    gl_PointSize = 6.0 * spot.x + 1.0;
}
