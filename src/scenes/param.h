/* Parameters. A scene declares each one once, and attributes, URLs, flags, validation, controls and
 * the reference page all come from that declaration. */
#pragma once

#include "base/error.h"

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
    TL_FILE,     /* The name or URL of a data file; or an option, for a bundled one. */
    TL_TEXT,     /* any text */
    TL_NODE,     /* the name of one of the frame's nodes */
} tl_param_type;

typedef struct {
    const char *name;
    double min, max;
    bool wraps;          /* It is an angle, so an equal one in range can be suggested. */
    const char *compass; /* the letters for plus and minus, such as "NS" */
} tl_part;

typedef struct {
    const char *name, *label;
    const char *synonym; /* A word that users may try; the error then suggests `name`. */
    const char *file;    /* For a file parameter: the file in assets/. */
    double value;        /* For a number parameter: the value. */
} tl_option;

typedef struct {
    const char *name, *label, *help, *unit;
    const char *group;   /* its heading among the settings; NULL if it has no control there */
    const char *panel;   /* The panel that has its control, if not the settings. */
    const char *when;    /* When its control shows; see tl_condition_holds. */
    const char *initial; /* as a user would write it; NULL makes the parameter optional */
    tl_param_type type;
    bool is_whole;       /* A number or a vector must be whole. */
    bool needs_data;     /* It can be validated only once `src` has loaded. */
    bool implies;        /* setting it may set others too */
    bool may_be_implied; /* Another parameter may set it, unless both are given. */
    bool has_sliders;    /* a vector gets one for each part */
    bool keeps_eye;      /* choosing it on screen leaves the eye where it is */
    bool is_camera_mode; /* a switch that Home puts back as the page last set it */
    bool logarithmic;    /* Its slider has a logarithmic scale. */
    double min, max;
    double slider_reach;    /* its slider runs this far either side of 0, if not from min to max */
    const char *if_refused; /* of a file: advice for when a server answers 403 */
    const tl_part *parts;   /* The list ends with an entry without a name. */
    const tl_option *options;       /* So does this list. */
    const struct tl_reader *reader; /* of a file other than `src` that the core reads */
} tl_param;

#define TL_PARTS(...) ((const tl_part[]){__VA_ARGS__, {0}})
#define TL_OPTIONS(...) ((const tl_option[]){__VA_ARGS__, {0}})
#define TL_PLACE_PARTS                                                                             \
    TL_PARTS({.name = "latitude", .min = -90, .max = 90, .compass = "NS"},                         \
             {.name = "longitude", .min = -180, .max = 180, .compass = "EW", .wraps = true})

typedef struct {
    bool is_none;     /* an optional parameter left out, or the instant "now" */
    bool is_date;     /* an instant with no time of day; numbers[1] is the date's midnight in UTC */
    uint32_t options; /* a bit for each chosen option; 1 for a switch that is on */
    double numbers[TL_MAX_PARTS]; /* of a number, vector, colour or instant */
    char text[TL_TEXT_SIZE];
    void *data; /* what the parameter's own reader made of that file; or NULL */
} tl_value;

/* Parses a value as a user writes it. NULL gives the default. */
bool tl_param_parse(const tl_param *param, const char *text, tl_value *value, tl_error *error);

/* The parsers behind tl_param_parse for the numeric types. Their text has been through tl_tidy. */
bool tl_parse_number(const tl_param *param, const char *text, tl_value *value, tl_error *error);
bool tl_parse_vector(const tl_param *param, const char *text, tl_value *value, tl_error *error);
bool tl_parse_colour(const char *text, tl_value *value, tl_error *error);

/* An instant in Unix seconds. With an observer, a date means noon there, in local mean time.
 * `observer` is the value of a place, or NULL. */
double tl_instant_at(const tl_value *instant, const tl_value *observer);

int tl_param_part_count(const tl_param *param);

/* The option that a choice, vector or file has, or NULL. */
const tl_option *tl_param_option(const tl_param *param, const tl_value *value);
