/* What the parts of the renderer share. */
#pragma once

#include "render/assets.h"
#include "render/gl/mesh.h"
#include "render/gl/program.h"
#include "render/terrain/terrain.h"
#include "scenes/scene.h"

#include <cglm/mat4.h>

struct tl_upload {
    struct tl_upload *next;
    const tl_asset *asset;
    const void *owner;
    bool is_complete;
    GLuint texture;
    int width, height;
    int serial;               /* differs from that of any other upload */
    bool has_colour;          /* of a drape: some pixel is not grey */
    tl_vertex_array vertices; /* of an asset that is no picture */
};

/* A symbol, a letter or the plate behind a label, as mark.vert reads it. */
typedef struct {
    float box[4], cell[4], radii[2];
    tl_colour colour;
} tl_sprite;

/* A facet's corner, as facet.vert reads it. */
typedef struct {
    float position[3];
    tl_colour colour;
} tl_corner;

/* A plain solid, as matte.vert reads it. */
typedef struct {
    float columns[4][3]; /* of its matrix to view space */
    tl_colour colour;
    float glows, is_faceted;
} tl_instance;

enum {
    TL_LINE_BATCH = 16 * TL_LINES_IN_ROW,
    TL_SPRITE_BATCH = 512,
    TL_TRIANGLE_BATCH = 512,
    TL_INSTANCE_BATCH = 2048,
};

struct tl_renderer {
    tl_programs programs;
    tl_mesh meshes[TL_SHAPE_COUNT];
    tl_upload *uploads;
    int upload_count;
    struct tl_terrain_maps *terrains;
    struct tl_pbr_resources *resources; /* all that shots need, from the first one on */
    tl_line_list lines;
    tl_vertex_array sprites, corners, points, instances, no_vertices;
    GLuint frame_block, black, white;
    GLint largest_texture;
    tl_line line_batch[TL_LINE_BATCH];
    tl_corner corner_batch[3 * TL_TRIANGLE_BATCH];
    tl_instance instance_batch[TL_INSTANCE_BATCH];
    tl_sprite sprite_batch[TL_SPRITE_BATCH];
};

/* One frame on its way to the screen. */
typedef struct {
    tl_renderer *renderer;
    const tl_frame *frame;
    tl_target target;
    tl_render_stats stats;
    tl_vec3 eye;
    mat4 view, projection; /* the view only turns: the eye is subtracted first, in doubles */
    float pixel;           /* device pixels in one pixel of a line or label */
    struct {
        tl_shape shape;
        const tl_asset *map;
        int count;
    } batch; /* of plain solids that are waiting to be drawn */
} tl_pass;

/* What lines and letters have round them: 1 for white, on a pale backdrop, or else 0 for black. */
static inline float tl_paper(const tl_frame *frame) {
    return frame->backdrop.g > 0.5F ? 1 : 0;
}

/* renderer.c */
/* Gives the shaders their block Frame, with the light coming from this direction. */
void tl_share_frame(tl_pass *pass, tl_vec3 to_light);
void tl_from_eye(const tl_pass *pass, tl_vec3 point, float out[3]);
void tl_model_view(tl_pass *pass, const tl_mat4 *world, mat4 out);
void tl_set_model_view(tl_pass *pass, const tl_mat4 *world);
void tl_draw_quads(tl_pass *pass, const tl_vertex_array *instances, int count);
/* With billboard.vert: a square round a point in view space. */
void tl_draw_billboard(tl_pass *pass, const float centre[3], float half_edge);

/* assets.c */
const tl_upload *tl_find_upload(const tl_pass *pass, const tl_asset *asset);
void tl_bind_map(tl_pass *pass, int unit, const tl_asset *asset, GLuint stand_in);
GLuint tl_plain_texture(uint8_t level);
void tl_release_all_assets(tl_renderer *renderer);

/* matte.c */
tl_shape tl_matte_mesh(const tl_pass *pass, const tl_solid *solid);
void tl_matte_add(tl_pass *pass, const tl_solid *solid, tl_shape mesh);
void tl_matte_flush(tl_pass *pass);

/* relief_maps.c. Before anything is drawn, it brings the textures of the frame's relief up to date.
 */
void tl_prepare_terrain(tl_pass *pass);

/* shot/models.c. Of one owner or, given NULL, of all. */
void tl_release_models(tl_renderer *renderer, const void *owner);

/* shot/shot.c. It covers the picture, and draws the frame's relief too. */
void tl_draw_pbr(tl_pass *pass);

/* The steps of a frame, in order: sky.c, relief.c, solids.c, veils.c, lines.c and marks.c. */
void tl_draw_sky(tl_pass *pass);
void tl_draw_terrain(tl_pass *pass);
void tl_draw_solids(tl_pass *pass);
void tl_draw_triangles(tl_pass *pass);
void tl_draw_cloud(tl_pass *pass);
void tl_draw_lines(tl_pass *pass);
void tl_draw_marks(tl_pass *pass);
