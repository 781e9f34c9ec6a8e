// Shades a flat (equirectangular) map with day, twilight, night and eclipses.
//
// Day is evenly bright and night is never black, so that both sides can be read.
#include "frame.glsl"

uniform mat4 u_model_view; // eclipse.glsl takes the globe's axis from this

#include "colour.glsl"
#include "eclipse.glsl"
#include "seasons.glsl"

const vec3 NIGHT = vec3(0.05, 0.065, 0.11);
const vec3 LAMPLIGHT = vec3(0.6, 0.38, 0.14);

uniform sampler2D u_map;
uniform sampler2D u_lights_map;

in vec2 v_uv;

out vec4 o_colour;

void main() {
    vec2 angles = v_uv * vec2(2.0 * PI, PI);
    vec3 up = vec3(sin(angles.y) * sin(angles.x), cos(angles.y), sin(angles.y) * cos(angles.x));
    float sin_altitude = dot(up, u_light_direction);
    // The brightness drops by a step at sunset, and then fades through nautical twilight.
    float day = 0.6 * smoothstep(-1.0, 1.0, sin_altitude / fwidth(sin_altitude)) +
                0.4 * smoothstep(-0.21, 0.03, sin_altitude);
    vec3 ground = in_season(texture(u_map, v_uv).rgb, v_uv, fwidth(v_uv.y));
    ground += vec3(0.004, 0.016, 0.04); // brightens the sea
    Shadow shadow = shadow_at(up);
    float lamps = texture(u_lights_map, v_uv).r * (1.0 - smoothstep(-0.14, 0.0, sin_altitude));
    vec3 light =
        1.9 * ground * mix(NIGHT, vec3(1.0), day * shadow.sunlit) + lamps * lamps * LAMPLIGHT;
    o_colour = vec4(outlined(develop(light), shadow, 1.0), 1.0);
}
