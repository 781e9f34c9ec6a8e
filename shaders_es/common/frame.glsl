// What all draws of a frame share. Shading happens in view space: the eye is at the origin and
// looks along -Z. The layout matches frame_block in src/render/renderer.c.
layout(std140) uniform Frame {
    mat4 u_projection;
    vec3 u_light_direction; // toward the light
    float u_light_strength;
    vec2 u_viewport; // device pixels
    float u_pixel;   // device pixels in one pixel of a line or label
    float u_ambient_light;
    float u_label_scale; // the part of u_pixel that the reader chose
    float u_paper;       // what lines and letters have round them: 0 is black and 1 white
};

const float PI = 3.14159265;
