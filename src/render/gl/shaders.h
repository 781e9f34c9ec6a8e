/* The files of shaders_es/, which tools/shaders.cmake embeds in the program. */
#pragma once

typedef struct tl_shader {
    const char *name, *text;
    const struct tl_shader *const *includes; /* one for each #include line, in order */
} tl_shader;

extern const tl_shader tl_airless_frag, tl_billboard_vert, tl_chart_frag, tl_chart_vert,
    tl_copy_frag, tl_facet_frag, tl_facet_vert, tl_line_frag, tl_line_vert, tl_mark_frag,
    tl_mark_vert, tl_matte_frag, tl_matte_vert, tl_phong_frag, tl_planet_frag, tl_screen_vert,
    tl_solid_vert, tl_speck_frag, tl_speck_vert, tl_star_frag, tl_stars_frag, tl_stars_vert,
    tl_sun_frag;

/* The celestial sphere. */
extern const tl_shader tl_disc_vert, tl_lit_disc_frag, tl_milky_way_frag, tl_scattering_frag,
    tl_sky_stars_frag, tl_sky_stars_vert, tl_sun_disc_frag, tl_surroundings_frag;

/* Meshes with explicit GPU state. */
extern const tl_shader tl_enlarge_frag, tl_own_frag, tl_own_vert, tl_pattern_frag, tl_shape_frag,
    tl_shape_vert, tl_skybox_frag, tl_stroke_frag, tl_stroke_vert;

/* Terrain. */
extern const tl_shader tl_charted_frag, tl_dust_frag, tl_grit_frag, tl_horizon_frag, tl_legend_frag,
    tl_legend_vert, tl_paint_frag, tl_relief_frag, tl_relief_vert, tl_slopes_frag, tl_sunlit_frag,
    tl_unbaked_frag;

/* Physically based rendering and post-processing. */
extern const tl_shader tl_bloom_down_frag, tl_bloom_up_frag, tl_brdf_table_frag, tl_caster_frag,
    tl_cutout_frag, tl_far_vert, tl_finish_frag, tl_flat_frag, tl_focus_frag, tl_irradiance_frag,
    tl_mars_sky_frag, tl_mesh_vert, tl_mirror_vert, tl_motion_frag, tl_motion_vert,
    tl_panorama_frag, tl_parts_frag, tl_pbr_coloured_frag, tl_pbr_mapped_frag, tl_pbr_plain_frag,
    tl_prefilter_frag, tl_show_shadow_frag, tl_show_velocity_frag, tl_sky_motion_frag,
    tl_smear_frag, tl_studio_sky_frag, tl_tiles_frag, tl_tint_frag, tl_weights_vert;

/* Interiors. */
extern const tl_shader tl_pane_frag, tl_plain_shade_frag, tl_room_coloured_frag,
    tl_room_mapped_frag, tl_room_plain_frag, tl_staged_frag;
