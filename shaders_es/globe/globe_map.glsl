// Samples an equirectangular (longitude-latitude) texture by direction, for each pixel.
//
// Texture coordinates that were interpolated over a mesh would shear near the poles, and their jump
// at longitude 180 would draw a seam.

// Anisotropic filtering is done in the shader, so that every driver gives the same result. Near the
// globe's edge a pixel covers a long, thin patch of the map, and several samples along the patch
// keep the map sharp.
const int MAP_SAMPLES = 3;

struct MapPoint {
    vec2 uv;
    vec2 stride; // the offset in uv from one sample to the next
    float size;  // the width that one sample covers, as a fraction of the map's height
};

// p is on the unit sphere, with longitude 180 at +Z and north at +Y.
MapPoint map_point(vec3 p) {
    float cos_lat = max(length(p.xz), 1e-5);
    vec2 uv = vec2(atan(p.x, p.z) / (2.0 * PI), atan(cos_lat, p.y) / PI);
    // The pixel's footprint is computed from the derivatives of p, because p is continuous and uv
    // is not. The footprint's width in longitude grows without bound near a pole, so it is capped.
    // That is safe, because the maps are already blurred from east to west there.
    vec3 east = vec3(p.z, 0.0, -p.x) / cos_lat;
    mat2x3 to_map = mat2x3(east / max(cos_lat, 0.3), cross(east, p)) / PI;
    vec2 per_x = dFdx(p) * to_map;
    vec2 per_y = dFdy(p) * to_map;
    vec2 long_side = dot(per_x, per_x) > dot(per_y, per_y) ? per_x : per_y;
    vec2 stride = long_side / float(MAP_SAMPLES);
    float thickness = abs(determinant(mat2(per_x, per_y))) / max(length(long_side), 1e-9);
    return MapPoint(uv, stride * vec2(0.5, 1.0), max(length(stride), 0.8 * thickness));
}

float mip_level(sampler2D map, float size) {
    return log2(max(size * float(textureSize(map, 0).y), 1.0));
}

vec4 look_up(sampler2D map, MapPoint point) {
    float level = mip_level(map, point.size);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < MAP_SAMPLES; i++)
        sum += textureLod(map, point.uv + point.stride * float(i - MAP_SAMPLES / 2), level);
    return sum / float(MAP_SAMPLES);
}

// A cheaper lookup with one sample, for a map whose detail matters little.
vec4 glance_at(sampler2D map, MapPoint point) {
    return textureLod(map, point.uv, mip_level(map, 1.5 * point.size));
}
