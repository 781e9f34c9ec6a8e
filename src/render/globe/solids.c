#include "render/globe/solids.h"

#include "render/gl/uploads.h"

/* These must equal the constants of the same names in atmosphere.glsl and star.frag. */
#define ATMOSPHERE_TOP 1.045F
#define GLOW_RADII 2.6F

static void set_sphere_uniform(tl_draw_context *context, const char *name, tl_vec3 centre,
                               double radius) {
    vec3 turned = {(float)centre.x, (float)centre.y, (float)centre.z};
    glm_mat4_mulv3(context->view, turned, 0, turned);
    glUniform4f(tl_uniform(context, name), turned[0], turned[1], turned[2], (float)radius);
}

void tl_set_sunlight(tl_draw_context *context, const tl_sunlight *light) {
    static const tl_sunlight plain = {0};
    if (light)
        tl_upload_frame_block(context, tl_normalize(light->sun));
    light = light ? light : &plain;
    set_sphere_uniform(context, "u_sun", light->sun, light->sun_radius);
    set_sphere_uniform(context, "u_occluder", light->occluder, light->occluder_radius);
    glUniform3f(tl_uniform(context, "u_shadow"), (float)light->flattening, light->shows_outlines,
                (float)light->night_light);
}

void tl_bind_globe_maps(tl_draw_context *context, const tl_material *material, GLuint plain) {
    GLuint black = context->renderer->black;
    const tl_season_maps *seasons = material->seasons;
    /* A view that has just changed its material may draw before the new maps have loaded. */
    bool has_seasons = seasons && tl_find_upload(context, &seasons->tints);
    glUniform1f(tl_uniform(context, "u_season"), has_seasons ? material->season : -1);
    tl_bind_map(context, 4, has_seasons ? &seasons->snow : NULL, black);
    tl_bind_map(context, 3, has_seasons ? &seasons->tints : NULL, black);
    tl_bind_map(context, 2, material->water_map, black);
    tl_bind_map(context, 1, material->lights_map, black);
    tl_bind_map(context, 0, material->map, plain);
}

static void set_colour(tl_draw_context *context, const char *name, tl_colour colour) {
    glUniform4f(tl_uniform(context, name), colour.r, colour.g, colour.b, colour.a);
}

/* Draws a sphere by ray casting on a billboard. `reach` is how far from the centre the shader
 * draws, in radii of the sphere. An atmosphere or a glow needs a reach above 1. */
static void ray_cast_sphere(tl_draw_context *context, const tl_solid *solid,
                            const tl_shader *shader, float reach,
                            void (*set_uniforms)(tl_draw_context *context, const tl_solid *solid)) {
    mat4 model_view;
    tl_model_view(context, &solid->world, model_view);
    float distance = glm_vec3_norm(model_view[3]);
    float radius = glm_vec3_norm(model_view[0]);
    float sine = fminf(reach * radius / distance, 0.9999F);
    bool is_seen = distance > radius && sine * (float)context->target.height >
                                            0.1F * (float)context->frame->camera.field_of_view;
    if (!is_seen || !tl_use_program(context, &tl_billboard_vert, shader))
        return;
    tl_set_model_view(context, &solid->world);
    set_uniforms(context, solid);
    tl_bind_globe_maps(context, &solid->material, context->renderer->black);
    /* The billboard must cover the cone of rays from the eye that touch the sphere. */
    tl_draw_billboard(context, model_view[3], distance * sine / sqrtf(1 - sine * sine));
}

static void set_planet_uniforms(tl_draw_context *context, const tl_solid *solid) {
    tl_set_sunlight(context, solid->sunlight);
}

void tl_draw_planet(tl_draw_context *context, const tl_solid *solid) {
    ray_cast_sphere(context, solid, &tl_planet_frag, ATMOSPHERE_TOP, set_planet_uniforms);
}

static void set_airless_uniforms(tl_draw_context *context, const tl_solid *solid) {
    tl_set_sunlight(context, solid->sunlight);
    set_colour(context, "u_ambient", solid->material.ambient);
    set_colour(context, "u_umbra_light", solid->material.umbra_light);
}

void tl_draw_airless(tl_draw_context *context, const tl_solid *solid) {
    ray_cast_sphere(context, solid, &tl_airless_frag, 1.02F, set_airless_uniforms);
}

static void set_star_uniforms(tl_draw_context *context, const tl_solid *solid) {
    set_colour(context, "u_diffuse", solid->material.diffuse);
}

void tl_draw_star(tl_draw_context *context, const tl_solid *solid) {
    ray_cast_sphere(context, solid, &tl_star_frag, GLOW_RADII, set_star_uniforms);
}

static float decal_aspect(const tl_draw_context *context, const tl_asset *map) {
    const tl_upload *upload = tl_find_upload(context, map);
    if (!upload)
        return 1;
    return map->kind == TL_DECAL ? (float)upload->width / (float)upload->height : 0;
}

void tl_draw_phong(tl_draw_context *context, const tl_solid *solid) {
    const tl_material *material = &solid->material;
    const tl_mesh *mesh = &context->renderer->meshes[solid->shape];
    if (!tl_use_program(context, &tl_solid_vert, &tl_phong_frag))
        return;
    tl_set_model_view(context, &solid->world);
    set_colour(context, "u_ambient", material->ambient);
    set_colour(context, "u_diffuse", material->diffuse);
    set_colour(context, "u_specular", material->specular);
    set_colour(context, "u_emissive", material->emissive);
    glUniform1f(tl_uniform(context, "u_shininess"), (float)material->shininess);
    glUniform1f(tl_uniform(context, "u_decal_aspect"), decal_aspect(context, material->map));
    tl_bind_globe_maps(context, material, context->renderer->white);
    if (solid->shape != TL_DISC) /* a disc is visible from both sides */
        glEnable(GL_CULL_FACE);
    glBindVertexArray(mesh->vertices.array);
    glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_SHORT, NULL);
    glDisable(GL_CULL_FACE);
    context->stats.draw_calls++;
    context->stats.triangles += mesh->index_count / 3;
}

/* Draws either the opaque or the translucent solids, in the frame's order. */
static void draw_in_order(tl_draw_context *context, bool translucent, bool with_matte) {
    const tl_frame *frame = context->frame;
    const tl_solid_options *options =
        tl_find_pass(context->renderer, &tl_pass_opaque_solids)->options;
    for (const tl_solid *solid = frame->solids; solid < frame->solids + frame->count.solids;
         solid++) {
        tl_shading shading = solid->material.shading;
        if (tl_is_translucent(solid) != translucent || !options->draw[shading] ||
            (shading == TL_MATTE && !with_matte))
            continue;
        if (shading != TL_MATTE && options->flush)
            options->flush(context);
        options->draw[shading](context, solid);
    }
    if (options->flush)
        options->flush(context);
}

/* With a depth test the order does not matter, so matte solids are left to the matte pass, which
 * groups them by mesh. */
static void draw_opaque(tl_draw_context *context) {
    bool keeps_order = context->frame->ignores_depth;
    glDepthMask(GL_TRUE);
    glDepthFunc(keeps_order ? GL_ALWAYS : GL_LEQUAL);
    draw_in_order(context, false, keeps_order);
}

/* This pass and all later passes test depth but do not write depth. */
static void draw_translucent(tl_draw_context *context) {
    glDepthMask(GL_FALSE);
    draw_in_order(context, true, true);
}

/* Phong solids use only the basic meshes. The matte pass creates the others. */
static bool create_meshes(tl_renderer *renderer, void *state) {
    (void)state;
    return tl_create_basic_meshes(renderer->meshes);
}

const tl_render_pass tl_pass_opaque_solids = {.create = create_meshes, .draw = draw_opaque};
const tl_render_pass tl_pass_translucent_solids = {.draw = draw_translucent};
