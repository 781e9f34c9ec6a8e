/* Recognises terrain models and orthoimages among dropped files. */
#include "scenes/terrain/recognise.h"

#include "base/scan.h"

static tl_file_match certain_match(tl_file_start file) {
    return tl_has_extension(file, "lbl") ? TL_LABEL_MATCH : TL_CERTAIN_MATCH;
}

/* Whether a line starts with the text. Blanks in the file are ignored. */
static bool has_line(tl_file_start file, const char *text) {
    const char *expected = text;
    for (size_t i = 0; i < file.size && (!expected || *expected); i++) {
        if (file.bytes[i] == '\n')
            expected = text;
        else if (expected && file.bytes[i] > ' ')
            expected = file.bytes[i] == (uint8_t)*expected ? expected + 1 : NULL;
    }
    return expected && !*expected;
}

tl_file_match tl_recognise_terrain(tl_file_start file) {
    if (!file.bytes && tl_has_extension(file, "png"))
        return TL_MATCH_NEEDS_BYTES;
    bool is_raster = tl_has_extension(file, "img lbl png cub tif tiff jp2 jpg jpeg") ||
                     tl_has_text_at(file, 1, "PNG") || tl_has_text_at(file, 0, "CCSD") ||
                     has_line(file, "PDS_VERSION_ID") || has_line(file, "ODL_VERSION_ID");
    return is_raster ? certain_match(file) : TL_NOT_RECOGNISED;
}

tl_file_match tl_recognise_orthoimage(tl_file_start file) {
    enum { PNG_BIT_DEPTH = 24, PNG_COLOUR_TYPE = 25, PNG_GREY = 0 };
    for (const char *at = file.name; *at; at++)
        if (tl_scan_word(&(const char *){at}, "ortho"))
            return certain_match(file);
    if (tl_has_text_at(file, 1, "PNG") && file.size > PNG_COLOUR_TYPE)
        return file.bytes[PNG_BIT_DEPTH] == 16 && file.bytes[PNG_COLOUR_TYPE] == PNG_GREY
                   ? TL_NOT_RECOGNISED
                   : TL_CERTAIN_MATCH;
    bool is_picture = tl_has_text_at(file, 0, "\xFF\xD8") ||
                      (tl_is_picture(file) && !tl_has_extension(file, "png tif tiff"));
    return is_picture || has_line(file, "BANDS=3") ? certain_match(file) : TL_NOT_RECOGNISED;
}
