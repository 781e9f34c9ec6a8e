/* The wasm module that figure.js measures. It knows only `surface`, and samples its function. */
#include "formats/figure.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(name)))
#else
#define EXPORT(name)
#endif

enum { F, U_FROM, U_TO, V_FROM, V_TO, STEPS, MAX_STEPS = 200 };

static char text[4096];
static double points[MAX_STEPS + 1][3 * (MAX_STEPS + 1)];
static tl_figure *figure;

static void sample_surface(void *context, const tl_call *call) {
    (void)context;
    int steps = tl_whole_of(call, STEPS);
    for (int row = 0; row <= steps; row++) {
        double share = (double)row / steps;
        double v = tl_number_of(call, V_FROM) * (1 - share) + tl_number_of(call, V_TO) * share;
        tl_sample(call->arguments[F].function, tl_number_of(call, U_FROM), tl_number_of(call, U_TO),
                  steps, v, points[row]);
    }
}

static const tl_figure_command commands[] = {
    {"surface", "f: point(u, v), u0: number, u1: number, v0: number, v1: number; steps: 1 to 200",
     .run = sample_surface},
    {0},
};
static const tl_figure_command *const tables[] = {commands, NULL};
static const tl_figure_language language = {tables};

EXPORT("text") char *bench_text(void) {
    return text;
}

EXPORT("compile") bool bench_compile(size_t size) {
    tl_figure_error error;
    tl_figure_free(figure);
    figure = tl_figure_read((const uint8_t *)text, size, &language, NULL, &error);
    return figure;
}

EXPORT("evaluate") const double *bench_evaluate(double time) {
    tl_error error;
    tl_figure_update(figure, time, true, &error);
    tl_figure_run(figure, NULL);
    return points[0];
}
