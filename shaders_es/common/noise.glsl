// Procedural noise: an integer hash, value noise and fractal noise (fBm).
float random_at(ivec2 cell, int seed) {
    uint h = uint(cell.x) * 0x85EBCA6Bu + uint(cell.y) * 0xC2B2AE35u + uint(seed) * 0x9E3779B1u;
    h = (h ^ h >> 16) * 0x7FEB352Du;
    return float((h ^ h >> 15) * 0x846CA68Bu >> 8) / 16777216.0;
}

// Smooth noise from -1 to 1. It repeats after `period` cells, which must be a power of two.
float value_noise(vec2 at, int period, int seed) {
    ivec2 first = ivec2(floor(at)) & (period - 1);
    ivec2 next = (first + 1) & (period - 1);
    vec2 share = smoothstep(0.0, 1.0, fract(at));
    vec2 west = vec2(random_at(first, seed), random_at(ivec2(first.x, next.y), seed));
    vec2 east = vec2(random_at(ivec2(next.x, first.y), seed), random_at(next, seed));
    vec2 rows = mix(west, east, share.x);
    return 2.0 * mix(rows.x, rows.y, share.y) - 1.0;
}

// Sums several octaves of noise. Each octave has about twice the frequency of the previous one, and
// is rotated so that their grids do not line up.
float fractal(vec2 at, int period, int octaves, float gain) {
    float sum = 0.0;
    float strength = 1.0;
    for (int octave = 0; octave < octaves; octave++) {
        sum += strength * value_noise(at, period, octave);
        at = mat2(2, 1, -1, 2) * at + 0.37;
        period = min(2 * period, 65536);
        strength *= gain;
    }
    return sum;
}
