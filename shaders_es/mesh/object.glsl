// The uniforms of one mesh, and the Phong and Blinn-Phong reflection models.
//
// The layout and the constants match tl_object_block in src/scenes/meshes.h.
const int UNLIT = 0, PER_FACE = 1, PER_VERTEX = 2, BLINN_PHONG = 4;
const int EARTH_SURFACE = 1, MOON_SURFACE = 2;

layout(std140) uniform Object {
    mat4 u_model;
    mat4 u_normal_transform;
    vec4 u_colour;
    vec4 u_back_colour;
    vec4 u_wire_colour;
    vec4 u_occluder; // the centre and radius of a sphere that casts a shadow
    vec2 u_tiles;
    float u_specular;
    float u_shininess;
    float u_reflection;
    float u_mip_level; // negative if the GPU chooses the level
    float u_depth_bias;
    highp int u_shading;
    highp int u_surface;
    highp int u_first_vertex;
    highp int u_row_length; // 0 for a list of triangles
    bool u_is_filled;
    bool u_has_gamma;
    bool u_shows_levels;
    bool u_is_affine;
};

// Returns the fraction of the first light's disc that the occluder leaves visible from a point.
float unshadowed(vec3 position) {
    vec3 offset = u_occluder.xyz - position;
    vec4 place = u_lights[0].place;
    float to_source = place.w > 0.0 ? distance(place.xyz, position) : 1.0;
    if (!(u_occluder.w > 0.0) || (place.w > 0.0 && to_source < length(offset)))
        return 1.0;
    // These are the angular radii of the two discs, and the angle between their centres.
    float source = max(asin(min(u_lights[0].radius / to_source, 1.0)), 1e-3);
    float cover = asin(min(u_occluder.w / length(offset), 1.0));
    float apart = atan(length(cross(offset, to_light(position))), dot(offset, to_light(position)));
    float overlap = 1.0 - smoothstep(abs(source - cover), source + cover, apart);
    return 1.0 - overlap * min(cover * cover / (source * source), 1.0);
}

// Returns the diffuse light at a point in column 0, and the specular light in column 1.
mat2x3 light_at(vec3 position, vec3 n) {
    vec3 v = to_eye(position);
    mat2x3 sum = mat2x3(0.0);
    for (int i = 0; i < u_light_count; i++) {
        vec3 l = toward(u_lights[i].place, position);
        vec3 arriving = u_lights[i].colour * (i == 0 ? unshadowed(position) : 1.0);
        float lambert = max(dot(n, l), 0.0);
        // Phong compares the mirrored light with the eye, and Blinn the half vector with the
        // normal.
        float alignment =
            u_shading == BLINN_PHONG ? dot(n, normalize(l + v)) : dot(reflect(-l, n), v);
        sum[0] += arriving * lambert;
        if (lambert > 0.0 && alignment > 0.0)
            sum[1] += arriving * u_specular * pow(alignment, u_shininess);
    }
    return sum;
}
