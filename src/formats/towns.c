/* Searches the list of towns for a name, for the start of a name, or for a misspelt name. */
#include "formats/towns.h"

#include "base/scan.h"
#include "base/suggest.h"
#include "formats/place_name.h"

#include <stdio.h>
#include <string.h>

/* Of towns with the same name, one is chosen if it has FAR_LARGER times the weight of the next. */
enum { MAX_MATCHES = 6, FAR_LARGER = 3 };

/* A town's line, and the headings that apply to it. Each points into the list. */
typedef struct {
    const char *names, *region, *zone, *country;
} entry;

static entry before_first(void) {
    return (entry){NULL, "", "", ""};
}

static const char *next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end ? end + 1 : line + strlen(line);
}

/* Moves to the next town, and returns false at the end of the list. */
static bool next_town(const char *list, entry *at) {
    for (const char *line = at->names ? next_line(at->names) : list; *line;
         line = next_line(line)) {
        if (*line == '#') {
            at->country = line + 1;
            at->region = "";
        } else if (*line == '@') {
            at->zone = line + 1;
        } else if (*line == '>') {
            at->region = line + 1;
        } else {
            at->names = line;
            return true;
        }
    }
    return false;
}

static int length_of(const char *name) {
    int length = 0;
    while ((unsigned char)name[length] >= ' ' && name[length] != '|' && name[length] != ';')
        length++;
    return length;
}

/* Returns the next of the alternative names, or NULL after the last. */
static const char *next_name(const char *name) {
    name += length_of(name);
    return *name == '|' ? name + 1 : NULL;
}

static tl_name_key key_of(const char *name, tl_transcription transcription) {
    return tl_name_key_of(name, name + length_of(name), transcription);
}

static tl_name_key typed_key(const char *text) {
    return tl_name_key_of(text, text + strlen(text), TL_DROP_ACCENTS);
}

enum { LATITUDE, LONGITUDE, WEIGHT };

static double number_of(const entry *town, int field) {
    const char *c = town->names + strcspn(town->names, ";\n");
    double number = 0;
    for (int i = 0; i <= field; i++)
        if (!tl_scan_word(&c, ";") || !tl_scan_number(&c, &number))
            return 0;
    return number;
}

/* Matches a name at the start of the key `typed`, ignoring spaces. Returns the words that follow
 * it, or NULL if it does not match. With `is_partial`, the key may end within the name. */
static const char *after_name(const char *typed, const char *name, bool is_partial) {
    /* Most names differ in their first letter, which is much quicker to compare than their keys. */
    if (tl_is_letter(*name) && tl_lower(*name) != *typed)
        return NULL;
    for (int transcription = TL_DROP_ACCENTS; transcription <= TL_SPELL_OUT; transcription++) {
        tl_name_key key = key_of(name, (tl_transcription)transcription);
        const char *wanted = key.text;
        const char *c = typed;
        while (*wanted && c[*c == ' '] == wanted[*wanted == ' ']) {
            c += 1 + (*c == ' ');
            wanted += 1 + (*wanted == ' ');
        }
        if (c > typed && (*wanted ? is_partial && !*c : !*c || *c == ' '))
            return c + (*c == ' ');
    }
    return NULL;
}

static bool is_among(const char *typed, const char *names, bool is_partial) {
    for (const char *name = names; name; name = next_name(name)) {
        const char *rest = after_name(typed, name, is_partial);
        if (rest && !*rest)
            return true;
    }
    return false;
}

/* Whether the words after a town's name are its region, its country, both, or nothing. */
static bool is_address(const char *typed, const entry *town, bool is_partial) {
    if (!*typed || is_among(typed, town->country, is_partial))
        return true;
    for (const char *name = town->region; name; name = next_name(name)) {
        const char *rest = after_name(typed, name, is_partial);
        if (rest && (!*rest || is_among(rest, town->country, is_partial)))
            return true;
    }
    return false;
}

/* Returns the first of a town's names that the key `typed` matches, or NULL. */
static const char *matching_name(const char *typed, const entry *town, bool is_partial) {
    for (const char *name = town->names; name; name = next_name(name)) {
        const char *rest = after_name(typed, name, is_partial);
        if (rest && is_address(rest, town, is_partial))
            return name;
    }
    return NULL;
}

typedef struct {
    entry town;
    const char *name;
    double rank;
} match;

/* The best matches, in descending order of rank. */
typedef struct {
    int count;
    match best[MAX_MATCHES + 1];
} matches;

static void add_match(matches *found, match added) {
    int at = found->count;
    for (; at > 0 && found->best[at - 1].rank < added.rank; at--)
        found->best[at] = found->best[at - 1];
    found->best[at] = added;
    found->count = tl_min(found->count + 1, MAX_MATCHES);
}

/* Ranks the matching towns by weight. In a partial search, whole names come before the others. */
static matches search(const char *list, const char *typed, bool is_partial) {
    matches found = {0};
    for (entry town = before_first(); next_town(list, &town);) {
        const char *name = matching_name(typed, &town, is_partial);
        const char *whole = name && is_partial ? matching_name(typed, &town, false) : NULL;
        if (name)
            add_match(&found, (match){town, whole ? whole : name,
                                      number_of(&town, WEIGHT) + (whole ? 1e6 : 0)});
    }
    return found;
}

typedef struct {
    char text[120];
} label;

/* Returns a text such as "Portland, Maine, United States". */
static label label_of(const char *name, const char *region, const char *country) {
    label written;
    snprintf(written.text, sizeof written.text, "%.*s, %.*s%s%.*s", length_of(name), name,
             length_of(region), region, length_of(region) ? ", " : "", length_of(country), country);
    return written;
}

/* Returns a text that names this town and no other. */
static label full_name(const entry *town) {
    return label_of(town->names, town->region, town->country);
}

/* Returns the number of edits between a key and a name, or more than `limit` if it is far off. */
static int edits_between(const char *typed, const char *name, int limit) {
    int excess = length_of(name) - (int)strlen(typed);
    /* An accented letter has up to three bytes, so a name may be longer than its key. Six extra
     * bytes are allowed for that. */
    if (excess < -limit || excess > limit + 6)
        return limit + 1;
    return tl_edit_distance(typed, key_of(name, TL_DROP_ACCENTS).text);
}

/* Finds the towns whose names are close to a key, the closest first. A key of 4 to 7 bytes may be
 * one edit off, a longer one two, and a shorter one none. */
static matches search_misspelt(const char *list, const char *typed) {
    int limit = strlen(typed) < 4 ? 0 : strlen(typed) < 8 ? 1 : 2;
    matches found = {0};
    for (entry town = before_first(); next_town(list, &town);) {
        for (const char *name = town.names; name; name = next_name(name)) {
            int edits = edits_between(typed, name, limit);
            if (edits <= limit)
                add_match(&found, (match){town, name, number_of(&town, WEIGHT) - 1e6 * edits});
        }
    }
    return found;
}

static matches search_country(const char *list, const char *typed) {
    matches found = {0};
    for (entry town = before_first(); next_town(list, &town);)
        if (is_among(typed, town.country, false))
            add_match(&found, (match){town, town.names, number_of(&town, WEIGHT)});
    return found;
}

static bool refuse_unknown(const char *list, const char *text, tl_error *error) {
    tl_name_key typed = typed_key(text);
    matches found = search_country(list, typed.text);
    if (found.count > 0)
        return tl_fail(error, "%s is a country. Write one of its towns, such as \"%s\".",
                       tl_quote(text).text, full_name(&found.best->town).text);
    tl_fail(error, "%s is not in the list of towns.", tl_quote(text).text);
    const char *comma = text + strcspn(text, ",");
    tl_name_key name = tl_name_key_of(text, comma, TL_DROP_ACCENTS);
    found = search_misspelt(list, name.text);
    if (found.count == 0 && strlen(name.text) >= 5)
        found = search(list, typed.text, true);
    const match *best = found.best;
    while (best < found.best + found.count && !is_address(typed_key(comma).text, &best->town, true))
        best++;
    if (best < found.best + found.count)
        tl_fail_more(error, " Did you mean \"%s\"?",
                     label_of(best->name, best->town.region, best->town.country).text);
    else if (found.count > 0)
        tl_fail_more(error, " The list has \"%s\".", full_name(&found.best->town).text);
    return tl_fail_more(error, " For a town under 50,000 people, write latitude,longitude.");
}

static bool refuse_namesakes(const char *text, const matches *found, tl_error *error) {
    tl_fail(error, "%s could be several towns. Write one of these:", tl_quote(text).text);
    for (int i = 0; i < found->count; i++)
        tl_fail_more(error, "%s \"%s\"", i ? "," : "", full_name(&found->best[i].town).text);
    return tl_fail_more(error, ".");
}

static tl_zone_name zone_of(const entry *town) {
    tl_zone_name zone;
    snprintf(zone.text, sizeof zone.text, "%.*s", length_of(town->zone), town->zone);
    return zone;
}

bool tl_find_town(const char *list, const char *text, tl_town *town, tl_error *error) {
    matches found = search(list, typed_key(text).text, false);
    const match *best = found.best;
    if (found.count == 0)
        return refuse_unknown(list, text, error);
    if (found.count > 1 && best[0].rank < FAR_LARGER * best[1].rank)
        return refuse_namesakes(text, &found, error);
    *town = (tl_town){{number_of(&best->town, LATITUDE), number_of(&best->town, LONGITUDE)},
                      .zone = zone_of(&best->town)};
    snprintf(town->name, sizeof town->name, "%.*s", length_of(best->name), best->name);
    return true;
}

void tl_complete_town(const char *list, const char *text, const char *language, tl_writer *json) {
    matches found = search(list, typed_key(text).text, true);
    tl_json_open(json, NULL, '[');
    for (const match *one = found.best; one < found.best + found.count; one++) {
        const entry *town = &one->town;
        const char *german = tl_is_word(language, "de") ? next_name(town->country) : NULL;
        label shown = label_of(one->name, town->region, german ? german : town->country);
        /* A short name, such as Frankfurt, may fit several towns of one country. The town's full
         * name is then offered instead. */
        bool is_unique = search(list, typed_key(shown.text).text, false).count == 1;
        tl_json_open(json, NULL, '{');
        tl_json_string(json, "label", is_unique ? shown.text : full_name(town).text);
        tl_json_string(json, "zone", zone_of(town).text);
        tl_json_close(json, '}');
    }
    tl_json_close(json, ']');
}

void tl_suggest_zone(const char *list, const char *text, tl_error *error) {
    const char *slash = strrchr(text, '/');
    tl_town town = {0};
    if (tl_find_town(list, slash ? slash + 1 : text, &town, &(tl_error){""})) {
        tl_fail_more(error, " Did you mean \"%s\"?", town.zone.text);
        return;
    }
    tl_name_key typed = typed_key(text);
    for (const char *line = list; slash && *line; line = next_line(line)) {
        if (*line == '@' && edits_between(typed.text, line + 1, 2) <= 2) {
            tl_fail_more(error, " Did you mean \"%.*s\"?", length_of(line + 1), line + 1);
            return;
        }
    }
}
