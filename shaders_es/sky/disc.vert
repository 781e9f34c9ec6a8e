// Places a quad over the disc of the Sun, the Moon or a planet.
#include "frame.glsl"

#include "quad.glsl"
#include "star_spot.glsl"

uniform vec4 u_disc;      // xy: the centre; z: how many radii the quad covers; w: the magnitude
uniform vec4 u_disc_axes; // the disc's X and Y axes in the picture

out vec2 v_point;       // in the disc's frame, whose unit is the radius
flat out float v_pixel; // the size of a device pixel in that frame
flat out vec2 v_spot;   // the radius, in that frame, and the brightness of its star-like spot

void main() {
    v_pixel = 2.0 / min(u_viewport.x, u_viewport.y) / length(u_disc_axes.xy);
    v_spot = spot_of(u_disc.w) * vec2(v_pixel, 1.0);
    v_point = quad_corner() * max(u_disc.z + 2.0 * v_pixel, 3.0 * v_spot.x);
    gl_Position = u_projection * vec4(u_disc.xy + mat2(u_disc_axes) * v_point, -10.0, 1.0);
}
