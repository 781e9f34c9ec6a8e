// Ray casting: intersects each pixel's ray with an exact sphere, which is round at any distance.
//
// Positions are relative to the sphere's centre, in units of its radius, along the axes of view
// space.
uniform mat4 u_model_view;

in vec3 v_position;

struct Sight {
    vec3 ray;
    vec3 nearest; // the ray's nearest point to the centre
    vec3 low;     // where the ray enters the sphere, or `nearest` if it misses
    vec3 normal;
    vec3 own_normal; // the normal in the sphere's own (object) space
    float coverage;  // the fraction of the pixel that the sphere covers
};

Sight look_at_ball() {
    float radius = length(u_model_view[0].xyz);
    vec3 centre = u_model_view[3].xyz;
    vec3 ray = normalize(v_position);
    vec3 nearest = (ray * dot(centre, ray) - centre) / radius;
    float miss = length(nearest);
    float coverage = clamp(0.5 + (1.0 - miss) / max(fwidth(miss), 1e-7), 0.0, 1.0);
    vec3 low = nearest - ray * sqrt(max(1.0 - miss * miss, 0.0));
    vec3 normal = normalize(low);
    return Sight(ray, nearest, low, normal, normal * mat3(u_model_view) / radius, coverage);
}

// Returns the value for gl_FragDepth. A pixel that is less than half covered gets the depth of the
// far plane, so that it does not occlude anything.
float depth_of(Sight sight) {
    vec3 position = u_model_view[3].xyz + length(u_model_view[0].xyz) * sight.normal;
    vec4 clip = u_projection * vec4(position, 1.0);
    return sight.coverage > 0.5 ? 0.5 + 0.5 * clip.z / clip.w : 1.0;
}
