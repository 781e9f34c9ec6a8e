// The uniform block that all draws of a frame share: projection, light and viewport.
//
// Shading happens in view space, where the eye is at the origin and looks along -Z. The layout
// matches frame_block in src/render/gl/context.c.
layout(std140) uniform Frame {
    mat4 u_projection;
    vec3 u_light_direction; // toward the light
    float u_light_strength;
    vec2 u_viewport; // device pixels
    float u_pixel;   // device pixels per unit of line width and label size
    float u_ambient_light;
    float u_label_scale; // the user's scale for labels, which is included in u_pixel
    float u_paper;       // the grey level of outlines: 1 on a pale backdrop, and otherwise 0
};

const float PI = 3.14159265;
