/* Scene `bounce`: balls under gravity, solved exactly and by Euler and Verlet integration. */
#include "scenes/figures.h"
#include "scenes/scene.h"

#include "base/angle.h"
#include "sim/ball.h"

#define RADIUS 0.1
#define FLOOR_Y (-0.9)
#define HALF_WIDTH 2.5 /* A ball may be placed this far to either side. */
/* The clock stops after this many steps. Integrating them takes about half a second for each
 * ball. */
#define MAX_STEPS 1e8
#define PLOT_SPAN_S 5.0 /* The span of the plots if there is no loop. */
#define ARROW_S 0.07    /* An arrow shows the distance covered in this time. */

enum { MAX_BALLS = 8, CHECKPOINTS = 27 };

// clang-format off
#define BALL(number, earlier, place)                                                               \
    {.name = "ball-" #number, .label = "Ball " #number, .group = "Balls",                          \
     .when = "balls>" #earlier, .type = TL_VECTOR, .unit = "m", .initial = (place),                \
     .parts = TL_PARTS({.name = "x", .min = -HALF_WIDTH, .max = HALF_WIDTH},                       \
                       {.name = "y", .min = -0.8, .max = 100}),                                    \
     .help = TL_PARAM_HELP("Where its centre is at time 0; or drag it")}

static const tl_param parameters[] = {
    TL_STOPWATCH_PARAMS(0),
    TL_CAMERA_PARAM("0,0,5", 0.1, 1000),
    {.name = "integrator", .label = "Integrator", .group = "Physics", .type = TL_CHOICE,
     .options = TL_OPTIONS({"exact", "Exact", "analytic"}, {"semi-implicit", "Semi-implicit Euler", "symplectic"},
                           {"explicit", "Explicit Euler", "euler"}, {"verlet", "Velocity Verlet"}),
     .initial = "exact",
     .help = TL_PARAM_HELP("The closed form, or one of three ways to step by dt")},
    {.name = "dt", .label = "Step dt", .group = "Physics", .type = TL_NUMBER,
     .when = "integrator=semi-implicit|explicit|verlet", .min = 1e-6, .max = 1, .logarithmic = true,
     .unit = "s", .initial = "1/60", .help = TL_PARAM_HELP("The length of a step")},
    {.name = "gravity", .label = "Gravity", .group = "Physics", .type = TL_NUMBER, .max = 1000,
     .logarithmic = true, .unit = "m/s²", .initial = "9.81",
     .options = TL_OPTIONS({"earth", "Earth", .value = 9.81}, {"mars", "Mars", .value = 3.71},
                           {"moon", "Moon", .value = 1.62}),
     .help = TL_PARAM_HELP("Acceleration downward")},
    {.name = "restitution", .label = "Restitution", .group = "Physics", .type = TL_NUMBER, .max = 1,
     .initial = "0.7", .help = TL_PARAM_HELP("Share of its speed that a ball keeps in a bounce")},
    {.name = "loop", .label = "Replay after", .group = "Physics", .type = TL_NUMBER, .max = 60,
     .unit = "s", .initial = "4",
     .help = TL_PARAM_HELP("A running picture starts again after this long, "
                           "or never if it is 0; the state never does")},
    {.name = "show", .label = "Teaching aids", .group = "Teaching aids", .type = TL_LIST,
     .options = TL_OPTIONS({"velocity", "Velocity", "arrows"}, {"ghost", "Exact ghost"}),
     .initial = "all",
     .help = TL_PARAM_HELP("Velocity arrows, and the exact ball beside a stepped one")},
    {.name = "balls", .label = "Number", .group = "Balls", .type = TL_NUMBER, .is_whole = true,
     .min = 1, .max = MAX_BALLS, .initial = "2",
     .help = TL_PARAM_HELP("How many there are; or click to add one")},
    BALL(1, 0, "-0.3,0.5"), BALL(2, 1, "0.3,0.7"), BALL(3, 2, "0,0.1"), BALL(4, 3, "-0.6,0.85"),
    BALL(5, 4, "0.6,0.3"), BALL(6, 5, "-0.85,-0.1"), BALL(7, 6, "0.85,-0.3"), BALL(8, 7, "0,0.6"),
    TL_INTERFACE_PARAMS({"share", "Share"}),
};
// clang-format on

#define STEPPED "integrator=semi-implicit|explicit|verlet"

/* The first two balls have three read-outs each. The function `evaluate` relies on the order of
 * these six entries. */
static const tl_readout readouts[] = {
    {"ball_1_height_m", "Red: height", NULL, 3, .unit = "m"},
    {"ball_1_velocity_m_s", "Red: velocity", NULL, 2, .unit = "m/s"},
    {"ball_1_energy_j_kg", "Red: energy", NULL, 3, .unit = "J/kg"},
    {"ball_2_height_m", "Blue: height", "balls>1", 3, .unit = "m"},
    {"ball_2_velocity_m_s", "Blue: velocity", "balls>1", 2, .unit = "m/s"},
    {"ball_2_energy_j_kg", "Blue: energy", "balls>1", 3, .unit = "J/kg"},
    {"rest_time_s", "Exact balls rest at", NULL, 3, .unit = "s"},
    {"largest_error_m", "Largest error now", STEPPED, 4, .unit = "m"},
    {"step_count", "Steps", STEPPED, 0},
    {"ball_1_start_energy_j_kg", "Red: energy at the start", NULL, 3, .unit = "J/kg"},
};

static const char *const names[MAX_BALLS] = {"ball-1", "ball-2", "ball-3", "ball-4",
                                             "ball-5", "ball-6", "ball-7", "ball-8"};
static const tl_colour colours[MAX_BALLS] = {{0.93F, 0.1F, 0.1F, 1}, {0.1F, 0.25F, 0.95F, 1},
                                             {0.05F, 0.6F, 0.3F, 1}, {0.95F, 0.55F, 0, 1},
                                             {0.6F, 0.25F, 0.8F, 1}, {0, 0.62F, 0.7F, 1},
                                             {0.9F, 0.3F, 0.6F, 1},  {0.55F, 0.42F, 0.2F, 1}};
static const tl_colour ink = {0.13F, 0.15F, 0.2F, 1};

typedef struct {
    long steps;
    tl_ball ball;
} checkpoint;

/* The cache of one ball's integration. Checkpoint k holds the state at the latest multiple of 2^k
 * steps, so running backwards through n steps costs about n log n steps. */
typedef struct {
    tl_drop drop;
    double dt;
    int method; /* the index of the chosen option of the parameter `integrator` */
    checkpoint checkpoints[CHECKPOINTS];
} run;

static int ball_count(const tl_params *params) {
    return (int)tl_number(params, "balls");
}

static bool is_exact(const tl_params *params) {
    return tl_has(params, "integrator", "exact");
}

static tl_drop drop_of(const tl_params *params, int index) {
    return (tl_drop){tl_get(params, names[index])->numbers[1], FLOOR_Y, RADIUS,
                     tl_number(params, "gravity"), tl_number(params, "restitution")};
}

/* Returns the number of whole steps in a time. The small tolerances keep a rounding error from
 * dropping the last step. */
static long steps_by(double time, double dt) {
    return (long)fmin(floor(time / dt * (1 + 1e-12) + 1e-9), MAX_STEPS);
}

/* Integrates up to step number `steps`, starting from the latest checkpoint at or before that
 * step. */
static checkpoint integrate(const run *cached, long steps) {
    checkpoint from = {0, {cached->drop.start_y, 0}};
    for (const checkpoint *c = cached->checkpoints; c < cached->checkpoints + CHECKPOINTS; c++)
        if (c->steps > from.steps && c->steps <= steps)
            from = *c;
    tl_integrator method = (tl_integrator)(cached->method - 1);
    tl_ball ball = tl_ball_step(&cached->drop, from.ball, method, cached->dt, steps - from.steps);
    return (checkpoint){steps, ball};
}

static tl_ball advance(const tl_params *params, int index, run *cached, double time) {
    tl_drop drop = drop_of(params, index);
    if (is_exact(params))
        return tl_ball_at(&drop, time);
    double dt = tl_number(params, "dt");
    int method = tl_choice(params, "integrator");
    if (cached->drop.start_y != drop.start_y || cached->drop.gravity != drop.gravity ||
        cached->drop.restitution != drop.restitution || cached->dt != dt ||
        cached->method != method)
        *cached = (run){drop, dt, method};
    long steps = steps_by(time, dt);
    for (int k = CHECKPOINTS - 1; k > 0; k--)
        if (cached->checkpoints[k].steps != steps >> k << k)
            cached->checkpoints[k] = integrate(cached, steps >> k << k);
    cached->checkpoints[0] = integrate(cached, steps);
    return cached->checkpoints[0].ball;
}

static void add_floor(tl_frame *frame) {
    const tl_pen hatch = {.colour = {0.62F, 0.65F, 0.7F, 1}, .width = 1};
    for (int i = -80; i <= 80; i++)
        tl_add_segment(frame, (tl_vec3){0.06 * i, FLOOR_Y, 0},
                       (tl_vec3){0.06 * i - 0.04, FLOOR_Y - 0.04, 0}, hatch);
    tl_add_segment(frame, (tl_vec3){-20, FLOOR_Y - 0.003, 0}, (tl_vec3){20, FLOOR_Y - 0.003, 0},
                   (tl_pen){.colour = ink, .width = 2});
}

static void add_ball(tl_frame *frame, const tl_node *node, tl_vec3 centre, tl_colour colour) {
    tl_mat4 world = tl_translation(centre);
    tl_solid solid = tl_matte(TL_SPHERE, &world, (tl_vec3){RADIUS, RADIUS, RADIUS}, colour);
    solid.material.glows = true;
    solid.node = node;
    tl_add_solid(frame, &solid);
}

/* Draws the exact solution as a pale disc behind the ball. The disc is visible only where the
 * numerical solution has drifted from the exact solution. */
static void add_ghost(tl_frame *frame, tl_vec3 centre, tl_colour colour) {
    centre.z = -2 * RADIUS;
    tl_mat4 rim = tl_compose(centre, tl_rotation_x(TL_PI / 2), 0.99 * RADIUS);
    tl_solid pale = tl_matte(TL_DISC, &rim, (tl_vec3){1, 1, 1}, colour);
    pale.material.glows = true;
    pale.material.diffuse.a = 0.16F;
    tl_add_solid(frame, &pale);
    tl_add_circle(frame, &rim, 48, (tl_pen){colour, 1.5F, true});
}

static void add_velocity(tl_frame *frame, tl_vec3 centre, double velocity) {
    tl_vec3 edge = {centre.x, centre.y + copysign(RADIUS, velocity), 2 * RADIUS};
    if (fabs(velocity) * ARROW_S > 0.01)
        tl_add_arrow(frame, edge, tl_add(edge, (tl_vec3){0, velocity * ARROW_S, 0}),
                     (tl_pen){.colour = ink, .width = 2});
}

static void add_camera_and_floor(const tl_params *params, tl_frame *frame) {
    const double *orbit = tl_get(params, "camera")->numbers;
    frame->camera = (tl_camera){.axes = tl_identity(), .flat_span = 1, .is_fixed = true};
    frame->camera.near = orbit[2] - 30;
    frame->camera.far = orbit[2] + 30;
    tl_camera_orbit(&frame->camera, orbit);
    frame->backdrop = (tl_colour){1, 1, 1, 1};
    add_floor(frame);
    if (!is_exact(params) && tl_has(params, "show", "ghost"))
        tl_add_caption(frame, "Pale: the exact ball", NULL, ink);
}

static void evaluate(const tl_params *params, tl_frame *frame) {
    add_camera_and_floor(params, frame);
    double rest_s = 0;
    double error_m = 0;
    for (int i = 0; i < ball_count(params); i++) {
        tl_drop drop = drop_of(params, i);
        tl_ball ball = advance(params, i, (run *)params->cache + i, frame->time);
        tl_ball exact = tl_ball_at(&drop, frame->time);
        tl_vec3 centre = {tl_number(params, names[i]), ball.y, 0};
        add_ball(frame, tl_add_node(frame, names[i], NULL, tl_translation(centre)), centre,
                 colours[i]);
        tl_add_handle(frame, (tl_handle){names[i], centre, 1.2 * RADIUS, true});
        if (!is_exact(params) && tl_has(params, "show", "ghost"))
            add_ghost(frame, (tl_vec3){centre.x, exact.y, 0}, colours[i]);
        if (tl_has(params, "show", "velocity"))
            add_velocity(frame, centre, ball.velocity);

        const double values[] = {ball.y - (FLOOR_Y + RADIUS), ball.velocity,
                                 tl_ball_energy(&drop, ball)};
        for (int k = 0; i < 2 && k < TL_COUNT(values); k++)
            tl_set_readout(frame, readouts[TL_COUNT(values) * i + k].name, values[k]);
        rest_s = fmax(rest_s, tl_ball_rest_time(&drop));
        error_m = fmax(error_m, fabs(ball.y - exact.y));
    }
    tl_drop first = drop_of(params, 0);
    tl_set_readout(frame, "ball_1_start_energy_j_kg",
                   tl_ball_energy(&first, tl_ball_at(&first, 0)));
    tl_set_readout(frame, "rest_time_s", isfinite(rest_s) ? rest_s : NAN);
    if (!is_exact(params)) {
        tl_set_readout(frame, "largest_error_m", error_m);
        tl_set_readout(frame, "step_count", (double)steps_by(frame->time, tl_number(params, "dt")));
    }
}

/* Plots a line for each ball. With a numerical integrator, each ball also gets a dashed line for
 * its exact solution. */
static void plot(const tl_params *params, double time, tl_curve *curve, bool of_energy) {
    double span = tl_number(params, "loop") > 0 ? tl_number(params, "loop") : PLOT_SPAN_S;
    double start = span * floor(time / span);
    *curve = (tl_curve){.start = start, .end = start + span, .count = TL_MAX_PLOT_POINTS};
    for (int i = 0; i < ball_count(params); i++) {
        tl_drop drop = drop_of(params, i);
        run cached = ((const run *)params->cache)[i];
        for (int is_ghost = 0; is_ghost <= !is_exact(params); is_ghost++) {
            double *values = &curve->values[(size_t)curve->line_count * TL_MAX_PLOT_POINTS];
            curve->pens[curve->line_count++] =
                (tl_pen){.colour = colours[i], .is_dashed = is_ghost};
            for (int k = 0; k < curve->count; k++) {
                double at = start + span * k / (curve->count - 1);
                tl_ball ball = is_ghost ? tl_ball_at(&drop, at) : advance(params, i, &cached, at);
                values[k] = of_energy ? tl_ball_energy(&drop, ball) : ball.y - (FLOOR_Y + RADIUS);
            }
        }
    }
}

static void plot_height(const tl_params *params, double time, tl_curve *curve) {
    plot(params, time, curve, false);
}

static void plot_energy(const tl_params *params, double time, tl_curve *curve) {
    plot(params, time, curve, true);
}

static const tl_plot plots[] = {
    {"height_m", "Height", "m", .fill = plot_height},
    {"energy_j_kg", "Energy", "J/kg", .fill = plot_energy},
};

/* Moves a ball's starting point. All balls are released at time 0, so the clock restarts too. */
static void place_ball(const char *name, tl_vec3 to, tl_changes *changes) {
    const double place[] = {tl_clamp(to.x, -HALF_WIDTH, HALF_WIDTH),
                            tl_clamp(to.y, FLOOR_Y + RADIUS, 100)};
    tl_change_rounded(changes, name, place, 2, 1000);
    tl_change_text(changes, "time", "0");
}

static void drag(const tl_params *params, const tl_handle *handle, double time, tl_vec3 to,
                 tl_changes *changes) {
    (void)params;
    (void)time;
    place_ball(handle->param, to, changes);
}

static void add_by_click(const tl_frame *frame, tl_ray ray, const tl_params *params,
                         tl_changes *changes) {
    int count = ball_count(params);
    bool is_free = count < MAX_BALLS && ray.origin.y > FLOOR_Y;
    for (int i = 0; i < count; i++)
        is_free &= tl_ray_to_sphere(ray.origin, ray.direction, frame->handles[i].position,
                                    1.5 * RADIUS) < 0;
    if (!is_free)
        return;
    tl_change(changes, "balls", (double[]){count + 1}, 1);
    place_ball(names[count], ray.origin, changes);
}

static double loop_s(const tl_params *params) {
    return tl_number(params, "loop");
}

static double step_s(const tl_params *params) {
    return is_exact(params) ? 1 / 60.0 : tl_number(params, "dt");
}

static double last_s(const tl_params *params) {
    return is_exact(params) ? INFINITY : MAX_STEPS * tl_number(params, "dt");
}

static bool check(const tl_params *params, tl_error *error) {
    return tl_number(params, "time") <= last_s(params) ||
           tl_fail(error,
                   "time: %s s is more than 100 million steps of dt, and the limit is %s s. Use an "
                   "earlier time, a longer dt, or integrator=exact.",
                   tl_format_number(tl_number(params, "time")).text,
                   tl_format_number(floor(last_s(params))).text);
}

const tl_scene tl_scene_bounce = {
    .name = "bounce",
    .title = "Balls bouncing under gravity",
    .params = parameters,
    .param_count = TL_COUNT(parameters),
    .readouts = readouts,
    .readout_count = TL_COUNT(readouts),
    .plots = plots,
    .plot_count = TL_COUNT(plots),
    .capacity = {.nodes = MAX_BALLS, .solids = 2 * MAX_BALLS, .segments = 512, .marks = 1},
    .cache_size = MAX_BALLS * sizeof(run),
    .clock = {.cycle_s = PLOT_SPAN_S, .loop_s = loop_s, .varying_step_s = step_s, .last_s = last_s},
    .evaluate = evaluate,
    .pick = add_by_click,
    .drag = drag,
    .check = check,
};
