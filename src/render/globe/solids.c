/* The frame's solids: heavenly bodies by casting rays, and everything else as a mesh. */
#include "render/internal.h"

/* ATMOSPHERE_TOP in shaders_es/globe/atmosphere.glsl, and GLOW_RADII in star.frag. */
#define ATMOSPHERE_TOP 1.045F
#define GLOW_RADII 2.6F

static void set_ball(tl_pass *pass, const char *name, tl_vec3 centre, double radius) {
    vec3 turned = {(float)centre.x, (float)centre.y, (float)centre.z};
    glm_mat4_mulv3(pass->view, turned, 0, turned);
    glUniform4f(tl_uniform(&pass->renderer->programs, name), turned[0], turned[1], turned[2],
                (float)radius);
}

static void set_sunlight(tl_pass *pass, const tl_sunlight *light) {
    static const tl_sunlight plain = {0};
    if (light)
        tl_share_frame(pass, tl_normalize(light->sun));
    light = light ? light : &plain;
    set_ball(pass, "u_sun", light->sun, light->sun_radius);
    set_ball(pass, "u_occluder", light->occluder, light->occluder_radius);
    glUniform3f(tl_uniform(&pass->renderer->programs, "u_shadow"), (float)light->flattening,
                light->shows_outlines, (float)light->night_light);
}

static void set_colour(tl_programs *programs, const char *name, tl_colour colour) {
    glUniform4f(tl_uniform(programs, name), colour.r, colour.g, colour.b, colour.a);
}

static void draw_ball(tl_pass *pass, const tl_solid *solid) {
    const tl_shader *shader = &tl_planet_frag;
    float reach = ATMOSPHERE_TOP; /* of what is drawn, in radii */
    if (tl_may_draw(TL_SUNS_AND_MOONS) && solid->material.shading != TL_PLANET) {
        shader = solid->material.shading == TL_STAR ? &tl_star_frag : &tl_airless_frag;
        reach = solid->material.shading == TL_STAR ? GLOW_RADII : 1.02F;
    }
    tl_renderer *renderer = pass->renderer;
    const tl_material *material = &solid->material;
    mat4 model_view;
    tl_model_view(pass, &solid->world, model_view);
    float distance = glm_vec3_norm(model_view[3]);
    float radius = glm_vec3_norm(model_view[0]);
    float sine = fminf(reach * radius / distance, 0.9999F);
    bool is_seen = distance > radius && sine * (float)pass->target.height >
                                            0.1F * (float)pass->frame->camera.field_of_view;
    if (!is_seen || !tl_use_program(&renderer->programs, &tl_billboard_vert, shader))
        return;
    tl_set_model_view(pass, &solid->world);
    if (material->shading == TL_STAR)
        set_colour(&renderer->programs, "u_diffuse", material->diffuse);
    else
        set_sunlight(pass, solid->sunlight);
    tl_bind_map(pass, 2, material->water_map, renderer->black);
    tl_bind_map(pass, 1, material->lights_map, renderer->black);
    tl_bind_map(pass, 0, material->map, renderer->black);
    /* The cone from the eye that touches all of it is this wide at the centre. */
    tl_draw_billboard(pass, model_view[3], distance * sine / sqrtf(1 - sine * sine));
}

static float decal_aspect(const tl_pass *pass, const tl_asset *map) {
    const tl_upload *upload = tl_find_upload(pass, map);
    if (!upload)
        return 1;
    return map->kind == TL_DECAL ? (float)upload->width / (float)upload->height : 0;
}

static void draw_phong(tl_pass *pass, const tl_solid *solid) {
    tl_programs *programs = &pass->renderer->programs;
    const tl_material *material = &solid->material;
    const tl_mesh *mesh = &pass->renderer->meshes[solid->shape];
    if (!tl_use_program(programs, &tl_solid_vert, &tl_phong_frag))
        return;
    tl_set_model_view(pass, &solid->world);
    set_colour(programs, "u_ambient", material->ambient);
    set_colour(programs, "u_diffuse", material->diffuse);
    set_colour(programs, "u_specular", material->specular);
    set_colour(programs, "u_emissive", material->emissive);
    glUniform1f(tl_uniform(programs, "u_shininess"), (float)material->shininess);
    glUniform1f(tl_uniform(programs, "u_decal_aspect"), decal_aspect(pass, material->map));
    tl_bind_map(pass, 0, material->map, pass->renderer->white);
    if (solid->shape != TL_DISC) /* it is seen from both sides */
        glEnable(GL_CULL_FACE);
    glBindVertexArray(mesh->vertices.array);
    glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_SHORT, NULL);
    glDisable(GL_CULL_FACE);
    pass->stats.draw_calls++;
    pass->stats.triangles += mesh->index_count / 3;
}

static bool is_translucent(const tl_solid *solid) {
    tl_shading shading = solid->material.shading;
    return (shading == TL_PHONG || shading == TL_MATTE) && solid->material.diffuse.a < 1;
}

static void flush_matte(tl_pass *pass) {
    if (tl_may_draw(TL_MATTE_SOLIDS))
        tl_matte_flush(pass);
}

static void draw_in_order(tl_pass *pass, bool translucent, bool with_matte) {
    const tl_frame *frame = pass->frame;
    for (const tl_solid *solid = frame->solids; solid < frame->solids + frame->count.solids;
         solid++) {
        if (is_translucent(solid) != translucent)
            continue;
        if (solid->material.shading == TL_MATTE) {
            if (tl_may_draw(TL_MATTE_SOLIDS) && with_matte)
                tl_matte_add(pass, solid, tl_matte_mesh(pass, solid));
        } else if (tl_may_draw(TL_GLOBES)) {
            flush_matte(pass);
            (solid->material.shading == TL_PHONG ? draw_phong : draw_ball)(pass, solid);
        }
    }
    flush_matte(pass);
}

static void draw_matte_by_mesh(tl_pass *pass) {
    const tl_frame *frame = pass->frame;
    for (tl_shape mesh = 0; mesh < TL_SHAPE_COUNT; mesh++) {
        tl_shape other = mesh == TL_GEM ? TL_SPHERE : mesh;
        for (const tl_solid *solid = frame->solids; solid < frame->solids + frame->count.solids;
             solid++)
            if ((solid->shape == mesh || solid->shape == other) &&
                solid->material.shading == TL_MATTE && !is_translucent(solid) &&
                tl_matte_mesh(pass, solid) == mesh)
                tl_matte_add(pass, solid, mesh);
    }
    tl_matte_flush(pass);
}

void tl_draw_solids(tl_pass *pass) {
    /* With the depth test, the order of what is opaque makes no difference. */
    bool keeps_order = pass->frame->ignores_depth;
    glDepthMask(GL_TRUE);
    glDepthFunc(keeps_order ? GL_ALWAYS : GL_LEQUAL);
    draw_in_order(pass, false, keeps_order);
    if (tl_may_draw(TL_MATTE_SOLIDS) && !keeps_order)
        draw_matte_by_mesh(pass);
    /* What is translucent goes over the rest, and hides nothing. */
    glDepthMask(GL_FALSE);
    draw_in_order(pass, true, true);
}
