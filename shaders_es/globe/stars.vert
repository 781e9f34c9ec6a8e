// Projects the star field as point sprites, sized by magnitude and coloured by B-V index.
#include "frame.glsl"

const float FAINTEST = 6.0;

uniform mat4 u_model_view;

layout(location = 0) in vec3 a_direction;
layout(location = 1) in float a_magnitude;
layout(location = 2) in float a_colour_index;

flat out vec3 v_colour;
flat out vec3 v_spot; // centre and radius, in device pixels

// Returns a star's colour: blue-white at a B-V index of -0.3, then white, and orange at 1.7.
vec3 tint(float index) {
    vec3 hot = mix(vec3(0.66, 0.77, 1.0), vec3(1.0), smoothstep(-0.3, 0.5, index));
    return mix(hot, vec3(1.0, 0.76, 0.52), smoothstep(0.4, 1.7, index));
}

void main() {
    // With w = 0 the translation has no effect, so the stars stay infinitely far away.
    gl_Position = u_projection * u_model_view * vec4(a_direction, 0.0);
    gl_Position.z = 0.0;

    // A screen cannot show a range of seven magnitudes by brightness alone, so brighter stars are
    // also larger, as on a star chart.
    float brightness = max(FAINTEST - a_magnitude, 0.0);
    float radius = max(u_pixel / u_label_scale * (0.75 + 0.026 * brightness * brightness), 0.8);
    v_colour = tint(a_colour_index) * (0.36 + 0.24 * brightness);
    v_spot = vec3((0.5 + 0.5 * gl_Position.xy / gl_Position.w) * u_viewport, radius);
    gl_PointSize = 5.0 * radius;
}
