/* A file that a frame needs drawn. Scenes only name assets: the host reads them and hands them to
 * the renderer. Each is known by its address. */
#pragma once

#include <stdbool.h>

typedef enum {
    TL_COLOUR_MAP, /* longitude −180° to 180° from left to right, north at the top */
    TL_GREY_MAP,   /* the same with one channel */
    TL_DECAL,      /* a picture of any shape, fitted to each face of a solid */
    TL_DRAPE,      /* a picture of any shape, stretched over a relief */
    TL_PANORAMA,   /* see formats/radiance.h */
    TL_GLYPHS,     /* the labels' font */
    TL_STARS,      /* see formats/stars.h */
} tl_asset_kind;

typedef struct {
    tl_asset_kind kind;
    const char *file;    /* in assets/ */
    const char *preview; /* a small version, to show until that has loaded */
    const char *param;   /* in place of those: the parameter that names a user's file */
    const char *linked;  /* or a picture that the scene's data names, relative to that file */
    bool is_essential;   /* the first frame waits for it, or for its preview */
} tl_asset;

/* How its picture is to be decoded; 0 channels means that it is no picture. */
static inline int tl_asset_channels(const tl_asset *asset) {
    if (asset->kind == TL_STARS)
        return 0;
    return asset->kind == TL_GREY_MAP || asset->kind == TL_GLYPHS ? 1 : 4;
}
