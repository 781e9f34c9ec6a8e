// Importance sampling of an environment map, with directions from a Fibonacci lattice.
uniform samplerCube u_radiance;

// Returns a direction round +Z. `cosine` is the cosine of its angle from +Z.
vec3 lattice_direction(int index, float cosine) {
    float turn = 2.0 * PI * fract(0.618034 * float(index));
    return vec3(sqrt(max(1.0 - cosine * cosine, 0.0)) * vec2(cos(turn), sin(turn)), cosine);
}

// Returns one of `count` half vectors, chosen by `index`. Together they follow the GGX
// distribution of microfacet normals.
vec3 facet(int index, int count, float alpha) {
    float share = (float(index) + 0.5) / float(count);
    return lattice_direction(index, sqrt((1.0 - share) / (1.0 + (alpha * alpha - 1.0) * share)));
}

mat3 axes_round(vec3 normal) {
    vec3 across = normalize(cross(abs(normal.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
    return mat3(across, cross(normal, across), normal);
}

// Samples the environment at the mipmap level that matches the sample's solid angle. This avoids
// noise even with few samples: Krivanek and Colbert, "Real-time Shading with Filtered Importance
// Sampling" (2008).
vec3 light_round(vec3 direction, float solid_angle, float least_level) {
    float texel = 4.0 * PI / (6.0 * CUBE_SIDE * CUBE_SIDE);
    return textureLod(u_radiance, direction,
                      max(0.5 * log2(solid_angle / texel) + 0.5, least_level))
        .rgb;
}
