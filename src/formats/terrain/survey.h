/* A terrain model or an orthoimage, open for errands. The core reads no file, so a survey says
 * which bytes it wants, and the host answers whenever it has them:
 *
 *     tl_survey survey = tl_survey_open("model.img", TL_HEIGHTS, tl_read_height_image);
 *     while (tl_survey_wants(&survey, &slice, 1))
 *         tl_survey_feed(&survey, fetch(survey.terrain.name, slice), &error);
 *
 * That ends with a first patch: a quick, coarse look at the heights, or the whole of a small model
 * or of an orthoimage. tl_survey_start asks for another, and the same loop gets it. */
#pragma once

#include "formats/terrain/read_request.h"
#include "formats/terrain/terrain_file.h"

/* tl_read_height_image, which needs stb_image and so is not in the core. */
typedef uint8_t *tl_height_decoder(const uint8_t *bytes, size_t size, tl_raster *raster,
                                   tl_error *error);

typedef struct {
    tl_terrain_file terrain;
    tl_survey_facts facts;
    tl_reading reading; /* its patch is the result */
    tl_height_decoder *decode;
    uint8_t *samples; /* of a model that is in memory, and stands in for its file */
} tl_survey;

/* `name` has no folder. With no decoder, a PNG of heights is refused. An orthoimage that is a JPEG
 * or a PNG ends with no patch, and is the host's to decode. */
tl_survey tl_survey_open(const char *name, tl_raster_role role, tl_height_decoder *decode);

/* The landscape of sim/landscape.h, with its first patch. It never wants bytes. */
bool tl_survey_generate(tl_survey *survey, uint32_t seed, tl_error *error);

void tl_survey_close(tl_survey *survey);

/* Lists up to `most` of the slices that it needs next, in order, and returns their number. */
int tl_survey_wants(const tl_survey *survey, tl_byte_range *slices, int limit);

/* Takes the first of those. */
bool tl_survey_feed(tl_survey *survey, tl_terrain_file_answer answer, tl_error *error);

bool tl_survey_start(tl_survey *survey, tl_read_request request, tl_error *error);

/* For a host that has the bytes at once. They need to last only until its next call. */
typedef struct {
    bool (*fetch)(void *host, const char *name, tl_byte_range slice, tl_terrain_file_answer *answer,
                  tl_error *error);
    void *host;
} tl_files;

/* The loop above. */
bool tl_survey_finish(tl_survey *survey, tl_files files, tl_error *error);
