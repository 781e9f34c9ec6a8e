// Depth of field: each pixel gathers the pixels whose circles of confusion cover it.
#include "shot.glsl"

#include "motion.glsl"
#include "spiral.glsl"

const int TAPS = 80;
const float WIDEST = 0.025; // the largest blur radius, in units of the picture's shorter side

uniform sampler2D u_picture;
uniform vec2 u_lens; // the distance in focus, and the radius of blur at infinity

in vec2 v_screen;

out vec4 o_colour;

float blur_at(float distance) {
    return min(u_lens.y * abs(1.0 - u_lens.x / distance), WIDEST);
}

void main() {
    vec2 uv = 0.5 + 0.5 * v_screen;
    float pixel = u_shape.y / float(textureSize(u_picture, 0).y);
    float distance = distance_of(motion_at(uv));
    float centre_blur = blur_at(distance);
    float reach = min(max(u_lens.y, centre_blur), WIDEST);
    vec4 mean = textureLod(u_picture, uv, 0.0);
    vec4 most = mean + 6.0; // clamps highlights, which would otherwise show as bright dots
    vec2 spoke = vec2(1.0, 0.0);
    float area = 0.25;
    // The samples are denser near the centre, so that small circles of confusion get enough of
    // them. To compensate, each sample is weighted by the area of its ring.
    for (int i = 0; i < TAPS; i++, spoke = GOLDEN_TURN * spoke) {
        float radius = reach * float(i + 1) / float(TAPS);
        area += float(i + 1);
        vec2 there = uv + radius * spoke / u_shape;
        float other = distance_of(motion_at(there));
        // A blurred background must not bleed over a sharper foreground.
        float blur = other > distance ? min(blur_at(other), centre_blur) : blur_at(other);
        float reaches = clamp((blur - radius) / pixel + 0.5, 0.0, 1.0);
        mean =
            mix(mean, min(textureLod(u_picture, there, 0.0), most), reaches * float(i + 1) / area);
    }
    o_colour = mean;
}
