#include "render/pbr/models.h"

#include "render/pbr/pbr_resources.h"

#include <stdlib.h>

/* At this size one picture takes 360 MB of the GPU's memory. */
enum { LARGEST_PICTURE = 8192 };

tl_cast *tl_find_cast(const tl_renderer *renderer, const void *owner) {
    tl_cast *cast = renderer->resources ? renderer->resources->casts : NULL;
    while (cast && cast->owner != owner)
        cast = cast->next;
    return cast;
}

const tl_gpu_model *tl_find_gpu_model(const tl_cast *cast, const tl_model *model) {
    for (int i = 0; i < cast->model_count; i++)
        if (cast->models[i].model == model)
            return &cast->models[i];
    return NULL;
}

/* The model itself may be gone by now. */
static void delete_model(tl_gpu_model *gpu) {
    for (int i = 0; gpu->primitives && i < gpu->primitive_count; i++)
        tl_delete_primitive(&gpu->primitives[i]);
    free(gpu->primitives);
    free(gpu->textures);
}

static void delete_cast(tl_cast *cast) {
    for (int i = 0; i < cast->picture_count; i++)
        glDeleteTextures(1, cast->pictures[i].texture);
    for (int i = 0; i < cast->model_count; i++)
        delete_model(&cast->models[i]);
    glDeleteTextures(2, cast->pose_textures);
    glDeleteTextures(1, &cast->brdf_table);
    glDeleteTextures(2, (GLuint[]){cast->environment.radiance, cast->environment.irradiance});
    free(cast->models);
    free(cast->pictures);
    free(cast->draws);
    free(cast->poses);
    free(cast);
}

void tl_release_models(tl_renderer *renderer, const void *owner) {
    if (!renderer->resources)
        return;
    for (tl_cast **link = &renderer->resources->casts; *link;) {
        tl_cast *cast = *link;
        if (owner && cast->owner != owner) {
            link = &cast->next;
        } else {
            *link = cast->next;
            delete_cast(cast);
        }
    }
    if (!owner) {
        tl_pbr_resources_destroy(renderer->resources);
        renderer->resources = NULL;
    }
}

/* A picture that serves both as colours and as numbers is listed once for each. */
static void list_pictures(tl_cast *cast, tl_gpu_model *gpu) {
    const tl_model *model = gpu->model;
    for (int i = 0; i < model->material_count * TL_MODEL_MAP_COUNT; i++) {
        tl_model_map_kind kind = (tl_model_map_kind)(i % TL_MODEL_MAP_COUNT);
        int image = model->materials[i / TL_MODEL_MAP_COUNT].maps[kind].image;
        if (image < 0 || !model->images[image].bytes)
            continue;
        tl_picture_slot slot = {&model->images[image], &gpu->textures[image][tl_is_srgb(kind)],
                                tl_is_srgb(kind)};
        int place = 0;
        while (place < cast->picture_count && cast->pictures[place].texture != slot.texture)
            place++;
        cast->pictures[place] = slot;
        cast->picture_count += place == cast->picture_count;
    }
}

static bool add_model(tl_cast *cast, const tl_model *model, int largest_texture, tl_error *error) {
    tl_gpu_model *gpu = &cast->models[cast->model_count++];
    *gpu = (tl_gpu_model){model, model->primitive_count,
                          calloc((size_t)model->primitive_count, sizeof *gpu->primitives),
                          calloc((size_t)model->image_count + 1, sizeof *gpu->textures)};
    if (!gpu->primitives || !gpu->textures)
        return tl_fail(error, "out of memory.");
    list_pictures(cast, gpu);
    for (int node = 0; node < model->node_count; node++) {
        int index = model->nodes[node].mesh;
        tl_model_mesh mesh = index < 0 ? (tl_model_mesh){0} : model->meshes[index];
        for (int i = mesh.first_primitive; i < mesh.first_primitive + mesh.primitive_count; i++)
            if (!gpu->primitives[i].array &&
                !tl_upload_primitive(&gpu->primitives[i], &model->primitives[i], mesh.target_count,
                                     largest_texture, error))
                return false;
    }
    return true;
}

static bool make_room(tl_cast *cast, const tl_pbr_frame *pbr, int largest_texture,
                      tl_error *error) {
    int64_t texels = 0;
    size_t images = 0;
    for (int i = 0; i < pbr->instance_count; i++) {
        tl_count_capacity(pbr->instances[i].pose->model, &cast->draw_room, &texels);
        images += (size_t)pbr->instances[i].pose->model->image_count;
    }
    if (texels / TL_POSES_WIDTH >= largest_texture)
        return tl_fail(error, "it has more moving parts than this GPU takes. Join some meshes.");
    cast->instance_count = pbr->instance_count;
    cast->pose_rows = (int)(texels / TL_POSES_WIDTH) + 1;
    cast->models = calloc((size_t)pbr->instance_count + 1, sizeof *cast->models);
    cast->pictures = calloc(2 * images + 1, sizeof *cast->pictures);
    cast->draws = calloc((size_t)cast->draw_room + 1, sizeof *cast->draws);
    cast->poses = calloc(2 * (size_t)cast->pose_rows * TL_POSES_WIDTH, sizeof *cast->poses);
    if (cast->models && cast->pictures && cast->draws && cast->poses)
        return true;
    tl_fail(error, "out of memory.");
    return false;
}

bool tl_upload_models(tl_renderer *renderer, const tl_pbr_frame *pbr, const void *owner,
                      tl_error *error) {
    tl_release_models(renderer, owner);
    renderer->resources = renderer->resources ? renderer->resources : tl_pbr_resources_create();
    tl_cast *cast = renderer->resources ? calloc(1, sizeof *cast) : NULL;
    if (!cast)
        return tl_fail(error, "out of memory.");
    bool ok = make_room(cast, pbr, renderer->largest_texture, error);
    for (int i = 0; ok && i < pbr->instance_count; i++) {
        const tl_model *model = pbr->instances[i].pose->model;
        ok = tl_find_gpu_model(cast, model) ||
             add_model(cast, model, renderer->largest_texture, error);
    }
    if (!ok) {
        delete_cast(cast);
        return false;
    }
    cast->owner = owner;
    cast->next = renderer->resources->casts;
    renderer->resources->casts = cast;
    return true;
}

const tl_model_image *tl_model_picture(const tl_renderer *renderer, const void *owner, int index) {
    const tl_cast *cast = tl_find_cast(renderer, owner);
    return cast && index < cast->picture_count ? cast->pictures[index].image : NULL;
}

int tl_largest_model_picture(const tl_renderer *renderer) {
    return renderer->largest_texture < LARGEST_PICTURE ? renderer->largest_texture
                                                       : LARGEST_PICTURE;
}

void tl_upload_model_picture(tl_renderer *renderer, const void *owner, int index, int width,
                             int height, const uint8_t *pixels) {
    const tl_picture_slot *slot = &tl_find_cast(renderer, owner)->pictures[index];
    GLsizei levels = 1;
    while ((width | height) >> levels)
        levels++;
    glGenTextures(1, slot->texture);
    glBindTexture(GL_TEXTURE_2D, *slot->texture);
    glTexStorage2D(GL_TEXTURE_2D, levels, slot->is_srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, width,
                   height);
    if (!pixels)
        return;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
}
