/* Stores meshes in the world's vertex and index lists, and computes the normals of grids. */
#include "scenes/figure/drawing/internal.h"

tl_stored_mesh *tl_reserve_mesh(tl_drawing *drawing, double vertices, double indices,
                                tl_error *error) {
    tl_mesh_world *world = &drawing->world;
    if (world->vertex_count + vertices > TL_MAX_STORED_VERTICES) {
        tl_fail(error,
                "with this, the figure may have more than %d vertices. Use fewer steps, or "
                "a shorter loop.",
                TL_MAX_STORED_VERTICES);
        return NULL;
    }
    tl_stored_mesh *mesh = tl_drawing_allocate(drawing, 1, sizeof *mesh, error);
    if (!mesh)
        return NULL;
    mesh->geometry = (tl_geometry){world->geometries, .first_vertex = world->vertex_count,
                                   .first_index = world->index_count};
    world->geometries = &mesh->geometry;
    world->vertex_count += (int)vertices;
    world->index_count += (int)indices;
    return mesh;
}

tl_mesh_vertex *tl_vertices_of(const tl_drawing *drawing, const tl_stored_mesh *mesh) {
    return drawing->world.vertices + mesh->geometry.first_vertex;
}

bool tl_is_stale(tl_stored_mesh *mesh, uint64_t source_version) {
    bool is_stale = mesh->source_version != source_version;
    mesh->source_version = source_version;
    return is_stale;
}

static bool is_gap(const tl_mesh_vertex *vertex) {
    return isnan(vertex->position[0]);
}

static tl_vec3 position_of(const tl_mesh_vertex *vertex) {
    return (tl_vec3){vertex->position[0], vertex->position[1], vertex->position[2]};
}

/* The loops over all vertices in this file avoid the tl_vec3 functions for speed, because they run
 * in each frame of a moving surface. A comparison with NaN is false, so gaps do not count. */
tl_bounds tl_bounds_of(const tl_mesh_vertex *vertices, int count) {
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (const tl_mesh_vertex *vertex = vertices; vertex < vertices + count; vertex++) {
        const float *p = vertex->position;
        if (p[0] >= low[0] && p[0] <= high[0] && p[1] >= low[1] && p[1] <= high[1] &&
            p[2] >= low[2] && p[2] <= high[2])
            continue;
        for (int axis = 0; axis < 3 && !is_gap(vertex); axis++) {
            low[axis] = p[axis] < low[axis] ? p[axis] : low[axis];
            high[axis] = p[axis] > high[axis] ? p[axis] : high[axis];
        }
    }
    tl_bounds bounds = {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    const tl_vec3 centre = tl_centre_of(&bounds);
    double farthest = 0;
    for (const tl_mesh_vertex *vertex = vertices; vertex < vertices + count; vertex++) {
        double x = vertex->position[0] - centre.x;
        double y = vertex->position[1] - centre.y;
        double z = vertex->position[2] - centre.z;
        if (x * x + y * y + z * z > farthest)
            farthest = x * x + y * y + z * z;
    }
    bounds.radius = sqrt(farthest);
    return bounds;
}

void tl_finish_list(tl_drawing *drawing, tl_stored_mesh *mesh, int vertex_count) {
    mesh->geometry.vertex_count = vertex_count;
    mesh->geometry.version = ++drawing->world.version;
    mesh->bounds = tl_bounds_of(tl_vertices_of(drawing, mesh), vertex_count);
}

/* Each cell of the grid is cut along the diagonal on which column + row is constant. The shaders
 * rely on this when they draw a wireframe. */
static void write_indices(tl_mesh_world *world, tl_geometry *grid, bool is_reversed) {
    int up = grid->row_length;
    const int corners[2][3] = {{0, 1, up}, {up + 1, up, 1}};
    uint32_t *indices = world->indices + grid->first_index;
    grid->index_count = 0;
    grid->index_version = world->version;
    for (int cell = 0; cell < grid->vertex_count - up; cell++) {
        for (int half = 0; half < 2 && cell % up < up - 1; half++) {
            bool is_whole = true;
            for (int i = 0; i < 3; i++) {
                int vertex = grid->first_vertex + cell + corners[half][is_reversed ? 2 - i : i];
                indices[grid->index_count + i] = (uint32_t)vertex;
                is_whole &= !is_gap(&world->vertices[vertex]);
            }
            grid->index_count += is_whole ? 3 : 0;
        }
    }
}

void tl_finish_grid(tl_drawing *drawing, tl_stored_mesh *mesh, int row_length, int row_count,
                    bool is_reversed) {
    tl_geometry *grid = &mesh->geometry;
    const tl_mesh_vertex *vertices = tl_vertices_of(drawing, mesh);
    int count = row_length * row_count;
    bool keeps_indices =
        grid->row_length == row_length && grid->vertex_count == count && !mesh->has_gaps;
    mesh->has_gaps = false;
    for (int i = 0; i < count; i++)
        mesh->has_gaps |= is_gap(&vertices[i]);
    grid->row_length = row_length;
    tl_finish_list(drawing, mesh, count);
    if (!keeps_indices || mesh->has_gaps)
        write_indices(&drawing->world, grid, is_reversed);
}

/* Returns the direction of a grid line at vertex `index` of its `count` vertices, which are
 * `stride` apart. At an end it uses the second-order one-sided difference, so that the two edges
 * of a closed surface get nearly the same normal. */
static tl_vec3 tangent(const tl_mesh_vertex *vertex, ptrdiff_t stride, int index, int count) {
    bool has_before = index > 0 && !is_gap(vertex - stride);
    bool has_after = index + 1 < count && !is_gap(vertex + stride);
    tl_vec3 difference = tl_sub(position_of(has_after ? vertex + stride : vertex),
                                position_of(has_before ? vertex - stride : vertex));
    int inward = has_after - has_before;
    int beyond = index + 2 * inward;
    if (inward == 0 || beyond < 0 || beyond >= count || is_gap(vertex + 2 * stride * inward))
        return difference;
    tl_vec3 longer = tl_sub(position_of(vertex + 2 * stride * inward), position_of(vertex));
    return tl_sub(tl_times(difference, 4), tl_times(longer, inward));
}

/* Returns the normal where central differences fail: at an edge, beside a gap or at a pole. */
static tl_vec3 normal_at_edge(const tl_mesh_vertex *vertex, int column, int row, int row_length,
                              int row_count) {
    const double vanishing = 1e-10; /* A tangent whose square is this much smaller counts as 0. */
    tl_vec3 along_u = tangent(vertex, 1, column, row_length);
    tl_vec3 along_v = tangent(vertex, row_length, row, row_count);
    /* At a pole a whole grid line is one point, so the next line gives the direction. */
    if (tl_dot(along_u, along_u) < vanishing * tl_dot(along_v, along_v))
        along_u = tangent(vertex + (row > 0 ? -row_length : row_length), 1, column, row_length);
    else if (tl_dot(along_v, along_v) < vanishing * tl_dot(along_u, along_u))
        along_v = tangent(vertex + (column > 0 ? -1 : 1), row_length, row, row_count);
    return tl_normalize(tl_cross(along_u, along_v));
}

/* Sets the normal to the cross product of the central differences. Returns false if that is zero
 * or has no value. */
static bool set_inner_normal(tl_mesh_vertex *vertex, ptrdiff_t row_length, double sign) {
    double ux = vertex[1].position[0] - vertex[-1].position[0];
    double uy = vertex[1].position[1] - vertex[-1].position[1];
    double uz = vertex[1].position[2] - vertex[-1].position[2];
    double vx = vertex[row_length].position[0] - vertex[-row_length].position[0];
    double vy = vertex[row_length].position[1] - vertex[-row_length].position[1];
    double vz = vertex[row_length].position[2] - vertex[-row_length].position[2];
    double x = uy * vz - uz * vy;
    double y = uz * vx - ux * vz;
    double z = ux * vy - uy * vx;
    double length = sqrt(x * x + y * y + z * z);
    double scale = sign / length;
    vertex->normal[0] = (float)(x * scale);
    vertex->normal[1] = (float)(y * scale);
    vertex->normal[2] = (float)(z * scale);
    return length > 0;
}

void tl_compute_normals(tl_mesh_vertex *vertices, int row_length, int row_count, bool is_reversed) {
    double sign = is_reversed ? -1 : 1;
    tl_mesh_vertex *vertex = vertices;
    for (int row = 0; row < row_count; row++) {
        for (int column = 0; column < row_length; column++, vertex++) {
            bool is_inner = row > 0 && row < row_count - 1 && column > 0 && column < row_length - 1;
            if (!is_inner || !set_inner_normal(vertex, row_length, sign))
                tl_to_floats(
                    vertex->normal,
                    tl_times(normal_at_edge(vertex, column, row, row_length, row_count), sign));
        }
    }
}
