/* Walks the quadtrees of the map of time zones. */
#include "formats/zone_map.h"

#include "base/angle.h"

#include <stdio.h>
#include <string.h>

enum { ROWS = 24, COLUMNS = 48, SPLIT = 0, END_OF_FILE = -1 };

static int next_cell(const uint8_t **at, const uint8_t *end) {
    if (end - *at < 2)
        return END_OF_FILE;
    *at += 2;
    return (*at)[-2] | (*at)[-1] << 8;
}

static void skip_trees(const uint8_t **at, const uint8_t *end, long count) {
    while (count > 0 && end - *at >= 2)
        count += next_cell(at, end) == SPLIT ? 3 : -1;
}

static bool name_of(const char *names, int number, tl_zone_name *zone) {
    for (int i = 1; i < number && *names; i++) {
        names += strcspn(names, "\n");
        names += *names != '\0';
    }
    snprintf(zone->text, sizeof zone->text, "%.*s", (int)strcspn(names, "\n"), names);
    return *zone->text;
}

bool tl_zone_on_map(const uint8_t *bytes, size_t size, const double degrees[2],
                    tl_zone_name *zone) {
    const uint8_t *at = memchr(bytes, 0, size);
    if (!at)
        return false;
    at++;
    double x = tl_clamp((degrees[1] + 180) / 360, 0, 1 - 1e-12) * COLUMNS;
    double y = tl_clamp((90 - degrees[0]) / 180, 0, 1 - 1e-12) * ROWS;
    skip_trees(&at, bytes + size, (long)y * COLUMNS + (long)x);
    int cell = next_cell(&at, bytes + size);
    for (; cell == SPLIT; cell = next_cell(&at, bytes + size)) {
        x = 2 * (x - floor(x));
        y = 2 * (y - floor(y));
        skip_trees(&at, bytes + size, 2 * (long)y + (long)x);
    }
    return cell != END_OF_FILE && name_of((const char *)bytes, cell, zone);
}
