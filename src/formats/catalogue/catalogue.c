/* Detects a catalogue's format, calls the reader for it, and collects the objects and warnings. */
#include "formats/catalogue/reader.h"

#include "base/scan.h"
#include "formats/plain_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WARNINGS = 1000, DETECTION_BYTES = 16384 };

char *tl_trim(char *text) {
    text += strspn(text, " \t\n");
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\n", text[length - 1]))
        text[--length] = '\0';
    return text;
}

char *tl_cut_line(char **cursor) {
    char *line = *cursor;
    if (!*line)
        return NULL;
    *cursor += strcspn(line, "\n");
    if (**cursor)
        *(*cursor)++ = '\0';
    return line;
}

bool tl_ends_within_line(const char *text) {
    return *text && text[strlen(text) - 1] != '\n';
}

void tl_catalogue_warn(reader *in, int line, const char *message) {
    if (++in->catalogue->warning_count > MAX_WARNINGS)
        return;
    char place[32];
    snprintf(place, sizeof place, "line %d: ", line);
    tl_write(&in->catalogue->warnings, place);
    tl_write(&in->catalogue->warnings, message);
    tl_write(&in->catalogue->warnings, "\n");
}

static const char *range_problem(const tl_elements *e) {
    if (!(e->eccentricity >= 0 && e->eccentricity < 1))
        return "the eccentricity must be from 0 to below 1";
    if (!(e->revolutions_per_day > 0 && e->revolutions_per_day < 100))
        return "the mean motion must be between 0 and 100 revolutions a day";
    if (!(e->inclination_deg >= 0 && e->inclination_deg <= 180))
        return "the inclination must be from 0° to 180°";
    if (!(fabs(e->node_deg) <= 360 && fabs(e->perigee_deg) <= 360 &&
          fabs(e->mean_anomaly_deg) <= 360))
        return "an angle is beyond 360°";
    return isfinite(e->bstar) ? NULL : "the drag term is too large";
}

static bool reserve_object(reader *in) {
    tl_catalogue *catalogue = in->catalogue;
    if (catalogue->count == TL_CATALOGUE_MAX_OBJECTS)
        return tl_fail(in->error, "it has more than %d objects. Split it into parts.",
                       TL_CATALOGUE_MAX_OBJECTS);
    if (catalogue->count < in->capacity)
        return true;
    in->capacity += in->capacity / 2 + 256;
    tl_elements *grown = realloc(catalogue->objects, (size_t)in->capacity * sizeof *grown);
    catalogue->objects = grown ? grown : catalogue->objects;
    return grown || tl_fail(in->error, "out of memory.");
}

void tl_catalogue_add(reader *in, int line, tl_elements *elements, const char *name) {
    const char *problem = range_problem(elements);
    if (problem) {
        tl_error warning;
        tl_fail(&warning, "%s; object %u is left out.", problem, (unsigned)elements->id);
        tl_catalogue_warn(in, line, warning.message);
        return;
    }
    in->has_failed = in->has_failed || !reserve_object(in);
    if (in->has_failed)
        return;
    tl_copy_as_line(name, elements->name, sizeof elements->name);
    in->catalogue->objects[in->catalogue->count++] = *elements;
}

/* Searches the start of the text for a word, ignoring case. Returns the position after the word, or
 * NULL. */
static const char *find_near_start(const char *text, const char *word) {
    for (int i = 0; i < DETECTION_BYTES && text[i]; i++) {
        const char *c = text + i;
        if (tl_scan_word(&c, word))
            return c;
    }
    return NULL;
}

static bool is_web_page(const char *start) {
    return *start == '<' &&
           (find_near_start(start, "<html") || find_near_start(start, "<!doctype html") ||
            find_near_start(start, "<head>") || find_near_start(start, "<h1"));
}

static void read_any_format(reader *in, char *text) {
    const char *start = text + strspn(text, " \t\n");
    const char *key = find_near_start(start, "MEAN_MOTION");
    while (key && *key == '_') /* Skip longer keys such as MEAN_MOTION_DOT. */
        key = find_near_start(key, "MEAN_MOTION");
    key = key ? key : find_near_start(start, "MEAN MOTION");
    /* A leading < usually means XML, but the name line of a TLE may also start with <. */
    if (*start == '<' && (key || !find_near_start(start, "\n1 ")))
        tl_read_omm_xml(in, text);
    else if (key && *key == '"' && key[1 + strspn(key + 1, " \t\n")] == ':')
        tl_read_omm_json(in, text);
    else if (key && key[strspn(key, " \t")] == '=')
        tl_read_omm_kvn(in, text);
    else if (key && find_near_start(start, "ECCENTRICITY") && find_near_start(start, "NORAD"))
        tl_read_omm_csv(in, text);
    else
        tl_read_tle(in, text);
}

static bool fail_with_no_entries(const reader *in, const tl_quoted *opening) {
    const char *warnings = in->catalogue->warnings.text;
    if (warnings)
        return tl_fail(in->error, "no entry can be used; the first problem is at %.*s",
                       (int)strcspn(warnings, "\n"), warnings);
    return tl_fail(
        in->error,
        "it holds no element sets, and begins %s. Expected TLE, or OMM as JSON, CSV, XML or KVN.",
        opening->text);
}

static bool read_text(reader *in, char *text) {
    const char *start = text + strspn(text, " \t\n");
    if (!*start)
        return tl_fail(in->error, "the file is empty. Download it again.");
    if (is_web_page(start))
        return tl_fail(in->error, "this is an HTML page, perhaps an error or login page, and no "
                                  "catalogue. Save the data itself.");
    if (find_near_start(start, "MEAN_MOTION”") || find_near_start(start, "MEAN_MOTION“"))
        return tl_fail(in->error, "it has curly quotes, as a word processor makes them, and JSON "
                                  "needs straight ones. Download it again, or use a text editor.");
    tl_quoted opening = tl_quote(start);
    read_any_format(in, text);
    in->has_failed = in->has_failed || !tl_omm_check_precision(in);
    if (in->catalogue->warning_count > MAX_WARNINGS) {
        tl_error more;
        tl_fail(&more, "and %d more warnings.\n", in->catalogue->warning_count - MAX_WARNINGS);
        tl_write(&in->catalogue->warnings, more.message);
    }
    if (in->catalogue->warnings.failed)
        return tl_fail(in->error, "out of memory.");
    return !in->has_failed && (in->catalogue->count > 0 || fail_with_no_entries(in, &opening));
}

bool tl_read_catalogue(const uint8_t *bytes, size_t size, tl_catalogue *catalogue,
                       tl_error *error) {
    *catalogue = (tl_catalogue){0};
    if (size > TL_CATALOGUE_MAX_BYTES)
        return tl_fail(error, "the file is over %d MB. Split it into parts.",
                       TL_CATALOGUE_MAX_BYTES >> 20);
    char *text = tl_plain_text(bytes, size, error);
    bool ok = text && read_text(&(reader){.catalogue = catalogue, .error = error}, text);
    free(text);
    if (!ok)
        tl_catalogue_free(catalogue);
    return ok;
}

void tl_catalogue_free(tl_catalogue *catalogue) {
    free(catalogue->objects);
    tl_writer_free(&catalogue->warnings);
    *catalogue = (tl_catalogue){0};
}
