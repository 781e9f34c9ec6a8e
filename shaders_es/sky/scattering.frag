// Fills the sky-view table by ray marching: Rayleigh and Mie scattering, and absorption by ozone.
//
// A texel's x gives the azimuth from the Sun, and its y the square root of the sine of the
// altitude. It holds the light from that direction, relative to the luminance of a point high in
// the sky. The coefficients are those of Bruneton and Neyret (2008). Lengths are in kilometres.
const float PI = 3.14159265;
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
const float EARTH_RADIUS = 6371.0;
const float TOP = 140.0; // the height at which the air ends
const int STEPS = 24;
const vec3 RAYLEIGH = vec3(0.0064, 0.0129, 0.0305); // scattering at sea level
const float MIE = 0.011;
const vec2 SCALE_HEIGHTS = vec2(8.0, 1.3);   // of the air and of the haze
const vec3 OZONE = vec3(0.05, 0.042, 0.003); // the optical depth of the whole layer
const float OZONE_HEIGHT = 25.0;
const float ASYMMETRY = 0.65; // how strongly the haze scatters forward

// x: the sine of the Sun's altitude; y: the fraction of its disc that is not eclipsed; z: the
// strength of the light that has been scattered many times.
uniform vec4 u_sunlight;

in vec2 v_screen;

out vec4 o_colour;

// Returns the amounts of air and of haze along a ray out to space, each as the length of a path at
// sea level that holds as much. `cosine` is that of the ray's angle from the zenith. This is the
// Chapman function, in the approximation of Schüler (2012).
vec2 columns(float height, float cosine) {
    float radius = EARTH_RADIUS + height;
    vec2 c = sqrt(0.5 * PI * radius / SCALE_HEIGHTS);
    vec2 upward = c / ((c - 1.0) * abs(cosine) + 1.0) * exp(-height / SCALE_HEIGHTS);
    float lowest = radius * sqrt(max(1.0 - cosine * cosine, 0.0)) - EARTH_RADIUS;
    vec2 whole = 2.0 * c * exp(min(-lowest / SCALE_HEIGHTS, 12.0));
    return SCALE_HEIGHTS * (cosine >= 0.0 ? upward : whole - upward);
}

// Returns how many times the thickness of the ozone layer such a ray passes through.
float ozone_mass(float height, float cosine) {
    float lowest = (EARTH_RADIUS + height) * sqrt(max(1.0 - cosine * cosine, 0.0)) - EARTH_RADIUS;
    float slant = inversesqrt(2.0 * max(OZONE_HEIGHT - lowest, 0.0) / EARTH_RADIUS + 0.003);
    float above = smoothstep(10.0, 40.0, height);
    float crossings = 1.0 + above * (1.0 - 2.0 * smoothstep(-0.04, 0.04, cosine));
    return max(slant, 1.0) * crossings * exp(-max(lowest - OZONE_HEIGHT, 0.0) / 8.0);
}

vec3 optical_depth(vec2 amounts) {
    return RAYLEIGH * amounts.x + 1.1 * MIE * amounts.y;
}

vec3 radiance(vec3 ray, vec3 to_sun) {
    float cosine = dot(ray, to_sun);
    float g = ASYMMETRY;
    vec2 phase = vec2(0.75 * (1.0 + cosine * cosine),
                      (1.0 - g * g) * pow(1.0 + g * g - 2.0 * g * cosine, -1.5));
    float down = EARTH_RADIUS * ray.y;
    float reach = sqrt(down * down + TOP * (2.0 * EARTH_RADIUS + TOP)) - down;
    vec3 light = vec3(0.0);
    vec2 passed = vec2(0.0);
    for (int i = 0; i < STEPS; i++) {
        // The steps grow with the distance, because the air thins out.
        float share = (float(i) + 0.5) / float(STEPS);
        float along = reach * share * share;
        vec3 point = vec3(0.0, EARTH_RADIUS, 0.0) + ray * along;
        float height = max(length(point) - EARTH_RADIUS, 0.0);
        vec2 amounts = exp(-height / SCALE_HEIGHTS) * 2.0 * reach * share / float(STEPS);
        float sun_cosine = dot(normalize(point), to_sun);
        vec3 sunlight = exp(-optical_depth(columns(height, sun_cosine)) -
                            OZONE * ozone_mass(height, sun_cosine));
        // In an eclipse, the air far from the observer is farther out in the Moon's shadow.
        sunlight *= min(u_sunlight.y + max(along * length(ray.xz) - 50.0, 0.0) / 3000.0, 1.0);
        vec3 once = sunlight * (RAYLEIGH * amounts.x * phase.x + MIE * amounts.y * phase.y);
        vec3 many = u_sunlight.z * vec3(0.3, 0.46, 0.72) * (RAYLEIGH * amounts.x + MIE * amounts.y);
        light += (once + many) * exp(-optical_depth(passed + 0.5 * amounts));
        passed += amounts;
    }
    return light;
}

void main() {
    vec2 uv = 0.5 + 0.5 * v_screen;
    float height = uv.y * uv.y;
    float azimuth = PI * uv.x;
    float level = sqrt(1.0 - height * height);
    vec3 ray = vec3(level * cos(azimuth), height, level * sin(azimuth));
    vec3 to_sun = vec3(sqrt(max(1.0 - u_sunlight.x * u_sunlight.x, 0.0)), u_sunlight.x, 0.0);
    // The reference is 37 degrees from the zenith, on the side away from the Sun. The zenith itself
    // would be too bright when the Sun is near it.
    vec3 reference = radiance(vec3(-0.6, 0.8, 0.0), to_sun);
    vec3 ratio = radiance(ray, to_sun) / dot(reference, LUMINANCE);
    // The eye adapts to each part of the sky, which lessens the contrast between the parts.
    ratio *= pow(dot(ratio, LUMINANCE), -0.45);
    // A texel from 0 to 1 stands for a base-2 logarithm from -4 to 8.
    o_colour = vec4((log2(max(ratio, 1e-6)) + 4.0) / 12.0, 1.0);
}
