// Draws one star of the star field as a Gaussian spot, with additive blending.
flat in vec3 v_colour;
flat in vec3 v_spot;

out vec4 o_colour;

void main() {
    // The offset is measured from the exact centre, so that a star moves smoothly between pixels
    // and does not flicker.
    vec2 offset = (gl_FragCoord.xy - v_spot.xy) / v_spot.z;
    o_colour = vec4(v_colour * exp(-dot(offset, offset)), 0.0);
}
