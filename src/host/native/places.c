/* Supplies the core with towns, and with time zones from the system's zoneinfo. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for setenv and tm_gmtoff */
#include "host/native/places.h"

#include "base/scan.h"
#include "host/native/files.h"

#include <dirent.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char *town_list(void) {
    return (const char *)find_embedded(tl_assets_files, TL_TOWNS_FILE)->bytes;
}

static bool find_town(const char *text, tl_town *town, tl_error *error) {
    return tl_find_town(town_list(), text, town, error);
}

static const char *zoneinfo_folder(void) {
    const char *folder = getenv("TZDIR");
    return folder && *folder ? folder : "/usr/share/zoneinfo";
}

/* Corrects the case of `name` to that of an entry of the folder. Returns false if it has none. */
static bool match_entry(const char *folder_path, char *name) {
    DIR *folder = opendir(folder_path);
    if (!folder)
        return false;
    const struct dirent *entry = readdir(folder);
    while (entry && !tl_is_word(name, entry->d_name))
        entry = readdir(folder);
    /* Names in lower case, such as "localtime" and "right", are not zones. */
    bool is_found = entry && *entry->d_name != tl_lower(*entry->d_name);
    if (is_found)
        memcpy(name, entry->d_name, strlen(name));
    closedir(folder);
    return is_found;
}

static bool is_zone_file(const char *path) {
    char magic[5] = "";
    FILE *file = fopen(path, "rb");
    bool is_zone = file && fread(magic, 1, 4, file) == 4 && strcmp(magic, "TZif") == 0;
    if (file)
        fclose(file);
    return is_zone;
}

static bool check_zone(tl_zone_name *zone) {
    char path[1024];
    snprintf(path, sizeof path, "%s", zoneinfo_folder());
    for (char *part = zone->text; part;) {
        char *slash = strchr(part, '/');
        if (slash)
            *slash = '\0';
        if (!match_entry(path, part))
            return false;
        snprintf(path + strlen(path), sizeof path - strlen(path), "/%s", part);
        if (slash)
            *slash = '/';
        part = slash ? slash + 1 : NULL;
    }
    return is_zone_file(path);
}

static void suggest_zone(const char *text, tl_error *error) {
    if (check_zone(&(tl_zone_name){"Europe/Berlin"}))
        tl_suggest_zone(town_list(), text, error);
    else
        tl_fail_more(error, " %s has no zones; install tzdata.", tl_quote(zoneinfo_folder()).text);
}

static bool find_zone_at(const double degrees[2], tl_zone_name *zone) {
    const tl_embedded *map = find_embedded(tl_assets_files, TL_ZONE_MAP_FILE);
    return tl_zone_on_map(map->bytes, map->size, degrees, zone);
}

/* The C library gives offsets only for the zone in the environment variable TZ. */
static double offset_s(const char *zone, double unix_seconds) {
    const char *present = getenv("TZ");
    if (!present || strcmp(present, zone) != 0) {
        setenv("TZ", zone, 1);
        tzset();
    }
    time_t time = (time_t)floor(unix_seconds);
    struct tm local;
    return localtime_r(&time, &local) ? (double)local.tm_gmtoff : 0;
}

const tl_place_host native_place_host = {find_town, suggest_zone, find_zone_at, check_zone,
                                         offset_s};
