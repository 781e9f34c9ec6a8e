/* Validates the values of an Orbit Mean-Elements Message (OMM, CCSDS 502.0) and converts them to
 * orbital elements. The readers of all four syntaxes share this. */
#include "formats/catalogue/reader.h"

#include "base/angle.h"
#include "base/scan.h"
#include "formats/time_text.h"
#include "sim/calendar.h"

#include <stdio.h>
#include <string.h>

enum {
    ID,
    MOTION,
    ECCENTRICITY,
    INCLINATION,
    NODE,
    PERIGEE,
    ANOMALY,
    BSTAR,
    EPOCH,
    NAME,
    THEORY,
    TYPE,
    FRAME,
    SCALE
};

static const char *const keys[OMM_KEYS] = {
    "NORAD_CAT_ID",        "MEAN_MOTION",    "ECCENTRICITY", "INCLINATION", "RA_OF_ASC_NODE",
    "ARG_OF_PERICENTER",   "MEAN_ANOMALY",   "BSTAR",        "EPOCH",       "OBJECT_NAME",
    "MEAN_ELEMENT_THEORY", "EPHEMERIS_TYPE", "REF_FRAME",    "TIME_SYSTEM"};

int tl_omm_key(const char *name) {
    for (int key = 0; key < OMM_KEYS; key++) {
        size_t i = 0;
        while (name[i] &&
               tl_lower((char)(name[i] == ' ' ? '_' : name[i])) == tl_lower(keys[key][i]))
            i++;
        if (!name[i] && !keys[key][i])
            return key;
    }
    return -1;
}

/* Reads the number for a key. It may have a decimal comma, which spreadsheets write. It may also be
 * followed by a unit in brackets, which KVN allows. */
static bool read_number(const omm_record *record, int key, double *value, tl_error *problem) {
    char text[64];
    bool fits = tl_tidy(record->values[key], text, sizeof text);
    char *comma = fits && key != ID ? strchr(text, ',') : NULL;
    if (comma)
        *comma = '.';
    const char *c = text;
    bool ok = fits && tl_scan_number(&c, value);
    if (ok)
        tl_scan_spaces(&c);
    if (ok && (!*c || *c == '['))
        return true;
    tl_fail(problem, "%s is %s, which is no number", keys[key], tl_quote(record->values[key]).text);
    return ok && (*c == '.' || *c == ',') &&
           tl_fail_more(problem, ". A spreadsheet has taken its decimal point for a thousands "
                                 "separator, so import the columns as text");
}

static bool read_epoch(const char *text, tl_elements *elements, tl_error *problem) {
    /* The standard also allows a year and a day of the year, as in 2020-350T05:59:44. */
    char plain[64] = "";
    int year = 0;
    int day = 1;
    const char *c = text;
    bool is_ordinal =
        tl_scan_digits(&c, 4, 4, &year) && tl_scan_word(&c, "-") && tl_scan_digits(&c, 3, 3, &day);
    if (is_ordinal)
        snprintf(plain, sizeof plain, "%04d-01-01%.40s", year, c);
    /* The epoch must include seconds. Without them, the satellite's position would be wrong by
     * kilometres. */
    const char *colon = strchr(text, ':');
    double time = 0;
    if (!colon || colon[1] == '\0' || colon[2] == '\0' || colon[3] != ':' || day < 1 || day > 366 ||
        !tl_read_time(is_ordinal ? plain : text, &time, problem))
        return tl_fail(problem,
                       "EPOCH is %s, and not a time such as 2020-12-15T05:59:44.4912. If a "
                       "spreadsheet has changed it, import that column as text",
                       tl_quote(text).text);
    time += (day - 1) * TL_DAY_S;
    elements->epoch_midnight_unix = floor(time / TL_DAY_S) * TL_DAY_S;
    elements->epoch_seconds = round((time - elements->epoch_midnight_unix) * 1e6) / 1e6;
    return true;
}

static bool check_theory(const omm_record *record, tl_error *problem) {
    static const struct {
        int key;
        const char *allowed[3];
    } rules[] = {{THEORY, {"SGP4", "SGP/SGP4", "SDP4"}}, {FRAME, {"TEME"}}, {SCALE, {"UTC"}}};
    for (int i = 0; i < TL_COUNT(rules); i++) {
        const char *value = record->values[rules[i].key];
        bool is_allowed = !value || !*value;
        for (int k = 0; k < 3 && !is_allowed && rules[i].allowed[k]; k++)
            is_allowed = tl_is_word(value, rules[i].allowed[k]);
        if (!is_allowed)
            return tl_fail(problem, "%s is %s, where SGP4 needs %s", keys[rules[i].key],
                           tl_quote(value).text, rules[i].allowed[0]);
    }
    return !record->values[TYPE] || strcmp(record->values[TYPE], "4") != 0 ||
           tl_fail(problem, "these elements are for SGP4-XP, another theory");
}

static bool read_record(const omm_record *record, tl_elements *elements, tl_error *problem) {
    double id = 0;
    double *const numbers[] = {&id,
                               &elements->revolutions_per_day,
                               &elements->eccentricity,
                               &elements->inclination_deg,
                               &elements->node_deg,
                               &elements->perigee_deg,
                               &elements->mean_anomaly_deg,
                               &elements->bstar};
    if (!check_theory(record, problem))
        return false;
    for (int key = ID; key <= EPOCH; key++) {
        if (!record->values[key] || !*record->values[key])
            return tl_fail(problem, "%s is missing", keys[key]);
        if (key < EPOCH && !read_number(record, key, numbers[key], problem))
            return false;
    }
    if (id != floor(tl_clamp(id, 0, 999999999)))
        return tl_fail(problem, "%s is %s, and not a whole number of up to nine digits", keys[ID],
                       tl_quote(record->values[ID]).text);
    elements->id = (uint32_t)id;
    return read_epoch(record->values[EPOCH], elements, problem);
}

void tl_omm_finish(reader *in, omm_record *record) {
    if (record->line == 0)
        return;
    tl_elements elements = {0};
    tl_error problem;
    const char *name = record->values[NAME] ? record->values[NAME] : "";
    if (read_record(record, &elements, &problem)) {
        tl_omm_note_precision(in, record->line, &record->values[MOTION], record->values[EPOCH],
                              tl_epoch_of(&elements));
        tl_catalogue_add(in, record->line, &elements, name);
    } else {
        tl_fail_more(&problem, "; %s is left out.", *name ? tl_quote(name).text : "the entry");
        tl_catalogue_warn(in, record->line, problem.message);
    }
    *record = (omm_record){0};
}

void tl_omm_cut_short(reader *in, omm_record *record, int line) {
    if (record->line)
        tl_catalogue_warn(in, record->line,
                          "the file ends within this entry, which is left out. It is cut short, so "
                          "download it again.");
    else
        tl_catalogue_warn(in, line, TL_CUT_SHORT);
    *record = (omm_record){0};
}

bool tl_omm_lacks_exponent(int key, const char *value) {
    double number = 0;
    return key == BSTAR && tl_scan_number(&(const char *){value}, &number) && fabs(number) >= 0.1 &&
           !strpbrk(value, "Ee");
}

void tl_omm_set(reader *in, omm_record *record, int line, int key, char *value) {
    if (key < 0)
        return;
    if (record->values[key])
        tl_omm_finish(in, record);
    record->line = record->line ? record->line : line;
    record->values[key] = tl_trim(value);
}
