// Shades the Sun's disc with limb darkening, and its corona in a total eclipse.
#include "frame.glsl"

#include "colour.glsl"

uniform vec4 u_transmission;
uniform mat3 u_disc_from_body;
uniform float u_corona;

in vec2 v_point;
flat in float v_pixel;

out vec4 o_colour;

// The corona fades as Baumbach (1937) measured, though on a compressed scale. Its streamers are a
// typical pattern, longest near the Sun's equator, and not those of any one day.
float corona(float radius) {
    vec2 pole = normalize(u_disc_from_body[1].xy);
    float a = atan(v_point.x * pole.y - v_point.y * pole.x, dot(v_point, pole));
    float streamers =
        1.0 - 0.42 * cos(2.0 * a) + 0.24 * sin(3.0 * a + 1.0) + 0.2 * sin(6.0 * a + 4.0);
    float rays = 0.06 * sin(17.0 * a) + 0.04 * sin(29.0 * a + 2.0) + 0.03 * sin(53.0 * a + 5.0);
    float outer = 0.3 * pow(radius, -4.0) * pow(max(streamers + rays, 0.05), 1.0 + 0.5 * radius);
    return (1.5 * pow(radius, -13.0) + outer) * (1.0 - smoothstep(2.5, 7.0, radius));
}

void main() {
    float radius = length(v_point);
    float coverage = clamp(0.5 + (1.0 - radius) / v_pixel, 0.0, 1.0);
    // Toward the limb one sees less deep into the Sun, where the gas is cooler and redder.
    float cosine = sqrt(max(1.0 - radius * radius, 0.0));
    vec3 darkening = pow(vec3(max(cosine, 0.15)), vec3(0.4, 0.55, 0.8));
    float is_small = smoothstep(0.02, 0.2, v_pixel);
    vec3 disc = mix(3.0 * vec3(1.0, 0.62, 0.26) * darkening, vec3(8.0), is_small);
    vec3 halo = u_corona * corona(max(radius, 1.0)) * vec3(1.0, 0.97, 0.9);
    vec3 outside = u_corona > 0.0 ? develop(halo * u_transmission.rgb) : vec3(0.0);
    vec3 through_air = u_transmission.rgb * u_transmission.rgb;
    o_colour = vec4(mix(outside, develop(disc * through_air), coverage), coverage);
}
