// A planet in linear light. Lengths are in its radii from its centre, as in ball.glsl.
#include "frame.glsl"

#include "atmosphere.glsl"
#include "ball.glsl"
#include "colour.glsl"
#include "eclipse.glsl"
#include "globe_map.glsl"

const float EXPOSURE = 2.5;         // of white ground under the Sun in its zenith
const float AIR_OVER_GROUND = 0.22; // a map made from space has some of the blue in it already
const vec3 AIR_TINT = vec3(0.55, 0.8, 1.15);     // light scattered more than once is bluer still
const vec3 WAVE_SLOPES = vec3(0.04, 0.09, 0.22); // of calm, rippled and rough water
const vec3 WAVE_SHARES = vec3(0.04, 0.2, 0.55);
const float WATER_REFLECTANCE = 0.02;
const vec3 GLINT_TINT = vec3(0.85, 1.0, 1.12); // against the warmth that the air gives it
const vec3 SKYLIGHT = vec3(0.035, 0.06, 0.13);
const vec3 STARLIGHT = vec3(0.0022, 0.004, 0.009); // far more than is true, so that land shows
const vec3 AIRGLOW = vec3(0.002, 0.0055, 0.013); // likewise, so that the night side has an outline
const vec3 LAMPLIGHT = vec3(1.0, 0.56, 0.2);

uniform sampler2D u_map;
uniform sampler2D u_lights_map;
uniform sampler2D u_water_map;

out vec4 o_colour;

// The Sun mirrored by waves whose slopes are Gaussian (Cox and Munk 1954), with Schlick's Fresnel
// term. The result is relative to white ground.
float glint(vec3 normal, vec3 to_eye) {
    vec3 facet = normalize(to_eye + u_light_direction);
    float cos2 = max(pow(max(dot(normal, facet), 1e-2), 2.0), 1e-4);
    vec3 variance = WAVE_SLOPES * WAVE_SLOPES;
    float facets = dot(WAVE_SHARES, exp((1.0 - 1.0 / cos2) / variance) / variance) / (cos2 * cos2);
    float fresnel =
        mix(pow(clamp(1.0 - dot(to_eye, facet), 1e-4, 1.0), 5.0), 1.0, WATER_REFLECTANCE);
    // The sums stand in for waves that hide one another at a grazing angle.
    return facets * fresnel /
           (4.0 * (abs(dot(normal, to_eye)) + 0.15) * (abs(dot(normal, u_light_direction)) + 0.15));
}

vec3 ground(vec3 normal, vec3 to_eye, MapPoint point, float sunlit) {
    float sin_altitude = dot(normal, u_light_direction);
    vec3 albedo = look_up(u_map, point).rgb;
    float water = glance_at(u_water_map, point).r;
    float lamps = look_up(u_lights_map, point).r;

    // Light scattered forward arrives too, so the low Sun is less red than its direct beam.
    float lit = max(sin_altitude, 0.0);
    vec3 sun = sunlit * lit * pow(sunlight_at(1.0, lit), vec3(0.4));
    // The sky fades through twilight, and is dark with the Sun 18 degrees down.
    float dusk = smoothstep(-0.31, 0.15, sin_altitude);
    vec3 sky = sunlit * SKYLIGHT * dusk * dusk * dusk + STARLIGHT + u_shadow.z;
    // Lamps come on through civil twilight.
    float dark = 1.0 - smoothstep(-0.14, 0.0, sin_altitude);
    vec3 city = 0.7 * dark * lamps * lamps * mix(LAMPLIGHT, vec3(1.0, 0.85, 0.6), lamps * lamps);
    return albedo * (sun + sky) + sun * water * glint(normal, to_eye) * GLINT_TINT + city;
}

void main() {
    // Derivatives need the neighbouring pixels, so they come before any pixel leaves.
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
