// Motion blur: averages samples along the fastest motion near each pixel.
//
// The method follows McGuire et al., "A Reconstruction Filter for Plausible Motion Blur" (2012).
// The samples find objects that passed over the pixel, and background that was uncovered.
#include "shot.glsl"

#include "motion.glsl"
#include "spiral.glsl"

const int TAPS = 28;

uniform sampler2D u_picture;
uniform sampler2D u_second; // the largest velocity in each tile, from tiles.frag

in vec2 v_screen;

out vec4 o_colour;

vec2 fastest_near(vec2 uv) {
    ivec2 size = textureSize(u_second, 0);
    vec2 fastest = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 tile = clamp(ivec2(uv * vec2(size)) + ivec2(i % 3, i / 3) - 1, ivec2(0), size - 1);
        vec2 velocity = velocity_of(texelFetch(u_second, tile, 0));
        fastest = length(velocity) > length(fastest) ? velocity : fastest;
    }
    return fastest;
}

void main() {
    vec2 uv = 0.5 + 0.5 * v_screen;
    float pixel = u_shape.y / float(textureSize(u_picture, 0).y);
    vec2 fastest = fastest_near(uv);
    vec4 centre = motion_at(uv);
    o_colour = textureLod(u_picture, uv, 0.0);
    if (length(fastest) < 0.5 * pixel)
        return;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < TAPS; i++) {
        // Every second sample follows the pixel's own velocity, whose direction may differ.
        bool follows_centre = i % 2 == 1 && length(velocity_of(centre)) > pixel;
        vec2 offset = (follows_centre ? velocity_of(centre) : fastest) *
                      ((float(i) + pixel_noise()) / float(TAPS) - 0.5);
        vec2 there = uv + offset / u_shape;
        vec4 other = motion_at(there);
        vec2 in_front = velocity_of(distance_of(other) < distance_of(centre) ? other : centre);
        float reaches = clamp((0.5 * length(in_front) - length(offset)) / pixel + 0.5, 0.0, 1.0);
        sum += mix(o_colour, min(textureLod(u_picture, there, 0.0), o_colour + 6.0), reaches);
    }
    o_colour = sum / float(TAPS);
}
