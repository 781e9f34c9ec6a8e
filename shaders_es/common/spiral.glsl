// Points that fill the unit disc evenly, as the seeds of a sunflower do (Vogel 1979).
const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

float spiral_radius(int index, int count) {
    return sqrt((float(index) + 0.5) / float(count));
}

// From 0 to 1, and far from its neighbours' values: Jimenez's interleaved gradient noise (2014).
float pixel_noise() {
    return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
}

vec2 spiral_start() {
    float angle = 6.2831853 * pixel_noise();
    return vec2(cos(angle), sin(angle));
}
