// The colour scales (colour maps) for height, slope and level of detail, in sRGB.
//
// The scales for height and slope change steadily in lightness, so they can be read without colour
// vision.
const int LEVELS = 8;

const vec3 HEIGHT_RAMP[6] =
    vec3[](vec3(0.2, 0.15, 0.5), vec3(0.13, 0.42, 0.7), vec3(0.15, 0.66, 0.56),
           vec3(0.66, 0.78, 0.28), vec3(0.98, 0.78, 0.42), vec3(1.0, 0.96, 0.92));
const vec3 SLOPE_RAMP[6] =
    vec3[](vec3(0.96, 0.96, 0.86), vec3(0.98, 0.83, 0.4), vec3(0.96, 0.56, 0.2),
           vec3(0.83, 0.26, 0.24), vec3(0.55, 0.12, 0.42), vec3(0.22, 0.08, 0.35));

vec3 ramp(float share) {
    float at = 5.0 * clamp(share, 0.0, 0.9999);
    int i = int(at);
    return u_colouring == BY_SLOPE ? mix(SLOPE_RAMP[i], SLOPE_RAMP[i + 1], fract(at))
                                   : mix(HEIGHT_RAMP[i], HEIGHT_RAMP[i + 1], fract(at));
}

// Returns the colour of tiles whose cells are 2^level pixels of the terrain model wide.
// Neighbouring levels differ widely in hue.
vec3 level_colour(float level) {
    return 0.64 + 0.3 * cos(radians(360.0) * (0.375 * level - vec3(0.0, 0.333, 0.667)));
}
