// Debug view: shows the shadow map in the middle of the picture.
#include "shot.glsl"
#include "spiral.glsl"

#include "shadow.glsl"

in vec2 v_screen;

out vec4 o_colour;

void main() {
    vec2 at = v_screen * u_shape;
    float depth = texture(u_shadow_depths, 0.5 + 0.5 * at).r;
    float share = (depth_to_distance(depth) - u_shadow_near) / (u_shadow_far - u_shadow_near);
    float grey = depth < 1.0 ? clamp(1.35 - 1.5 * share, 0.15, 1.0) : 0.0;
    o_colour = vec4(vec3(max(abs(at.x), abs(at.y)) > 1.0 ? 0.12 : grey), 1.0);
}
