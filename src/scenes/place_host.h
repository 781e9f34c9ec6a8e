/* What the host supplies for towns and time zones. The core holds no table of either. */
#pragma once

#include "formats/towns.h"

typedef struct tl_place_host {
    /* These three call the functions of formats/towns.h and formats/zone_map.h with the host's
     * copies of the files. They may fail because a file has not loaded yet. */
    bool (*find_town)(const char *text, tl_town *town, tl_error *error);
    void (*suggest_zone)(const char *text, tl_error *error);
    bool (*find_zone_at)(const double degrees[2], tl_zone_name *zone);

    /* Returns whether the host knows this IANA name, ignoring case, and corrects its capitals. */
    bool (*check_zone)(tl_zone_name *zone);
    /* Returns how many seconds the clock of a known zone is ahead of UTC. */
    double (*offset_s)(const char *zone, double unix_seconds);
} tl_place_host;
