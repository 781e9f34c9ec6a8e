// Physically based shading (PBR, metallic-roughness) with image-based and direct lighting.
//
// A surface is a mixture of a metal and a dielectric. Both conserve energy.
uniform samplerCube u_radiance;
uniform samplerCube u_irradiance;
uniform bool u_is_floor;

out vec4 o_colour;

// Specular antialiasing. A highlight narrower than a pixel would sparkle, so the change of the
// normal across the pixel is added to the roughness: Tokuyoshi and Kaplanyan, "Improved Geometric
// Specular Antialiasing" (2019).
float filtered_roughness(Surface s) {
    vec3 dx = dFdx(s.smooth_normal);
    vec3 dy = dFdy(s.smooth_normal);
    float alpha = s.roughness * s.roughness;
    return min(sqrt(sqrt(alpha * alpha + min(0.15 * (dot(dx, dx) + dot(dy, dy)), 0.02))), 1.0);
}

// Direct lighting: adds each light's irradiance, divided by pi, to `diffuse`, and its highlight to
// `specular`. `first_share` scales the first light, and `others_share` scales the rest.
void add_lamps(Surface s, vec3 to_eye, vec3 f0, float first_share, float others_share,
               inout vec3 diffuse, inout vec3 specular) {
    float n_dot_v = max(dot(s.normal, to_eye), 1e-3);
    for (int i = 0; i < u_light_count; i++) {
        vec3 offset = u_lights[i].xyz - u_lights[i].w * v_position;
        float distance = max(length(offset), 1e-3);
        vec3 to_light = offset / distance;
        vec3 half_way = unit(to_light + to_eye);
        float n_dot_l = max(dot(s.normal, to_light), 0.0);
        // A normal map must not light a surface that faces away from the light.
        float share = smoothstep(-0.2, 0.0, dot(s.smooth_normal, to_light)) *
                      (i == 0 ? first_share : others_share);
        vec3 light = u_light_colours[i].rgb * share * n_dot_l / (distance * distance);
        // A larger light source gives a wider highlight.
        float alpha =
            clamp(length(vec2(s.roughness * s.roughness, 0.4 * u_light_colours[i].w / distance)),
                  2e-3, 1.0);
        diffuse += light / PI;
        specular += light * distribution(clamp(dot(s.normal, half_way), 0.0, 1.0), alpha) *
                    visibility(n_dot_v, n_dot_l, alpha) *
                    mix(f0, vec3(1.0), grazing(dot(to_eye, half_way)));
    }
}

void main() {
    Surface s = surface();
    s.roughness = filtered_roughness(s);
#if MAPS > 1
    if (s.is_cut_out)
        discard;
#endif
    vec3 to_eye = normalize(u_eye - v_position);
    vec2 first = bounce(clamp(dot(s.normal, to_eye), 0.0, 1.0), s.roughness);
    vec3 f0 = mix(vec3(s.reflectance), s.colour, s.metallic);

    // The reflection from a rough surface peaks closer to the normal than a mirror's does.
    vec3 reflected = mix(reflect(-to_eye, s.normal), s.normal, pow(s.roughness, 4.0));
    vec3 to_first = unit(u_lights[0].xyz - u_lights[0].w * v_position);
    float first_share = unshadowed(v_position, s.smooth_normal, to_first);
    float sky = u_sky_gain * u_headroom * s.occlusion *
                mix(1.0, first_share, u_is_floor ? u_sky_shadow : 0.0);
    vec3 diffuse = sky * textureLod(u_irradiance, in_sky_axes(s.normal), 0.0).rgb;
    vec3 specular =
        sky * textureLod(u_radiance, in_sky_axes(reflected), level_for(s.roughness)).rgb;
    float lamps = 1.0;
#ifdef HAS_ROOM
    lamps = indoors(v_position);
    float open = past_bodies(v_position, s.smooth_normal);
    float daylight = mix(1.0, u_daylight, lamps);
    float room = lamps * s.occlusion;
    diffuse = open * (daylight * diffuse + room * room_irradiance(s.normal));
    specular =
        open * (daylight * specular + room * room_radiance(v_position, reflected, s.roughness));
    lamps *= open;
#endif
    specular *= f0 * first.x + first.y;
    add_lamps(s, to_eye, f0, first_share, lamps, diffuse, specular);
    specular += diffuse * mix(further_bounces(vec3(s.reflectance), first),
                              further_bounces(s.colour, first), s.metallic);
    diffuse *=
        s.colour * (1.0 - s.metallic) * (1.0 - s.transmission) * entering(s.reflectance, first);

    vec3 light =
        u_diffuse_share * diffuse + u_specular_share * (specular + u_diffuse_share * s.emissive);
    light = s.is_unlit ? u_diffuse_share * s.colour : light;
    o_colour = vec4(min(u_gain * light, BRIGHTEST), 1.0) * s.opacity;
}
