/* Opens a terrain model or orthoimage, reads a first preview, and then serves read requests. */
#include "formats/terrain/survey.h"

#include "sim/landscape.h"

#include <stdlib.h>

enum {
    SMALL_FILE_BYTES = 8 << 20,
    /* The largest width and height of the preview, in samples. It is small, because each row of the
     * preview may need its own request to the server. */
    PREVIEW_SIDE = 160,
    LARGEST_PICTURE_SIDE = 4096,
};

tl_survey tl_survey_open(const char *name, tl_raster_role role, tl_height_decoder *decode) {
    return (tl_survey){tl_terrain_file_open(name, role), .reading.slice_bytes = TL_SLICE_BYTES,
                       .decode = decode};
}

void tl_survey_close(tl_survey *survey) {
    free(survey->samples);
    free(survey->reading.patch);
    *survey = (tl_survey){.terrain.stage = TL_TERRAIN_FAILED};
}

bool tl_survey_start(tl_survey *survey, tl_read_request request, tl_error *error) {
    bool ok = tl_reading_begin(&survey->reading, survey->facts, request, error);
    for (tl_byte_range slice;
         ok && survey->samples && tl_reading_wants(&survey->reading, &slice, 1);)
        ok = tl_reading_feed(&survey->reading, survey->samples + slice.offset, slice.length, error);
    return ok;
}

static bool start_first(tl_survey *survey, tl_raster raster, tl_error *error) {
    tl_survey_facts *facts = &survey->facts;
    survey->terrain.stage = TL_TERRAIN_READY;
    survey->reading.raster = raster;
    facts->width = raster.width;
    facts->height = raster.height;
    facts->metres_per_pixel = raster.metres_per_pixel;
    facts->projection = raster.projection;
    facts->starts_in_label = survey->terrain.warnings;
    bool is_small =
        survey->samples || raster.row_bytes * (uint64_t)raster.height <= SMALL_FILE_BYTES;
    tl_read_request first =
        is_small && survey->terrain.role == TL_HEIGHTS
            ? tl_whole_read_request(TL_EVERY_PIXEL, facts, tl_step_for(facts, TL_OVERVIEW_SIDE))
            : tl_whole_read_request(TL_SAMPLES, facts, tl_step_for(facts, PREVIEW_SIDE));
    return tl_survey_start(survey, first, error);
}

bool tl_survey_generate(tl_survey *survey, uint32_t seed, tl_error *error) {
    *survey = tl_survey_open("", TL_HEIGHTS, NULL);
    survey->samples = (uint8_t *)tl_make_landscape(seed);
    survey->facts.is_generated = true;
    tl_raster raster = tl_plain_raster(TL_LANDSCAPE_SIDE, TL_LANDSCAPE_SIDE, TL_REAL32);
    raster.metres_per_pixel = TL_LANDSCAPE_PIXEL_M;
    return survey->samples ? start_first(survey, raster, error) : tl_fail(error, "out of memory.");
}

/* Requests the whole orthoimage. 8-bit samples are shown unchanged. Samples of other types are
 * scaled so that the preview's lowest value is black and its highest value is white. */
static bool start_picture(tl_survey *survey, tl_error *error) {
    tl_reading *reading = &survey->reading;
    const tl_raster *raster = &reading->raster;
    bool is_bytes = raster->type == TL_UINT8;
    reading->black = is_bytes ? raster->offset_m : reading->patch->statistics.min_m;
    reading->white =
        is_bytes ? raster->offset_m + 255 * raster->scale_m : reading->patch->statistics.max_m;
    if (reading->white == reading->black) {
        reading->black -= 1;
        reading->white += 1;
    }
    int step = tl_step_for(&survey->facts, LARGEST_PICTURE_SIDE);
    return tl_survey_start(survey, tl_whole_read_request(TL_PIXELS, &survey->facts, step), error);
}

static bool take_png(tl_survey *survey, tl_terrain_file_answer answer, tl_error *error) {
    if (!survey->decode)
        return tl_fail(error, "this program was built without stb_image, and reads no PNG.");
    tl_raster raster;
    survey->samples = survey->decode(answer.bytes, answer.size, &raster, error);
    survey->facts.needs_scale = true;
    return survey->samples && start_first(survey, raster, error);
}

int tl_survey_wants(const tl_survey *survey, tl_byte_range *slices, int max_count) {
    const tl_terrain_file *terrain = &survey->terrain;
    if (terrain->stage == TL_TERRAIN_READY)
        return tl_reading_wants(&survey->reading, slices, max_count);
    *slices = terrain->wanted;
    return terrain->stage != TL_TERRAIN_IS_PICTURE || terrain->role == TL_HEIGHTS;
}

bool tl_survey_feed(tl_survey *survey, tl_terrain_file_answer answer, tl_error *error) {
    tl_terrain_file *terrain = &survey->terrain;
    tl_reading *reading = &survey->reading;
    if (terrain->stage == TL_TERRAIN_IS_PICTURE)
        return take_png(survey, answer, error);
    if (terrain->stage == TL_TERRAIN_READY) {
        if (!tl_reading_feed(reading, answer.bytes, answer.size, error))
            return false;
        bool has_preview = reading->patch->request.kind == TL_SAMPLES &&
                           !tl_reading_wants(reading, &(tl_byte_range){0}, 1);
        return terrain->role == TL_HEIGHTS || !has_preview || start_picture(survey, error);
    }
    if (terrain->stage == TL_TERRAIN_WANTS_BYTES)
        tl_terrain_file_feed(terrain, answer);
    if (terrain->stage == TL_TERRAIN_FAILED)
        return tl_fail(error, "%s", terrain->error.message);
    if (terrain->stage == TL_TERRAIN_IS_PICTURE && terrain->role == TL_HEIGHTS) {
        terrain->wanted.length = (size_t)answer.file_size;
        return tl_check_height_image_size(answer.file_size, error);
    }
    return terrain->stage != TL_TERRAIN_READY || start_first(survey, terrain->layout.raster, error);
}

bool tl_survey_finish(tl_survey *survey, tl_files files, tl_error *error) {
    for (tl_byte_range slice; tl_survey_wants(survey, &slice, 1);) {
        tl_terrain_file_answer answer = {0};
        if (!files.fetch(files.host, survey->terrain.name, slice, &answer, error) ||
            !tl_survey_feed(survey, answer, error))
            return false;
    }
    return true;
}
