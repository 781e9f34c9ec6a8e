/* Reading a model and its neighbours out of a parcel. */
#include "scenes/model/model_data.h"

#include "formats/model/vertex.h"
#include "formats/model_reader.h"
#include "formats/file_bundle.h"

#include <stdlib.h>
#include <string.h>

/* Stops at a neighbour that the host has yet to look for, unless that is to count as absent. */
static tl_model_reader open_model(const uint8_t *parcel, size_t size, bool is_complete) {
    tl_parcel_file file = tl_parcel_first(parcel, size);
    tl_model_reader reader = tl_model_open(file.name, file.bytes, file.size);
    while (reader.stage == TL_MODEL_WANTS_FILE &&
           (tl_parcel_find(parcel, size, reader.name, &file) || is_complete))
        tl_model_feed(&reader, (tl_model_answer){file.bytes != NULL, file.bytes, file.size});
    return reader;
}

/* Most .glb files name no other, and need not be read twice to find that out. */
static bool stands_alone(tl_parcel_file file) {
    enum { JSON_LENGTH = 12, JSON_START = 20 };
    static const char key[] = "\"uri\"";
    if (file.size < JSON_START || memcmp(file.bytes, "glTF", 4) != 0)
        return false;
    size_t length = 0;
    for (int i = 3; i >= 0; i--)
        length = length << 8 | file.bytes[JSON_LENGTH + i];
    for (size_t at = JSON_START; at - JSON_START < length && at + sizeof key < file.size; at++)
        if (file.bytes[at + 1] == 'u' && memcmp(file.bytes + at, key, sizeof key - 1) == 0)
            return false;
    return true;
}

void tl_subject_wants(const uint8_t *parcel, size_t size, tl_want *want, void *host) {
    if (stands_alone(tl_parcel_first(parcel, size)))
        return;
    tl_model_reader reader = open_model(parcel, size, false);
    tl_model_list_wanted(&reader, want, host);
    tl_model_cancel(&reader);
    tl_parcel_file file;
    size_t place = 0;
    for (int i = 0; i < reader.model.image_count; i++) {
        const char *name = reader.model.images[i].file;
        if (name && !tl_parcel_find_next(parcel, size, name, &place, &file))
            want(host, name);
    }
    tl_model_free(&reader.model);
}

static void miss_picture(tl_subject *subject, const char *name) {
    subject->missing_picture = subject->missing_picture ? subject->missing_picture : name;
    tl_write(&subject->warnings, "the picture ");
    tl_write(&subject->warnings, tl_quote(name).text);
    tl_write(&subject->warnings, " is missing, and is left out. Put it beside the model.\n");
}

/* The pictures that are files get their bytes too, out of a copy of all the neighbours. */
static bool take_pictures(tl_subject *subject, const uint8_t *parcel, size_t size,
                          tl_error *error) {
    tl_parcel_file file = tl_parcel_first(parcel, size);
    const uint8_t *rest = file.bytes + file.size;
    size_t rest_size = (size_t)(parcel + size - rest);
    size_t place = 0;
    for (int i = 0; i < subject->model.image_count; i++) {
        tl_model_image *image = &subject->model.images[i];
        if (!image->file)
            continue;
        if (!tl_parcel_find_next(parcel, size, image->file, &place, &file) || !file.bytes) {
            miss_picture(subject, image->file);
            continue;
        }
        if (!subject->picture_room) {
            subject->picture_room = malloc(rest_size);
            if (!subject->picture_room)
                return tl_fail(error, "out of memory.");
            memcpy(subject->picture_room, rest, rest_size);
        }
        image->bytes = subject->picture_room + (file.bytes - rest);
        image->size = file.size;
        if (!tl_model_measure_image(image, error))
            return tl_fail_in(error, tl_quote(image->file).text);
    }
    return true;
}

/* A large model is measured at fewer moments. */
static tl_model_bounds find_extent(tl_pose *pose) {
    const tl_model *model = pose->model;
    int clip = model->clip_count > 0 ? 0 : -1;
    int moments = clip < 0 || model->triangle_count > 500000 ? 1 : 8;
    tl_model_bounds extent = tl_no_bounds();
    for (int i = 0; i < moments; i++) {
        tl_pose_play(pose, (tl_play){clip, i ? model->clips[0].duration_s * i / moments : 0});
        tl_pose_finish(pose);
        tl_model_bounds bounds = tl_posed_bounds(pose);
        tl_extend_bounds(&extent, bounds.min);
        tl_extend_bounds(&extent, bounds.max);
    }
    double diagonal = tl_length(tl_sub(extent.max, extent.min));
    return diagonal > 1e-12 && diagonal < 1e12 ? extent : (tl_model_bounds){{-1, 0, -1}, {1, 2, 1}};
}

static bool prepare(tl_subject *subject, const uint8_t *parcel, size_t size, tl_error *error) {
    const tl_model *model = &subject->model;
    tl_write(&subject->warnings, model->warnings ? model->warnings : "");
    if (!take_pictures(subject, parcel, size, error))
        return false;
    subject->pose_room = malloc(2 * tl_pose_size(model));
    if (!subject->pose_room || subject->warnings.failed || !tl_set_build(&subject->set))
        return tl_fail(error, "out of memory.");
    subject->pose = tl_pose_in(model, subject->pose_room);
    subject->pose_before = tl_pose_in(model, (char *)subject->pose_room + tl_pose_size(model));
    subject->extent = find_extent(&subject->pose);
    return true;
}

void *tl_subject_read(const uint8_t *parcel, size_t size, tl_error *error) {
    tl_model_reader reader = open_model(parcel, size, true);
    if (reader.stage == TL_MODEL_FAILED) {
        *error = reader.error;
        return NULL;
    }
    tl_subject *subject = calloc(1, sizeof *subject);
    if (!subject) {
        tl_model_free(&reader.model);
        tl_fail(error, "out of memory.");
        return NULL;
    }
    subject->model = reader.model;
    if (prepare(subject, parcel, size, error))
        return subject;
    tl_subject_free(subject);
    return NULL;
}

void tl_subject_free(void *data) {
    tl_subject *subject = data;
    tl_model_free(&subject->model);
    tl_writer_free(&subject->warnings);
    tl_set_free(&subject->set);
    free(subject->pose_room);
    free(subject->picture_room);
    free(subject);
}
