// Places the bar of a terrain's legend on the screen.
#include "frame.glsl"

#include "quad.glsl"

uniform vec4 u_area; // left, bottom, right and top, in device pixels

out vec2 v_inside; // from 0 to 1 across the bar; outside that range on its dark border

void main() {
    vec4 bar = round(u_area);
    vec2 at = mix(bar.xy, bar.zw, 0.5 + 0.5 * quad_corner()) + quad_corner() * round(1.5 * u_pixel);
    v_inside = (at - bar.xy) / (bar.zw - bar.xy);
    gl_Position = vec4(at / u_viewport * 2.0 - 1.0, 0.0, 1.0);
}
