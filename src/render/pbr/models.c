#include "render/pbr/models.h"

#include "render/gl/uploads.h"
#include "render/pbr/primitives.h"
#include "render/pbr/render_targets.h"
#include "render/pbr/skinning.h"

#include <stdlib.h>

/* A square texture of this size takes 360 MB of GPU memory, with its mipmaps. */
enum { LARGEST_PICTURE = 8192 };

static tl_gpu_models *models_of(const tl_renderer *renderer, const void *owner) {
    return tl_find_view_resource(renderer, owner, TL_MODELS_RESOURCE);
}

/* This must not read gpu->model, which may already be freed. */
static void delete_model(tl_gpu_model *gpu) {
    for (int i = 0; gpu->primitives && i < gpu->primitive_count; i++)
        tl_delete_primitive(&gpu->primitives[i]);
    free(gpu->primitives);
    free(gpu->textures);
}

static void delete_gpu_models(void *resource) {
    tl_gpu_models *gpu_models = resource;
    for (int i = 0; i < gpu_models->picture_count; i++)
        glDeleteTextures(1, gpu_models->pictures[i].texture);
    for (int i = 0; i < gpu_models->model_count; i++)
        delete_model(&gpu_models->models[i]);
    glDeleteTextures(2, gpu_models->pose_textures);
    glDeleteTextures(1, &gpu_models->brdf_table);
    glDeleteTextures(
        2, (GLuint[]){gpu_models->environment.radiance, gpu_models->environment.irradiance});
    free(gpu_models->models);
    free(gpu_models->pictures);
    free(gpu_models->draws);
    free(gpu_models->poses);
    free(gpu_models);
}

/* OpenGL ES 3.0 has float textures, but can render to them only with an extension. */
static bool can_draw_floats(GLuint framebuffer) {
    GLint screen = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &screen);
    GLuint texture = tl_new_texture(GL_RGBA16F, 1, 1);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    bool can = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glDeleteTextures(1, &texture);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)screen);
    return can;
}

static void create_shared_objects(tl_pbr_resources *resources) {
    glGenBuffers(1, &resources->block);
    glGenBuffers(1, &resources->room_block);
    glGenFramebuffers(1, &resources->baking_framebuffer);
    resources->has_floats = can_draw_floats(resources->baking_framebuffer);

    /* The shadow map has two samplers. The first does filtered depth comparisons, and the second
     * returns the stored depths. */
    glGenSamplers(2, resources->shadow_samplers);
    glSamplerParameteri(resources->shadow_samplers[0], GL_TEXTURE_COMPARE_MODE,
                        GL_COMPARE_REF_TO_TEXTURE);
    for (GLuint i = 0; i < 2; i++) {
        GLuint sampler = resources->shadow_samplers[i];
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, i ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, i ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glBindSampler(TL_UNIT_SHADOW + i, sampler);
    }
}

static void destroy(void *state) {
    tl_pbr_resources *resources = state;
    for (int i = 0; i < TL_KEPT_TARGETS; i++)
        tl_delete_targets(&resources->targets[i]);
    glDeleteBuffers(2, (GLuint[]){resources->block, resources->room_block});
    glDeleteFramebuffers(1, &resources->baking_framebuffer);
    glDeleteSamplers(2, resources->shadow_samplers);
    glDeleteSamplers(TL_SAMPLER_KINDS, resources->samplers);
}

const tl_render_pass tl_pass_models = {.state_size = sizeof(tl_pbr_resources), .destroy = destroy};

/* An image that is used both as sRGB colour and as linear data is listed twice. */
static void list_pictures(tl_gpu_models *gpu_models, tl_gpu_model *gpu) {
    const tl_model *model = gpu->model;
    for (int i = 0; i < model->material_count * TL_MODEL_MAP_COUNT; i++) {
        tl_model_map_kind kind = (tl_model_map_kind)(i % TL_MODEL_MAP_COUNT);
        int image = model->materials[i / TL_MODEL_MAP_COUNT].maps[kind].image;
        if (image < 0 || !model->images[image].bytes)
            continue;
        tl_picture_slot slot = {&model->images[image], &gpu->textures[image][tl_is_srgb(kind)],
                                tl_is_srgb(kind)};
        int place = 0;
        while (place < gpu_models->picture_count &&
               gpu_models->pictures[place].texture != slot.texture)
            place++;
        gpu_models->pictures[place] = slot;
        gpu_models->picture_count += place == gpu_models->picture_count;
    }
}

static bool add_model(tl_gpu_models *gpu_models, const tl_model *model, int largest_texture,
                      tl_error *error) {
    tl_gpu_model *gpu = &gpu_models->models[gpu_models->model_count++];
    *gpu = (tl_gpu_model){model, model->primitive_count,
                          calloc((size_t)model->primitive_count, sizeof *gpu->primitives),
                          calloc((size_t)model->image_count + 1, sizeof *gpu->textures)};
    if (!gpu->primitives || !gpu->textures)
        return tl_fail(error, "out of memory.");
    list_pictures(gpu_models, gpu);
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

static bool allocate_frame_memory(tl_gpu_models *gpu_models, const tl_pbr_frame *pbr,
                                  int largest_texture, tl_error *error) {
    int64_t texels = 0;
    size_t images = 0;
    for (int i = 0; i < pbr->instance_count; i++) {
        tl_count_capacity(pbr->instances[i].pose->model, &gpu_models->draw_capacity, &texels);
        images += (size_t)pbr->instances[i].pose->model->image_count;
    }
    if (texels / TL_POSES_WIDTH >= largest_texture)
        return tl_fail(error, "it has more moving parts than this GPU takes. Join some meshes.");
    gpu_models->instance_count = pbr->instance_count;
    gpu_models->pose_rows = (int)(texels / TL_POSES_WIDTH) + 1;
    gpu_models->models = calloc((size_t)pbr->instance_count + 1, sizeof *gpu_models->models);
    gpu_models->pictures = calloc(2 * images + 1, sizeof *gpu_models->pictures);
    gpu_models->draws = calloc((size_t)gpu_models->draw_capacity + 1, sizeof *gpu_models->draws);
    gpu_models->poses =
        calloc(2 * (size_t)gpu_models->pose_rows * TL_POSES_WIDTH, sizeof *gpu_models->poses);
    if (gpu_models->models && gpu_models->pictures && gpu_models->draws && gpu_models->poses)
        return true;
    tl_fail(error, "out of memory.");
    return false;
}

bool tl_upload_models(tl_renderer *renderer, const tl_pbr_frame *pbr, const void *owner,
                      tl_error *error) {
    tl_pbr_resources *resources = tl_find_pass(renderer, &tl_pass_models)->state;
    tl_release_view_resources(renderer, owner, TL_MODELS_RESOURCE);
    if (!resources->block)
        create_shared_objects(resources);
    tl_gpu_models *gpu_models = calloc(1, sizeof *gpu_models);
    if (!gpu_models)
        return tl_fail(error, "out of memory.");
    bool ok = allocate_frame_memory(gpu_models, pbr, renderer->largest_texture, error);
    for (int i = 0; ok && i < pbr->instance_count; i++) {
        const tl_model *model = pbr->instances[i].pose->model;
        ok = tl_find_gpu_model(gpu_models, model) ||
             add_model(gpu_models, model, renderer->largest_texture, error);
    }
    if (!ok) {
        delete_gpu_models(gpu_models);
        return false;
    }
    gpu_models->link =
        (tl_view_resource){renderer->view_resources, owner, TL_MODELS_RESOURCE, delete_gpu_models};
    renderer->view_resources = &gpu_models->link;
    return true;
}

void tl_set_quality_level(tl_renderer *renderer, const void *owner,
                          tl_quality_level quality_level) {
    tl_gpu_models *gpu_models = models_of(renderer, owner);
    if (gpu_models)
        gpu_models->quality_level = quality_level;
}

const tl_model_image *tl_model_picture(const tl_renderer *renderer, const void *owner, int index) {
    const tl_gpu_models *gpu_models = models_of(renderer, owner);
    return gpu_models && index < gpu_models->picture_count ? gpu_models->pictures[index].image
                                                           : NULL;
}

int tl_largest_model_picture(const tl_renderer *renderer) {
    return renderer->largest_texture < LARGEST_PICTURE ? renderer->largest_texture
                                                       : LARGEST_PICTURE;
}

void tl_upload_model_picture(tl_renderer *renderer, const void *owner, int index, int width,
                             int height, const uint8_t *pixels) {
    const tl_picture_slot *slot = &models_of(renderer, owner)->pictures[index];
    *slot->texture = tl_new_texture(slot->is_srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, width, height);
    if (!pixels)
        return;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
}
