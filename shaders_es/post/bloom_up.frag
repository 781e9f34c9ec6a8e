// Bloom, upsampling step: blurs one level of the pyramid and blends it into the next finer level.
const float WIDER_SHARE = 0.7;

uniform highp sampler2D u_picture;

in vec2 v_screen;

out vec4 o_colour;

void main() {
    vec2 uv = 0.5 + 0.5 * v_screen;
    vec3 step = 1.5 * vec3(fwidth(uv), -fwidth(uv.y));
    vec4 sum = texture(u_picture, uv + step.xy) + texture(u_picture, uv - step.xy) +
               texture(u_picture, uv + step.xz) + texture(u_picture, uv - step.xz);
    o_colour = WIDER_SHARE * vec4(sum.rgb / 4.0, 1.0);
}
