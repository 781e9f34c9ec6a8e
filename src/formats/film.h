/* A film in memory: its models, and what happens when. docs/film-files.md describes the file.
 *
 * It has been validated, and its names have become indices, with −1 for none. Lengths are metres,
 * angles radians, and times seconds of world time. */
#pragma once

#include "formats/camera_path.h"
#include "formats/cues.h"
#include "formats/file_bundle.h"
#include "formats/model.h"

enum {
    TL_FILM_VERSION = 1,
    TL_FILM_MAX_BYTES = 128 << 20, /* with all that it names */
    TL_FILM_MAX_ACTORS = 16,
    TL_FILM_MAX_ACTS = 64,    /* of one actor */
    TL_FILM_MAX_COLOURS = 64, /* likewise, and as many glows */
    TL_FILM_MAX_PROPS = 16,
    TL_FILM_MAX_LAMPS = 3,
    TL_FILM_MAX_GLOWS = 16,
    TL_FILM_MAX_COLOUR_KEYS = 32,
    TL_FILM_MAX_OBSTACLES = 200,
    TL_FILM_MAX_SHARDS = 1000,
};

typedef struct {
    int clip;
    double from, rate; /* in the clip */
    double seconds;    /* infinite for a fall that only the ground ends */
    bool holds;
    double speed, turn;
    tl_vec3 travel;
    double turned;
    double fade;
    bool falls;
    tl_vec3 velocity;
    double clearance;
} tl_act;

typedef struct {
    const char *name;
    const tl_model *model;
    tl_model_material *materials; /* the model's, in this actor's colours */
    tl_vec3 place;
    double yaw;
    int act_count; /* at least 1 */
    tl_act acts[TL_FILM_MAX_ACTS];
} tl_actor;

typedef struct {
    int node; /* of the set */
    int actor, joint;
    double from, until;
} tl_prop;

/* A colour that changes. */
typedef struct {
    int key_count;
    struct {
        double time;
        tl_vec3 colour;
    } keys[TL_FILM_MAX_COLOUR_KEYS];
    double pulse, phase;
} tl_shine;

/* A rectangle is one whose size in z is 0. */
typedef struct {
    bool exists;
    tl_vec3 centre, size;
    double yaw;
} tl_film_box;

typedef struct {
    tl_film_box pane;
    double breaks; /* infinite for never */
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
        double site[2]; /* the generated landscape's column and row */
    } ground;
    struct {
        tl_film_box box;
        tl_shine shine;
        double daylight;
    } room;
    struct {
        tl_vec3 place;
        tl_shine shine;
    } lamps[TL_FILM_MAX_LAMPS];
    struct {
        int material; /* of the set */
        tl_shine shine;
    } glows[TL_FILM_MAX_GLOWS];
    tl_film_box mirror;
    tl_film_glass glass;
    struct {
        double stops, aperture, bloom;
    } lens;

    tl_cues cues;
    tl_bundled_file audio; /* still encoded; no bytes if there is none */

    /* What the above points into. */
    tl_json json;
    int model_count;
    tl_model models[TL_FILM_MAX_ACTORS + 1];
    uint8_t *audio_room;
    char audio_name[TL_MODEL_FILE_NAME_SIZE];
} tl_film;

/* These two take a parcel, with the film's file first. The host looks for the neighbours that are
 * wanted, and adds them, until there are none. */
void tl_film_wants(const uint8_t *bundle, size_t size, tl_want *want, void *host);
/* NULL on failure. */
tl_film *tl_read_film(const uint8_t *bundle, size_t size, tl_error *error);

void tl_film_free(tl_film *film);

tl_vec3 tl_shine_at(const tl_shine *shine, double time);
