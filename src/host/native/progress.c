/* Prints a progress bar with an estimate of the time left. */
#include "host/native/progress.h"

#include "host/native/command.h"

#include <stdio.h>
#include <unistd.h>

enum { WIDTH = 30 };

static void show(const progress *bar) {
    char cells[WIDTH + 1] = "";
    for (int i = 0; i < WIDTH; i++)
        cells[i] = i < bar->done * WIDTH / bar->total ? '#' : '-';
    char left[32] = "";
    if (bar->done > 0 && bar->done < bar->total) {
        long seconds = (long)((wall_clock() - bar->began) / bar->done * (bar->total - bar->done));
        snprintf(left, sizeof left, ", %ld:%02ld left", seconds / 60, seconds % 60);
    }
    bool redraws = isatty(STDERR_FILENO);
    fprintf(stderr, "%s[%s] %3d%%  %d/%d frames%-*s%s", redraws ? "\r" : "", cells,
            100 * bar->done / bar->total, bar->done, bar->total, redraws ? 16 : 0, left,
            redraws ? "" : "\n");
}

progress begin_progress(int total) {
    progress bar = {.total = total, .began = wall_clock()};
    show(&bar);
    return bar;
}

void advance_progress(progress *bar) {
    int tenths = 10 * bar->done++ / bar->total;
    if (isatty(STDERR_FILENO) || 10 * bar->done / bar->total > tenths)
        show(bar);
}

void end_progress(const progress *bar) {
    if (bar->total > 0 && isatty(STDERR_FILENO))
        fputc('\n', stderr);
}
