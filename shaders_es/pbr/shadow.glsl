// Reads the shadow map with percentage-closer soft shadows (PCSS; Fernando 2005).
const int SEARCH_TAPS = 12;
const float WIDEST = 0.035; // the largest penumbra radius, as a fraction of the map's side

uniform highp sampler2DShadow u_shadow_map;
uniform highp sampler2D u_shadow_depths;

// Chooses the tile of the shadow map, as for a cube map: by the direction's largest component.
int shadow_view(vec3 from_light) {
    vec3 size = abs(from_light);
    int axis = size.x > max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    return u_shadow_views == 1 ? 0 : axis + (from_light[axis] < 0.0 ? 3 : 0);
}

float depth_to_distance(float depth) {
    return u_lights[0].w == 0.0
               ? depth * u_shadow_far
               : u_shadow_near * u_shadow_far / mix(u_shadow_far, u_shadow_near, depth);
}

// Returns the two axes along which shadow samples are offset. They are tilted to lie in the
// surface's plane, so that the surface does not shadow itself (shadow acne).
mat2x3 steps_in_surface(vec3 normal, vec3 to_light) {
    vec3 a = normalize(cross(to_light, abs(to_light.y) < 0.99 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    vec3 b = cross(to_light, a);
    vec3 slope = normal / max(dot(normal, to_light), 0.2);
    return mat2x3(a - to_light * dot(a, slope), b - to_light * dot(b, slope));
}

vec3 tap(vec4 centre, mat2x4 steps, vec2 offset) {
    vec4 at = centre + steps * offset;
    return vec3(at.xy / at.w, min(at.z / at.w, 0.99999));
}

// Returns the fraction of the first light that the shadow casters let through to a point. It is 1
// outside the shadow map, and on a surface that clearly faces away from the light.
float unshadowed(vec3 position, vec3 normal, vec3 to_light) {
    if (u_shadow_views == 0 || dot(normal, to_light) < -0.2)
        return 1.0;
    mat4 to_map = u_to_shadow[shadow_view(-to_light)];
    float texel = u_shadow_texel * (to_map * vec4(position, 1.0)).w;
    vec4 centre = to_map * vec4(position + texel * (2.0 * normal + to_light), 1.0);
    if (centre.w <= 0.0 || any(greaterThan(abs(centre.xy / centre.w - 0.5), vec2(0.5))))
        return 1.0;
    mat2x3 across = steps_in_surface(normal, to_light);
    mat2x4 steps = mat2x4(to_map * vec4(across[0], 0.0), to_map * vec4(across[1], 0.0));
    bool is_point = u_lights[0].w > 0.0;
    float radius = u_light_colours[0].w;
    float widest = WIDEST * float(textureSize(u_shadow_depths, 0).x) * texel;
    float reach = clamp(is_point ? 1.5 * radius : radius, 2.0 * texel, widest);

    // Blocker search: find the average depth of the surfaces between the point and the light.
    vec2 spoke = spiral_start();
    vec2 blockers = vec2(0.0);
    for (int i = 0; i < SEARCH_TAPS; i++, spoke = GOLDEN_TURN * spoke) {
        vec3 at = tap(centre, steps, reach * spoke * float(i) / float(SEARCH_TAPS - 1));
        float depth = textureLod(u_shadow_depths, at.xy, 0.0).r;
        blockers += depth < at.z ? vec2(depth, 1.0) : vec2(0.0);
    }
    if (blockers.y == 0.0)
        return 1.0;
    float blocker = depth_to_distance(blockers.x / blockers.y);
    float gap = (is_point ? centre.w : centre.z * u_shadow_far) - blocker;
    float penumbra = clamp(radius * gap / (is_point ? blocker : 1.0), 1.5 * texel, reach);

    int taps = int(clamp(4.0 * penumbra / texel, 12.0, 64.0));
    float lit = 0.0;
    for (int i = 0; i < taps; i++, spoke = GOLDEN_TURN * spoke)
        lit += textureLod(u_shadow_map,
                          tap(centre, steps, penumbra * spoke * spiral_radius(i, taps)), 0.0);
    return lit / float(taps);
}
