// Bakes a tiling detail texture for the ground: the slopes of soil, stones and sand ripples.
//
// Red and green are the slope of stony soil, blue is its brightness, and alpha is the slope of
// ripples.
precision highp int;

#include "noise.glsl"

uniform float u_map_side;

out vec4 o_grit;

float stones(vec2 at, int count) {
    ivec2 cell = ivec2(floor(at * float(count))) & (count - 1);
    float radius = 0.3 * pow(random_at(cell, 7), 5.0);
    vec2 centre = 0.3 + 0.4 * vec2(random_at(cell, 8), random_at(cell, 9));
    vec2 offset = fract(at * float(count)) - centre;
    offset *= 1.0 + 0.35 * value_noise(8.0 * float(count) * at, 8 * count, 3);
    return 0.8 * sqrt(max(radius * radius - dot(offset, offset), 0.0)) / float(count);
}

float soil(vec2 at) {
    return 0.0045 * fractal(8.0 * at, 8, 5, 0.6) + stones(at, 8) + stones(at + 0.3, 32);
}

void main() {
    vec2 at = gl_FragCoord.xy / u_map_side;
    vec2 texel = vec2(1.0 / u_map_side, 0.0);
    vec2 slope =
        vec2(soil(at + texel) - soil(at - texel), soil(at + texel.yx) - soil(at - texel.yx)) /
        (2.0 * texel.x);
    float is_stone = smoothstep(0.0, 0.002, stones(at, 8) + stones(at + 0.3, 32));
    float ripple =
        sin(radians(360.0) * (dot(at, vec2(11, 5)) + 0.7 * fractal(4.0 * at, 4, 2, 0.5)));
    o_grit = 0.5 + vec4(0.35 * slope, 0.1 * fractal(4.0 * at, 4, 6, 0.85) - 0.22 * is_stone,
                        0.5 * ripple);
}
