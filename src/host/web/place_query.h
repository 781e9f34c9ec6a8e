/* A question about a town or the map of zones. The code that answers it is in places.wasm, which a
 * page loads on first use. A query has no pointers, so JavaScript can copy it there and back. */
#pragma once

#include "formats/towns.h"

typedef struct {
    enum { TL_FIND_TOWN, TL_SUGGEST_ZONE, TL_FIND_ZONE_AT } question;
    char text[256];
    tl_town town;
    tl_error error;
} tl_place_query;
