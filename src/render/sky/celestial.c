/* The pass that draws the celestial sphere, from back to front: the Milky Way, the stars, the discs
 * of the Sun, Moon and planets, and then the air and the ground.
 *
 * The scattering of sunlight is too slow to compute for every pixel. It is computed first into a
 * small texture, the sky-view table, with one texel for each direction. */
#include "render/gl/uploads.h"

#include "scenes/celestial.h"

enum { TABLE_WIDTH = 48, TABLE_HEIGHT = 64 };

extern const tl_render_pass tl_pass_celestial;

typedef struct {
    GLuint table, framebuffer;
    tl_vertex_array stars;
    uint32_t checksum; /* of the catalogue that `stars` holds */
} celestial_resources;

static void set_vector(tl_draw_context *context, const char *name, tl_vec3 v, double w) {
    glUniform4f(tl_uniform(context, name), (float)v.x, (float)v.y, (float)v.z, (float)w);
}

static void set_numbers(tl_draw_context *context, const char *name, double x, double y, double z,
                        double w) {
    set_vector(context, name, (tl_vec3){x, y, z}, w);
}

static void set_colour(tl_draw_context *context, const char *name, tl_colour colour) {
    set_numbers(context, name, colour.r, colour.g, colour.b, colour.a);
}

static void set_rotation(tl_draw_context *context, const char *name, const tl_mat4 *rotation) {
    float matrix[9];
    for (int i = 0; i < 9; i++)
        matrix[i] = (float)rotation->m[i / 3 * 4 + i % 3];
    glUniformMatrix3fv(tl_uniform(context, name), 1, GL_FALSE, matrix);
}

/* Starts a program, and sets the uniforms of projection.glsl and star_spot.glsl. */
static bool use(tl_draw_context *context, const tl_shader *vertex, const tl_shader *fragment) {
    const tl_celestial_frame *sky = context->frame->celestial;
    const tl_sky_projection *projection = &sky->projection;
    if (!tl_use_program(context, vertex, fragment))
        return false;
    set_rotation(context, "u_view_from_horizon", &projection->view_from_horizon);
    set_rotation(context, "u_horizon_from_j2000", &sky->horizon_from_j2000);
    set_numbers(context, "u_placement", projection->x, projection->y, projection->scale,
                projection->is_from_outside);
    set_numbers(context, "u_surroundings", sky->has_air, sky->has_ground, sky->is_diagram,
                sky->ground_opacity);
    set_numbers(context, "u_magnitudes", sky->limiting_magnitude, sky->magnitude_gain, 0, 0);
    return true;
}

static void draw_one_quad(tl_draw_context *context) {
    tl_draw_quads(context, &context->renderer->no_vertices, 1);
}

static void fill_table(tl_draw_context *context) {
    const tl_celestial_frame *sky = context->frame->celestial;
    if (!sky || !sky->has_air || !tl_use_program(context, &tl_screen_vert, &tl_scattering_frag))
        return;
    const celestial_resources *resources =
        tl_find_pass(context->renderer, &tl_pass_celestial)->state;
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resources->framebuffer);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           resources->table, 0);
    glViewport(0, 0, TABLE_WIDTH, TABLE_HEIGHT);
    glDisable(GL_BLEND);
    const tl_skylight *light = &sky->skylight;
    set_numbers(context, "u_sunlight", light->to_sun.y, light->sunlit_fraction,
                light->diffuse_light, 0);
    draw_one_quad(context);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target);
}

static void draw_background(tl_draw_context *context, const tl_celestial_frame *sky) {
    if ((sky->milky_way_strength == 0 && !sky->is_diagram) ||
        !use(context, &tl_screen_vert, &tl_milky_way_frag))
        return;
    tl_bind_map(context, 0, sky->maps[TL_MILKY_WAY_MAP], context->renderer->black);
    glUniform1f(tl_uniform(context, "u_strength"), (float)sky->milky_way_strength);
    draw_one_quad(context);
}

static void draw_stars(tl_draw_context *context, const tl_celestial_frame *sky) {
    celestial_resources *resources = context->pass->state;
    const tl_sky_catalogue *catalogue = sky->catalogue;
    if (!catalogue || !sky->has_stars || !use(context, &tl_sky_stars_vert, &tl_sky_stars_frag))
        return;
    if (resources->checksum != catalogue->checksum ||
        resources->stars.count != catalogue->star_count)
        tl_vertex_array_fill(&resources->stars, catalogue->stars, catalogue->star_count,
                             GL_STATIC_DRAW);
    resources->checksum = catalogue->checksum;
    set_vector(context, "u_motion", sky->velocity_c, sky->years);
    /* The catalogue is in order of brightness, so the stars that show are its first ones. */
    int count = 0;
    while (count < catalogue->star_count &&
           catalogue->stars[count].magnitude < sky->limiting_magnitude)
        count++;
    if (count > 0)
        tl_draw_arrays(context, resources->stars.array, GL_POINTS, count);
}

static void draw_disc(tl_draw_context *context, const tl_disc *disc) {
    if (!use(context, &tl_disc_vert, disc->is_sun ? &tl_sun_disc_frag : &tl_lit_disc_frag))
        return;
    /* The quad must cover the corona or the rings. */
    double reach = disc->corona > 0 ? 7 : disc->rings > 0 ? 2.3 : 1;
    set_numbers(context, "u_disc", disc->centre.x, disc->centre.y, reach, disc->magnitude);
    set_numbers(context, "u_disc_axes", disc->right.x, disc->right.y, disc->up.x, disc->up.y);
    set_rotation(context, "u_disc_from_body", &disc->disc_from_body);
    set_vector(context, "u_to_sun", disc->to_sun, disc->night_light);
    set_numbers(context, "u_features", disc->belts, disc->polar_caps, disc->rings,
                disc->flattening);
    set_numbers(context, "u_eclipse", disc->shadow.centre.x, disc->shadow.centre.y,
                disc->shadow.umbra, disc->shadow.penumbra);
    set_colour(context, "u_colour", disc->colour);
    set_colour(context, "u_transmission", disc->transmission);
    glUniform1f(tl_uniform(context, "u_corona"), (float)disc->corona);
    glUniform1i(tl_uniform(context, "u_has_map"), disc->is_moon);
    const tl_asset *const *maps = context->frame->celestial->maps;
    bool has_large_map = tl_find_upload(context, maps[TL_LARGE_MOON_MAP]) != NULL;
    tl_bind_map(context, 0, maps[has_large_map ? TL_LARGE_MOON_MAP : TL_SMALL_MOON_MAP],
                context->renderer->white);
    draw_one_quad(context);
}

static void draw_surroundings(tl_draw_context *context, const tl_celestial_frame *sky) {
    const celestial_resources *resources = context->pass->state;
    const tl_skylight *light = &sky->skylight;
    if (sky->is_diagram || (!sky->has_air && sky->ground_opacity == 0) ||
        !use(context, &tl_screen_vert, &tl_surroundings_frag))
        return;
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, resources->table);
    set_numbers(context, "u_shares", light->sun_share, light->moon_share, light->glow_share,
                light->zenith);
    set_vector(context, "u_sun", light->to_sun, sky->ground_light);
    set_vector(context, "u_sun_glare_centre", light->glares[0].direction,
               light->glares[0].radius_deg);
    set_colour(context, "u_sun_glare", light->glares[0].colour);
    set_vector(context, "u_moon_glare_centre", light->glares[1].direction,
               light->glares[1].radius_deg);
    set_colour(context, "u_moon_glare", light->glares[1].colour);
    draw_one_quad(context);
}

static void draw(tl_draw_context *context) {
    const tl_celestial_frame *sky = context->frame->celestial;
    if (!sky)
        return;
    draw_background(context, sky);
    draw_stars(context, sky);
    for (int i = 0; i < sky->disc_count; i++)
        draw_disc(context, &sky->discs[i]);
    draw_surroundings(context, sky);
}

static bool create(tl_renderer *renderer, void *state) {
    (void)renderer;
    celestial_resources *resources = state;
    resources->stars = tl_vertex_array_create((const int[]){3, 3, 1, 1, 0}, false);
    glGenFramebuffers(1, &resources->framebuffer);
    /* Ten bits for each channel prevent colour banding, and every GPU can render to this format. */
    resources->table = tl_new_texture(GL_RGB10_A2, TABLE_WIDTH, TABLE_HEIGHT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    return true;
}

static void destroy(void *state) {
    celestial_resources *resources = state;
    tl_vertex_array_destroy(&resources->stars);
    glDeleteFramebuffers(1, &resources->framebuffer);
    glDeleteTextures(1, &resources->table);
}

const tl_render_pass tl_pass_celestial = {.state_size = sizeof(celestial_resources),
                                          .create = create,
                                          .prepare = fill_table,
                                          .draw = draw,
                                          .skips_depth_test = true,
                                          .destroy = destroy};
