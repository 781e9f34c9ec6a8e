/* A view is one running instance of a scene: its parameters and its clock.
 *
 * The core reads no clock. A call that depends on the time takes `wall`, the host's clock in Unix
 * seconds, and the scene's time is start + speed × the wall time since the start was set. */
#pragma once

#include "scenes/scene.h"

/* A parameter as a user writes it. A NULL value is the default. */
typedef struct {
    const char *name, *value;
} tl_setting;

/* The camera that Home returns to: the one that was last given as a setting, ignoring drags. */
typedef struct {
    double camera[3], target[2];
    bool has_target;
    bool is_mode_on; /* The value of the parameter with `is_camera_mode`, if any. */
} tl_home;

/* The value that a parameter had before other parameters implied a new one. */
typedef struct {
    uint64_t causes; /* A bit for each parameter that implied it; 0 if none did. */
    double numbers[TL_MAX_PARTS];
    uint32_t options;
    bool is_none;
} tl_earlier_value;

/* What a view remembers of how its parameters were set. It affects later changes, and never a
 * frame. It holds no pointer, so a host may copy it to another view of the same scene. */
typedef struct {
    tl_home home, earlier_home;
    /* While `time` is a date, the clock moves with the observer to stay at noon. */
    struct {
        bool is_given;
        double start, utc_midnight; /* As in a tl_instant. */
        double instant;             /* The Unix time that the date stands for now. */
    } date;
    tl_earlier_value earlier[TL_MAX_PARAMS];
} tl_history;

/* Read its fields freely, but change them only through the functions below. */
typedef struct {
    const tl_scene *scene;
    tl_params params;
    tl_frame frame;
    double start_time, start_wall;
    double pace; /* The speed or, while paused, the speed that Play resumes with. */
    tl_history history;
    struct {
        tl_handle handle; /* Its `param` is NULL while no handle is being dragged. */
        tl_vec3 offset;   /* From the pointer to the handle. */
        bool was_playing;
    } held;
    uint64_t changed; /* a bit for each parameter written; the host clears them */
} tl_view;

/* Returns NULL, with a message, if a name or a value is wrong. */
tl_view *tl_view_create(const char *scene_name, const tl_setting *settings, int count, double wall,
                        tl_error *error);
void tl_view_destroy(tl_view *view);

/* Whether tl_view_set would accept these. */
bool tl_view_check(tl_view *view, const tl_setting *settings, int count, tl_error *error);

/* Applies all of the settings or, if one is wrong, none. A new speed does not make the picture
 * jump: the time that is shown becomes the parameter `time`. A selection that no longer exists is
 * cleared. */
bool tl_view_set(tl_view *view, const tl_setting *settings, int count, double wall,
                 tl_error *error);

typedef struct {
    const char *name; /* for messages */
    const uint8_t *bytes;
    size_t size;
} tl_file;

/* Reads the file for `src` and applies settings with it. If anything is wrong, nothing changes. The
 * file is kept until `src` changes. */
bool tl_view_load(tl_view *view, tl_file file, const tl_setting *settings, int count, double wall,
                  tl_error *error);

/* Reads the file of another parameter, one with a reader, in place of any earlier one. The file is
 * kept until that parameter changes, so set the parameter first. */
bool tl_view_attach(tl_view *view, const char *param, tl_file file, tl_error *error);

/* Sets a parameter to numbers that the program computed. They are clamped to its range. */
void tl_view_edit(tl_view *view, const tl_edit *edit, double wall);

/* Whether its time is Unix seconds, and not seconds from a start. */
bool tl_view_has_dates(const tl_view *view);

/* The scene's time at a wall time, clamped to the range that the scene accepts. */
double tl_view_time(const tl_view *view, double wall);

/* The period in seconds with which the picture replays, or 0 if it does not replay. A picture
 * replays only while the parameter `time` lies before the end of the scene's loop. */
double tl_view_replay_s(const tl_view *view);

/* Evaluates the scene, without allocating. The frame holds until the next call on the view. */
const tl_frame *tl_view_frame(tl_view *view, double wall);

/* Like tl_view_frame, for any time of the scene, whatever the clock says. */
const tl_frame *tl_view_frame_at(tl_view *view, double time);

/* The time and the frame that the reader sees. If the picture replays, the time wraps around. The
 * frame lacks the read-outs that are costly to measure. */
double tl_view_shown_time(const tl_view *view, double wall);
const tl_frame *tl_view_shown_frame(tl_view *view, double wall);

/* The frame at the shown time with the inspector's drawings added, for the renderer. The quick
 * picture may lag, and is for a host that must stay responsive. */
const tl_frame *tl_view_picture(tl_view *view, double wall);
const tl_frame *tl_view_quick_picture(tl_view *view, double wall);
