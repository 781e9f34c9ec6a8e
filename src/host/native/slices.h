/* The files of one folder, read slice by slice for a survey. */
#pragma once

#include "formats/terrain/survey.h"

#include <stdio.h>

typedef struct {
    const char *path; /* of any file in the folder */
    char open_name[TL_FILE_NAME_SIZE];
    FILE *file;
    uint8_t *bytes;
    size_t capacity;
} folder;

/* They last as long as the folder. */
tl_files files_of(folder *place);

/* With its first patch. Close both afterwards, even if this fails. */
bool open_survey(folder *place, tl_raster_role role, tl_survey *survey, tl_error *error);

void close_folder(folder *place);
