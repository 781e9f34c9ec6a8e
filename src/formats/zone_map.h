/* Finds the time zone of a place in assets/zones.bin, which tools/assets/zones.js writes.
 *
 * The file starts with the zones' names, each followed by a line feed, and a zero byte. Then come
 * 24 rows of 48 cells from the north-west corner of the map. Each cell is a quadtree in pre-order,
 * written as 16-bit little-endian numbers. A number above 0 is a leaf, and counts the zones from 1.
 * A 0 is followed by four children: north-west, north-east, south-west and south-east. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TL_ZONE_MAP_FILE "zones.bin"

/* An IANA name such as "Europe/Berlin", an offset such as "+05:30", or "UTC". */
typedef struct {
    char text[64];
} tl_zone_name;

/* `degrees` is a latitude and a longitude. Returns false if the file is damaged. */
bool tl_zone_on_map(const uint8_t *bytes, size_t size, const double degrees[2], tl_zone_name *zone);
