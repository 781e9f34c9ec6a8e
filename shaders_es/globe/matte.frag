// Diffuse (Lambertian) shading in linear light.
#include "frame.glsl"

#include "colour.glsl"

uniform vec4 u_point_light; // xyz is the position, and w is 1 if the light is a point light
uniform sampler2D u_map;
uniform int u_map_channels;

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
flat in vec4 v_colour;
flat in vec2 v_style;

out vec4 o_colour;

void main() {
    vec3 texel = texture(u_map, v_uv).rgb;
    vec3 albedo =
        u_map_channels == 4 ? texel : from_srgb(u_map_channels == 1 ? texel.rrr : v_colour.rgb);
    // The geometric normal from derivatives always points toward the eye, so it also tells which
    // side of the surface is visible.
    vec3 face = normalize(cross(dFdx(v_position), dFdy(v_position)));
    vec3 normal =
        v_style.y > 0.0 ? face : normalize(v_normal) * (dot(v_normal, face) < 0.0 ? -1.0 : 1.0);
    vec3 to_light =
        u_point_light.w > 0.0 ? normalize(u_point_light.xyz - v_position) : u_light_direction;
    float light = u_ambient_light + u_light_strength * max(dot(normal, to_light), 0.0);
    o_colour = vec4(to_srgb(min(albedo * mix(light, 1.0, v_style.x), 1.0)), 1.0) * v_colour.a;
}
