// Textures and lights a figure's shapes, and draws their wireframes.
#include "frame.glsl"

#include "world.glsl"

#include "object.glsl"

#include "colour.glsl"
#include "fragment.glsl"

const float WIRE_WIDTH = 1.1;
const vec3 AIR_COLOUR = vec3(0.1, 0.28, 0.8);
const vec3 LAMP_COLOUR = vec3(1.0, 0.62, 0.25);

uniform sampler2D u_level_colours; // has a different colour in each mip level

in float v_divisor;
in vec2 v_cell;
flat in vec3 v_corner;
in mat2x3 v_front_light;
in mat2x3 v_back_light;

// Converts an sRGB colour to linear light. With `gamma: false` it is lit as it is, to show that
// classic mistake.
vec3 decode(vec3 colour) {
    return u_has_gamma ? from_srgb(colour) : colour;
}

// The scale gives u_level_colours as many texels per pixel as u_texture has, so the GPU chooses the
// same mip level in both.
vec3 level_colour(vec2 uv) {
    vec2 scale = vec2(textureSize(u_texture, 0)) / vec2(textureSize(u_level_colours, 0));
    return sample_picture(u_level_colours, uv * scale).rgb;
}

// Returns the fraction of the pixel that the triangle's edges cover.
float wire_coverage() {
    vec3 cell = vec3(v_cell, v_cell.x + v_cell.y);
    vec3 per_pixel = sqrt(dFdx(cell) * dFdx(cell) + dFdy(cell) * dFdy(cell));
    vec3 pixels = abs(cell - round(cell)) / max(per_pixel, 1e-9);
    return clamp(0.5 * WIRE_WIDTH * u_pixel + 0.5 - min(pixels.x, min(pixels.y, pixels.z)), 0.0,
                 1.0);
}

vec3 shade_earth(vec3 day, float lamps, vec3 sunlight, vec3 normal, vec3 eyeward) {
    float sun_height = dot(normal, to_light(v_position));
    float rim = 0.03 + 0.6 * pow(1.0 - abs(dot(normal, eyeward)), 3.0);
    float twilight = smoothstep(-0.12, 0.35, sun_height) * unshadowed(v_position);
    float night = 1.0 - smoothstep(-0.14, 0.0, sun_height);
    // The power 0.7 keeps the day side bright up to the terminator, as the eye sees it.
    return day * (2.0 * pow(sunlight, vec3(0.7)) + 0.6 * u_ambient) +
           AIR_COLOUR * rim * (twilight + 0.4 * u_ambient) + LAMP_COLOUR * night * lamps * lamps;
}

// Moon dust reflects mostly by the Lommel-Seeliger law, which makes the full Moon about as bright
// at its edge as at its centre. That law is mixed here with Lambert's.
vec3 shade_moon(vec3 albedo, vec3 sunlight, vec3 normal, vec3 eyeward) {
    float lit = max(dot(normal, to_light(v_position)), 0.0);
    float scattering = mix(1.0, 2.0 / (lit + abs(dot(normal, eyeward)) + 0.02), 0.65);
    return albedo * (1.3 * sunlight * scattering + 0.4 * u_ambient);
}

void main() {
    // Derivatives need the neighbouring pixels, so they are taken before any discard.
    vec2 uv = v_uv / v_divisor;
    vec4 base = (gl_FrontFacing ? u_colour : u_back_colour) * v_colour / v_divisor * texture_at(uv);
    float lamps = u_surface == EARTH_SURFACE ? second_texture_at(uv).r : 0.0;
    if (u_shows_levels)
        base.rgb = level_colour(uv) * (0.55 + 0.45 * base.g);
    float wire = u_wire_colour.a > 0.0 ? u_wire_colour.a * wire_coverage() : 0.0;

    // Both sides of a surface are lit, so the normal is turned to the side that is seen.
    vec3 eyeward = to_eye(v_position);
    vec3 face = normalize(cross(normalize(dFdx(v_position)), normalize(dFdy(v_position))));
    face = faceforward(face, -eyeward, face);
    bool is_behind = dot(v_normal, face) < 0.0;
    vec3 normal = u_shading == PER_FACE ? face : normalize(is_behind ? -v_normal : v_normal);

    vec3 colour = decode(base.rgb);
    if (u_shading != UNLIT) {
        mat2x3 light = u_shading != PER_VERTEX
                           ? light_at(u_shading == PER_FACE ? v_corner : v_position, normal)
                       : is_behind ? v_back_light
                                   : v_front_light;
        colour = u_surface == EARTH_SURFACE  ? shade_earth(colour, lamps, light[0], normal, eyeward)
                 : u_surface == MOON_SURFACE ? shade_moon(colour, light[0], normal, eyeward)
                                             : colour * (u_ambient + light[0]);
        colour += light[1];
    }
    if (u_reflection > 0.0)
        colour =
            mix(colour, decode(texture(u_skybox, reflect(-eyeward, normal)).rgb), u_reflection);
    colour = u_has_gamma ? to_srgb(min(colour, 1.0)) : colour;

    // The wireframe is laid over the surface.
    float surface = u_is_filled ? base.a * (1.0 - wire) : 0.0;
    if (surface + wire < 0.002)
        discard;
    o_colour = vec4(mix(u_wire_colour.rgb, colour, surface / (surface + wire)), surface + wire);
}
