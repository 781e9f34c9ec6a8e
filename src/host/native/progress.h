/* A progress bar on standard error. A terminal has it redrawn; a log gets a line for each tenth. */
#pragma once

typedef struct {
    int total, done;
    double began; /* by the wall clock */
} progress;

progress begin_progress(int total);
void advance_progress(progress *bar);

/* Ends the bar's line, finished or not. */
void end_progress(const progress *bar);
