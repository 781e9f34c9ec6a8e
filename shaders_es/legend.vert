#include "frame.glsl"

#include "quad.glsl"

uniform vec4 u_area; // left, bottom, right and top, in device pixels

out float v_share;

void main() {
    vec2 corner = 0.5 + 0.5 * quad_corner();
    v_share = corner.y;
    gl_Position = vec4(round(mix(u_area.xy, u_area.zw, corner)) / u_viewport * 2.0 - 1.0, 0.0, 1.0);
}
