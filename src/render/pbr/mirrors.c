#include "render/pbr/mirrors.h"

#include "render/pbr/draws.h"
#include "render/pbr/environment.h"
#include "render/pbr/render_targets.h"

#define MIRROR_REFLECTANCE 0.8F

/* Reflects the camera in a plane. The plane becomes the near plane, so that objects behind the
 * mirror are clipped: Lengyel, "Oblique View Frustum Depth Projection and Clipping" (2005). */
static void reflect(tl_viewpoint *camera, vec4 plane, tl_viewpoint *image) {
    mat4 reflection = GLM_MAT4_IDENTITY_INIT;
    for (int column = 0; column < 4; column++)
        glm_vec3_muladds(plane, -2 * plane[column], reflection[column]);
    glm_mat4_mul(camera->to_clip, reflection, image->to_clip);
    glm_mat4_mul(camera->to_clip_before, reflection, image->to_clip_before);
    glm_mat4_mul(reflection, camera->to_direction, image->to_direction);
    glm_vec3_copy(reflection[3], image->eye);
    /* `corner` is the view ray through a corner of the screen. No visible point is farther from the
     * plane than the ray's length times the point's w. Dividing by that length therefore keeps
     * every visible point in front of the far plane. */
    vec3 corner;
    glm_mat4_mulv3(camera->to_direction, GLM_VEC3_ONE, 0, corner);
    for (int column = 0; column < 4; column++)
        image->to_clip[column][2] =
            2 / glm_vec3_norm(corner) * plane[column] - image->to_clip[column][3];
}

/* Sets the scissor box to the square's bounding box on the screen, or to the whole picture if a
 * corner is behind the eye. Returns false if the square is out of view. */
static bool scissor_to(const tl_pbr_pass *pass, tl_viewpoint *camera, mat4 square) {
    vec2 low = {1, 1};
    vec2 high = {-1, -1};
    int behind = 0;
    int beyond[4] = {0};
    for (int i = 0; i < 4; i++) {
        vec4 corner = {i % 2 ? 1 : -1, i < 2 ? 1 : -1, 0, 1};
        glm_mat4_mulv(square, corner, corner);
        glm_mat4_mulv(camera->to_clip, corner, corner);
        behind += corner[3] < 1e-6F;
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = fminf(low[axis], corner[axis] / corner[3]);
            high[axis] = fmaxf(high[axis], corner[axis] / corner[3]);
            beyond[axis] += corner[axis] > corner[3];
            beyond[2 + axis] += corner[axis] < -corner[3];
        }
    }
    if (behind == 4 || beyond[0] == 4 || beyond[1] == 4 || beyond[2] == 4 || beyond[3] == 4)
        return false;
    const int sides[] = {pass->targets->width, pass->targets->height};
    int box[4];
    for (int axis = 0; axis < 2; axis++) {
        float half = (float)sides[axis] / 2;
        box[axis] = behind ? 0 : (int)(half * (1 + fmaxf(low[axis], -1)));
        box[2 + axis] = behind ? sides[axis] : (int)(half * (1 + fminf(high[axis], 1))) + 1;
    }
    glEnable(GL_SCISSOR_TEST);
    glScissor(box[0], box[1], box[2] - box[0], box[3] - box[1]);
    return true;
}

/* Converts a mirror's matrix to PBR space in `square`, and computes the mirror's plane. The
 * normal is the square's +Z axis, and plane[3] is positive if the eye is in front of the mirror. */
static void find_plane(const tl_pbr_pass *pass, const tl_mat4 *world, mat4 square, vec4 plane) {
    tl_matrix_to_pbr_space(pass, world, square);
    glm_vec3_crossn(square[0], square[1], plane);
    plane[3] = -glm_vec3_dot(plane, square[3]);
}

/* Draws the reflected scene. The backdrop is drawn first, because drawing it resets the depth
 * buffer to the far plane. */
static void draw_image(tl_pbr_pass *pass, tl_viewpoint *camera, vec4 plane, tl_purpose purpose) {
    tl_viewpoint image;
    reflect(camera, plane, &image);
    pass->is_mirrored = true;
    tl_set_viewpoint(pass, &image);
    glDepthFunc(GL_ALWAYS);
    tl_draw_backdrop(pass, purpose);
    glDepthFunc(GL_LEQUAL);
    tl_draw_opaque(pass, purpose);
    tl_draw_blended(pass, purpose);
    pass->is_mirrored = false;
    tl_set_viewpoint(pass, camera);
}

void tl_draw_mirror(tl_pbr_pass *pass, int index, tl_viewpoint *camera, tl_purpose purpose) {
    mat4 square;
    vec4 plane;
    find_plane(pass, &pass->pbr->mirrors[index], square, plane);
    if (plane[3] <= 0 || !scissor_to(pass, camera, square))
        return;
    /* Mark the mirror's visible pixels in the stencil buffer. */
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, index + 1, 0xFF);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    tl_fill_with_colour(pass, &tl_mirror_vert, GLM_VEC3_ZERO, square);
    glStencilFunc(GL_EQUAL, index + 1, 0xFF);
    glDepthFunc(GL_ALWAYS);
    if (pass->pbr->stage == TL_STAGE_STENCIL)
        tl_fill_with_colour(pass, &tl_far_vert, GLM_VEC3_ONE, NULL);
    else
        draw_image(pass, camera, plane, purpose);
    /* Write the depth of the mirror's surface, and darken the reflection by its reflectance. */
    float kept = purpose == TL_FOR_LIGHT ? MIRROR_REFLECTANCE : 1;
    glDepthFunc(GL_ALWAYS);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    tl_fill_with_colour(pass, &tl_mirror_vert, (vec3){kept, kept, kept}, square);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LEQUAL);
    glDisable(GL_STENCIL_TEST);
    glDisable(GL_SCISSOR_TEST);
}

bool tl_reflect_in_pane(tl_pbr_pass *pass, tl_viewpoint *camera) {
    mat4 square;
    vec4 plane;
    find_plane(pass, &pass->pbr->pane, square, plane);
    glm_vec4_scale(plane, plane[3] < 0 ? -1 : 1, plane);
    if (!scissor_to(pass, camera, square))
        return false;
    draw_image(pass, camera, plane, TL_FOR_LIGHT);
    tl_resolve_scene(pass);
    tl_draw_into_scene(pass);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
    return true;
}

void tl_draw_pane(tl_pbr_pass *pass) {
    mat4 square;
    tl_matrix_to_pbr_space(pass, &pass->pbr->pane, square);
    if (!tl_pbr_use_program(pass, &tl_mirror_vert, &tl_pane_frag))
        return;
    tl_pbr_bind_texture(pass, TL_UNIT_PICTURE, GL_TEXTURE_2D, pass->targets->light[0].texture);
    glUniformMatrix4fv(tl_uniform(pass->context, "u_mirror"), 1, GL_FALSE, square[0]);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    tl_pbr_draw_quad(pass);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}
