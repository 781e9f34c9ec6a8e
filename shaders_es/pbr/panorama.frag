// Draws the environment from an equirectangular HDR panorama, whose centre lies toward +X.
#include "shot.glsl"

uniform sampler2D u_picture;

in vec3 v_direction;

out vec4 o_colour;

void main() {
    vec3 d = in_sky_axes(normalize(v_direction));
    vec2 uv = vec2(0.5 + atan(d.z, d.x) / (2.0 * PI), atan(length(d.xz), d.y) / PI);
    // Four samples smooth the texels when the panorama is magnified, and reduce aliasing when it is
    // minified.
    vec3 step = 0.4 / vec2(textureSize(u_picture, 0)).xyy * vec3(1.0, 1.0, -1.0);
    vec4 sum = textureLod(u_picture, uv + step.xy, 0.0) + textureLod(u_picture, uv - step.xy, 0.0) +
               textureLod(u_picture, uv + step.xz, 0.0) + textureLod(u_picture, uv - step.xz, 0.0);
    o_colour = vec4(min(u_gain * u_sky_gain * sum.rgb / 4.0, 6e4), 1.0);
}
