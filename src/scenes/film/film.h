/* What the files of scene `film` share. The scene's data holds the film that was read, and the
 * memory for posing it. Times are in world time unless they are called film time; docs/film.md
 * explains both. */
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

/* What is computed for an actor once the ground is known. */
typedef struct {
    double seconds[TL_FILM_MAX_ACTS]; /* the duration of each act */
    /* The change of velocity from hitting the glass. It applies from the break to the end of
     * `last_recoiling_act`. */
    tl_vec3 recoil;
    int last_recoiling_act;
    int feet[2];   /* node indices, or −1 */
    double height; /* in the rest pose */
} tl_schedule;

/* Two grounds with the same identity have the same height everywhere. A plane has all zeros. */
typedef struct {
    uint64_t checksum;  /* of the terrain's samples */
    tl_vec3 corners[2]; /* two points that fix how the samples are moved and scaled */
} tl_ground_identity;

typedef struct {
    tl_terrain terrain; /* Without a clipmap, the ground is a plane. */
    double level;
    tl_ground_identity identity;
} tl_ground;

typedef struct {
    tl_film *film;
    tl_ground ground;
    tl_film_poses set, actors[TL_FILM_MAX_ACTORS];
    tl_schedule schedules[TL_FILM_MAX_ACTORS];
    tl_mat4 grips[TL_FILM_MAX_PROPS]; /* the inverse of the joint's matrix at the moment of picking
                                         up the prop */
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
/* Returns the number of nodes that tl_film_add_instances adds. */
int tl_film_data_node_count(const tl_film_data *film_data);
/* Updates the ground from the parameters. If the ground has changed, the actors' falls are computed
 * again and the glass simulation restarts. */
void tl_film_update_ground(const tl_params *params);

/* ground.c */
/* Sets up the ground from the parameters. Returns true if its heights have changed. */
bool tl_set_up_ground(const tl_params *params, const tl_film *film, tl_ground *ground);
/* `ground` is a tl_ground. */
double tl_ground_height(const void *ground, double x, double z);

/* actors.c */
/* Computes how long each act lasts. A fall ends when it reaches the ground. */
void tl_schedule_actor(tl_film_data *film_data, int actor);
/* Poses an actor, and returns the matrix that places it in the world. */
tl_mat4 tl_pose_actor(const tl_film_data *film_data, int actor, double time, tl_pose *pose);
/* Returns the mean position of a pose's joints, in the model's own space. */
tl_vec3 tl_mean_joint_position(const tl_pose *pose);

/* instances.c */
/* Poses the set, the actors and the shards, and adds their instances and nodes to the frame. */
void tl_film_add_instances(const tl_params *params, tl_shutter_times time, tl_frame *frame);
/* Simulates the glass toward the time of the latest frame. Returns true once it has got there. */
bool tl_film_simulate_glass(const tl_params *params, int max_steps);

/* lighting.c */
/* Describes the frame's lights, sky, mirror and lens. The camera must be set already. */
void tl_film_add_lighting(const tl_params *params, double time, tl_frame *frame);

/* camera.c */
/* Returns the path from the parameter `path`, or else the film's own. It is NULL until either has
 * loaded. */
const tl_camera_path *tl_film_path(const tl_params *params);
/* Returns the film time of the last camera key. */
double tl_film_duration(const tl_params *params);
tl_camera tl_film_camera(const tl_params *params, double film_time);
