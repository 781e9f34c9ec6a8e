/* A bouncing ball: the exact solution, and explicit Euler, semi-implicit Euler and Verlet
 * integration. */
#include "sim/ball.h"

#include <math.h>

static double lowest_y(const tl_drop *drop) {
    return drop->floor_y + drop->radius;
}

static double fall_time(const tl_drop *drop) {
    double height = drop->start_y - lowest_y(drop);
    return height > 0 ? sqrt(2 * height / drop->gravity) : 0;
}

double tl_ball_rest_time(const tl_drop *drop) {
    double e = drop->restitution;
    return fall_time(drop) > 0 ? fall_time(drop) * (1 + e) / (1 - e) : 0;
}

tl_ball tl_ball_at(const tl_drop *drop, double time) {
    double g = drop->gravity;
    double e = drop->restitution;
    double fall = fall_time(drop);
    if (time < fall)
        return (tl_ball){drop->start_y - g * time * time / 2, -g * time};
    if (time >= tl_ball_rest_time(drop))
        return (tl_ball){lowest_y(drop), 0};

    /* Each bounce multiplies the flight time by the restitution e. So flight number k, counted from
     * 0, lasts first × e^k, and the first k flights take first × (1 − e^k) / (1 − e) in total.
     * Solving this sum for k gives the current flight. */
    double first = 2 * fall * e;
    double flight = first;
    double into = fmod(time - fall, first);
    if (e < 1) {
        double left = fmax((fall - time) * (1 - e) / first, -1);
        double k = floor(log1p(left) / log(e));
        flight = first * pow(e, k);
        into = fmin(fmax(time - fall + first * expm1(k * log(e)) / (1 - e), 0), flight);
    }
    return (tl_ball){lowest_y(drop) + g * into * (flight - into) / 2, g * (flight / 2 - into)};
}

tl_ball tl_ball_step(const tl_drop *drop, tl_ball ball, tl_integrator integrator, double dt,
                     long steps) {
    double g = drop->gravity;
    for (long i = 0; i < steps; i++) {
        double before = ball.velocity;
        ball.velocity -= g * dt;
        /* The three integrators differ only in which velocity moves the ball. */
        ball.y += dt * (integrator == TL_SEMI_IMPLICIT ? ball.velocity
                        : integrator == TL_EXPLICIT    ? before
                                                       : before - g * dt / 2);
        if (ball.y - drop->radius <= drop->floor_y) {
            ball.y = lowest_y(drop);
            ball.velocity *= -drop->restitution;
        }
    }
    return ball;
}

double tl_ball_energy(const tl_drop *drop, tl_ball ball) {
    return ball.velocity * ball.velocity / 2 + drop->gravity * (ball.y - lowest_y(drop));
}
