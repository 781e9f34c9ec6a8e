// Ray-casts the Moon or a planet as a sunlit ellipsoid, with rings and the Earth's shadow.
//
// The body is far away, so all rays are parallel to the disc's Z axis.
#include "frame.glsl"

#include "colour.glsl"
#include "globe_map.glsl"
#include "star_spot.glsl"

uniform mat3 u_disc_from_body;
uniform vec4 u_to_sun;   // xyz: the direction to the Sun; w: the light on the night side
uniform vec4 u_features; // the strength of belts, polar caps and rings, and the flattening
uniform vec4 u_eclipse;  // the Earth's shadow: its centre, and the radii of the umbra and penumbra
uniform vec4 u_colour;
uniform vec4 u_transmission;
uniform bool u_has_map;
uniform sampler2D u_map;

in vec2 v_point;
flat in float v_pixel;
flat in vec2 v_spot;

out vec4 o_colour;

// Returns 1 for x between `low` and `high`, and 0 outside. Both edges are blurred over `width`.
float band(float x, float low, float high, float width) {
    return clamp(0.5 + (x - low) / width, 0.0, 1.0) - clamp(0.5 + (x - high) / width, 0.0, 1.0);
}

// Returns the brightness and the opacity of Saturn's rings. The three bands are the C, B and A
// rings. `radius` is the distance from the planet's centre, in radii of the planet.
vec2 rings_at(float radius, float width) {
    return u_features.z *
           (vec2(0.08, 0.25) * band(radius, 1.24, 1.525, width) +
            vec2(0.55 + 0.9 * (radius - 1.525), 0.97) * band(radius, 1.525, 1.95, width) +
            vec2(0.42, 0.7) * band(radius, 2.025, 2.27, width));
}

vec3 albedo_at(vec3 normal) {
    float mapped = pow(look_up(u_map, map_point(normal)).r, 2.2);
    float latitude = degrees(asin(clamp(normal.y, -1.0, 1.0)));
    float blur = 3.0 + 60.0 * v_pixel;
    float belts = band(latitude, 7.0, 18.0, blur) + 0.9 * band(latitude, -20.0, -7.0, blur) +
                  0.45 * band(abs(latitude), 26.0, 32.0, blur) +
                  0.5 * smoothstep(35.0, 65.0, abs(latitude));
    vec3 colour =
        from_srgb(u_colour.rgb) * mix(vec3(1.0), vec3(0.52, 0.33, 0.22), u_features.x * belts);
    colour = mix(colour, vec3(1.3), u_features.y * band(abs(latitude), 73.0, 200.0, blur));
    return u_has_map ? 3.0 * mapped * colour : 1.15 * colour;
}

// Returns the light that reaches a point of the Moon. In the umbra it is the red light that the
// Earth's air refracts, which the eye sees better as the sunlit part shrinks.
vec3 light_in_eclipse(vec2 point) {
    float umbra = u_eclipse.z;
    float from_axis = distance(point, u_eclipse.xy);
    float across = clamp((from_axis - umbra) / (u_eclipse.w - umbra), 0.0, 1.0);
    float sunlit = pow(smoothstep(0.0, 1.0, across), 0.4);
    float adaptation = 1.0 - 0.8 * smoothstep(umbra - 1.0, umbra, length(u_eclipse.xy));
    float edge = smoothstep(0.2 * umbra, umbra, from_axis);
    vec3 copper = mix(vec3(0.1, 0.016, 0.005), vec3(0.3, 0.09, 0.028), edge * edge);
    return sunlit + adaptation * copper * (1.0 - sunlit);
}

void main() {
    // In the body's frame, stretched along its axis, the ellipsoid is a unit sphere.
    vec3 stretch = vec3(1.0, 1.0 / (1.0 - u_features.w), 1.0);
    vec3 origin = vec3(v_point, 0.0) * u_disc_from_body;
    vec3 to_eye = vec3(0.0, 0.0, 1.0) * u_disc_from_body;
    vec3 to_sun = u_to_sun.xyz * u_disc_from_body;
    vec3 ray = normalize(to_eye * stretch);
    vec3 nearest = origin * stretch - ray * dot(origin * stretch, ray);
    float miss = length(nearest);
    float coverage = clamp(0.5 + (1.0 - miss) / v_pixel, 0.0, 1.0);
    vec3 surface = normalize(nearest + ray * sqrt(max(1.0 - miss * miss, 0.0))) / stretch;
    vec3 normal = normalize(surface * stretch * stretch);

    // This mixes Lambert's law, which suits clouds, with the Lommel-Seeliger law, which suits dust.
    // A planet with belts gets mostly the first, and every other body mostly the second.
    float lit = max(dot(normal, to_sun), 0.0);
    float seen = max(dot(normal, to_eye), 0.0);
    vec3 light = vec3(mix(lit, 2.0 * lit / (lit + seen + 0.02), u_features.x > 0.0 ? 0.25 : 0.75));
    if (u_eclipse.w > 0.0)
        light *= light_in_eclipse(v_point);
    float to_rings = -surface.y / (abs(to_sun.y) < 1e-4 ? 1e-4 : to_sun.y);
    float ring_shadow = rings_at(length(surface + to_sun * to_rings), 0.05).y;
    light *= to_rings > 0.0 ? 1.0 - 0.9 * ring_shadow : 1.0;
    vec3 colour = albedo_at(normal) * (light + u_to_sun.w);
    vec4 body = vec4(develop(colour * u_transmission.rgb), 1.0) * coverage;

    float depth = -origin.y / (abs(to_eye.y) < 1e-4 ? 1e-4 : to_eye.y);
    vec3 in_plane = origin + to_eye * depth;
    float radius = length(in_plane);
    vec2 ring = rings_at(radius, fwidth(radius) + 0.01);
    vec3 sunward = normalize(to_sun * stretch);
    float behind = min(dot(in_plane, sunward), 0.0);
    float shade = clamp(0.5 + (length(in_plane - sunward * behind) - 1.0) / v_pixel, 0.0, 1.0);
    shade *= to_sun.y * to_eye.y > 0.0 ? 1.0 : 0.1; // The unlit face of the rings is dark.
    vec3 ring_colour = ring.x / max(ring.y, 1e-3) * shade * vec3(1.25, 1.0, 0.66);
    vec4 rings = vec4(develop(ring_colour * u_transmission.rgb), 1.0) * ring.y;
    bool is_in_front = depth > dot(surface, to_eye);
    vec4 disc = is_in_front ? rings + body * (1.0 - rings.a) : body + rings * (1.0 - body.a);

    // A body that is only a few pixels wide is drawn as a star is. The Moon keeps its disc, which
    // hides what is behind it.
    float resolved = smoothstep(0.7, 2.2, 1.0 / max(v_pixel, 0.5 * v_spot.x));
    vec3 spot =
        mix(vec3(1.0), u_colour.rgb, 0.9) * v_spot.y * spot_profile(length(v_point) / v_spot.x);
    o_colour = disc * (u_has_map ? 1.0 : resolved) + vec4(spot, 0.0) * (1.0 - resolved);
}
