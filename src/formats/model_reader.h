/* Opening a model: glTF 2.0 or OBJ. The reader names each neighbouring file that it wants, and the
 * host answers whenever it has the bytes:
 *
 *     tl_model_reader reader = tl_model_open("robot.gltf", bytes, size);
 *     while (reader.stage == TL_MODEL_WANTS_FILE)
 *         tl_model_feed(&reader, fetch(reader.name));
 *
 * It keeps no pointer to the bytes that it is given. Pictures are not asked for: the model names
 * them. */
#pragma once

#include "formats/file_bundle.h"
#include "formats/model.h"

typedef enum {
    TL_MODEL_WANTS_FILE, /* the whole of `name` */
    TL_MODEL_READY,      /* `model` is the caller's to free */
    TL_MODEL_FAILED,     /* `error` says why, and there is nothing to free */
} tl_model_stage;

typedef struct {
    tl_model_stage stage;
    /* A file in the folder of the one opened or below it, with / between folders and no "..". A
     * host that makes a URL of it must escape each part. */
    char name[TL_MODEL_FILE_NAME_SIZE];
    tl_model model;
    tl_error error;
    struct tl_model_work *work; /* the reader's own */
} tl_model_reader;

typedef struct {
    bool exists;
    const uint8_t *bytes;
    size_t size;
} tl_model_answer;

/* The contents decide the format, and `name` settles a doubt. */
tl_model_reader tl_model_open(const char *name, const uint8_t *bytes, size_t size);

void tl_model_feed(tl_model_reader *reader, tl_model_answer answer);

/* Names the file that is wanted, if any, and those that will be after it. */
void tl_model_list_wanted(tl_model_reader *reader, tl_want *want, void *host);

/* Gives up a reader that still wants a file. Does nothing to any other. */
void tl_model_cancel(tl_model_reader *reader);
