// Fills a translucent triangle with one flat colour.
flat in vec4 v_colour;

out vec4 o_colour;

void main() {
    o_colour = v_colour;
}
