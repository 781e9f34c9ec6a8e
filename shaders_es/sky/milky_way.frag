// Draws what lies behind the stars: the Milky Way, and the sphere and ground of a diagram.
#include "frame.glsl"

#include "air.glsl"
#include "projection.glsl"

uniform sampler2D u_map;
uniform float u_strength;

in vec2 v_screen;

out vec4 o_colour;

float milky_way(vec3 direction) {
    vec3 p = direction * u_horizon_from_j2000;
    vec2 uv = vec2(0.5 + atan(p.x, p.z) / (2.0 * PI), atan(length(p.xz), p.y) / PI);
    float dimming = u_surroundings.x * extinction(direction.y);
    return u_strength * textureLod(u_map, uv, 0.0).r * exp(-0.9 * dimming);
}

// Blends a layer over a premultiplied colour.
vec4 over(vec4 below, vec3 colour, float opacity) {
    return mix(below, vec4(colour, 1.0), opacity);
}

// The dome is a tinted sphere with a bright rim, and the ground is a disc through its centre.
vec4 dome(vec2 plane, float glow) {
    float radius = length(plane);
    float pixel = fwidth(radius);
    float inside = clamp(0.5 + (1.0 - radius) / pixel, 0.0, 1.0);
    float rim = pow(min(radius, 1.0), 10.0);
    vec3 tint = mix(vec3(0.3, 0.48, 0.95), vec3(0.45, 0.62, 0.9), u_paper);
    vec4 colour = over(vec4(0.0), tint, inside * (0.1 + 0.2 * rim + 0.3 * glow));

    vec3 up = u_view_from_horizon[1];
    vec3 on_ground = vec3(plane, -dot(plane, up.xy) / (abs(up.z) < 1e-3 ? 1e-3 : up.z));
    float reach = length(on_ground);
    float disc = u_surroundings.y * clamp(0.5 + (1.0 - reach) / fwidth(reach), 0.0, 1.0);
    return over(colour, mix(vec3(0.1, 0.24, 0.14), vec3(0.72, 0.86, 0.68), u_paper), 0.85 * disc);
}

void main() {
    vec2 plane = to_plane(v_screen);
    vec3 direction = unproject(plane);
    float glow = milky_way(direction);
    float above = clamp(0.5 + direction.y / max(fwidth(direction.y), 1e-9), 0.0, 1.0);
    if (is_from_outside()) {
        o_colour = dome(plane, glow);
    } else if (u_paper > 0.0) {
        o_colour =
            over(vec4(0.0), vec3(0.5, 0.66, 0.9), 0.5 * glow * max(above, 1.0 - u_surroundings.y));
    } else {
        // The bright clouds toward the galaxy's centre are warmer in colour than the faint ones.
        vec3 colour = mix(vec3(0.62, 0.72, 1.0), vec3(1.0, 0.92, 0.84), glow);
        float noise = fract(dot(gl_FragCoord.xy, vec2(0.5698403, 0.7548777))) - 0.5;
        o_colour = vec4(max(0.3 * glow * colour + noise / 255.0, 0.0), 0.0);
    }
}
