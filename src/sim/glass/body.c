/* Rigid-body dynamics of one shard: its inertia tensor, torque-free rotation and kinetic energy. */
#include "sim/glass/body.h"

#include "sim/glass/outline.h"

#define MAX_TURN 0.5 /* the largest rotation in one step, in radians */

static tl_vec3 to_local(const tl_body *body, tl_vec3 v) {
    return (tl_vec3){tl_dot(body->axes[0], v), tl_dot(body->axes[1], v), tl_dot(body->axes[2], v)};
}

/* Returns the inverse inertia tensor in world space, R I⁻¹ Rᵀ, where R is the body's rotation
 * matrix and I is its local inertia tensor. The rows of R are the world's axes in the body's
 * frame. */
static tl_tensor world_inverse_inertia(const tl_body *body) {
    const tl_vec3 *axes = body->axes;
    tl_vec3 x = {axes[0].x, axes[1].x, axes[2].x};
    tl_vec3 y = {axes[0].y, axes[1].y, axes[2].y};
    tl_vec3 z = {axes[0].z, axes[1].z, axes[2].z};
    tl_vec3 of_x = tl_tensor_times(&body->local_inverse_inertia, x);
    tl_vec3 of_y = tl_tensor_times(&body->local_inverse_inertia, y);
    tl_vec3 of_z = tl_tensor_times(&body->local_inverse_inertia, z);
    return (tl_tensor){tl_dot(x, of_x), tl_dot(y, of_y), tl_dot(z, of_z),
                       tl_dot(x, of_y), tl_dot(x, of_z), tl_dot(y, of_z)};
}

static void set_rotation(tl_body *body, tl_quat rotation) {
    body->pose.rotation = tl_quat_normalize(rotation);
    tl_mat4 matrix = tl_quat_matrix(body->pose.rotation);
    for (int i = 0; i < 3; i++)
        body->axes[i] = tl_column(&matrix, i);
    body->inverse_inertia = world_inverse_inertia(body);
    tl_prism_place(&body->prism, &body->shard->outline, body->thickness, body->pose.position,
                   body->axes);
}

void tl_body_init(tl_body *body, const tl_glass_shard *shard, double thickness,
                  tl_glass_pose pose) {
    tl_moments moments = tl_outline_moments(&shard->outline);
    double per_area = shard->mass / shard->area;
    double across = shard->mass * thickness * thickness / 12;
    tl_tensor inertia = {.xx = per_area * moments.yy + across,
                         .yy = per_area * moments.xx + across,
                         .zz = per_area * (moments.xx + moments.yy),
                         .xy = -per_area * moments.xy};
    double determinant = inertia.xx * inertia.yy - inertia.xy * inertia.xy;
    *body = (tl_body){.pose = pose,
                      .anchor = pose,
                      .shard = shard,
                      .thickness = thickness,
                      .local_inertia = inertia,
                      .local_inverse_inertia = {.xx = inertia.yy / determinant,
                                                .yy = inertia.xx / determinant,
                                                .zz = 1 / inertia.zz,
                                                .xy = -inertia.xy / determinant}};
    set_rotation(body, pose.rotation);
    tl_body_wake(body);
}

void tl_body_sleep(tl_body *body) {
    body->is_awake = false;
    body->velocity = body->spin = (tl_vec3){0};
    body->inverse_mass = 0;
    body->inverse_inertia = (tl_tensor){0};
}

void tl_body_wake(tl_body *body) {
    body->is_awake = true;
    body->inverse_mass = 1 / body->shard->mass;
    body->inverse_inertia = world_inverse_inertia(body);
}

/* Integrates Euler's equation dL/dt = L × ω in the body's frame, where L is the angular momentum
 * and ω the angular velocity. The implicit midpoint rule is used, because it conserves both |L| and
 * the energy. In one step the rule rotates L about −ω by the angle 2 atan(|ω| dt / 2). The body is
 * rotated about +ω by the same angle, so L stays constant in world space. */
void tl_body_rotate(tl_body *body) {
    tl_vec3 spin = to_local(body, body->spin);
    tl_vec3 start = tl_tensor_times(&body->local_inertia, spin);
    tl_vec3 middle = start;
    for (int i = 0; i < 40; i++) {
        tl_vec3 last = spin;
        middle = tl_add(start, tl_times(tl_cross(middle, spin), TL_STEP / 2));
        spin = tl_tensor_times(&body->local_inverse_inertia, middle);
        tl_vec3 change = tl_sub(spin, last);
        if (tl_dot(change, change) <= 1e-26 * tl_dot(spin, spin))
            break;
    }
    tl_vec3 half = tl_times(spin, TL_STEP / 2);
    set_rotation(body, tl_quat_mul(body->pose.rotation, (tl_quat){half.x, half.y, half.z, 1}));
    spin = tl_tensor_times(&body->local_inverse_inertia, tl_sub(tl_times(middle, 2), start));
    body->spin = tl_add(tl_add(tl_times(body->axes[0], spin.x), tl_times(body->axes[1], spin.y)),
                        tl_times(body->axes[2], spin.z));
}

void tl_body_move(tl_body *body, tl_vec3 offset) {
    body->pose.position = tl_add(body->pose.position, offset);
    body->prism.centre = body->pose.position;
}

void tl_body_limit_spin(tl_body *body) {
    double turn = tl_length(body->spin) * TL_STEP;
    if (turn > MAX_TURN)
        body->spin = tl_times(body->spin, MAX_TURN / turn);
}

double tl_body_kinetic_energy(const tl_body *body) {
    tl_vec3 spin = to_local(body, body->spin);
    double of_spin = tl_dot(spin, tl_tensor_times(&body->local_inertia, spin));
    return (body->shard->mass * tl_dot(body->velocity, body->velocity) + of_spin) / 2;
}
