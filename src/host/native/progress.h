/* A progress bar on standard error. In a terminal it is redrawn in place. In a log it prints one
 * line for every 10%. */
#pragma once

typedef struct {
    int total, done;
    double began; /* by the wall clock */
} progress;

progress begin_progress(int total);
void advance_progress(progress *bar);

/* Ends the bar's line, whether or not the work is finished. */
void end_progress(const progress *bar);
