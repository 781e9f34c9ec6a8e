/* Exports a video as numbered frames and a sound file, and prints the ffmpeg command that joins
 * them. */
#include "host/native/sequence.h"

#include "sim/sound.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FRAME_NAME "frame-%05d.png"
#define SOUND_NAME "sound.wav"

typedef struct {
    char text[LONGEST_FOLDER + 32];
} file_path;

static file_path frame_path(const sequence *frames, int index) {
    file_path path;
    snprintf(path.text, sizeof path.text, "%s/" FRAME_NAME, frames->folder, index);
    return path;
}

/* Creates the folder and any missing parent folders. */
static bool make_folder(const char *name, tl_error *error) {
    file_path path;
    snprintf(path.text, sizeof path.text, "%s/", name);
    for (char *slash = strchr(path.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        struct stat found;
        bool exists = stat(path.text, &found) == 0;
        if (exists && !S_ISDIR(found.st_mode))
            return tl_fail(error, "out: %s is a file. Name a folder for the frames.",
                           tl_quote(path.text).text);
        if (!exists && mkdir(path.text, 0777) != 0 && errno != EEXIST)
            return tl_fail(error, "out: cannot make the folder %s: %s.", tl_quote(path.text).text,
                           strerror(errno));
        *slash = '/';
    }
    return true;
}

/* Prints a progress bar with an estimate of the time left. In a terminal the bar is redrawn in
 * place. A log gets one line for every 10%. */
static void show_progress(int done, int total, double elapsed_s) {
    enum { WIDTH = 30 };
    bool redraws = isatty(STDERR_FILENO);
    if (!redraws && done > 0 && 10 * done / total == 10 * (done - 1) / total)
        return;
    char cells[WIDTH + 1] = "";
    for (int i = 0; i < WIDTH; i++)
        cells[i] = i < done * WIDTH / total ? '#' : '-';
    char left[64] = "";
    if (done > 0 && done < total) {
        long seconds = (long)(elapsed_s / done * (total - done));
        snprintf(left, sizeof left, ", %ld:%02ld left", seconds / 60, seconds % 60);
    }
    fprintf(stderr, "%s[%s] %3d%%  %d/%d frames%-*s%s", redraws ? "\r" : "", cells,
            100 * done / total, done, total, redraws ? 16 : 0, left, redraws ? "" : "\n");
}

static bool write_frames(const sequence *frames, image_export *exporter, invocation *call) {
    double began = wall_clock();
    show_progress(0, frames->count, 0);
    bool ok = true;
    for (int i = 0; ok && i < frames->count; i++) {
        call->wall = i / frames->fps;
        ok = export_image(exporter, frame_path(frames, i).text, call);
        if (ok)
            show_progress(i + 1, frames->count, wall_clock() - began);
    }
    if (isatty(STDERR_FILENO))
        fputc('\n', stderr);
    return ok;
}

/* Prints a space and a path, escaped for both the shell and ffmpeg. `folder_name` may be empty. If
 * `is_pattern` is true, ffmpeg will read % as the start of a frame number, so any % in the folder's
 * name is doubled. */
static void print_path(const char *folder_name, const char *name, bool is_pattern) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./%";
    bool needs_quotes = folder_name[strspn(folder_name, plain)] || name[strspn(name, plain)];
    bool looks_like_option_or_url =
        *folder_name == '-' || (*folder_name != '/' && strchr(folder_name, ':'));
    printf(" %s%s", needs_quotes ? "'" : "", looks_like_option_or_url ? "./" : "");
    const char *parts[] = {
        folder_name, *folder_name && folder_name[strlen(folder_name) - 1] != '/' ? "/" : "", name};
    for (int i = 0; i < TL_COUNT(parts); i++)
        for (const char *c = parts[i]; *c; c++)
            if (*c == '\'')
                fputs("'\\''", stdout);
            else
                printf(*c == '%' && is_pattern && i == 0 ? "%%%c" : "%c", *c);
    fputs(needs_quotes ? "'" : "", stdout);
}

/* Prints the ffmpeg options that mix in the film's audio file. A relative `audio` path starts from
 * the folder of the film's file, `src`. */
static void print_mixing(const tl_view *view, const char *audio) {
    const char *src = tl_get(&view->params, "src")->text;
    const char *slash = *audio == '/' ? NULL : strrchr(src, '/');
    char folder_name[TL_TEXT_SIZE];
    snprintf(folder_name, sizeof folder_name, "%.*s", slash ? (int)(slash + 1 - src) : 0, src);
    printf(" -ss %.6f -i", tl_view_shown_time(view, 0));
    print_path(folder_name, audio, false);
    /* Without the `pan` filter, a mono file would make the whole mix mono. */
    printf(" -filter_complex '[2:a]pan=stereo|FL=FL+FC|FR=FR+FC,"
           "aresample=%d,asetrate=%.0f,aresample=%d[own];"
           "[1:a][own]amix=duration=first:normalize=0[mix]' -map 0:v -map '[mix]'",
           TL_SOUND_RATE, TL_SOUND_RATE * view->pace, TL_SOUND_RATE);
}

static void print_ffmpeg_line(const sequence *frames, recording sound, tl_target size,
                              const tl_view *view) {
    struct stat found;
    bool has_stale = stat(frame_path(frames, frames->count).text, &found) == 0;
    if (has_stale)
        fprintf(stderr,
                "tellurion: " FRAME_NAME " and those after it were there before. They are "
                "kept, and left out of the video.\n",
                frames->count);
    fputs("To make a video, run:\n", stderr);
    printf("ffmpeg -framerate %s -i", tl_format_number(frames->fps).text);
    print_path(frames->folder, FRAME_NAME, true);
    if (sound.exists) {
        fputs(" -i", stdout);
        print_path(frames->folder, SOUND_NAME, false);
    }
    if (sound.left_out)
        print_mixing(view, sound.left_out);
    if (has_stale)
        printf(" -t %.6f", frames->count / frames->fps);
    if (size.width % 2 || size.height % 2) /* H.264 needs an even width and height. */
        printf(" -vf pad=%d:%d", size.width + size.width % 2, size.height + size.height % 2);
    printf(" -pix_fmt yuv420p %s.mp4\n", view->scene->name);
}

bool write_sequence(sequence frames, image_export *exporter, invocation *call) {
    /* Counting wall time from 0 avoids rounding errors, so every run gives the same frames. */
    tl_view_edit(call->view, &(tl_edit){"time", {tl_view_time(call->view, call->wall)}}, 0);
    file_path wave;
    snprintf(wave.text, sizeof wave.text, "%s/" SOUND_NAME, frames.folder);
    recording sound;
    if (!make_folder(frames.folder, &call->error) ||
        !record(call->view, frames.count / frames.fps, wave.text, &sound, &call->error) ||
        !write_frames(&frames, exporter, call))
        return false;
    print_ffmpeg_line(&frames, sound, exporter->target, call->view);
    return true;
}
