// A procedural studio environment: grey walls and three soft boxes, the key light toward +Z.
#include "shot.glsl"

in vec3 v_direction;

out vec4 o_colour;

// Returns the coverage of a rectangular light at a distance of 1. `size` is half its width and
// height.
float lamp(vec3 direction, vec3 toward, vec2 size) {
    vec3 ahead = normalize(toward);
    vec3 right = normalize(cross(ahead, vec3(0.0, 1.0, 0.0)));
    vec2 at = direction * mat2x3(right, cross(right, ahead)) / max(dot(direction, ahead), 1e-3);
    vec2 inside = 1.0 - smoothstep(0.85, 1.0, abs(at) / size);
    return inside.x * inside.y;
}

void main() {
    vec3 d = in_sky_axes(normalize(v_direction));
    vec3 light = vec3(0.95, 0.98, 1.05) * mix(0.07, 0.26, smoothstep(-0.6, 0.5, d.y));
    light += vec3(3.2, 3.1, 2.9) * lamp(d, vec3(0.0, 0.8, 1.0), vec2(0.4, 0.3));
    light += vec3(2.2, 2.3, 2.6) * lamp(d, vec3(1.0, 0.7, -0.1), vec2(0.3, 0.35));
    light += vec3(4.0) * lamp(d, vec3(-0.6, 1.1, -0.8), vec2(0.5, 0.12));
    o_colour = vec4(u_gain * u_sky_gain * light, 1.0);
}
