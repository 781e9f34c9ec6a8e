/* The declaration of a scene's parameters. A scene declares each parameter once. The HTML
 * attributes, URL parameters, command-line flags, validation, controls and reference page are
 * all derived from the declaration. */
#pragma once

#include "scenes/place_host.h"

#include <stddef.h>
#include <stdint.h>

enum { TL_MAX_PARAMS = 64, TL_MAX_PARTS = 6, TL_TEXT_SIZE = 2048 };

typedef enum {
    TL_NUMBER,   /* from min to max; or an option, which stands for its value */
    TL_VECTOR,   /* one number for each of its parts; or an option, which the scene fills in */
    TL_COLOUR,   /* a grey level or r,g,b, from 0 to 1; or #rrggbb */
    TL_SWITCH,   /* on or off */
    TL_CHOICE,   /* one of its options */
    TL_LIST,     /* any of its options, or all, or none */
    TL_INSTANT,  /* now, ISO 8601 or Unix seconds */
    TL_LANGUAGE, /* a language tag */
    TL_PICTURE,  /* the name or URL of a picture, which the host loads */
    TL_FILE,     /* the name or URL of a data file; or an option that names a built-in file */
    TL_TEXT,     /* any text */
    TL_NODE,     /* the name of one of the frame's nodes */
    TL_ZONE,     /* a time zone; see scenes/place.h */
} tl_param_type;

/* One component of a vector parameter. */
typedef struct {
    const char *name;
    double min, max;
    bool wraps;          /* The part is an angle, so an error can suggest an equivalent angle. */
    const char *compass; /* the letters for plus and minus, such as "NS" */
} tl_part;

typedef struct {
    const char *name, *label;
    const char *synonym; /* A word that users may try; the error then suggests `name`. */
    const char *file;    /* For a file parameter: the file in assets/. */
    double value;        /* For a number parameter: the value. */
} tl_option;

struct tl_value;

typedef struct tl_param {
    const char *name, *label, *help, *unit;
    const char *group;       /* The heading of its control in the settings, or NULL for none. */
    const char *panel;       /* The panel that has its control, if not the settings. */
    const char *when;        /* The condition for showing its control; see tl_condition_holds. */
    const char *locked_with; /* Locking that parameter locks this one too; may be NULL. */
    const char *initial;     /* The default as a user would write it. NULL makes it optional. */
    tl_param_type type;
    bool is_whole;       /* The number, or each part of the vector, must be an integer. */
    bool lists_names;    /* The text lists names from the scene's tables; see name_list.h. */
    bool needs_data;     /* The value can be validated only after `src` has loaded. */
    bool implies;        /* Setting this parameter may also set other parameters. */
    bool may_be_implied; /* Another parameter may set this parameter, unless both are given. */
    bool has_sliders;    /* Each part of the vector gets a slider. */
    bool keeps_eye;      /* Choosing a value on screen does not move the camera's eye. */
    bool is_camera_mode; /* The Home key resets this switch to the value that the page set. */
    bool is_steered;     /* The scene's `steer` changes this number or vector; Home restores it. */
    bool logarithmic;    /* The slider has a logarithmic scale. */
    /* The value may name up to TL_MAX_SEVERAL files, with | between them. The host passes several
     * files to the reader as a file bundle. */
    bool takes_several;
    double min, max;
    double step;            /* If not 0, the step of a slider that a file declares. */
    double slider_reach;    /* If not 0, the slider runs from −slider_reach to slider_reach. */
    const char *if_refused; /* For a file: the advice to show if a server answers 403. */
    /* Each of these two lists ends with an entry that has no name. */
    const tl_part *parts;
    const tl_option *options;
    const struct tl_reader *reader; /* The reader of a file parameter other than `src`. */
    /* Optional: replaces the parser of the type. `text` has been normalised by tl_tidy. */
    bool (*parse)(const tl_place_host *host, const struct tl_param *param, const char *text,
                  struct tl_value *value, tl_error *error);
} tl_param;

enum { TL_MAX_SEVERAL = 8 };

/* A help text that only the panels show. The wasm modules that draw leave it out to save bytes, and
 * the panels' script brings it along. */
#ifdef TL_WITHOUT_HELP
#define TL_PARAM_HELP(text) NULL
#else
#define TL_PARAM_HELP(text) text
#endif

#define TL_PARTS(...) ((const tl_part[]){__VA_ARGS__, {0}})
#define TL_OPTIONS(...) ((const tl_option[]){__VA_ARGS__, {0}})
#define TL_PLACE_PARTS                                                                             \
    TL_PARTS({.name = "latitude", .min = -90, .max = 90, .compass = "NS"},                         \
             {.name = "longitude", .min = -180, .max = 180, .compass = "EW", .wraps = true})

typedef struct tl_value {
    bool is_default;  /* no text was given, not even "none" */
    bool is_local;    /* an instant with no offset from UTC; tl_instant_at() applies the zone */
    bool is_none;     /* an optional parameter left out, or the instant "now" */
    bool is_date;     /* an instant with no time of day; numbers[1] is the date's midnight in UTC */
    uint32_t options; /* a bit for each chosen option; 1 for a switch that is on */
    double numbers[TL_MAX_PARTS]; /* the value of a number, vector, colour or instant */
    char text[TL_TEXT_SIZE];
    tl_town town; /* for a place that was given by its name; otherwise zeros */
    void *data;   /* for a file, the result of the parameter's own reader; or NULL */
} tl_value;

/* Parses a value as a user writes it. If `text` is NULL, the result is the parameter's default. */
bool tl_param_parse(const tl_param *param, const char *text, tl_value *value, tl_error *error);

/* Like tl_param_parse, and also accepts the towns and time zones that `host` knows. */
bool tl_param_parse_with(const tl_place_host *host, const tl_param *param, const char *text,
                         tl_value *value, tl_error *error);

/* The parsers that tl_param_parse uses for the numeric types. `text` must already have been
 * normalised by tl_tidy. */
bool tl_parse_number(const tl_param *param, const char *text, tl_value *value, tl_error *error);
bool tl_parse_vector(const tl_param *param, const char *text, tl_value *value, tl_error *error);
bool tl_parse_colour(const char *text, tl_value *value, tl_error *error);

int tl_param_part_count(const tl_param *param);

/* Returns the chosen option of a choice, vector or file parameter, or NULL if no option is
 * chosen. */
const tl_option *tl_param_option(const tl_param *param, const tl_value *value);
