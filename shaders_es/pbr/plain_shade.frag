// Casts shadows on the procedural sky's ground plane, as a factor to multiply the picture by.
//
// The plane is part of the sky and has no geometry, so it cannot receive shadows in the usual way.
#include "shot.glsl"

#include "spiral.glsl"

#include "room.glsl"
#include "shadow.glsl"

const float SUN_SHARE = 0.6; // the fraction of the plane's light that comes from the Sun

in vec3 v_direction;

out vec4 o_colour;

void main() {
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    if (v_direction.y >= 0.0 || u_ground >= 0.0)
        discard;
    vec3 position = v_direction * u_ground / v_direction.y;
    float light =
        mix(past_bodies(position, UP), unshadowed(position, UP, u_lights[0].xyz), SUN_SHARE);
    o_colour = vec4(vec3(light), 1.0);
}
