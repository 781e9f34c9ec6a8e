/* An asset: a texture or a star catalogue that a frame needs. Scenes only name assets; the host
 * reads the files and uploads them to the renderer. An asset is identified by its address. */
#pragma once

#include <stdbool.h>

typedef enum {
    TL_COLOUR_MAP, /* longitude −180° to 180° from left to right, north at the top */
    TL_GREY_MAP,   /* like TL_COLOUR_MAP, but with one channel */
    TL_DECAL,      /* a picture of any shape, fitted to each face of a solid */
    TL_DRAPE,      /* an orthoimage, draped over a terrain */
    TL_PANORAMA,   /* see formats/radiance.h */
    TL_TEXTURE,    /* a picture whose values a shader reads as they are stored */
    TL_STARS,      /* see formats/stars.h */
} tl_asset_kind;

typedef struct {
    tl_asset_kind kind;
    /* An asset names its source with one of `file`, `param` and `linked`. */
    const char *file;    /* a built-in file in assets/ */
    const char *preview; /* a small version of `file`, shown until `file` has loaded */
    const char *param;   /* the name of the parameter that holds a user's file */
    const char *linked;  /* a picture that the scene's data file names, relative to the data file */
    bool is_essential;   /* the first frame waits for the file, or for its preview */
} tl_asset;

/* Returns the number of channels to decode the asset's picture to, or 0 if it is not a picture. */
static inline int tl_asset_channels(const tl_asset *asset) {
    if (asset->kind == TL_STARS)
        return 0;
    return asset->kind == TL_GREY_MAP ? 1 : 4;
}
