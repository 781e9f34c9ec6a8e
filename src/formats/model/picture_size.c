/* Reads the size of a model's JPEG or PNG image without decoding it, and checks the limit. */
#include "formats/model.h"

#include "formats/picture.h"

bool tl_model_measure_image(tl_model_image *image, tl_error *error) {
    tl_picture_size found = tl_measure_picture(image->bytes, image->size);
    if (found.width == 0 || found.height == 0)
        return tl_fail(error, "this is not a JPEG or PNG picture, or it is damaged. Save it again "
                              "in one of those formats.");
    if (found.width > TL_MODEL_MAX_IMAGE_SIDE || found.height > TL_MODEL_MAX_IMAGE_SIDE)
        return tl_fail(error,
                       "the picture has %u × %u pixels, and the limit is %d a side. Scale it down.",
                       (unsigned)found.width, (unsigned)found.height, TL_MODEL_MAX_IMAGE_SIDE);
    image->width = (int)found.width;
    image->height = (int)found.height;
    return true;
}
