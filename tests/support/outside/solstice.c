/* A program outside the project that uses the installed library: the longest day in Berlin. */
#include <tellurion.h>

#include <stdio.h>
#include <string.h>

int main(void) {
    tl_timestamp solstice = tl_format_time(tl_season_start(2026, 1));
    puts(solstice.text);

    tl_setting settings[] = {{"time", solstice.text}, {"observer", "52.52,13.405"}};
    tl_error error;
    tl_view *view = tl_view_create("earth", settings, TL_COUNT(settings), 0, &error);
    if (!view) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const tl_frame *frame = tl_view_frame(view, 0);
    for (int i = 0; i < frame->readout_count; i++)
        if (strcmp(frame->readouts[i].name, "day_length_h") == 0)
            printf("%s %.2f\n", frame->readouts[i].name, frame->readout_values[i]);
    tl_view_destroy(view);
    return 0;
}
