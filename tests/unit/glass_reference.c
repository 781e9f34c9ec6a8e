/* Reference geometry and mechanics for the tests of the glass simulation. */
#include "glass_reference.h"

#include "support.h"

static double triangle_area(tl_glass_point a, tl_glass_point b, tl_glass_point c) {
    return ((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2;
}

double outline_area(const tl_glass_outline *outline) {
    double area = 0;
    for (int i = 2; i < outline->count; i++)
        area += triangle_area(outline->corners[0], outline->corners[i - 1], outline->corners[i]);
    return area;
}

double depth_in_outline(const tl_glass_outline *outline, tl_glass_point point) {
    double depth = INFINITY;
    for (int i = 0; i < outline->count; i++) {
        tl_glass_point a = outline->corners[i];
        tl_glass_point b = outline->corners[(i + 1) % outline->count];
        depth = min_or_nan(depth, 2 * triangle_area(a, b, point) / hypot(b.x - a.x, b.y - a.y));
    }
    return depth;
}

/* This is Gaussian quadrature. The midpoints of a triangle's edges, taken at two depths,
 * integrate a quadratic exactly. */
tl_vec3 angular_momentum(const tl_body *body) {
    const tl_glass_outline *outline = &body->shard->outline;
    tl_mat4 turn = tl_quat_matrix(body->pose.rotation);
    tl_mat4 back = tl_inverse_rotation(turn);
    tl_vec3 spin = tl_transform_direction(&back, body->spin);
    double per_area = body->shard->mass / outline_area(outline);
    tl_vec3 sum = {0};
    for (int i = 2; i < outline->count; i++) {
        tl_glass_point p[3] = {outline->corners[0], outline->corners[i - 1], outline->corners[i]};
        double mass = per_area * triangle_area(p[0], p[1], p[2]) / 6;
        for (int k = 0; k < 6; k++) {
            tl_vec3 r = {(p[k % 3].x + p[(k + 1) % 3].x) / 2, (p[k % 3].y + p[(k + 1) % 3].y) / 2,
                         (k < 3 ? 1 : -1) * body->thickness / sqrt(12)};
            sum = tl_add(sum, tl_times(tl_cross(r, tl_cross(spin, r)), mass));
        }
    }
    return tl_transform_direction(&turn, sum);
}

double total_energy(const tl_world *world) {
    double energy = 0;
    for (int i = 0; i < world->def.shard_count; i++) {
        const tl_body *body = &world->bodies[i];
        energy += body->shard->mass * (tl_dot(body->velocity, body->velocity) / 2 +
                                       world->def.gravity * body->pose.position.y);
        if (tl_dot(body->spin, body->spin) != 0)
            energy += tl_dot(body->spin, angular_momentum(body)) / 2;
    }
    return energy;
}

solid solid_of(const tl_glass_outline *outline, double thickness, tl_glass_pose pose) {
    tl_mat4 matrix = tl_compose(pose.position, tl_quat_matrix(pose.rotation), 1);
    solid made = {.count = 2 * outline->count};
    for (int i = 0; i < made.count; i++) {
        tl_glass_point p = outline->corners[i / 2];
        made.vertices[i] =
            tl_transform_point(&matrix, (tl_vec3){p.x, p.y, (i % 2 - 0.5) * thickness});
    }
    return made;
}

solid solid_of_box(const tl_glass_box *box) {
    double x = box->size.x / 2;
    double y = box->size.y / 2;
    return solid_of(&(tl_glass_outline){4, {{x, y}, {-x, y}, {-x, -y}, {x, -y}}}, box->size.z,
                    (tl_glass_pose){box->centre, tl_quat_normalize(box->rotation)});
}

static double highest(const solid *of, tl_vec3 direction) {
    double largest = -INFINITY;
    for (int i = 0; i < of->count; i++)
        largest = max_or_nan(largest, tl_dot(of->vertices[i], direction));
    return largest;
}

static int list_edges(const solid *of, tl_vec3 *edges) {
    int count = 0;
    edges[count++] = tl_sub(of->vertices[1], of->vertices[0]);
    for (int i = 0; i < of->count; i += 2)
        edges[count++] = tl_sub(of->vertices[(i + 2) % of->count], of->vertices[i]);
    return count;
}

/* Uses the separating axis theorem. Each candidate axis is the cross product of two edges, of
 * one solid or of both. */
double overlap_of(const solid *a, const solid *b) {
    tl_vec3 edges[2 * TL_GLASS_MAX_CORNERS + 2];
    int count = list_edges(a, edges);
    count += list_edges(b, edges + count);
    double minimum = INFINITY;
    for (int i = 0; i < count && minimum > -0.01; i++) {
        for (int k = 0; k < count && minimum > -0.01; k++) {
            tl_vec3 n = tl_normalize(tl_cross(edges[i], edges[k]));
            if (tl_dot(n, n) > 0.5)
                minimum = min_or_nan(minimum, highest(a, n) + highest(b, tl_times(n, -1)));
        }
    }
    return minimum;
}
