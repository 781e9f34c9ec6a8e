// Indoor lighting: strip lights in a ceiling, bounce light, and ambient occlusion by spheres.
//
// The layout matches room_block in src/render/pbr/interior.c.
layout(std140) uniform Room {
    mat4 u_to_room; // from PBR space to metres from the room's centre
    vec3 u_room_half;
    float u_daylight;
    vec3 u_room_light;
    int u_body_count;
    vec4 u_bodies[24]; // occluding spheres in PBR space: xyz is the centre, w the radius
};

const float WALL = 0.05;         // the distance in metres over which indoors blends into outdoors
const float STRIP_SPACING = 3.0; // the distance between strip lights, in metres
const float STRIP_SHARE = 0.12;  // the fraction of the ceiling that the strips cover
const float BOUNCE = 0.32;       // the ceiling's irradiance as a fraction of the floor's

float indoors(vec3 position) {
    vec3 beyond = abs((u_to_room * vec4(position, 1.0)).xyz) - u_room_half;
    return 1.0 - smoothstep(0.0, WALL, max(beyond.x, max(beyond.y, beyond.z)));
}

// Returns the room's irradiance, divided by pi. It differs slightly between walls, so that the
// corners are visible.
vec3 room_irradiance(vec3 normal) {
    return u_room_light * (mix(BOUNCE, 1.0, 0.5 + 0.5 * normal.y) + 0.07 * normal.x);
}

vec3 room_radiance(vec3 position, vec3 direction, float roughness) {
    vec3 from = (u_to_room * vec4(position, 1.0)).xyz;
    vec3 along = normalize(mat3(u_to_room) * direction);
    float reach = (u_room_half.y - from.y) / max(along.y, 0.02);
    vec2 hit = from.xz + reach * along.xz;
    float blur =
        0.01 + reach * (roughness * roughness + 0.004) / max(along.y, 0.02) / STRIP_SPACING;
    float aside = abs(fract(hit.y / STRIP_SPACING) - 0.5);
    float strip =
        (1.0 - smoothstep(-blur, blur, aside - STRIP_SHARE / 2.0)) / max(STRIP_SHARE, blur);
    strip = mix(strip, 1.0, smoothstep(0.1, 0.4, blur));
    float upward = smoothstep(0.1 - roughness, 0.3 + roughness, along.y);
    return u_room_light * (BOUNCE + (1.0 - BOUNCE) * upward * strip);
}

// Ambient occlusion: the fraction of the ambient light that the spheres let through. A sphere of
// radius r, at distance d and at an angle θ from the normal, blocks about cos θ (r / d)² of it. The
// factor 1.6 widens each sphere's shadow, and 0.8 keeps it from turning black.
float past_bodies(vec3 position, vec3 normal) {
    float share = 1.0;
    for (int i = 0; i < u_body_count; i++) {
        vec3 offset = u_bodies[i].xyz - position;
        float near = u_bodies[i].w * inversesqrt(max(dot(offset, offset), 1e-12));
        float facing = clamp(dot(normal, offset) * near / u_bodies[i].w * 1.6, 0.0, 1.0);
        share *= 1.0 - 0.8 * facing * min(near * near, 1.0);
    }
    return share;
}
