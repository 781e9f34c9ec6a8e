/* Declarations shared by the files of the scene `film`. The scene's data holds the loaded film
 * and the memory for posing its models.
 *
 * Film time is the time on the screen. World time is the time of the action, which slow motion
 * stretches; see docs/film.md. Times here are world time unless they are called film time. */
#pragma once

#include "formats/film.h"
#include "scenes/film/shards.h"
#include "scenes/pbr.h"
#include "scenes/reader.h"
#include "scenes/terrain/scale.h"

#define TL_MARS_GRAVITY 3.71
#define TL_FILM_FIELD_OF_VIEW (40 * TL_DEGREE)

/* The poses of the set or of one actor, now and when the shutter opened. */
typedef struct {
    tl_pose now, before;
    const char **names; /* the names that its nodes have in a frame */
    void *memory;
} tl_film_poses;

/* The timing and measurements of an actor, which are computed once the ground is known. */
typedef struct {
    double seconds[TL_FILM_MAX_ACTS]; /* the duration of each act */
    /* The change in the actor's velocity from hitting the glass. It applies from the moment the
     * glass breaks until the end of the act with index `last_recoiling_act`. */
    tl_vec3 recoil;
    int last_recoiling_act;
    int feet[2];   /* node indices, or −1 */
    double height; /* the actor's height in the rest pose */
} tl_schedule;

/* A fingerprint of the ground, for detecting changes. Two grounds with equal fingerprints have
 * the same height everywhere. For a flat ground, all fields are zero. */
typedef struct {
    uint64_t checksum;  /* the checksum of the terrain's samples */
    tl_vec3 corners[2]; /* two points that fix how the samples are moved and scaled */
} tl_ground_identity;

typedef struct {
    tl_terrain terrain; /* Without a clipmap, the ground is a plane at the height `level`. */
    double level;
    tl_ground_identity identity;
} tl_ground;

typedef struct {
    tl_film *film;
    tl_ground ground;
    tl_film_poses set, actors[TL_FILM_MAX_ACTORS];
    tl_schedule schedules[TL_FILM_MAX_ACTORS];
    /* For each prop, the inverse of the carrying joint's matrix at the moment of picking it up. */
    tl_mat4 grips[TL_FILM_MAX_PROPS];
    tl_model_material *set_materials;
    tl_model_bounds set_bounds;
    tl_shards shards;
    tl_model_instance instances[TL_FILM_MAX_ACTORS + 2];
    tl_room room;
    tl_pbr_frame pbr;
} tl_film_data;

/* The times at which the shutter closes and opens, for motion blur. */
typedef struct {
    double now, before;
} tl_shutter_times;

/* readers.c */
extern const tl_reader tl_film_json_reader, tl_film_path_reader, tl_film_terrain_reader;

/* film_data.c */
void *tl_film_data_read(const uint8_t *bundle, size_t size, tl_error *error);
void tl_film_data_free(void *data);
/* Returns an upper bound on the number of nodes that tl_film_add_instances adds. */
int tl_film_data_node_count(const tl_film_data *film_data);
/* Updates the ground from the parameters. If the ground has changed, the actors' falls are computed
 * again and the glass simulation restarts. */
void tl_film_update_ground(const tl_params *params);

/* ground.c */
/* Sets up the ground from the parameters. Returns true if its heights have changed. */
bool tl_set_up_ground(const tl_params *params, const tl_film *film, tl_ground *ground);
/* Returns the height of the ground at (x, z). `ground` points to a tl_ground. */
double tl_ground_height(const void *ground, double x, double z);

/* actors.c */
/* Computes how long each act lasts. A fall ends when it reaches the ground. */
void tl_schedule_actor(tl_film_data *film_data, int actor);
/* Poses an actor, and returns the matrix that places it in the world. */
tl_mat4 tl_pose_actor(const tl_film_data *film_data, int actor, double time, tl_pose *pose);
/* Returns the mean position of a pose's joints, in the model's own space. For a model without
 * joints, all nodes are used. */
tl_vec3 tl_mean_joint_position(const tl_pose *pose);

/* instances.c */
/* Poses the set, the actors and the shards, and adds their instances and nodes to the frame. */
void tl_film_add_instances(const tl_params *params, tl_shutter_times time, tl_frame *frame);
/* Advances the glass simulation toward the time of the latest frame, by at most `max_steps` steps.
 * Returns true if the simulation has reached that time, or if there is no glass to simulate. */
bool tl_film_simulate_glass(const tl_params *params, int max_steps);

/* lighting.c */
/* Describes the frame's lights, sky, mirror and lens. The camera must be set already. */
void tl_film_add_lighting(const tl_params *params, double time, tl_frame *frame);

/* camera.c */
/* Returns the camera path from the parameter `path`, or else the film's own path. Returns NULL
 * if neither has loaded yet. */
const tl_camera_path *tl_film_path(const tl_params *params);
/* Returns the film time of the last camera key, or 0 if that time is negative or no path has
 * loaded. */
double tl_film_duration(const tl_params *params);
tl_camera tl_film_camera(const tl_params *params, double film_time);
