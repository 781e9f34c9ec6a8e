flat in vec3 v_colour;
flat in vec3 v_spot;

out vec4 o_colour;

void main() {
    // Measured from the exact centre, so that a star glides between pixels and does not flicker.
    vec2 offset = (gl_FragCoord.xy - v_spot.xy) / v_spot.z;
    o_colour = vec4(v_colour * exp(-dot(offset, offset)), 0.0);
}
