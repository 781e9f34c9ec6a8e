/* One program holds all the libFuzzer targets. FUZZ_TARGET names the one to run, and
 * FUZZ_SECONDS, if given, limits its processor time. tests/fuzz/run.js sets both. */
#include "targets.h"

#include <signal.h>
#include <string.h>
#include <time.h>

static const fuzz_target *chosen;
static double max_seconds;

int LLVMFuzzerInitialize(const int *count, char ***words) {
    const char *name = getenv("FUZZ_TARGET");
    const char *seconds = getenv("FUZZ_SECONDS");
    max_seconds = seconds ? strtod(seconds, NULL) : 0;
    for (chosen = targets; name && chosen->name; chosen++)
        if (strcmp(chosen->name, name) == 0)
            return 0;
    fail_requirement("FUZZ_TARGET names a target");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    input in = split_input(bytes, size, chosen->file_name);
    chosen->run(&in);
    free_input(&in);
    if (max_seconds > 0 && (double)clock() / CLOCKS_PER_SEC > max_seconds)
        raise(SIGUSR1); /* This makes libFuzzer exit cleanly. */
    return 0;
}
