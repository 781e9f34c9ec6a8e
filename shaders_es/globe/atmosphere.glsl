// Atmospheric single scattering (Rayleigh and Mie) round a planet of radius 1 at the origin.

// The scale height is about four times the Earth's, so that the atmosphere's rim is more than a
// pixel thick. The optical depths have their true values, so the colours are still right.
const float SCALE_HEIGHT = 0.0048;
const float ATMOSPHERE_TOP = 1.045;
// Optical depths from the ground to the zenith, for red, green and blue (680, 550 and 440 nm).
const vec3 RAYLEIGH_DEPTH = vec3(0.046, 0.108, 0.265);
const vec3 OZONE_DEPTH = vec3(0.010, 0.028, 0.001);
const float HAZE_DEPTH = 0.006;
const float HAZE_ASYMMETRY = 0.8;
const vec3 SECOND_SCATTERING = vec3(0.0, 0.08, 0.17);
const int STEPS = 5;

float air_density(float radius) {
    return exp(min((1.0 - radius) / SCALE_HEIGHT, 20.0));
}

// The relative air mass between a point and space, where 1 is a vertical column above the ground.
// This is a rational approximation of Chapman's function, exact at the zenith and the horizon. A
// ray that passes below the surface meets ever denser air, which produces the planet's shadow.
float air_mass(float radius, float cos_zenith) {
    float horizontal = sqrt(PI / 2.0 / SCALE_HEIGHT);
    float upward = air_density(radius) * horizontal / ((horizontal - 1.0) * abs(cos_zenith) + 1.0);
    if (cos_zenith >= 0.0)
        return upward;
    float lowest = radius * sqrt(max(1.0 - cos_zenith * cos_zenith, 0.0));
    return 2.0 * horizontal * air_density(lowest) - upward;
}

vec3 sunlight_at(float radius, float cos_zenith) {
    return exp(-air_mass(radius, cos_zenith) * (RAYLEIGH_DEPTH + OZONE_DEPTH + HAZE_DEPTH));
}

// The phase function: the fraction of scattered light that goes toward the eye, per steradian. Air
// follows Rayleigh's function, and haze follows Henyey and Greenstein's.
vec3 scattering(float cos_angle) {
    float g = HAZE_ASYMMETRY;
    float rayleigh = 0.75 * (1.0 + cos_angle * cos_angle);
    float haze = (1.0 - g * g) * pow(1.0 + g * g - 2.0 * g * cos_angle, -1.5);
    return (RAYLEIGH_DEPTH * rayleigh + HAZE_DEPTH * haze) / (RAYLEIGH_DEPTH + HAZE_DEPTH) /
           (4.0 * PI);
}

struct Air {
    vec3 glow; // sunlight scattered so far; multiply by scattering() for the part that is seen
    vec3 transmittance; // the fraction of the light from behind that gets through
};

// Ray marching: accumulates scattering along a ray between its lowest point and the top of the
// atmosphere. The samples are taken in order of distance from the eye. The steps are shortest at
// low altitude, where the air is dense.
Air cross_air(Air air, vec3 low, vec3 top, bool descending) {
    float span = distance(low, top);
    for (int i = 0; i < STEPS; i++) {
        float u = (float(descending ? STEPS - 1 - i : i) + 0.5) / float(STEPS);
        vec3 point = mix(low, top, u * u);
        float radius = length(point);
        float columns = air_density(radius) * span * 2.0 * u / float(STEPS) / SCALE_HEIGHT;
        vec3 passed = exp(-columns * (RAYLEIGH_DEPTH + HAZE_DEPTH));
        vec3 sun = sunlight_at(radius, dot(point, u_light_direction) / radius);
        // An approximation of multiple scattering returns some of the lost sunlight as blue light.
        sun += SECOND_SCATTERING * sqrt(sun.r) * (1.0 - sun);
        air.glow += air.transmittance * (1.0 - passed) * sun;
        air.transmittance *= passed;
    }
    return air;
}
