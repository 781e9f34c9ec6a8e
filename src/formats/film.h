/* A film as read from its file: the models and the timeline. See docs/film-files.md.
 *
 * The data has been validated, and names have been resolved to indices, where −1 means none.
 * Lengths are in metres, angles in radians, and times in seconds of world time. */
#pragma once

#include "formats/camera_path.h"
#include "formats/cues.h"
#include "formats/file_bundle.h"
#include "formats/model.h"

enum {
    TL_FILM_VERSION = 1,
    TL_FILM_MAX_BYTES = 128 << 20, /* including the files that it names */
    TL_FILM_MAX_ACTORS = 16,
    TL_FILM_MAX_ACTS = 64,    /* for each actor */
    TL_FILM_MAX_COLOURS = 64, /* for each actor; the same limit applies to its glows */
    TL_FILM_MAX_PROPS = 16,
    TL_FILM_MAX_LAMPS = 3,
    TL_FILM_MAX_GLOWS = 16,
    TL_FILM_MAX_COLOUR_KEYS = 32,
    TL_FILM_MAX_OBSTACLES = 200,
    TL_FILM_MAX_SHARDS = 1000,
};

/* An act is one stretch of an actor's timeline: a clip, and how the actor moves while it plays. */
typedef struct {
    int clip;
    double from, rate;  /* the start time within the clip, and the playback rate */
    double seconds;     /* infinite for a fall that lasts until the actor hits the ground */
    bool holds;         /* the clip stops at its end instead of looping */
    double speed, turn; /* forward speed, and the left turn over the whole act */
    tl_vec3 travel;     /* the clip's own displacement by its end (root motion) */
    double turned;      /* the clip's own yaw by its end */
    double fade;        /* seconds of cross-fade from the previous act */
    bool falls;
    tl_vec3 velocity; /* at the start of a fall, in the actor's own axes */
    double clearance; /* the height above the ground at which a fall ends */
} tl_act;

typedef struct {
    const char *name;
    const tl_model *model;
    tl_model_material *materials; /* a copy of the model's materials, with this actor's colours */
    tl_vec3 place;
    double yaw;
    int act_count; /* at least 1 */
    tl_act acts[TL_FILM_MAX_ACTS];
} tl_actor;

/* A prop is a node of the set that an actor's joint carries for a time. */
typedef struct {
    int node; /* a node of the set */
    int actor, joint;
    double from, until;
} tl_prop;

/* An animated colour, given by keyframes and an optional pulse. */
typedef struct {
    int key_count;
    struct {
        double time;
        tl_vec3 colour;
    } keys[TL_FILM_MAX_COLOUR_KEYS];
    double pulse, phase; /* the period in seconds (0 for none), and a fraction of it */
} tl_colour_track;

/* A box, or a rectangle if its size in z is 0. */
typedef struct {
    bool exists;
    tl_vec3 centre, size;
    double yaw;
} tl_film_box;

typedef struct {
    tl_film_box pane;
    double breaks; /* the time of breaking; infinite if it never breaks */
    int actor, joint;
    double mass, reach, thickness;
    int shard_count, seed;
    int obstacle_count;
    tl_film_box obstacles[TL_FILM_MAX_OBSTACLES];
} tl_film_glass;

typedef struct {
    const char *title; /* or NULL */
    tl_camera_path path;

    const tl_model *set; /* or NULL */
    int set_clip;
    int actor_count, prop_count, lamp_count, glow_count;
    tl_actor actors[TL_FILM_MAX_ACTORS];
    tl_prop props[TL_FILM_MAX_PROPS];

    struct {
        double azimuth, elevation, strength;
    } sun;
    struct {
        bool is_terrain;
        double level;
        double site[2]; /* a column and row in the generated terrain */
    } ground;
    struct {
        tl_film_box box;
        tl_colour_track colour_track;
        double daylight;
    } room;
    struct {
        tl_vec3 place;
        tl_colour_track colour_track;
    } lamps[TL_FILM_MAX_LAMPS];
    struct {
        int material; /* a material of the set */
        tl_colour_track colour_track;
    } glows[TL_FILM_MAX_GLOWS];
    tl_film_box mirror;
    tl_film_glass glass;
    struct {
        double stops, aperture, bloom;
    } lens;

    tl_cues cues;
    tl_bundled_file audio; /* still encoded; `bytes` is NULL if the film has no audio file */

    /* The storage that the fields above point into. */
    tl_json json;
    int model_count;
    tl_model models[TL_FILM_MAX_ACTORS + 1];
    uint8_t *audio_storage;
    char audio_name[TL_MODEL_FILE_NAME_SIZE];
} tl_film;

/* Both functions take a file bundle whose first file is the film. The host adds the linked files
 * that tl_film_wants() names, and repeats until it names no more. */
void tl_film_wants(const uint8_t *bundle, size_t size, tl_want *want, void *host);
/* Returns NULL on failure. */
tl_film *tl_read_film(const uint8_t *bundle, size_t size, tl_error *error);

void tl_film_free(tl_film *film);

tl_vec3 tl_colour_track_at(const tl_colour_track *track, double time);
