/* Plain solids. There may be thousands, so those that share a mesh and a map are drawn at once. */
#include "render/internal.h"

#include "scenes/figures.h"

#define SMALL_PIXELS 5 /* a sphere of this radius looks round with few faces */

void tl_matte_flush(tl_pass *pass) {
    tl_renderer *renderer = pass->renderer;
    tl_programs *programs = &renderer->programs;
    int count = pass->batch.count;
    pass->batch.count = 0;
    if (count == 0 || !tl_use_program(programs, &tl_matte_vert, &tl_matte_frag))
        return;
    const tl_mesh *mesh = &renderer->meshes[pass->batch.shape];
    const tl_upload *map = tl_find_upload(pass, pass->batch.map);
    vec3 light;
    tl_from_eye(pass, pass->frame->light.position, light);
    glm_mat4_mulv3(pass->view, light, 0, light);
    glUniform4f(tl_uniform(programs, "u_point_light"), light[0], light[1], light[2],
                pass->frame->light.is_point);
    glUniform1i(tl_uniform(programs, "u_map_channels"), map ? tl_asset_channels(map->asset) : 0);
    tl_bind_map(pass, 0, pass->batch.map, renderer->white);
    tl_vertex_array_fill(&renderer->instances, renderer->instance_batch, count, GL_STREAM_DRAW);
    glBindVertexArray(mesh->vertices.array);
    glDrawElementsInstanced(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_SHORT, NULL, count);
    pass->stats.draw_calls++;
    pass->stats.triangles += count * (mesh->index_count / 3);
}

tl_shape tl_matte_mesh(const tl_pass *pass, const tl_solid *solid) {
    if (solid->shape != TL_SPHERE)
        return solid->shape;
    double span = tl_camera_span(&pass->frame->camera, tl_column(&solid->world, 3));
    double pixels =
        tl_solid_radius(solid) / span * fmin(pass->target.width, pass->target.height) / 2;
    return pixels < SMALL_PIXELS * pass->target.pixel_ratio ? TL_GEM : TL_SPHERE;
}

void tl_matte_add(tl_pass *pass, const tl_solid *solid, tl_shape mesh) {
    const tl_material *material = &solid->material;
    if (mesh != pass->batch.shape || material->map != pass->batch.map ||
        pass->batch.count == TL_INSTANCE_BATCH)
        tl_matte_flush(pass);
    pass->batch.shape = mesh;
    pass->batch.map = material->map;
    tl_instance *instance = &pass->renderer->instance_batch[pass->batch.count++];
    mat4 model_view;
    tl_model_view(pass, &solid->world, model_view);
    for (int column = 0; column < 4; column++)
        glm_vec3_copy(model_view[column], instance->columns[column]);
    instance->colour = material->diffuse;
    instance->glows = material->glows;
    instance->is_faceted = solid->shape == TL_GEM ? 1 : 0;
}
