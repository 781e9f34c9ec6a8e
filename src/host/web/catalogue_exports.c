/* The wasm exports behind core.openCatalogue, which reads a satellite catalogue and propagates it
 * with SGP4. */
#include "host/web/exports.h"

#include "formats/catalogue.h"
#include "sim/calendar.h"
#include "sim/sgp4.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    tl_catalogue catalogue;
    tl_sgp4 *propagator;
    double *states; /* all positions, then all velocities, then a status byte for each object */
} open_catalogue;

TL_EXPORT void tl_web_close_catalogue(open_catalogue *open) {
    tl_catalogue_free(&open->catalogue);
    tl_sgp4_destroy(open->propagator);
    free(open->states);
    free(open);
}

TL_EXPORT open_catalogue *tl_web_open_catalogue(const uint8_t *bytes, size_t size, bool is_raw) {
    open_catalogue *open = calloc(1, sizeof *open);
    tl_fail(&tl_web_error, "out of memory.");
    if (!open)
        return NULL;
    if (tl_read_catalogue(bytes, size, &open->catalogue, &tl_web_error)) {
        open->propagator = tl_sgp4_create(open->catalogue.objects, open->catalogue.count, is_raw);
        open->states = malloc((size_t)open->catalogue.count * (6 * sizeof(double) + 1));
    }
    if (open->propagator && open->states)
        return open;
    tl_web_close_catalogue(open);
    return NULL;
}

/* Returns one line for each object, which holds its name. */
TL_EXPORT const char *tl_web_catalogue_names(const open_catalogue *open) {
    tl_writer *text = tl_web_begin_text();
    for (int i = 0; i < open->catalogue.count; i++) {
        tl_write(text, open->catalogue.objects[i].name);
        tl_write(text, "\n");
    }
    return tl_web_end_text();
}

TL_EXPORT uint32_t tl_web_catalogue_id(const open_catalogue *open, int index) {
    return open->catalogue.objects[index].id;
}

TL_EXPORT const char *tl_web_catalogue_warnings(const open_catalogue *open) {
    return open->catalogue.warnings.text ? open->catalogue.warnings.text : "";
}

TL_EXPORT const double *tl_web_propagate(open_catalogue *open, double unix_seconds) {
    if (!(unix_seconds >= TL_FIRST_UNIX && unix_seconds <= TL_LAST_UNIX)) {
        tl_fail(&tl_web_error, "propagate takes Unix milliseconds, in the years %d to %d.",
                TL_FIRST_YEAR, TL_LAST_YEAR);
        return NULL;
    }
    /* A caller who passes seconds instead of milliseconds asks for a time in January 1970. */
    double epoch = tl_epoch_of(&open->catalogue.objects[0]);
    if (unix_seconds > 0 && fabs(1000 * unix_seconds - epoch) < fabs(unix_seconds - epoch)) {
        tl_fail(&tl_web_error,
                "propagate takes Unix milliseconds, as Date.now() gives them, and this time is %s. "
                "If it is in seconds, multiply it by 1000.",
                tl_format_time(unix_seconds).text);
        return NULL;
    }
    size_t count = (size_t)open->catalogue.count;
    double *numbers = open->states;
    tl_sgp4_at(open->propagator, unix_seconds,
               (tl_orbit_states){numbers, numbers + 3 * count, (uint8_t *)(numbers + 6 * count)});
    return numbers;
}
