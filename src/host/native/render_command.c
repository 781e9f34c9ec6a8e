/* tellurion render: a PNG through EGL, with no display. */
#include "host/native/graphics.h"

#include "base/scan.h"
#include "host/native/headless.h"

#include <errno.h>
#include <limits.h>
#include <stb/stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OUT, SIZE, PIXEL_RATIO };

static const tl_param pixel_ratio_option = {
    .name = "pixel-ratio", .type = TL_NUMBER, .min = 0.25, .max = 8, .initial = "1"};

static bool draw(tl_renderer *renderer, tl_target target, uint8_t *pixels, invocation *call) {
    tl_render_stats stats;
    headless_begin(target.width, target.height);
    return sharpen(call, INT_MAX, call->wall) &&
           tl_render(renderer, tl_view_picture(call->view, call->wall), target, &stats,
                     &call->error) &&
           headless_read(target.width, target.height, pixels, &call->error);
}

static void write_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

static bool save(const char *path, tl_target size, const uint8_t *pixels, tl_error *error) {
    FILE *file = fopen(path, "wb");
    stbi_flip_vertically_on_write(true); /* GL's rows run from the bottom */
    bool written =
        file && stbi_write_png_to_func(write_bytes, file, size.width, size.height, 4, pixels, 0) &&
        !ferror(file);
    written = file && fclose(file) == 0 && written;
    return written ||
           tl_fail(error, "out: cannot write %s: %s.", tl_quote(path).text, strerror(errno));
}

static bool check_path(const char *path, tl_error *error) {
    if (!path || !*path)
        return tl_fail(error, "render needs --out FILE.png.");
    const char *suffix = strrchr(path, '.');
    return !suffix || strchr(suffix, '/') || tl_is_word(suffix, ".png") ||
           tl_fail(error, "out: %s does not end in .png, and PNG is the format written.",
                   tl_quote(path).text);
}

static exit_status run(invocation *call) {
    tl_target target = {.owner = call->view};
    tl_value ratio;
    if (!check_path(call->options[OUT], &call->error) ||
        !parse_size(call->options[SIZE], &target.width, &target.height, &call->error) ||
        !parse_option(call, PIXEL_RATIO, &pixel_ratio_option, &ratio))
        return EXIT_BAD_CALL;
    target.pixel_ratio = ratio.numbers[0];

    if (!headless_open(&call->error))
        return EXIT_BAD_FILE;
    tl_renderer *renderer = start_renderer(call);
    uint8_t *pixels = malloc((size_t)4 * (size_t)target.width * (size_t)target.height);
    bool ok = renderer && (pixels || tl_fail(&call->error, "out of memory.")) &&
              draw(renderer, target, pixels, call) &&
              save(call->options[OUT], target, pixels, &call->error);
    free(pixels);
    tl_renderer_destroy(renderer);
    headless_close();
    return ok ? EXIT_OK : EXIT_BAD_FILE;
}

const command render_command = {"render", {"out", "size", "pixel-ratio"}, TAKES_SCENE, run};
