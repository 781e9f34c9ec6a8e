// Shades a ray-cast planet: day and night maps, seasons, sun glint, atmosphere and eclipses.
//
// All light is linear. Positions are in radii from the planet's centre, as in ball.glsl.
#include "frame.glsl"

#include "atmosphere.glsl"
#include "ball.glsl"
#include "colour.glsl"
#include "eclipse.glsl"
#include "globe_map.glsl"
#include "seasons.glsl"

const float EXPOSURE = 2.5;         // the brightness of white ground with the Sun overhead
const float AIR_OVER_GROUND = 0.22; // below 1, because satellite imagery already contains some haze
const vec3 AIR_TINT = vec3(0.55, 0.8, 1.15);     // multiple scattering makes the air bluer
const vec3 WAVE_SLOPES = vec3(0.04, 0.09, 0.22); // RMS slopes of calm, rippled and rough water
const vec3 WAVE_SHARES = vec3(0.04, 0.2, 0.55);
const float WATER_REFLECTANCE = 0.02;
const vec3 GLINT_TINT = vec3(0.85, 1.0, 1.12); // offsets the reddening by the air
const vec3 SKYLIGHT = vec3(0.035, 0.06, 0.13);
const vec3 STARLIGHT = vec3(0.0022, 0.004, 0.009); // exaggerated, so that land is visible at night
const vec3 AIRGLOW = vec3(0.002, 0.0055, 0.013);   // exaggerated, to outline the night side
const vec3 LAMPLIGHT = vec3(1.0, 0.56, 0.2);

uniform sampler2D u_map;
uniform sampler2D u_lights_map;
uniform sampler2D u_water_map;

out vec4 o_colour;

// Sun glint: the specular reflection from waves with Gaussian slopes (Cox and Munk 1954), with
// Schlick's Fresnel term. The result is relative to white ground.
float glint(vec3 normal, vec3 to_eye) {
    vec3 facet = normalize(to_eye + u_light_direction);
    float cos2 = max(pow(max(dot(normal, facet), 1e-2), 2.0), 1e-4);
    vec3 variance = WAVE_SLOPES * WAVE_SLOPES;
    float facets = dot(WAVE_SHARES, exp((1.0 - 1.0 / cos2) / variance) / variance) / (cos2 * cos2);
    float fresnel =
        mix(pow(clamp(1.0 - dot(to_eye, facet), 1e-4, 1.0), 5.0), 1.0, WATER_REFLECTANCE);
    // Adding 0.15 approximates the masking of waves by one another at grazing angles.
    return facets * fresnel /
           (4.0 * (abs(dot(normal, to_eye)) + 0.15) * (abs(dot(normal, u_light_direction)) + 0.15));
}

vec3 ground(vec3 normal, vec3 to_eye, MapPoint point, float sunlit) {
    float sin_altitude = dot(normal, u_light_direction);
    vec3 albedo = in_season(look_up(u_map, point).rgb, point.uv, point.size);
    float water = glance_at(u_water_map, point).r;
    float lamps = look_up(u_lights_map, point).r;

    // Forward-scattered light reaches the ground too. The exponent models this by making a low
    // Sun's light less red than its direct beam.
    float lit = max(sin_altitude, 0.0);
    vec3 sun = sunlit * lit * pow(sunlight_at(1.0, lit), vec3(0.4));
    // The sky fades through twilight, and is dark when the Sun is 18 degrees below the horizon.
    float dusk = smoothstep(-0.31, 0.15, sin_altitude);
    vec3 sky = sunlit * SKYLIGHT * dusk * dusk * dusk + STARLIGHT + u_shadow.z;
    // City lights come on during civil twilight.
    float dark = 1.0 - smoothstep(-0.14, 0.0, sin_altitude);
    vec3 city = 0.7 * dark * lamps * lamps * mix(LAMPLIGHT, vec3(1.0, 0.85, 0.6), lamps * lamps);
    return albedo * (sun + sky) + sun * water * glint(normal, to_eye) * GLINT_TINT + city;
}

void main() {
    // Derivatives need the neighbouring pixels, so they are taken before any discard.
    Sight sight = look_at_ball();
    vec3 ray = sight.ray, nearest = sight.nearest, low = sight.low, normal = sight.normal;
    float miss = length(nearest), coverage = sight.coverage;
    MapPoint point = map_point(sight.own_normal);
    Shadow shadow = shadow_at(normal);
    if (miss > ATMOSPHERE_TOP)
        discard;

    vec3 to_top = ray * sqrt(max(ATMOSPHERE_TOP * ATMOSPHERE_TOP - miss * miss, 0.0));
    Air front = cross_air(Air(vec3(0.0), vec3(1.0)), low, nearest - to_top, true);
    vec3 toward_eye = shadow.sunlit * AIR_TINT * PI * scattering(dot(ray, u_light_direction));
    vec3 light = vec3(0.0);
    float opacity = coverage;
    if (coverage > 0.0) {
        float haze = mix(1.0, AIR_OVER_GROUND, smoothstep(-0.2, 0.4, dot(normal, -ray)));
        vec3 seen =
            ground(normal, -ray, point, shadow.sunlit) * mix(vec3(1.0), front.transmittance, haze);
        light +=
            coverage *
            (seen + haze * (front.glow * toward_eye + AIRGLOW * (1.0 - front.transmittance.g)));
    }
    if (coverage < 1.0) {
        Air whole = cross_air(front, low, nearest + to_top, false);
        light +=
            (1.0 - coverage) * (whole.glow * toward_eye + AIRGLOW * (1.0 - whole.transmittance.g));
        opacity += (1.0 - coverage) * (1.0 - whole.transmittance.g);
    }
    o_colour = vec4(outlined(develop(EXPOSURE * light), shadow, coverage), opacity);
    gl_FragDepth = depth_of(sight);
}
