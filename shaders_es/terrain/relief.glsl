// The terrain's uniform block, and functions that read heights from the clipmap.
//
// A "place" is a column and a row of the terrain model, and lengths are in its pixels. Each clipmap
// level is one layer of an array texture. Layer 0 covers the whole model, and each further layer is
// a window with twice the resolution. The layout matches terrain_block in
// src/render/terrain/terrain_maps.c.
precision highp int;

layout(std140) uniform Relief {
    mat4 u_view; // rotates from world space to view space
    vec3 u_eye;  // column, height over the lowest ground, and row
    float u_altitude;
    vec3 u_sun; // the direction toward the Sun
    float u_haze;
    vec2 u_size;
    float u_side; // the side of a layer, in samples
    float u_overview_step;
    float u_lowest;    // the lowest height, in the units of the stored heights
    float u_span;      // the highest minus the lowest height, in the same units
    float u_rise;      // pixels per unit of stored height, with the exaggeration
    float u_true_rise; // the same as u_rise, but without the exaggeration
    float u_lowest_m;
    float u_scale_m;
    float u_contour_m;
    float u_pixel_m;
    vec2 u_ramp;
    vec2 u_morph; // the distances, in a tile's cells, at which geomorphing starts and ends
    vec4 u_line;  // the profile's two ends
    int u_layer_count;
    bool u_repeats;
    int u_colouring;
    int u_drape;
    bool u_has_detail;
    bool u_has_shadows;
    bool u_shows_wireframe;
    vec4 u_windows[6]; // the left, top, right and bottom of the area that each layer holds
};

const int AS_MARS = 0, AS_IMAGE = 1, BY_HEIGHT = 2, BY_SLOPE = 3, BY_LEVEL = 4;
const int NO_DRAPE = 0, GREY_DRAPE = 1, COLOUR_DRAPE = 2;
const float GAP = -1e30;

uniform highp usampler2DArray u_heights;

float step_of(int layer) {
    return u_overview_step / float(1 << layer);
}

bool is_in_model(vec2 place, float margin) {
    return u_repeats ||
           all(lessThanEqual(abs(2.0 * place + 1.0 - u_size), u_size - 1.0 + 2.0 * margin));
}

bool holds(int layer, vec2 place) {
    vec4 window = u_windows[layer];
    vec2 last = min(place + step_of(layer), u_size - 1.0);
    return all(greaterThanEqual(place, window.xy)) && all(lessThan(last, window.zw));
}

// Returns a height above the lowest ground, or GAP where there is no data. Missing data is stored
// as NaN, and is tested by its bits because not every GPU supports isnan().
float sample_at(int layer, ivec2 index) {
    if (!u_repeats)
        index = clamp(index, ivec2(0), ivec2((u_size - 1.0) / step_of(layer)));
    uint bits = texelFetch(u_heights, ivec3(index & (int(u_side) - 1), layer), 0).r;
    return (bits & 0x7FFFFFFFu) > 0x7F800000u ? GAP : uintBitsToFloat(bits) - u_lowest;
}

// Bilinear interpolation that ignores the corners without data.
float between(vec4 corners, vec2 share) {
    vec4 weights = vec2(1.0 - share.x, share.x).xyxy * vec2(1.0 - share.y, share.y).xxyy;
    weights *= step(0.5 * GAP, corners);
    float sum = dot(weights, vec4(1.0));
    return sum > 1e-4 ? dot(weights, corners) / sum : GAP;
}

float height_at(int layer, vec2 place) {
    vec2 exact = place / step_of(layer);
    ivec2 i = ivec2(floor(exact));
    return between(vec4(sample_at(layer, i), sample_at(layer, i + ivec2(1, 0)),
                        sample_at(layer, i + ivec2(0, 1)), sample_at(layer, i + 1)),
                   fract(exact));
}

// The texture coordinates of a place in one layer of a baked map. The maps wrap around.
vec3 in_map(int layer, vec2 place) {
    return vec3((place / step_of(layer) + 0.5) / u_side, layer);
}
