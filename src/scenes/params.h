/* The current values of a scene's parameters, looked up by name.
 * Asking for a name or an option that the scene did not declare is a programming error. */
#pragma once

#include "base/suggest.h"
#include "base/vec3.h"
#include "scenes/param.h"

typedef struct {
    const tl_param *table;
    tl_value *values;
    int count;
    void *data;  /* The parsed file `src`, with its caches, or NULL. */
    void *cache; /* The scene's cache, which starts as zeros. It must never affect a result. */
    const tl_place_host *place_host; /* The source of towns and time zones, or NULL. */
    uint64_t locked; /* A bit for each parameter that the reader cannot change; see view/locks.h. */
    /* The change that is being made. Only a scene's `retract` and `imply` read this. */
    struct {
        uint64_t replaced; /* A bit for each given parameter whose value has changed. */
        bool has_new_data; /* The change brings a new file for `src`. */
        bool is_on_screen; /* The change was made on screen, and not by the page. */
    } change;
} tl_params;

/* A setting whose name starts with this mark is ignored if the scene has no such parameter. A page
 * marks attributes such as `x-min`, which may be a figure's input or belong to a framework. */
#define TL_OPTIONAL_MARK "?"

/* Offers the parameters' names as corrections for a misspelt name. A parameter is also suggested
 * if the user typed the name of one of its parts, such as "yaw" for `camera`. */
void tl_params_suggest(const tl_params *params, tl_suggestion *suggestion);

/* Returns the index of the parameter whose name a user typed, or -1. Case is ignored, and an
 * underscore matches a hyphen. The name may start with "input.", which keeps an input called
 * `width` apart from the HTML attribute, and one called `size` from the command's flag. */
int tl_params_find(const tl_params *params, const char *name, tl_error *error);

int tl_params_index(const tl_params *params, const char *name);
const tl_value *tl_get(const tl_params *params, const char *name);
double tl_number(const tl_params *params, const char *name);
bool tl_is_on(const tl_params *params, const char *name);

tl_vec3 tl_vector(const tl_params *params, const char *name);

/* Returns the index of the chosen option of a choice parameter. */
int tl_choice(const tl_params *params, const char *name);

/* Whether a parameter's bit is set in a mask. */
bool tl_is_among(const tl_params *params, uint64_t mask, const char *name);

bool tl_is_locked(const tl_params *params, const char *name);

/* Returns true if the current change gives a parameter a value that differs from its earlier
 * value. */
bool tl_is_replaced(const tl_params *params, const char *name);

/* Like tl_get, but returns NULL if the scene has no such parameter. */
const tl_value *tl_find_value(const tl_params *params, const char *name);

/* Like tl_find_value, but also returns NULL if the parameter has no value. */
const tl_value *tl_given(const tl_params *params, const char *name);

/* Returns true if `option` is the value of a choice parameter, or is included in a list
 * parameter. */
bool tl_has(const tl_params *params, const char *name, const char *option);

/* Evaluates a condition, such as the `when` of a parameter, read-out or plot. A condition is a list
 * of terms, separated by spaces, that must all be true. NULL is always true.
 *
 *     name          the parameter has a value
 *     !name         it has none
 *     name=one|two  one of these options is chosen; a switch is "true" or "false"
 *     name>3        a number is greater than this one */
bool tl_condition_holds(const tl_params *params, const char *condition);

/* The parameters that every scene has. */
// clang-format off
#define TL_SPEED_PARAM(initial_speed)                                                              \
    {.name = "speed", .label = "Speed", .type = TL_NUMBER, .min = -1e9, .max = 1e9,                \
     .unit = "×", .initial = (initial_speed), .may_be_implied = true, .locked_with = "time",       \
     .help = TL_PARAM_HELP("Simulated seconds per real second; 0 pauses, negative reverses")}

#define TL_CALENDAR_PARAMS(initial_speed)                                                          \
    {.name = "time", .label = "Time", .type = TL_INSTANT, .initial = "now",                        \
     .may_be_implied = true,                                                                       \
     .help = TL_PARAM_HELP("Where the clock starts, in the years 1600 to 2400; "                   \
                           "without an offset, it is in the time zone or else UTC")},              \
    TL_SPEED_PARAM(initial_speed)

#define TL_STOPWATCH_PARAMS(earliest)                                                              \
    {.name = "time", .label = "Time", .type = TL_NUMBER, .min = (earliest), .max = 1e15,           \
     .unit = "s", .initial = "0", .help = TL_PARAM_HELP("Where the clock starts, in seconds")},    \
    TL_SPEED_PARAM("1")

#define TL_ORBIT_PARTS(nearest, farthest)                                                          \
    TL_PARTS({.name = "yaw", .min = -1e6, .max = 1e6, .wraps = true},                              \
             {.name = "pitch", .min = -90, .max = 90},                                             \
             {.name = "distance", .min = (nearest), .max = (farthest)})

#define TL_CAMERA_PARAM(initial_camera, nearest, farthest)                                         \
    {.name = "camera", .label = "Camera", .type = TL_VECTOR, .initial = (initial_camera),          \
     .may_be_implied = true, .parts = TL_ORBIT_PARTS(nearest, farthest),                           \
     .help = TL_PARAM_HELP("The eye is at Ry(yaw)·Rx(−pitch)·(0, 0, "                              \
                           "distance) from the target, in degrees")}

/* The arguments are further options of `controls`: the scene's panels, and Share. */
#define TL_INTERFACE_PARAMS(...)                                                                   \
    {.name = "node", .label = "Node", .panel = "inspector", .type = TL_NODE,                       \
     .help = TL_PARAM_HELP("The node that the inspector has selected; its axes are drawn")},       \
    {.name = "traversal", .label = "Traversal", .panel = "inspector", .type = TL_CHOICE,           \
     .options = TL_OPTIONS({"off", "Off"}, {"push", "push"}, {"transform", "transform"},           \
                           {"draw", "draw"}, {"pop", "pop"}), .initial = "off",                    \
     .help = TL_PARAM_HELP("Stops the drawing after this line of the selected node")},             \
    {.name = "labels", .label = "Labels", .group = "Display", .type = TL_SWITCH, .initial = "on",  \
     .help = TL_PARAM_HELP("Names beside markers and lines")},                                     \
    {.name = "label-scale", .label = "Label size", .group = "Display", .type = TL_NUMBER,          \
     .min = 0.5, .max = 3.5, .unit = "×", .initial = "1",                                          \
     .help = TL_PARAM_HELP("Size of labels, markers and lines; raise it for a lecture hall")},     \
    {.name = "fps", .label = "Frame rate", .group = "Display", .type = TL_SWITCH,                  \
     .initial = "off", .help = TL_PARAM_HELP("Shows frames per second")},                          \
    {.name = "theme", .label = "Theme", .group = "Display", .type = TL_CHOICE, .initial = "dark",  \
     .options = TL_OPTIONS({"dark", "Dark"}, {"light", "Light"}, {"auto", "Auto"}),                \
     .help = TL_PARAM_HELP("Colours of the interface; light also puts diagrams on white, "         \
                           "and auto follows the reader's system")},                               \
    {.name = "controls", .label = "Controls", .type = TL_LIST, .initial = "all",                   \
     .options = TL_OPTIONS({"time", "Time bar"}, {"readouts", "Read-outs"},                         \
                           {"settings", "Settings"}, {"inspector", "Inspector"},                   \
                           {"shaders", "Shaders"}, __VA_ARGS__),                                   \
     .help = TL_PARAM_HELP("The pieces of interface that show")},                                  \
    {.name = "lang", .label = "Language", .type = TL_LANGUAGE, .initial = "en",                    \
     .help = TL_PARAM_HELP("Language of the interface; English where there is no translation")},   \
    {.name = "hide-readouts", .label = "Hidden read-outs", .type = TL_TEXT, .lists_names = true,   \
     .help = TL_PARAM_HELP("The read-outs that the reader does not see, "                          \
                           "with commas between them; or all")},                                   \
    {.name = "lock", .label = "Locked", .type = TL_TEXT, .lists_names = true, .implies = true,     \
     .help = TL_PARAM_HELP("The parameters that the reader cannot change, "                        \
                           "with commas between them; or all")}
// clang-format on
