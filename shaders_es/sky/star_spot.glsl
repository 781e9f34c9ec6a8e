// The size and brightness of the spot of light that stands for a star or a distant planet.
//
// A screen cannot show a range of ten magnitudes by brightness alone, so brighter stars are also
// larger, as on a star chart.
uniform vec4 u_magnitudes; // x: the faintest that shows; y: how much zooming brightens each star

// Returns the spot's radius in device pixels, and its brightness.
vec2 spot_of(float magnitude) {
    // `excess` is how many magnitudes brighter the star is than the naked eye's limit of 6.5. A
    // bright sky reduces it. A star fades out over the last 0.9 magnitudes before the sky's limit.
    float margin = max(u_magnitudes.x - magnitude, 0.0);
    float excess = clamp(min(6.5 + u_magnitudes.y - magnitude, 2.5 + margin), 0.0, 9.0);
    // In a small picture the stars are closer together, so they are drawn smaller.
    float side = min(u_viewport.x, u_viewport.y) * u_label_scale / u_pixel;
    float unit = u_pixel / sqrt(u_label_scale) * clamp(sqrt(side / 560.0), 0.6, 1.0);
    float radius = unit * (0.64 + 0.08 * excess + 0.026 * excess * excess);
    return vec2(max(radius, 0.7), (0.26 + 0.21 * excess) * min(margin / 0.9, 1.0));
}

// Returns the light at a distance from the spot's centre, in radii. It is 0 from 3 radii on.
float spot_profile(float radii) {
    float halo = max(1.0 - radii / 3.0, 0.0);
    return exp(-radii * radii) + 0.14 * halo * halo;
}
