// The Phong reflection model: ambient, diffuse and specular light, without gamma correction.
//
// This is Phong (1975) as introductory courses teach it, computed directly on display values.
#include "frame.glsl"

#include "colour.glsl"
#include "globe_map.glsl"
#include "seasons.glsl"

uniform vec4 u_ambient;
uniform vec4 u_diffuse;
uniform vec4 u_specular;
uniform vec4 u_emissive;
uniform float u_shininess;
uniform sampler2D u_map;
uniform float u_decal_aspect; // width over height; 0 if the map wraps a globe

in vec3 v_local;
in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;

out vec4 o_colour;

// Fits a picture into a square face without stretching it. The rest of the face gets the colour of
// the picture's corner. Transparent parts get a dark or a white background, whichever contrasts
// with the picture.
vec3 decal() {
    vec2 uv = 0.5 + (v_uv - 0.5) * max(vec2(1.0 / u_decal_aspect, u_decal_aspect), 1.0);
    vec4 ink = texture(u_map, uv);
    if (uv != clamp(uv, 0.0, 1.0))
        ink = textureLod(u_map, vec2(0.0), 0.0);
    vec4 average = textureLod(u_map, vec2(0.5), 16.0);
    bool is_pale = dot(average.rgb, vec3(0.21, 0.72, 0.07)) > 0.7 * average.a;
    return ink.rgb + (1.0 - ink.a) * (is_pale ? vec3(0.16, 0.24, 0.42) : vec3(1.0));
}

vec3 ground() {
    MapPoint point = map_point(normalize(v_local));
    return to_srgb(in_season(look_up(u_map, point).rgb, point.uv, point.size));
}

void main() {
    vec3 surface = u_decal_aspect > 0.0 ? decal() : ground();
    vec3 normal = normalize(v_normal);
    vec3 to_eye = normalize(-v_position);
    vec3 mirrored = reflect(-u_light_direction, normal);

    float facing = max(dot(normal, u_light_direction), 0.0);
    float highlight = pow(max(dot(mirrored, to_eye), 0.0), u_shininess);
    // Remove the highlight from the unlit side. The smooth ramp keeps that edge from being jagged.
    highlight *= smoothstep(0.0, 0.03, facing);

    vec3 ambient = u_ambient_light * u_ambient.rgb;
    vec3 diffuse = u_light_strength * facing * u_diffuse.rgb;
    vec3 specular = u_light_strength * highlight * u_specular.rgb;
    vec3 colour = surface * (u_emissive.rgb + ambient + diffuse) + specular;
    o_colour = vec4(colour, 1.0) * u_diffuse.a;
}
