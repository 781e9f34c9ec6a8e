/* A folder of numbered frames with their sound, ready for ffmpeg. */
#pragma once

#include "host/native/image_export.h"

enum { MAX_FRAMES = 100000, LONGEST_FOLDER = 1000 };
#define LONGEST_SEQUENCE_S 10800.0 /* a WAV file ends at 4 GB */

typedef struct {
    const char *folder;
    double fps;
    int count;
} sequence;

/* What the view shows as it plays on from call->wall. Prints the ffmpeg line. */
bool write_sequence(sequence frames, image_export *exporter, invocation *call);
