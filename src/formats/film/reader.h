/* Internal declarations of the film reader. The functions that read an actor, a prop, a lamp or a
 * glow each add one item to the film. The functions that read the room and the audio accept NULL,
 * which means that the film has no such key. */
#pragma once

#include "formats/film.h"
#include "formats/json_fields.h"

typedef struct {
    tl_film *film;
    const uint8_t *bundle;
    size_t size;
    /* For each of the film's models, the bytes that it was read from. They identify a file that is
     * named twice. */
    const uint8_t *sources[TL_FILM_MAX_ACTORS + 1];
    tl_error *error;
} tl_film_reader;

#define TL_READ_FIELDS(r, object, fields)                                                          \
    tl_read_fields(object, fields, TL_COUNT(fields), (r)->error)

/* Defined in files.c. */
bool tl_film_json(const uint8_t *bundle, size_t size, tl_json *json, tl_error *error);
/* Returns the named model, or NULL on failure. A file that is named twice is read only once. */
const tl_model *tl_film_model(tl_film_reader *r, const tl_json_value *name);
bool tl_read_film_path(tl_film_reader *r, const tl_json_value *path);
bool tl_read_film_audio(tl_film_reader *r, const tl_json_value *name);

/* Defined in names.c. Each function converts a name to an index. A NULL name gives the index −1. */
bool tl_film_clip(tl_film_reader *r, const tl_model *model, const tl_json_value *name, int *clip);
bool tl_film_node(tl_film_reader *r, const tl_model *model, const tl_json_value *name, int *node);
bool tl_film_material(tl_film_reader *r, const tl_model *model, const tl_json_value *name,
                      int *material);
/* Finds the indices of an actor and of one of its joints. Without an actor, both are −1. */
bool tl_film_joint(tl_film_reader *r, const tl_json_value *actor_name,
                   const tl_json_value *joint_name, int *actor, int *joint);

/* Defined in actors.c. */
bool tl_read_actor(tl_film_reader *r, const tl_json_value *object);
bool tl_read_prop(tl_film_reader *r, const tl_json_value *object);

/* Defined in lights.c. */
bool tl_read_room(tl_film_reader *r, const tl_json_value *object);
bool tl_read_lamp(tl_film_reader *r, const tl_json_value *object);
bool tl_read_glow(tl_film_reader *r, const tl_json_value *object);
