// Atmospheric refraction and extinction of starlight. src/sim/air.c explains the formulas.
const float EXTINCTION = 0.16; // the magnitudes that the air at the zenith takes away

vec3 refracted(vec3 direction) {
    float altitude = degrees(asin(clamp(direction.y, -1.0, 1.0)));
    float h = max(altitude, -1.0);
    float arcminutes = 1.02 * tan(radians(90.0 - h - 10.3 / (h + 5.11)));
    float lift = radians(max(arcminutes, 0.0) / 60.0) * clamp((altitude + 6.0) / 5.0, 0.0, 1.0);
    vec3 upward = vec3(0.0, 1.0, 0.0) - direction * direction.y;
    return normalize(direction + upward * lift / max(length(upward), 1e-6));
}

// Returns how many magnitudes fainter a star is than it would be at the zenith. `height` is the
// sine of its altitude.
float extinction(float height) {
    float sine = abs(height);
    return EXTINCTION * (1.0 / (sine + 0.025 * exp(-11.0 * sine)) - 1.0);
}
