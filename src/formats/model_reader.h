/* Loads a glTF 2.0 or OBJ model. The reader does no I/O. It names each linked file that it needs,
 * and the host supplies the bytes when it has them:
 *
 *     tl_model_reader reader = tl_model_open("robot.gltf", bytes, size);
 *     while (reader.stage == TL_MODEL_WANTS_FILE)
 *         tl_model_feed(&reader, fetch(reader.name));
 *
 * The reader keeps no pointer to the bytes that it is given. It does not ask for texture images;
 * the model lists their file names. */
#pragma once

#include "formats/file_bundle.h"
#include "formats/model.h"

typedef enum {
    TL_MODEL_WANTS_FILE, /* the reader needs the whole file `name` */
    TL_MODEL_READY,      /* the caller now owns `model` and must free it */
    TL_MODEL_FAILED,     /* `error` says why, and there is nothing to free */
} tl_model_stage;

typedef struct {
    tl_model_stage stage;
    /* A path relative to the opened file's folder, with / between folders and no "..". A host that
     * makes a URL from it must escape each part. */
    char name[TL_MODEL_FILE_NAME_SIZE];
    tl_model model;
    tl_error error;
    struct tl_model_work *work; /* private to the reader */
} tl_model_reader;

typedef struct {
    bool exists;
    const uint8_t *bytes;
    size_t size;
} tl_model_answer;

/* Starts reading a model. The format is detected from the content, and the file's `name` is used
 * only when the content is not conclusive. */
tl_model_reader tl_model_open(const char *name, const uint8_t *bytes, size_t size);

void tl_model_feed(tl_model_reader *reader, tl_model_answer answer);

/* Calls `want` for the file that is needed now, if any, and for the files that will be needed after
 * it. */
void tl_model_list_wanted(tl_model_reader *reader, tl_want *want, void *host);

/* Frees a reader that is still waiting for a file. It does nothing to a reader that
 * has finished. */
void tl_model_cancel(tl_model_reader *reader);
