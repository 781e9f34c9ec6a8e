/* The command `tellurion state`, which prints one line of JSON or CSV for each time. */
#include "host/native/command.h"

#include "view/state.h"

#include <stdio.h>

#define MAX_LINES 1e8

enum { UNTIL, STEP, FORMAT };

static const tl_param format_option = {"format", .type = TL_CHOICE, .initial = "json",
                                       .options = TL_OPTIONS({"json", NULL}, {"csv", NULL})};

typedef struct {
    double start, step;
    long steps;
} series;

static bool plan_series(invocation *call, series *times) {
    *times = (series){.start = tl_view_time(call->view, call->wall)};
    if (!call->options[UNTIL] && !call->options[STEP])
        return true;
    if (!call->options[UNTIL] || !call->options[STEP])
        return tl_fail(&call->error, "--until and --step go together: add --%s.",
                       call->options[UNTIL] ? "step SECONDS" : "until TIME");
    double until = 0;
    tl_value step;
    if (!parse_until(call, UNTIL, &until) || !parse_option(call, STEP, &tl_series_step, &step))
        return false;
    double span = until - times->start;
    times->step = step.numbers[0];
    if (times->step == 0)
        return tl_fail(&call->error, "step: it cannot be 0. Give seconds, such as 3600.");
    if (span * times->step < 0)
        return tl_fail(&call->error,
                       "until: %s is %s the time, so the step never reaches it. "
                       "Swap the two times, or use --step %s.",
                       tl_quote(call->options[UNTIL]).text, span < 0 ? "before" : "after",
                       tl_format_number(-times->step).text);
    double steps = tl_series_steps(call->view, times->start, until, times->step);
    if (steps >= MAX_LINES)
        return tl_fail(&call->error, "step: that makes over %.0f lines. Use a longer step.",
                       MAX_LINES);
    times->steps = (long)steps;
    return true;
}

static exit_status run(invocation *call) {
    series times;
    tl_value format;
    if (!parse_option(call, FORMAT, &format_option, &format) || !plan_series(call, &times))
        return EXIT_BAD_CALL;
    bool as_csv = format.options == 2;
    tl_writer line = {0};
    for (long i = 0; i <= times.steps && !line.failed && !ferror(stdout); i++) {
        if (times.steps > 0)
            tl_view_edit(call->view, &(tl_edit){"time", {times.start + (double)i * times.step}},
                         call->wall);
        print_frame_warnings(call, tl_view_frame(call->view, call->wall));
        tl_writer_clear(&line);
        if (as_csv && i == 0) {
            tl_write_state_csv(&line, call->view, true);
            tl_write(&line, "\n");
        }
        if (as_csv)
            tl_write_state_csv(&line, call->view, false);
        else
            tl_write_state_json(&line, call->view);
        if (!line.failed)
            puts(line.text);
    }
    bool ok = !line.failed || tl_fail(&call->error, "out of memory.");
    tl_writer_free(&line);
    return ok ? EXIT_OK : EXIT_BAD_FILE;
}

const command state_command = {"state", {"until", "step", "format"}, TAKES_SCENE, run};
