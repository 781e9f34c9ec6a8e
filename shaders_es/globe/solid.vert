// Transforms a mesh's position and normal to view space, for Phong shading.
#include "frame.glsl"

uniform mat4 u_model_view;

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;

out vec3 v_local;
out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;

void main() {
    v_local = a_position;
    v_position = (u_model_view * vec4(a_position, 1.0)).xyz;
    // The scale is uniform, so normals need no inverse transpose.
    v_normal = normalize(mat3(u_model_view) * a_normal);
    v_uv = a_uv;
    gl_Position = u_projection * vec4(v_position, 1.0);
}
