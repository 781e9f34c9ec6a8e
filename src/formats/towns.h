/* Finds a town by its name in assets/towns.txt, which tools/assets/towns.js writes.
 *
 * The file is UTF-8. A heading applies to the towns after it, and | separates alternative names:
 *
 *     #Germany|Deutschland|DE              a country, in English and German first
 *     @Europe/Berlin                       a time zone
 *     >Oregon|OR                           a region, which may be empty; a new country clears it
 *     Munich|München;48.137;11.575;1261    a town with its latitude, longitude and weight
 *
 * The weight is the population in thousands, doubled for a capital. Each function takes the file's
 * text as `list`. */
#pragma once

#include "base/error.h"
#include "base/writer.h"
#include "formats/zone_map.h"

#define TL_TOWNS_FILE "towns.txt"

typedef struct {
    double degrees[2]; /* latitude and longitude */
    char name[64];     /* the one of its names that was asked for */
    tl_zone_name zone;
} tl_town;

/* Finds the town that a text such as "Perth" or "Portland, Maine, US" names. Of several, it takes
 * the one with at least three times the weight of every other. If no town is so much larger, it
 * fails, and the error lists the candidates. */
bool tl_find_town(const char *list, const char *text, tl_town *town, tl_error *error);

/* Writes the largest towns that start with `text` as a JSON array. Each has a `label`, which
 * tl_find_town accepts, and a `zone`. `language` is a tag such as "de". */
void tl_complete_town(const char *list, const char *text, const char *language, tl_writer *json);

/* Appends "Did you mean …?" to the error if `text` is a misspelt zone, or the name of a town. */
void tl_suggest_zone(const char *list, const char *text, tl_error *error);
