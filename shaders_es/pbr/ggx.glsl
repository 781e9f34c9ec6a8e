// The microfacet BRDF of glTF: GGX distribution, Smith masking and Schlick's Fresnel term.
//
// The sources are Walter et al. (2007) and, for height-correlated masking, Heitz (2014). Alpha is
// the square of the roughness.

// The next three constants must equal those of the same names in src/render/pbr/environment.c.
const float CUBE_SIDE = 256.0;
const float ROUGHNESS_LEVELS = 7.0;
const float TABLE_SIDE = 32.0;

uniform sampler2D u_brdf_table;

float distribution(float n_dot_h, float alpha) {
    float spread = n_dot_h * n_dot_h * (alpha * alpha - 1.0) + 1.0;
    return alpha * alpha / (PI * spread * spread);
}

// The visibility term: the masking-shadowing function divided by 4 (n.v) (n.l).
float visibility(float n_dot_v, float n_dot_l, float alpha) {
    float a2 = alpha * alpha;
    return 0.5 / (n_dot_l * sqrt(mix(n_dot_v * n_dot_v, 1.0, a2)) +
                  n_dot_v * sqrt(mix(n_dot_l * n_dot_l, 1.0, a2)));
}

// The weight w in Schlick's Fresnel term, mix(F0, 1, w).
float grazing(float v_dot_h) {
    float rest = clamp(1.0 - v_dot_h, 0.0, 1.0);
    return rest * rest * rest * rest * rest;
}

// Returns the mipmap level of the prefiltered environment map for a roughness. More levels are
// spent on low roughness, where small changes are easier to see.
float level_for(float roughness) {
    return (ROUGHNESS_LEVELS - 1.0) * roughness * (1.7 - 0.7 * roughness);
}

float roughness_at(float level) {
    return (1.7 - sqrt(1.7 * 1.7 - 2.8 * level / (ROUGHNESS_LEVELS - 1.0))) / 1.4;
}

// Reads the BRDF table. Under uniform illumination, single scattering reflects the fraction
// F0 * x + y, where x and y are the components of the result.
vec2 bounce(float n_dot_v, float roughness) {
    return textureLod(u_brdf_table,
                      (vec2(n_dot_v, roughness) * (TABLE_SIDE - 1.0) + 0.5) / TABLE_SIDE, 0.0)
        .xy;
}

// Returns the fraction of the light that multiple scattering reflects. `first` is the result of
// bounce(). The formula is from Fdez-Aguera, "A Multiple-Scattering Microfacet Model for Real-Time
// Image-based Lighting" (2019).
vec3 further_bounces(vec3 f0, vec2 first) {
    float lost = 1.0 - first.x - first.y;
    vec3 mean_fresnel = mix(f0, vec3(1.0), 1.0 / 21.0);
    return (f0 * first.x + first.y) * lost * mean_fresnel / (1.0 - lost * mean_fresnel);
}

// The fraction of the light that a dielectric (non-metal) does not reflect specularly.
float entering(float f0, vec2 first) {
    return 1.0 - (f0 * first.x + first.y) - further_bounces(vec3(f0), first).x;
}
