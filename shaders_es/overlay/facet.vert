// Projects the vertices of translucent triangles, and premultiplies their colour by its alpha.
#include "frame.glsl"

uniform mat4 u_model_view;

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec4 a_colour;

flat out vec4 v_colour;

void main() {
    v_colour = vec4(a_colour.rgb, 1.0) * a_colour.a;
    gl_Position = u_projection * u_model_view * vec4(a_position, 1.0);
}
