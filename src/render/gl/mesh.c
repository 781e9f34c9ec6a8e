#include "render/gl/mesh.h"

#include "base/macros.h"
#include "scenes/shape_points.h"

#include <stdint.h>
#include <stdlib.h>

typedef struct {
    float position[3], normal[3], uv[2];
} vertex;

/* Each patch of a shape becomes a grid of quads. */
typedef struct {
    tl_shape shape;
    int patches, columns, rows;
    tl_shape_point *point;
    double normal_length;
} surface;

/* The shapes are split between two tables, so that the linker can leave the second table out of
 * a WebAssembly module that needs only the basic shapes. */
static const surface basic_surfaces[] = {
    {TL_SPHERE, 1, 72, 36, tl_sphere_point, 0.05},
    {TL_CUBE, 6, 1, 1, tl_cube_point, 0.8},
    {TL_DISC, 1, 120, 1, tl_disc_point, 0.1},
};
static const surface further_surfaces[] = {
    {TL_CYLINDER, 3, 48, 1, tl_cylinder_point, 0.2}, {TL_CONE, 3, 48, 1, tl_cone_point, 0.2},
    {TL_BAND, 1, 96, 1, tl_band_point, 0.1},         {TL_TORUS, 1, 96, 10, tl_torus_point, 0.05},
    {TL_GEM, 1, 14, 8, tl_sphere_point, 0.2},
};

typedef struct {
    vertex *vertices;
    uint16_t *indices;
    tl_line *edges, *normals;
    int vertex_count, index_count, edge_count;
} builder;

static tl_line line_between(const float a[3], const float b[3], tl_colour colour) {
    /* The edges of a sphere's mesh lie just inside the true sphere, so a ray-cast sphere would
     * hide them. The lines are therefore moved outward slightly. */
    const float lift = 1.001F;
    return (tl_line){.from = {a[0] * lift, a[1] * lift, a[2] * lift},
                     .to = {b[0] * lift, b[1] * lift, b[2] * lift},
                     .width = 1,
                     .colour = colour};
}

static void add_vertex(builder *mesh, tl_vec3 p, tl_vec3 n, double u, double v, double length) {
    vertex made = {{(float)p.x, (float)p.y, (float)p.z},
                   {(float)n.x, (float)n.y, (float)n.z},
                   {(float)u, (float)v}};
    float tip[3];
    for (int i = 0; i < 3; i++)
        tip[i] = made.position[i] + (float)length * made.normal[i];
    mesh->normals[mesh->vertex_count] =
        line_between(made.position, tip, (tl_colour){0.4F, 1, 0.85F, 0.8F});
    mesh->vertices[mesh->vertex_count++] = made;
}

static void add_edge(builder *mesh, int a, int b) {
    mesh->edges[mesh->edge_count++] = line_between(
        mesh->vertices[a].position, mesh->vertices[b].position, (tl_colour){1, 1, 1, 0.38F});
}

/* Adds the vertices of a patch, row by row. Each vertex outside the first row and column is the
 * lower right corner of a quad, so it also adds that quad's two triangles and the quad's three
 * edges that meet at the vertex. */
static void add_patch(builder *mesh, const surface *shape, int patch) {
    for (int row = 0; row <= shape->rows; row++) {
        for (int column = 0; column <= shape->columns; column++) {
            double u = (double)column / shape->columns;
            double v = (double)row / shape->rows;
            tl_vec3 position;
            tl_vec3 normal;
            shape->point(patch, u, v, &position, &normal);
            int here = mesh->vertex_count;
            int above = here - shape->columns - 1;
            add_vertex(mesh, position, normal, u, v, shape->normal_length);
            if (column == 0 || row == 0)
                continue;
            const int corners[] = {above - 1, here - 1, here, above - 1, here, above};
            for (int i = 0; i < 6; i++)
                mesh->indices[mesh->index_count++] = (uint16_t)corners[i];
            add_edge(mesh, here, here - 1);
            add_edge(mesh, here, above);
            add_edge(mesh, here, above - 1);
            /* A shape with several patches also gets each quad's top and left edges, to close the
             * outline of each patch. A single patch wraps round, so its right edge is also its left
             * edge. */
            if (shape->patches > 1) {
                add_edge(mesh, above - 1, above);
                add_edge(mesh, above - 1, here - 1);
            }
        }
    }
}

static void upload(tl_mesh *mesh, const builder *built) {
    tl_line_list_fill(&mesh->edges, built->edges, built->edge_count);
    tl_line_list_fill(&mesh->normals, built->normals, built->vertex_count);
    mesh->vertices = tl_vertex_array_create((const int[]){3, 3, 2, 0}, false);
    tl_vertex_array_fill(&mesh->vertices, built->vertices, built->vertex_count, GL_STATIC_DRAW);
    mesh->index_count = built->index_count;
    glGenBuffers(1, &mesh->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, built->index_count * (GLsizeiptr)sizeof(uint16_t),
                 built->indices, GL_STATIC_DRAW);
}

static bool create(tl_mesh *mesh, const surface *grid) {
    int points = grid->patches * (grid->columns + 1) * (grid->rows + 1);
    builder built = {
        .vertices = calloc((size_t)points, sizeof(vertex)),
        .indices = calloc((size_t)points, 6 * sizeof(uint16_t)),
        .edges = calloc((size_t)points + TL_LINES_IN_ROW, 5 * sizeof(tl_line)),
        .normals = calloc((size_t)points + TL_LINES_IN_ROW, sizeof(tl_line)),
    };
    bool ok = built.vertices && built.indices && built.edges && built.normals;
    for (int patch = 0; ok && patch < grid->patches; patch++)
        add_patch(&built, grid, patch);
    if (ok)
        upload(mesh, &built);
    free(built.vertices);
    free(built.indices);
    free(built.edges);
    free(built.normals);
    return ok;
}

static bool create_all(tl_mesh *meshes, const surface *surfaces, int count) {
    for (int i = 0; i < count; i++)
        if (!create(&meshes[surfaces[i].shape], &surfaces[i]))
            return false;
    return true;
}

bool tl_create_basic_meshes(tl_mesh meshes[TL_SHAPE_COUNT]) {
    return create_all(meshes, basic_surfaces, TL_COUNT(basic_surfaces));
}

bool tl_create_further_meshes(tl_mesh meshes[TL_SHAPE_COUNT]) {
    return create_all(meshes, further_surfaces, TL_COUNT(further_surfaces));
}

void tl_mesh_destroy(tl_mesh *mesh) {
    tl_vertex_array_destroy(&mesh->vertices);
    glDeleteTextures(2, (GLuint[]){mesh->edges.texture, mesh->normals.texture});
    glDeleteBuffers(1, &mesh->indices);
}
