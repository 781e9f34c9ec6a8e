/* Exports a video as a folder of numbered frames and a sound file, ready for ffmpeg. */
#pragma once

#include "host/native/image_export.h"

enum { MAX_FRAMES = 100000, LONGEST_FOLDER = 1000 };
/* Three hours. The limit keeps the sound file within the 4 GB that a WAV file can hold. */
#define LONGEST_SEQUENCE_S 10800.0

typedef struct {
    const char *folder;
    double fps;
    int count;
} sequence;

typedef struct {
    bool exists;
    const char *left_out; /* the film's audio file if it could not be decoded as WAV, or NULL */
} recording;

/* Writes a WAV file of the sound that the view plays in the first `seconds` from wall time 0. If
 * the view has no sound, or is silent at its speed, no file is written and `made->exists` is
 * false. */
bool record(const tl_view *view, double seconds, const char *path, recording *made,
            tl_error *error);

/* Writes the frames from call->wall onward, and prints the ffmpeg command that joins them. */
bool write_sequence(sequence frames, image_export *exporter, invocation *call);
