// Copies a texture to the viewport, scaling it to fit.
uniform sampler2D u_map;

in vec2 v_screen;

out vec4 o_colour;

void main() {
    o_colour = vec4(textureLod(u_map, 0.5 + 0.5 * v_screen, 0.0).rgb, 1.0);
}
