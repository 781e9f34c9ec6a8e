// Terrain shading: blends the clipmap's levels, lights the ground and draws measuring overlays.

// A clipmap level fades out between these two distances from the eye, in its own samples. A level's
// window is TL_OVERVIEW_SIDE (2048) samples wide and follows the eye in steps of TL_STRIP (256).
// Its edge is thus at least 2048 / 2 - 256 / 2 = 896 samples away, and the fade ends before that.
const vec2 WINDOW_FADE = vec2(640.0, 880.0);
const vec3 PROFILE_COLOUR = vec3(0.45, 0.9, 1.0);

uniform highp sampler2DArray u_slopes;
uniform mediump sampler2DArray u_paint;
uniform mediump sampler2DArray u_sunlit;
uniform sampler2D u_grit;

centroid in vec3 v_point;
in vec2 v_place;
in vec3 v_cell;
centroid in vec4 v_haze;
flat in vec3 v_sunlight;
centroid in float v_is_lost;
flat in float v_level;

out vec4 o_colour;

struct Ground {
    vec4 slopes; // xy is the normal, z the slope divided by 90°, and w the mask of valid data
    vec4 colour;
    float sunlit;
    float height;
};

// Returns the blend weight of a clipmap level. The weight falls with distance from the eye, and
// toward the level's edges, except where they are also edges of the terrain.
float share_of(int layer, vec2 place) {
    vec4 window = u_windows[layer];
    vec2 before = mix(place - window.xy, vec2(1e9), equal(window.xy, vec2(0.0)));
    vec2 after = mix(window.zw - place, vec2(1e9), greaterThanEqual(window.zw, u_size));
    vec2 inside = min(before, after) / step_of(layer);
    vec3 apart = abs(vec3(place - u_eye.xz, 0.88 * u_altitude)) / step_of(layer);
    return smoothstep(8.0, 16.0, min(inside.x, inside.y)) *
           (1.0 - smoothstep(WINDOW_FADE.x, WINDOW_FADE.y, max(max(apart.x, apart.y), apart.z)));
}

// Samples the baked maps. At a grazing angle a pixel covers a long strip of ground, and mipmaps
// alone would blur equally along and across the strip. The slopes are therefore sampled twice at a
// finer mipmap level, at offsets of plus and minus `spread`.
Ground ground_at(vec2 place, vec2 spread, float blur) {
    vec2 fineness = log2(vec2(textureSize(u_paint, 0).x, textureSize(u_sunlit, 0).x) / u_side);
    bool needs_height =
        HAS_AIDS && (IS_PAINTED_HERE || u_colouring == BY_HEIGHT || u_contour_m > 0.0);
    Ground sum = Ground(vec4(0.0), vec4(0.0), 0.0, 0.0);
    float left = 1.0;
    for (int layer = u_layer_count - 1; layer >= 0 && left > 0.0; layer--) {
        float share = layer > 0 ? left * share_of(layer, place) : left;
        if (share == 0.0)
            continue;
        float level = log2(blur / step_of(layer));
        vec3 at = in_map(layer, place);
        vec3 beside = vec3(spread / (step_of(layer) * u_side), 0.0);
        sum.slopes +=
            0.5 * share *
            (textureLod(u_slopes, at - beside, level) + textureLod(u_slopes, at + beside, level));
        if (!IS_PAINTED_HERE)
            sum.colour += share * textureLod(u_paint, at, level + fineness.x + 0.5);
        sum.sunlit += share * textureLod(u_sunlit, at, level + fineness.y + 0.5).r;
        if (needs_height) {
            float height = height_at(layer, place);
            sum.height += share * (height > GAP ? height : v_point.y / u_rise);
        }
        left -= share;
    }
    sum.colour.rgb *= sum.colour.rgb;
    return sum;
}

// Sums the detail texture at three scales. Each scale fades out with distance.
vec4 grit_at(vec2 place, float footprint) {
    vec4 sum = vec4(0.0);
    mat2 turn = mat2(1.0 / 64.0);
    for (float size = 64.0; size > 1.0 && 64.0 * footprint < size; size /= 5.0) {
        float blur = 256.0 * footprint / size;
        sum += (textureLod(u_grit, turn * place, log2(blur)) - 0.5) *
               (1.0 - smoothstep(1.0, 4.0, blur)) * (size > 60.0 ? 0.4 : 0.8);
        turn = mat2(4, 3, -3, 4) * turn;
    }
    return sum;
}

// The antialiased coverage of a line that is `width` pixels wide and lies where `distance` is 0.
float line(float distance, float pixels_in_one, float width) {
    return clamp(0.5 * width * u_pixel + 0.5 - abs(distance) * pixels_in_one, 0.0, 1.0);
}

float pixels_in_one(float value) {
    return 1.0 / max(length(vec2(dFdx(value), dFdy(value))), 1e-9);
}

// Returns the coverage of the contour lines. Every fifth line is bolder. The lines fade where they
// are too close to tell apart, and are not drawn on perfectly level ground.
float contours(float height) {
    float count = (mod(u_lowest_m, 5.0 * u_contour_m) + height * u_scale_m) / u_contour_m;
    float spacing = pixels_in_one(count);
    float width = mod(round(count), 5.0) == 0.0 ? 1.7 : 0.8;
    return line(count - round(count), spacing, width) * smoothstep(1.5, 5.0, spacing * width) *
           step(spacing, 1e5);
}

// Returns the coverage of the wireframe. As a tile morphs toward the next coarser level of detail,
// the edges that the coarser level does not have fade out.
float wireframe() {
    vec3 grid = vec3(v_cell.xy, v_cell.x - v_cell.y);
    float ink = 0.0;
    for (int i = 0; i < 3; i++) {
        float spacing = pixels_in_one(grid[i]);
        float strength = mod(round(grid[i]), 2.0) == 0.0 ? 1.0 : 1.0 - v_cell.z;
        ink = max(ink, strength * line(grid[i] - round(grid[i]), spacing, 0.3) *
                           smoothstep(1.0, 4.0, spacing));
    }
    return ink;
}

vec3 with_profile(vec3 shown, vec2 place) {
    vec2 along = u_line.zw - u_line.xy;
    float share = dot(place - u_line.xy, along) / dot(along, along);
    float beside = dot(place - u_line.xy, normalize(along.yx * vec2(1, -1)));
    float spacing = pixels_in_one(beside);
    float is_between = step(0.0, share) * step(share, 1.0);
    shown *= 1.0 - 0.5 * is_between * line(beside, spacing, 4.5);
    return mix(shown, PROFILE_COLOUR, is_between * line(beside, spacing, 2.2));
}

vec3 as_seen(Ground ground, vec3 normal) {
#ifdef IS_STAGED
    ground.sunlit *= past_the_set(vec3(v_place.x, v_point.y, v_place.y));
#endif
    vec3 light = v_sunlight * ground.sunlit * max(dot(normal, u_sun), 0.0) +
                 skylight() * (0.4 + 0.6 * normal.y * normal.y);
    light = mix(ground.colour.rgb * light, v_haze.rgb, v_haze.a);
#ifdef IS_STAGED
    return u_stage.x * SKY_LEVEL * WHITE_BALANCE * light;
#else
    return develop(light);
#endif
}

// Colours the ground by the legend's scale, with hill shading. Level, sunlit ground has exactly the
// legend's colour.
vec3 as_chart(Ground ground, vec3 normal) {
    float value =
        u_colouring == BY_SLOPE ? 90.0 * ground.slopes.z : u_lowest_m + ground.height * u_scale_m;
    vec3 colour = u_colouring == BY_LEVEL ? level_colour(v_level)
                                          : ramp((value - u_ramp.x) / (u_ramp.y - u_ramp.x));
    float shade = ground.sunlit * max(dot(normal, u_sun), 0.0) - u_sun.y;
    return colour * clamp(1.0 + 0.75 * shade, 0.55, 1.12);
}

vec3 with_aids(vec3 shown, Ground ground, vec3 normal) {
    if (u_colouring > AS_IMAGE)
        shown = as_chart(ground, normal);
    if (u_contour_m > 0.0)
        shown = mix(shown, u_colouring > AS_IMAGE ? vec3(0.08) : vec3(1.0, 0.96, 0.88),
                    0.7 * contours(ground.height));
    if (u_shows_wireframe)
        shown *= 1.0 - 0.75 * wireframe();
    return u_line.xy != u_line.zw ? with_profile(shown, v_place) : shown;
}

void main() {
    vec2 place = v_point.xz;
    vec2 across = dFdx(v_place);
    vec2 down = dFdy(v_place);
    vec2 along = length(across) > length(down) ? across : down;
    // The derivatives grow without bound where a triangle is seen edge on, so they are limited.
    float widest = exp2(v_level + 1.0);
    along = length(along) < 2.0 * widest ? along : vec2(0.0);
    float footprint = max(min(length(across), length(down)), 0.3 * length(along));
    footprint = footprint < widest ? footprint : widest;
    Ground ground = ground_at(place, 0.25 * along, footprint);
    ground.sunlit = u_has_shadows ? ground.sunlit : 1.0;
    float coverage =
        clamp(0.5 + (ground.slopes.a - 0.5) / max(fwidth(ground.slopes.a), 1e-4), 0.0, 1.0);
    if (IS_PAINTED_HERE)
        ground.colour = mars_colour(place, ground.height, 90.0 * ground.slopes.z, footprint);

    vec2 tilt = 2.0 * ground.slopes.xy - 1.0;
    vec3 normal = vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 1e-3)), tilt.y);
    if (u_has_detail && u_colouring == AS_MARS) {
        vec4 grit = grit_at(place, footprint);
        normal.xz -= normal.y * mix(1.1 * grit.xy, grit.w * vec2(0.16, 0.07), ground.colour.a);
        ground.colour.rgb *= 1.0 + 1.2 * grit.z * (1.0 - 0.8 * ground.colour.a);
        normal = normalize(normal);
    }
    vec3 shown = as_seen(ground, normal);
    if (HAS_AIDS)
        shown = with_aids(shown, ground, normal);
    if (coverage == 0.0 || v_is_lost > 0.0)
        discard;
    o_colour = vec4(shown, 1.0) * coverage;
}
