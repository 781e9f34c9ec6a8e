// Eclipses: the umbra and penumbra that another sphere casts on the sphere of ball.glsl.
//
// src/sim/shadow.c has the same calculation in doubles.
uniform vec4 u_sun;      // the Sun's centre and radius
uniform vec4 u_occluder; // the centre and radius of the sphere that casts the shadow
uniform vec3 u_shadow; // the body's flattening, whether to draw outlines, and extra light at night

const vec3 OUTLINE = vec3(1.0, 0.82, 0.35);

struct Shadow {
    float sunlit;  // the fraction of the Sun's disc that is visible
    float depth;   // how deep in the umbra, from 0 at its edge to 1 on its axis
    float outline; // coverage of the lines round the umbra and the penumbra
};

// Two overlapping discs share a chord. This returns the area of the circular segment that the chord
// cuts from the first disc. `apart` is the distance between their centres.
float segment_area(float radius, float other, float apart) {
    float cosine = (apart * apart + radius * radius - other * other) / (2.0 * apart * radius);
    cosine = clamp(cosine, -1.0, 1.0);
    return radius * radius * (acos(cosine) - cosine * sqrt(1.0 - cosine * cosine));
}

Shadow shadow_at(vec3 normal) {
    if (u_occluder.w == 0.0)
        return Shadow(1.0, 0.0, 0.0);
    // Find the point on the true ellipsoid that has this normal.
    vec3 pole = normalize(u_model_view[1].xyz);
    float e2 = u_shadow.x * (2.0 - u_shadow.x);
    float north = dot(normal, pole);
    vec3 point = (normal - e2 * north * pole) * inversesqrt(1.0 - e2 * north * north);

    // The angles below are as seen from `point`, in units of the Sun's angular radius. They are all
    // small, so the small-angle approximation applies.
    vec3 sun = u_sun.xyz - point;
    vec3 body = u_occluder.xyz - point;
    float unit = u_sun.w / length(sun);
    float size = u_occluder.w / length(body) / unit;
    float apart = max(distance(normalize(sun), normalize(body)) / unit, 1e-3);
    float covered = segment_area(1.0, size, apart) + segment_area(size, 1.0, apart);

    vec2 edges = abs(apart - vec2(abs(size - 1.0), size + 1.0)) / max(fwidth(apart), 1e-6);
    float ink = clamp(0.5 + 0.6 * u_pixel - min(edges.x, edges.y), 0.0, 1.0);
    return Shadow(clamp(1.0 - covered / PI, 0.0, 1.0),
                  max(1.0 - apart / max(size - 1.0, 1e-3), 0.0),
                  u_shadow.y * ink * smoothstep(-0.02, 0.02, dot(normal, sun) / length(sun)));
}

vec3 outlined(vec3 colour, Shadow shadow, float coverage) {
    return mix(colour, OUTLINE, 0.75 * shadow.outline * coverage);
}
