// Transforms instanced meshes, each with its own model-view matrix and colour.
#include "frame.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in mat4x3 a_model_view;
layout(location = 7) in vec4 a_colour;
layout(location = 8) in vec2 a_style; // x is 1 if unlit, and y is 1 for flat shading

out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
flat out vec4 v_colour;
flat out vec2 v_style;

void main() {
    // Normals are transformed by the cofactor matrix, which keeps them perpendicular to the surface
    // under any scaling.
    vec3 x = a_model_view[0], y = a_model_view[1], z = a_model_view[2];
    v_normal = normalize(mat3(cross(y, z), cross(z, x), cross(x, y)) * a_normal);
    v_position = a_model_view * vec4(a_position, 1.0);
    v_uv = a_uv;
    v_colour = a_colour;
    v_style = a_style;
    gl_Position = u_projection * vec4(v_position, 1.0);
}
