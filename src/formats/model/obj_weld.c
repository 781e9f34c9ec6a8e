/* Vertex welding. In OBJ each corner has separate indices for position, UV and normal, but a GPU
 * takes one index. This makes one vertex for each distinct combination. */
#include "formats/model/obj.h"
#include "formats/model/vertex.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    float *positions, *normals, *uvs, *colours;
    uint32_t *next_index;
} arrays;

/* Orders corners for qsort(). Two corners compare equal if they can share a vertex. */
static int compare(const void *first, const void *second) {
    const tl_obj_corner *a = *(tl_obj_corner *const *)first;
    const tl_obj_corner *b = *(tl_obj_corner *const *)second;
    const int differences[] = {a->position - b->position, a->normal - b->normal,
                               a->primitive - b->primitive, a->uv - b->uv};
    for (int i = 0; i < TL_COUNT(differences); i++)
        if (differences[i])
            return differences[i];
    return 0;
}

/* Sorts the corners by position index with a counting sort, so that qsort() only has to order small
 * groups. */
static tl_obj_corner **sort_corners(tl_builder *b, const tl_obj_geometry *g) {
    size_t *starts = tl_alloc_scratch(b, (size_t)g->position_count + 1, sizeof *starts);
    tl_obj_corner **sorted = tl_alloc_scratch(b, g->corner_count, sizeof(void *));
    if (!starts || !sorted)
        return NULL;
    for (size_t i = 0; i < g->corner_count; i++)
        starts[g->corners[i].position]++;
    for (int i = 0; i < g->position_count; i++)
        starts[i + 1] += starts[i];
    for (size_t i = g->corner_count; i-- > 0;)
        sorted[--starts[g->corners[i].position]] = &g->corners[i];
    for (int i = 0; i < g->position_count; i++)
        qsort(sorted + starts[i], starts[i + 1] - starts[i], sizeof(void *), compare);
    return sorted;
}

static arrays *make_arrays(tl_builder *b, const tl_obj_geometry *g) {
    arrays *all = tl_alloc_scratch(b, (size_t)b->model.primitive_count, sizeof *all);
    for (int i = 0; all && i < b->model.primitive_count; i++) {
        tl_primitive *p = &b->model.primitives[i];
        size_t count = (size_t)p->vertex_count;
        p->positions = all[i].positions = tl_alloc_model(b, count, sizeof(float[3]));
        p->normals = all[i].normals = tl_alloc_model(b, count, sizeof(float[3]));
        p->uvs[0] = all[i].uvs = g->has_uvs ? tl_alloc_model(b, count, sizeof(float[2])) : NULL;
        p->colours = all[i].colours =
            g->has_colours ? tl_alloc_model(b, count, sizeof(float[4])) : NULL;
        p->indices = all[i].next_index =
            tl_alloc_model(b, (size_t)p->triangle_count, sizeof(uint32_t[3]));
    }
    return b->failed ? NULL : all;
}

/* Returns the normal of the corner's triangle, weighted by the angle at the corner. */
static tl_vec3 weighted_normal(const tl_obj_geometry *g, const tl_obj_corner *corner) {
    size_t index = (size_t)(corner - g->corners);
    const tl_obj_corner *triangle = corner - index % 3;
    tl_vec3 here = tl_vec3_at(g->positions, (size_t)corner->position);
    tl_vec3 a = tl_sub(tl_vec3_at(g->positions, (size_t)triangle[(index + 1) % 3].position), here);
    tl_vec3 b = tl_sub(tl_vec3_at(g->positions, (size_t)triangle[(index + 2) % 3].position), here);
    return tl_times(tl_normalize(tl_cross(a, b)), tl_angle_between(a, b));
}

/* Returns the normal for a group of corners at the same position. The corners have either the same
 * normal from the file, which is returned, or the same smoothing group, whose triangles' normals
 * are averaged. */
static tl_vec3 common_normal(const tl_obj_geometry *g, tl_obj_corner *const *corners,
                             size_t count) {
    if (corners[0]->normal >= 0)
        return tl_vec3_at(g->normals, (size_t)corners[0]->normal);
    tl_vec3 sum = {0};
    for (size_t i = 0; i < count; i++)
        sum = tl_add(sum, weighted_normal(g, corners[i]));
    return tl_unit_normal(sum);
}

static void write_vertex(const tl_obj_geometry *g, const tl_obj_corner *corner, tl_vec3 normal,
                         const arrays *out) {
    size_t from = (size_t)corner->position;
    size_t to = corner->vertex;
    memcpy(out->positions + 3 * to, g->positions + 3 * from, sizeof(float[3]));
    tl_put_vec3(out->normals + 3 * to, normal);
    if (corner->uv >= 0)
        memcpy(out->uvs + 2 * to, g->uvs + 2 * (size_t)corner->uv, sizeof(float[2]));
    if (g->has_colours) {
        memcpy(out->colours + 4 * to, g->colours + 3 * from, sizeof(float[3]));
        out->colours[4 * to + 3] = 1;
    }
}

bool tl_obj_weld(tl_builder *b, tl_obj_geometry *g) {
    tl_obj_corner **sorted = sort_corners(b, g);
    for (size_t i = 0; sorted && i < g->corner_count; i++) {
        int *count = &b->model.primitives[sorted[i]->primitive].vertex_count;
        *count += i == 0 || compare(&sorted[i - 1], &sorted[i]) != 0;
        sorted[i]->vertex = (uint32_t)*count - 1;
    }
    arrays *all = sorted ? make_arrays(b, g) : NULL;
    if (!all)
        return false;
    for (size_t first = 0, end = 0; first < g->corner_count;) {
        while (end < g->corner_count && sorted[end]->position == sorted[first]->position &&
               sorted[end]->normal == sorted[first]->normal)
            end++;
        tl_vec3 normal = common_normal(g, sorted + first, end - first);
        for (; first < end; first++)
            write_vertex(g, sorted[first], normal, &all[sorted[first]->primitive]);
    }
    for (size_t i = 0; i < g->corner_count; i++)
        *all[g->corners[i].primitive].next_index++ = g->corners[i].vertex;
    return true;
}
