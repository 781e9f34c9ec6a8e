/* Applies a photo's EXIF orientation, which libexif reads. A phone stores pixels as its sensor
 * captured them, and records in EXIF how they should be rotated. */
#include "host/native/graphics.h"

#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>

/* Returns the EXIF orientation, from 1 (already upright) to 8. */
static int read_orientation(const uint8_t *file, size_t size) {
    ExifData *data = exif_data_new_from_data(file, (unsigned)size);
    ExifEntry *entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    int orientation =
        entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(data)) : 1;
    exif_data_unref(data);
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

bool turn_upright(const uint8_t *file, size_t size, tl_image *image) {
    /* For each orientation, this table says where a pixel of the upright picture is stored. */
    static const struct {
        bool swaps_axes, from_right, from_bottom;
    } ways[] = {[2] = {false, true, false}, [3] = {false, true, true}, [4] = {false, false, true},
                [5] = {true, false, false}, [6] = {true, false, true}, [7] = {true, true, true},
                [8] = {true, true, false}};
    int orientation = read_orientation(file, size);
    if (orientation == 1)
        return true;
    bool swaps_axes = ways[orientation].swaps_axes;
    size_t width = (size_t)image->width;
    size_t height = (size_t)image->height;
    size_t channels = (size_t)image->channels;
    uint8_t *upright = malloc(width * height * channels);
    if (!upright)
        return false;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            size_t column = ways[orientation].from_right ? width - 1 - x : x;
            size_t row = ways[orientation].from_bottom ? height - 1 - y : y;
            size_t index = swaps_axes ? x * height + y : y * width + x;
            memcpy(upright + index * channels, image->pixels + (row * width + column) * channels,
                   channels);
        }
    }
    free(image->pixels);
    *image = (tl_image){(int)(swaps_axes ? height : width), (int)(swaps_axes ? width : height),
                        image->channels, upright};
    return true;
}
