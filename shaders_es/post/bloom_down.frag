// Bloom, downsampling step: halves the picture's size and blurs it slightly.
uniform highp sampler2D u_picture;

in vec2 v_screen;

out vec4 o_colour;

void main() {
    vec2 uv = 0.5 + 0.5 * v_screen;
    vec3 step = vec3(0.5 * fwidth(uv), -0.5 * fwidth(uv.y));
    o_colour = (4.0 * texture(u_picture, uv) + texture(u_picture, uv + step.xy) +
                texture(u_picture, uv - step.xy) + texture(u_picture, uv + step.xz) +
                texture(u_picture, uv - step.xz)) /
               8.0;
}
