#include "render/mesh/meshes.h"

#include "render/mesh/internal.h"

#include <string.h>

#define DASH_PIXELS 11 /* the length of a dash and its gap, in the unit of line widths */

/* The uniform block World of shaders_es/mesh/world.glsl, in std140 layout. */
typedef struct {
    mat4 view;
    float eye[4];
    tl_mesh_light lights[TL_MAX_MESH_LIGHTS];
    int32_t light_count;
    float ambient, dash_length, padding;
} world_block;

static void to_floats(const tl_mat4 *matrix, mat4 out) {
    for (int i = 0; i < 16; i++)
        out[i / 4][i % 4] = (float)matrix->m[i];
}

/* Makes a projection scale and then move the picture, in normalised device coordinates. */
static void scale_and_move(mat4 projection, int axis, float scale, float offset) {
    for (int column = 0; column < 4; column++)
        projection[column][axis] =
            scale * projection[column][axis] + offset * projection[column][3];
}

static float shorter_side(const tl_draw_context *context) {
    return (float)tl_min(context->target.width, context->target.height);
}

/* Completes the context's camera, which the later passes use too. `view` gets the whole view
 * matrix, including the translation that the context's matrix leaves out. */
static void set_camera(tl_draw_context *context, mat4 view) {
    const tl_mesh_view *meshes = context->frame->meshes;
    const double *shift = context->frame->camera.shift;
    if (meshes->has_matrices) {
        context->eye = (tl_vec3){0, 0, 0};
        to_floats(&meshes->view, context->view);
        to_floats(&meshes->projection, context->projection);
        glm_mat4_copy(context->view, view);
    } else {
        const tl_mat4 world = tl_identity();
        context->view[0][3] = context->view[1][3] = context->view[2][3] = 0;
        tl_model_view(context, &world, view);
        scale_and_move(context->projection, 0, 1,
                       (float)shift[0] * shorter_side(context) / (float)context->target.width);
        scale_and_move(context->projection, 1, 1,
                       (float)shift[1] * shorter_side(context) / (float)context->target.height);
    }
    tl_upload_frame_block(context, (tl_vec3){0, 0, 0});
}

static void upload_world_block(tl_draw_context *context, mat4 view) {
    const tl_mesh_view *meshes = context->frame->meshes;
    const tl_mesh_state *state = context->pass->state;
    world_block block = {.light_count = meshes->world->light_count,
                         .ambient = meshes->world->ambient,
                         .dash_length = DASH_PIXELS * context->pixel * 2 * (float)meshes->span /
                                        shorter_side(context)};
    glm_mat4_copy(view, block.view);
    memcpy(block.eye, meshes->eye, sizeof block.eye);
    memcpy(block.lights, meshes->world->lights, sizeof block.lights);
    glBindBufferBase(GL_UNIFORM_BUFFER, TL_WORLD_BINDING, state->world_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

enum { OBJECTS = 1, STROKES = 2 };

/* Draws the view's objects, its strokes or both, in their order. */
static void draw_in_order(tl_draw_context *context, tl_mesh_copy *copy, unsigned kinds) {
    const tl_mesh_view *meshes = context->frame->meshes;
    if ((kinds & OBJECTS) && meshes->world->shows_skybox && copy->cube_source != 0 &&
        tl_use_mesh_program(context, &tl_screen_vert, &tl_skybox_frag)) {
        glDisable(GL_DEPTH_TEST);
        tl_draw_quads(context, &context->renderer->no_vertices, 1);
    }
    for (const tl_mesh_draw *draw = meshes->draws; draw < meshes->draws + meshes->draw_count;
         draw++) {
        if (!(kinds & (draw->object ? OBJECTS : STROKES)) ||
            !tl_is_drawn(context->frame, draw->node))
            continue;
        if (draw->tests_depth)
            glEnable(GL_DEPTH_TEST);
        else
            glDisable(GL_DEPTH_TEST);
        if (draw->object)
            tl_draw_object(context, copy, draw->object);
        else
            tl_draw_strokes(context, draw);
    }
}

/* Where the pixels of an offscreen picture appear on the screen. Lengths are in device pixels. */
typedef struct {
    float corner[2]; /* of the first pixel, which is at or outside the viewport's lower left */
    float side;
    int counts[2];
} pixel_grid;

static pixel_grid grid_for(const tl_draw_context *context, mat4 view_projection) {
    const tl_mesh_view *meshes = context->frame->meshes;
    const int sides[2] = {context->target.width, context->target.height};
    pixel_grid grid = {.side =
                           (float)fmin(fmax(meshes->coarse_pixel * shorter_side(context), 1), 1e6)};
    for (int axis = 0; axis < 2; axis++) {
        float origin = (view_projection[3][axis] + 1) / 2 * (float)sides[axis];
        float share = origin / grid.side;
        if (meshes->aligns_pixels && grid.side > 1 && fabsf(share) < 1e6F)
            grid.corner[axis] = (share - ceilf(share)) * grid.side;
        grid.counts[axis] = (int)ceilf(((float)sides[axis] - grid.corner[axis]) / grid.side);
    }
    return grid;
}

static void bind_target(tl_mesh_target *target, const int sides[2], bool has_16_bit_depth) {
    const GLenum formats[2] = {GL_RGBA8,
                               has_16_bit_depth ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT24};
    if (!target->framebuffer)
        glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (sides[0] <= target->width && sides[1] <= target->height)
        return;
    target->width = sides[0] > target->width ? sides[0] : target->width;
    target->height = sides[1] > target->height ? sides[1] : target->height;
    glDeleteTextures(2, target->textures);
    for (int i = 0; i < 2; i++) {
        target->textures[i] = tl_new_exact_texture();
        glTexStorage2D(GL_TEXTURE_2D, 1, formats[i], target->width, target->height);
        glFramebufferTexture2D(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                               GL_TEXTURE_2D, target->textures[i], 0);
    }
}

/* Draws the objects into the bound framebuffer, which has one pixel for each cell of the grid. */
static void draw_into_grid(tl_draw_context *context, tl_mesh_copy *copy, const pixel_grid *grid) {
    tl_draw_context inner = *context;
    const int sides[2] = {context->target.width, context->target.height};
    for (int axis = 0; axis < 2; axis++) {
        float covered = (float)grid->counts[axis] * grid->side;
        float scale = (float)sides[axis] / covered;
        scale_and_move(inner.projection, axis, scale, scale - 2 * grid->corner[axis] / covered - 1);
    }
    inner.target.width = grid->counts[0];
    inner.target.height = grid->counts[1];
    inner.pixel = grid->side > 1 ? 1 : inner.pixel;
    tl_upload_frame_block(&inner, (tl_vec3){0, 0, 0});
    glViewport(0, 0, grid->counts[0], grid->counts[1]);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT |
            GL_DEPTH_BUFFER_BIT); /* The clear colour is the view's backdrop. */
    draw_in_order(&inner, copy, OBJECTS);
    context->stats = inner.stats;
    tl_upload_frame_block(context, (tl_vec3){0, 0, 0});
}

/* Draws the objects into a framebuffer with its own resolution and depth format, and shows that. */
static void draw_offscreen(tl_draw_context *context, tl_mesh_copy *copy, mat4 view_projection) {
    const tl_mesh_view *meshes = context->frame->meshes;
    tl_mesh_target *target =
        &((tl_mesh_state *)context->pass->state)->targets[meshes->has_16_bit_depth];
    pixel_grid grid = grid_for(context, view_projection);
    GLint screen = 0;
    GLint viewport[4];
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &screen);
    glGetIntegerv(GL_VIEWPORT, viewport);
    glDisable(GL_SCISSOR_TEST);
    bind_target(target, grid.counts, meshes->has_16_bit_depth);
    draw_into_grid(context, copy, &grid);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)screen);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);

    if (!tl_use_mesh_program(context, &tl_screen_vert, &tl_enlarge_frag))
        return;
    for (int unit = TL_SECOND_UNIT; unit >= TL_TEXTURE_UNIT; unit--) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        glBindTexture(GL_TEXTURE_2D, target->textures[unit]);
    }
    glUniform3f(tl_uniform(context, "u_cells"), grid.corner[0], grid.corner[1], grid.side);
    glUniform1i(tl_uniform(context, "u_shows_depth"), meshes->shows_depth);
    tl_set_blending(TL_BLEND_OFF);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    tl_draw_quads(context, &context->renderer->no_vertices, 1);
}

static void draw(tl_draw_context *context) {
    const tl_mesh_view *meshes = context->frame->meshes;
    tl_mesh_copy *copy =
        tl_find_view_resource(context->renderer, context->target.owner, TL_MESHES_RESOURCE);
    if (!meshes || !copy)
        return;
    mat4 view;
    mat4 view_projection;
    set_camera(context, view);
    upload_world_block(context, view);
    glm_mat4_mul(context->projection, view, view_projection);
    glActiveTexture(GL_TEXTURE0 + TL_SKYBOX_UNIT);
    glBindTexture(GL_TEXTURE_CUBE_MAP, copy->cube_map);
    glDepthFunc(GL_LEQUAL);
    bool is_offscreen = meshes->coarse_pixel > 0 || meshes->has_16_bit_depth || meshes->shows_depth;
    if (is_offscreen)
        draw_offscreen(context, copy, view_projection);
    draw_in_order(context, copy, is_offscreen ? STROKES : OBJECTS | STROKES);
    if (context->frame->count.marks > 0)
        tl_map_clutter(context, view_projection);
    /* The later passes write premultiplied alpha, and no depth. */
    glActiveTexture(GL_TEXTURE0);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
}

static void prepare(tl_draw_context *context) {
    if (!context->frame->meshes)
        return;
    context->pass = tl_find_pass(context->renderer, &tl_pass_meshes);
    tl_mesh_copy *copy = tl_update_mesh_copy(context);
    if (!copy)
        return;
    tl_prepare_textures(context, copy);
    tl_upload_strokes(context->pass->state, context->frame->meshes->world);
}

static bool create(tl_renderer *renderer, void *memory) {
    tl_mesh_state *state = memory;
    (void)renderer;
    glGenBuffers(1, &state->world_block);
    glGenBuffers(1, &state->object_block);
    glGenFramebuffers(1, &state->pattern_framebuffer);
    state->stroke_texture = tl_new_exact_texture();
    return true;
}

static void destroy(void *memory) {
    tl_mesh_state *state = memory;
    glDeleteBuffers(2, (const GLuint[]){state->world_block, state->object_block});
    glDeleteFramebuffers(3,
                         (const GLuint[]){state->pattern_framebuffer, state->targets[0].framebuffer,
                                          state->targets[1].framebuffer});
    glDeleteTextures(1, &state->stroke_texture);
    glDeleteTextures(TL_PATTERN_COUNT, state->patterns);
    for (int i = 0; i < 2; i++)
        glDeleteTextures(2, state->targets[i].textures);
}

const tl_render_pass tl_pass_meshes = {.state_size = sizeof(tl_mesh_state),
                                       .create = create,
                                       .prepare = prepare,
                                       .draw = draw,
                                       .destroy = destroy};
