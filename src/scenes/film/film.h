/* What the files of the scene `film` share. Its data is a production: the film that was read, and
 * room to stage it. Times are world time unless they are called film time. */
#pragma once

#include "formats/film.h"
#include "scenes/film/shards.h"
#include "scenes/pbr.h"
#include "scenes/reader.h"
#include "scenes/terrain/scale.h"

#define TL_MARS_GRAVITY 3.71
#define TL_FILM_FIELD_OF_VIEW (40 * TL_DEGREE)

/* The set or an actor. */
typedef struct {
    tl_pose now, before;
    const char **names; /* of its nodes in a frame */
    void *room;
} tl_player;

/* What is worked out for an actor once the ground is known. */
typedef struct {
    double seconds[TL_FILM_MAX_ACTS];
    /* The velocity that the glass gives it, from the break to the end of an act. */
    tl_vec3 recoil;
    int last_recoiling_act;
    int feet[2];   /* nodes, or −1 */
    double height; /* at rest */
} tl_schedule;

/* Two grounds with the same identity have the same height everywhere. A plane has all zeros. */
typedef struct {
    uint64_t checksum;  /* of the terrain's samples */
    tl_vec3 corners[2]; /* two points that fix how the samples are moved and scaled */
} tl_ground_identity;

typedef struct {
    tl_terrain terrain; /* with no land, the ground is a plane */
    double level;
    tl_ground_identity identity;
} tl_ground;

typedef struct {
    tl_film *film;
    tl_ground ground;
    tl_player set, actors[TL_FILM_MAX_ACTORS];
    tl_schedule schedules[TL_FILM_MAX_ACTORS];
    tl_mat4 grips[TL_FILM_MAX_PROPS]; /* the inverse of the joint as it picks its prop up */
    tl_model_material *set_materials;
    tl_model_bounds set_bounds;
    tl_shards shards;
    tl_model_instance instances[TL_FILM_MAX_ACTORS + 2];
    tl_room room;
    tl_pbr_frame pbr;
} tl_production;

/* The two ends of the time for which the shutter is open. */
typedef struct {
    double now, before;
} tl_exposure;

/* readers.c */
extern const tl_reader tl_film_json_reader, tl_film_path_reader, tl_film_terrain_reader;

/* production.c */
void *tl_production_read(const uint8_t *bundle, size_t size, tl_error *error);
void tl_production_free(void *data);
/* The nodes that tl_stage_cast adds. */
int tl_production_node_count(const tl_production *production);
/* Takes the ground from the parameters. If it has changed, so does all that falls on it. */
void tl_production_settle(const tl_params *params);

/* ground.c */
/* True if its heights have changed. */
bool tl_lay_ground(const tl_params *params, const tl_film *film, tl_ground *ground);
/* `ground` is a tl_ground. */
double tl_ground_height(const void *ground, double x, double z);

/* acting.c */
/* Finds when each fall ends. */
void tl_schedule_actor(tl_production *production, int actor);
/* Poses an actor, and returns where it stands. */
tl_mat4 tl_pose_actor(const tl_production *production, int actor, double time, tl_pose *pose);
/* Of its joints, in its own space. */
tl_vec3 tl_middle_of(const tl_pose *pose);

/* cast.c */
/* Poses the set, the actors and the shards, as the shot's instances and the frame's nodes. */
void tl_stage_cast(const tl_params *params, tl_exposure time, tl_frame *frame);
/* Takes at most so many of the steps that the latest frame lacked. True if none is left. */
bool tl_catch_up(const tl_params *params, int max_steps);

/* lighting.c */
/* Starts the shot with its lights, sky, mirror and lens, for the frame's camera. */
void tl_film_add_lighting(const tl_params *params, double time, tl_frame *frame);

/* camera.c */
/* The parameter's or else the film's; NULL while neither is there. */
const tl_camera_path *tl_film_path(const tl_params *params);
/* The film time of the last key. */
double tl_film_duration(const tl_params *params);
tl_camera tl_film_camera(const tl_params *params, double film_time);
