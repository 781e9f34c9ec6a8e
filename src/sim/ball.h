/* A ball dropped onto a floor, solved exactly and by three fixed-step numerical integrators.
 * Lengths are in metres and times in seconds; y is up. */
#pragma once

typedef struct {
    double start_y, floor_y, radius, gravity, restitution;
} tl_drop;

typedef struct {
    double y, velocity;
} tl_ball;

/* Returns the ball's exact state at a time of 0 or later, from a closed-form solution. The cost
 * does not grow with the time. */
tl_ball tl_ball_at(const tl_drop *drop, double time);

/* Returns the time at which the ball comes to rest, or infinity if it never does. The bounce times
 * form a geometric series. */
double tl_ball_rest_time(const tl_drop *drop);

typedef enum { TL_SEMI_IMPLICIT, TL_EXPLICIT, TL_VERLET } tl_integrator;

tl_ball tl_ball_step(const tl_drop *drop, tl_ball ball, tl_integrator integrator, double dt,
                     long steps);

/* Returns the mechanical energy per kilogram, which is 0 at rest on the floor. */
double tl_ball_energy(const tl_drop *drop, tl_ball ball);
