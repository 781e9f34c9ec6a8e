/* The command `tellurion render`, which writes one picture or a folder of frames, with no display.
 */
#include "host/native/sequence.h"

#include <string.h>

enum { OUT, SIZE, PIXEL_RATIO, UNTIL, FPS };

static const tl_param pixel_ratio_option = {
    .name = "pixel-ratio", .type = TL_NUMBER, .min = 0.25, .max = 8, .initial = "1"};
static const tl_param fps_option = {
    .name = "fps", .type = TL_NUMBER, .min = 0.01, .max = 1000, .initial = "30"};

static bool check_picture(invocation *call) {
    const char *path = call->options[OUT];
    if (call->options[FPS])
        return tl_fail(&call->error, "--fps is for a run of frames. Add --until TIME.");
    if (!path || !*path)
        return tl_fail(&call->error, "render needs --out FILE.png.");
    const char *suffix = strrchr(path, '.');
    return !suffix || strchr(suffix, '/') ||
           tl_has_extension((tl_file_start){path}, "png jpg jpeg") ||
           tl_fail(&call->error, "out: %s does not end in .png or .jpg, the formats written.",
                   tl_quote(path).text);
}

static bool check_folder(const char *path, tl_error *error) {
    if (!path || !*path)
        return tl_fail(error, "render --until needs --out DIR, a folder for the frames.");
    if (tl_has_extension((tl_file_start){path}, "png jpg mp4 webm gif wav"))
        return tl_fail(error,
                       "out: %s names a file, and --until fills a folder with frames. Write "
                       "--out frames; ffmpeg makes a video of those.",
                       tl_quote(path).text);
    return strlen(path) <= LONGEST_FOLDER ||
           tl_fail(error, "out: the name has over %d bytes. Use a shorter one.", LONGEST_FOLDER);
}

/* Computes how many seconds of real time the view takes to play from --time to --until. */
static bool measure_length(invocation *call, double *seconds) {
    double until = 0;
    if (!parse_until(call, UNTIL, &until))
        return false;
    double span = until - tl_view_time(call->view, call->wall);
    double speed = call->view->pace; /* A scene that starts paused is played anyway. */
    tl_view_edit(call->view, &(tl_edit){"speed", {speed}}, call->wall);
    *seconds = span / speed;
    return *seconds > 0 ||
           tl_fail(&call->error, "until: %s is not %s the time that it starts at. Give %s one.",
                   tl_quote(call->options[UNTIL]).text, speed > 0 ? "after" : "before",
                   speed > 0 ? "a later" : "an earlier");
}

static bool plan_sequence(invocation *call, sequence *frames) {
    tl_value fps;
    double seconds = 0;
    if (!check_folder(call->options[OUT], &call->error) ||
        !parse_option(call, FPS, &fps_option, &fps) || !measure_length(call, &seconds))
        return false;
    const double slack = 1e-3; /* A rounding error must not add a frame. */
    double count = fmax(ceil(seconds * fps.numbers[0] - slack), 1);
    if (count > MAX_FRAMES || seconds > LONGEST_SEQUENCE_S)
        return tl_fail(&call->error,
                       "until: that makes %.0f frames and %.1f hours, and the most is %d frames or "
                       "%.0f hours. Stop sooner, raise --speed or lower --fps.",
                       count, seconds / 3600, MAX_FRAMES, LONGEST_SEQUENCE_S / 3600);
    *frames = (sequence){call->options[OUT], fps.numbers[0], (int)count};
    return true;
}

static exit_status run(invocation *call) {
    image_export exporter = {.target.owner = call->view};
    sequence frames = {0};
    tl_value ratio;
    if (!(call->options[UNTIL] ? plan_sequence(call, &frames) : check_picture(call)) ||
        !parse_size(call->options[SIZE], &exporter.target.width, &exporter.target.height,
                    &call->error) ||
        !parse_option(call, PIXEL_RATIO, &pixel_ratio_option, &ratio))
        return EXIT_BAD_CALL;
    exporter.target.pixel_ratio = ratio.numbers[0];
    exporter.target.translations = label_translations(call->view);

    bool ok = open_image_export(&exporter, call) &&
              (frames.count ? write_sequence(frames, &exporter, call)
                            : export_image(&exporter, call->options[OUT], call));
    print_frame_warnings(call, &call->view->frame);
    close_image_export(&exporter);
    return ok ? EXIT_OK : EXIT_BAD_FILE;
}

const command render_command = {
    "render", {"out", "size", "pixel-ratio", "until", "fps"}, TAKES_SCENE, run};
