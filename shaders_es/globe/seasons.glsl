// The seasons: turns the colour of the summer map into the colour at a time of the year.
//
// Each of the two textures holds several maps, one below the other. tools/assets/earth_seasons.py
// derives them from satellite pictures of May, July and October.
uniform float u_season;       // the fraction of the year that has passed, or -1 for no seasons
uniform sampler2D u_tint_map; // factors for the summer's colour in January, May, July and October
uniform sampler2D u_snow_map; // the fraction of the year with snow, and the snow's brightness

// The dates of the four tints, as fractions of the year.
const vec4 TINT_DATES = vec4(0.04, 0.37, 0.535, 0.79);
const float LARGEST_TINT = 4.0; // the factor that a texel of 1 stands for
const float MIDWINTER = 0.09;   // the middle of the northern snow season, in early February
const float THAW = 0.16;        // twice the fraction of a year that the snow takes to come or go

// Samples one of a texture's `count` maps. `size` is the pixel's width, as a fraction of a map's
// height.
vec3 sample_layer(sampler2D maps, float layer, float count, vec2 uv, float size) {
    float level = log2(max(size * float(textureSize(maps, 0).y) / count, 1.0));
    return textureLod(maps, vec2(uv.x, (mod(layer, count) + uv.y) / count), level).rgb;
}

// Blends the tints of the two months on either side of the date.
vec3 plant_tint(vec2 uv, float size) {
    float date = u_season < TINT_DATES.x ? u_season + 1.0 : u_season;
    vec4 next_dates = vec4(TINT_DATES.yzw, TINT_DATES.x + 1.0);
    float layer = dot(clamp((date - TINT_DATES) / (next_dates - TINT_DATES), 0.0, 1.0), vec4(1.0));
    vec3 before = sample_layer(u_tint_map, floor(layer), 4.0, uv, size);
    vec3 after = sample_layer(u_tint_map, floor(layer) + 1.0, 4.0, uv, size);
    return LARGEST_TINT * mix(before, after, fract(layer));
}

// Each place's snow season is centred on midwinter, so the snow line advances and retreats. A
// cross-fade between a summer map and a winter map would instead turn a whole continent grey.
float snow_cover(vec2 uv, float size) {
    float midwinter = uv.y < 0.5 ? MIDWINTER : MIDWINTER + 0.5;
    float from_midwinter = abs(fract(u_season - midwinter + 0.5) - 0.5);
    float snow_season = sample_layer(u_snow_map, 0.0, 2.0, uv, size).r;
    // Squaring keeps thin snow from looking like fog, because even a little white stands out.
    float cover = smoothstep(0.0, THAW, snow_season - 2.0 * from_midwinter);
    return cover * cover;
}

// `summer` and the result are linear colours.
vec3 in_season(vec3 summer, vec2 uv, float size) {
    // The blue sea and the white ice do not change with the seasons. They are recognised by their
    // colours in the summer map, because that map has the finest detail.
    float land = smoothstep(0.45, 0.9, summer.g / (summer.b + 1e-3));
    float changes = land * (1.0 - smoothstep(0.25, 0.5, summer.b));
    if (u_season < 0.0 || changes == 0.0)
        return summer;
    // The map's dark spots, which are forests and valleys, show through and give the snow detail.
    float open_ground = mix(0.75, 1.0, smoothstep(0.005, 0.04, summer.r));
    vec3 snow = open_ground * from_srgb(sample_layer(u_snow_map, 1.0, 2.0, uv, size).rrr);
    vec3 ground = mix(summer * plant_tint(uv, size), snow, snow_cover(uv, size));
    return mix(summer, ground, changes);
}
