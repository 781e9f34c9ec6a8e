// Sample points that fill a disc evenly, on a golden-angle spiral (Vogel 1979).
const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

float spiral_radius(int index, int count) {
    return sqrt((float(index) + 0.5) / float(count));
}

// Interleaved gradient noise (Jimenez 2014): a value from 0 to 1 that differs widely between
// neighbouring pixels.
float pixel_noise() {
    return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
}

vec2 spiral_start() {
    float angle = 6.2831853 * pixel_noise();
    return vec2(cos(angle), sin(angle));
}
