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
    TL_FILM_MAX_BYTES = 128 << 20, /* the limit for the film and its linked files together */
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

/* An act is one section of an actor's timeline. It plays one animation clip, and says how the actor
 * moves meanwhile. */
typedef struct {
    int clip; /* The index of the animation clip in the actor's model. */
    /* The clip starts `from` seconds after its beginning, and plays at `rate` times its normal
     * speed. */
    double from, rate;
    /* The duration of the act. It is infinite for a fall that lasts until the actor hits the
     * ground. */
    double seconds;
    bool holds; /* If true, the clip stops at its end instead of looping. */
    /* During the act, the actor moves forward at `speed` and turns left by the angle `turn`. */
    double speed, turn;
    /* Some clips move the actor by themselves, which is called root motion. `travel` is how far
     * such a clip moves the actor between its start and its end. */
    tl_vec3 travel;
    /* The total angle through which root motion turns the actor about the vertical axis. */
    double turned;
    double fade; /* The number of seconds over which the previous act cross-fades into this act. */
    bool falls;  /* If true, the actor falls under gravity during this act. */
    /* The actor's velocity at the start of the fall, in the actor's local axes. */
    tl_vec3 velocity;
    double clearance; /* The fall ends when the actor's origin is this high above the ground. */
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

/* A prop is an object that an actor carries. It is a node of the set (the film's scenery model),
 * and follows one of the actor's joints between the times `from` and `until`. */
typedef struct {
    int node;         /* an index into the nodes of the set */
    int actor, joint; /* indices of the actor and of the joint that carries the prop */
    double from, until;
} tl_prop;

/* An animated colour, given by keyframes and an optional pulse. */
typedef struct {
    int key_count;
    struct {
        double time;
        tl_vec3 colour;
    } keys[TL_FILM_MAX_COLOUR_KEYS];
    /* `pulse` is the period of the pulsing in seconds, or 0 for none. `phase` delays the pulse by
     * this fraction of a period. */
    double pulse, phase;
} tl_colour_track;

/* A box, or a rectangle if its size in z is 0. */
typedef struct {
    bool exists;
    tl_vec3 centre, size;
    double yaw;
} tl_film_box;

typedef struct {
    tl_film_box pane;
    double breaks;    /* the time at which the pane breaks, or infinity if it never does */
    int actor, joint; /* the actor that breaks the pane, and the joint that strikes it */
    /* `mass` is the actor's mass in kilograms. The actor carries along the glass within the radius
     * `reach` of the impact. */
    double mass, reach, thickness;
    int shard_count, seed;
    int obstacle_count;
    tl_film_box obstacles[TL_FILM_MAX_OBSTACLES];
} tl_film_glass;

typedef struct {
    const char *title; /* NULL if the film has no title */
    tl_camera_path path;

    const tl_model *set; /* the model of the scenery, or NULL */
    int set_clip;        /* the animation clip that the set plays once from time 0 */
    int actor_count, prop_count, lamp_count, glow_count;
    tl_actor actors[TL_FILM_MAX_ACTORS];
    tl_prop props[TL_FILM_MAX_PROPS];

    struct {
        double azimuth, elevation, strength;
    } sun;
    struct {
        bool is_terrain; /* true for Mars terrain, and false for a flat plain */
        double level;    /* the terrain's height at the origin */
        double site[2];  /* the column and row of the generated terrain that lie at the origin */
    } ground;
    struct {
        tl_film_box box;
        tl_colour_track colour_track;
        double daylight; /* the fraction of the sky's light that reaches into the room */
    } room;
    struct {
        tl_vec3 place;
        tl_colour_track colour_track;
    } lamps[TL_FILM_MAX_LAMPS];
    struct {
        int material; /* an index into the materials of the set */
        tl_colour_track colour_track;
    } glows[TL_FILM_MAX_GLOWS];
    tl_film_box mirror;
    tl_film_glass glass;
    struct {
        /* `stops` adjusts the exposure, and each stop doubles the brightness. `aperture` is the
         * diameter of the lens, and `bloom` is the fraction of light that spreads into a glow. */
        double stops, aperture, bloom;
    } lens;

    tl_cues cues;
    /* The audio file, not yet decoded. Its `bytes` are NULL if the film has no audio file. */
    tl_bundled_file audio;

    /* The storage that the fields above point into. */
    tl_json json;
    int model_count;
    tl_model models[TL_FILM_MAX_ACTORS + 1];
    uint8_t *audio_storage;
    char audio_name[TL_MODEL_FILE_NAME_SIZE];
} tl_film;

/* Takes a file bundle whose first file is the film, and calls `want` for each linked file that is
 * not in the bundle yet. The host adds those files and calls this function again, until no more are
 * wanted. */
void tl_film_wants(const uint8_t *bundle, size_t size, tl_want *want, void *host);
/* Reads a film from a bundle that holds the film first, and then all its linked files. Returns NULL
 * on failure. */
tl_film *tl_read_film(const uint8_t *bundle, size_t size, tl_error *error);

void tl_film_free(tl_film *film);

tl_vec3 tl_colour_track_at(const tl_colour_track *track, double time);
