// The camera and the lights that all meshes and strokes of a view share.
//
// Shading happens in world space. The layout matches world_block in src/render/mesh/meshes.c.
struct Light {
    vec4 place; // a position with w = 1, or the direction toward the light with w = 0
    vec3 colour;
    float radius;
};

layout(std140) uniform World {
    mat4 u_view;
    vec4 u_eye_place; // a position with w = 1, or the direction toward the eye with w = 0
    Light u_lights[4];
    highp int u_light_count;
    float u_ambient;
    float u_dash_length; // the length in the world of one dash and its gap
};

vec3 toward(vec4 place, vec3 position) {
    return normalize(place.xyz - position * place.w);
}

vec3 to_eye(vec3 position) {
    return toward(u_eye_place, position);
}

vec3 to_light(vec3 position) {
    return toward(u_lights[0].place, position);
}

// Changes the depth of a point in clip space, as if it moved toward the eye by a number of pixels.
// This keeps a line that lies on a surface in front of that surface.
vec4 nearer(vec4 clip, float pixels) {
    mat4 rows = transpose(u_projection * u_view);
    float depth_per_length = length(rows[2].xyz - clip.z / clip.w * rows[3].xyz);
    float length_per_pixel = 2.0 / (length(rows[1].xyz) * u_viewport.y);
    if (clip.z > -clip.w)
        clip.z = max(clip.z - pixels * length_per_pixel * depth_per_length * clip.w, -clip.w);
    return clip;
}
