// The shadows on the sky's plain, which is no surface of the scene, to multiply the picture by.
#include "shot.glsl"

#include "spiral.glsl"

#include "room.glsl"
#include "shadow.glsl"

const float SUN_SHARE = 0.6; // of the light on the plain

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
