/* The command `tellurion state`, which prints one line of JSON or CSV for each time. */
#include "host/native/command.h"

#include "view/state.h"

#include <stdio.h>
#include <string.h>

#define MAX_LINES 1e8
#define SEPARATOR "\xFF" /* This byte never occurs in UTF-8. */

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

static const tl_frame *evaluate_row(invocation *call, const series *times, long row) {
    if (times->steps > 0)
        tl_view_edit(call->view, &(tl_edit){"time", {times->start + (double)row * times->step}},
                     call->wall);
    return tl_view_frame(call->view, call->wall);
}

/* Returns the end of a name's entry in the list of columns, from `from` on, or NULL. */
static const char *find_column(const char *from, const char *name) {
    size_t length = strlen(name);
    for (const char *at = from; at && *at; at = strchr(at, *SEPARATOR) + 1)
        if (strncmp(at, name, length) == 0 && at[length] == *SEPARATOR)
            return at + length + 1;
    return NULL;
}

/* Lists the nodes that a figure has in any row, with a separator after each name, and writes their
 * headings. The search ends early once it has found as many nodes as the figure can have. */
static void list_columns(invocation *call, const series *times, tl_writer *columns,
                         tl_writer *header) {
    int missing = call->view->scene->capacity.nodes;
    for (long row = 0; row <= times->steps && missing > 0 && !columns->failed; row++) {
        const tl_frame *frame = evaluate_row(call, times, row);
        const char *next = NULL; /* The nodes are usually in the order of their columns. */
        for (int i = 0; i < frame->count.nodes && !columns->failed; i++) {
            const char *name = frame->nodes[i].name;
            next = find_column(next, name);
            next = next || row == 0 ? next : find_column(columns->text, name);
            if (next)
                continue;
            tl_write(columns, name);
            tl_write(columns, SEPARATOR);
            tl_write_node_csv(header, name, NULL, true);
            missing--;
        }
    }
}

static void write_header(invocation *call, const series *times, tl_writer *columns,
                         tl_writer *line) {
    evaluate_row(call, times, 0);
    if (tl_has_file_tables(call->view->scene)) {
        tl_write_readouts_csv(line, call->view, true);
        list_columns(call, times, columns, line);
    } else {
        tl_write_state_csv(line, call->view, true);
    }
    tl_write(line, "\n");
}

/* A figure's nodes may come and go as time passes, so each is looked up by its column's name. */
static void write_row(tl_writer *line, const tl_view *view, const tl_writer *columns) {
    const tl_frame *frame = &view->frame;
    tl_write_readouts_csv(line, view, false);
    int next = 0; /* The search starts after the node that was last found. */
    for (const char *name = columns->text; name && *name; name = strchr(name, *SEPARATOR) + 1) {
        size_t length = strcspn(name, SEPARATOR);
        const tl_node *found = NULL;
        for (int tried = 0; !found && tried < frame->count.nodes; tried++) {
            const tl_node *node = &frame->nodes[next++ % frame->count.nodes];
            found = strncmp(node->name, name, length) == 0 && !node->name[length] ? node : NULL;
        }
        tl_write_node_csv(line, "", found, false);
    }
}

static exit_status run(invocation *call) {
    series times;
    tl_value format;
    if (!parse_option(call, FORMAT, &format_option, &format) || !plan_series(call, &times))
        return EXIT_BAD_CALL;
    bool as_csv = format.options == 2;
    tl_writer line = {0};
    tl_writer columns = {0};
    for (long i = 0; i <= times.steps && !line.failed && !ferror(stdout); i++) {
        tl_writer_clear(&line);
        if (as_csv && i == 0)
            write_header(call, &times, &columns, &line);
        print_frame_warnings(call, evaluate_row(call, &times, i));
        if (as_csv && tl_has_file_tables(call->view->scene))
            write_row(&line, call->view, &columns);
        else if (as_csv)
            tl_write_state_csv(&line, call->view, false);
        else
            tl_write_state_json(&line, call->view);
        if (!line.failed)
            puts(line.text);
    }
    bool ok = (!line.failed && !columns.failed) || tl_fail(&call->error, "out of memory.");
    tl_writer_free(&line);
    tl_writer_free(&columns);
    return ok ? EXIT_OK : EXIT_BAD_FILE;
}

const command state_command = {"state", {"until", "step", "format"}, TAKES_SCENE, run};
