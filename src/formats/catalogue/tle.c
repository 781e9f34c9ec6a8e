/* Reads two-line element sets (TLE). Columns count from 1, as in the format's description. */
#include "formats/catalogue/reader.h"

#include "base/scan.h"
#include "sim/calendar.h"

#include <string.h>

enum { LINE_1_COLUMNS = 61, LINE_2_COLUMNS = 63, CHECKSUM_COLUMN = 69 };

typedef struct {
    const char *text;
    size_t length;
    int number;
    tl_error *problem;
} tle_line;

typedef struct {
    char text[16];
} field;

static field columns(const tle_line *line, int first, int last) {
    field part = {""};
    while (first < last && line->text[first - 1] == ' ')
        first++;
    memcpy(part.text, line->text + first - 1, (size_t)last - (size_t)first + 1);
    return part;
}

static bool refuse(const tle_line *line, int first, int last, const char *what) {
    return tl_fail(line->problem, "columns %d to %d hold %s, which is no %s", first, last,
                   tl_quote(columns(line, first, last).text).text, what);
}

/* A fast path for the usual kind of field, which has blanks and then digits with at most one
 * decimal point. A double holds the digits exactly, so the only rounding is in the final
 * division. */
static bool read_plain_number(const char *c, const char *end, double *value) {
    int64_t digits = 0;
    int64_t scale = 1;
    while (c < end && *c == ' ')
        c++;
    if (c == end || !tl_is_digit(*c))
        return false;
    for (; c < end && tl_is_digit(*c); c++)
        digits = 10 * digits + (*c - '0');
    c += c < end && *c == '.';
    for (; c < end && tl_is_digit(*c); c++, scale *= 10)
        digits = 10 * digits + (*c - '0');
    *value = (double)digits / (double)scale;
    return c == end;
}

static bool read_number(const tle_line *line, int first, int last, const char *what,
                        double *value) {
    if (read_plain_number(line->text + first - 1, line->text + last, value))
        return true;
    field part = columns(line, first, last);
    const char *c = part.text;
    bool ok = tl_scan_number(&c, value);
    tl_scan_spaces(&c);
    return (ok && !*c) || refuse(line, first, last, what);
}

/* Reads digits that follow an implied decimal point. A blank counts as 0. */
static bool read_fraction(const tle_line *line, int first, int last, const char *what,
                          double *value) {
    int digits = 0;
    int scale = 1;
    for (int column = first; column <= last; column++) {
        char c = line->text[column - 1];
        if (c != ' ' && !tl_is_digit(c))
            return refuse(line, first, last, what);
        digits = 10 * digits + (c == ' ' ? 0 : c - '0');
        scale *= 10;
    }
    *value = (double)digits / scale;
    return true;
}

static bool is_sign(char c) {
    return c == ' ' || c == '+' || c == '-' || c == '0';
}

/* Reads the drag term B*, which is a sign, five digits and a power of ten: -11606-4 means
 * −0.11606e−4. */
static bool read_drag(const tle_line *line, double *bstar) {
    const char *text = line->text + 53;
    if (!is_sign(text[0]) || !is_sign(text[6]) || !(text[7] == ' ' || tl_is_digit(text[7])) ||
        !read_fraction(line, 55, 59, "drag term", bstar))
        return refuse(line, 54, 61, "drag term");
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    double power = powers[text[7] == ' ' ? 0 : text[7] - '0'];
    *bstar *= (text[0] == '-' ? -1 : 1) * (text[6] == '-' ? 1 / power : power);
    return true;
}

bool tl_read_catalogue_number(const char *text, uint32_t *id) {
    static const char letters[] = "abcdefghjklmnpqrstuvwxyz";
    const char *letter = tl_is_letter(*text) ? strchr(letters, tl_lower(*text)) : NULL;
    int digits = 0;
    text += letter != NULL;
    if (!tl_scan_digits(&text, letter ? 4 : 1, letter ? 4 : 9, &digits) || *text)
        return false;
    *id = (uint32_t)(digits + (letter ? 10000 * (10 + (letter - letters)) : 0));
    return true;
}

static bool read_id(const tle_line *line, uint32_t *id) {
    int digits = 0;
    if (tl_scan_digits(&(const char *){line->text + 2}, 5, 5, &digits)) {
        *id = (uint32_t)digits;
        return true;
    }
    return tl_read_catalogue_number(columns(line, 3, 7).text, id) ||
           refuse(line, 3, 7, "catalogue number");
}

static bool has_layout(const tle_line *line, size_t length, const int points[2]) {
    if (line->length >= length && line->text[points[0] - 1] == '.' &&
        line->text[points[1] - 1] == '.')
        return true;
    return tl_fail(
        line->problem,
        "the line is cut short, or its columns have shifted, as when a copy loses double spaces");
}

static bool read_line_1(const tle_line *line, tl_elements *elements) {
    double year = 0;
    double day = 0;
    double fraction = 0;
    if (!has_layout(line, LINE_1_COLUMNS, (const int[]){24, 24}) || !read_id(line, &elements->id) ||
        !read_number(line, 19, 20, "year", &year) ||
        !read_number(line, 21, 23, "day of the year", &day) ||
        !read_fraction(line, 25, 32, "fraction of a day", &fraction) ||
        !read_drag(line, &elements->bstar))
        return false;
    if (year < 0 || day < 0 || day > 366)
        return refuse(line, 19, 23, "year and day");
    if (line->text[61] && line->text[62] == '4')
        return tl_fail(line->problem, "these elements are for SGP4-XP, another theory");
    elements->epoch_midnight_unix =
        tl_new_year((int)year + (year < 57 ? 2000 : 1900)) + (day - 1) * TL_DAY_S;
    elements->epoch_seconds = fraction * TL_DAY_S;
    return true;
}

static bool read_line_2(const tle_line *line, tl_elements *elements) {
    uint32_t id = 0;
    return has_layout(line, LINE_2_COLUMNS, (const int[]){12, 55}) && read_id(line, &id) &&
           (id == elements->id ||
            tl_fail(line->problem, "this is line 2 of object %u, after line 1 of object %u",
                    (unsigned)id, (unsigned)elements->id)) &&
           read_number(line, 9, 16, "inclination", &elements->inclination_deg) &&
           read_number(line, 18, 25, "right ascension", &elements->node_deg) &&
           read_fraction(line, 27, 33, "eccentricity", &elements->eccentricity) &&
           read_number(line, 35, 42, "argument of perigee", &elements->perigee_deg) &&
           read_number(line, 44, 51, "mean anomaly", &elements->mean_anomaly_deg) &&
           read_number(line, 53, 63, "mean motion", &elements->revolutions_per_day);
}

static uint8_t checksum_value(char c) {
    uint8_t digit = (uint8_t)(c - '0');
    return (uint8_t)((digit <= 9 ? digit : 0) + (c == '-'));
}

static void verify_checksum(reader *in, const tle_line *line) {
    if (line->length < CHECKSUM_COLUMN || !tl_is_digit(line->text[CHECKSUM_COLUMN - 1]))
        return;
    /* The checksum is the last digit of the sum of all digits, where a minus sign counts as 1. The
     * first loop has no branches and a round length, so that it compiles to SIMD instructions. */
    enum { ROUND_LENGTH = 64 };
    uint16_t sum = 0;
    for (int i = 0; i < ROUND_LENGTH; i++)
        sum += checksum_value(line->text[i]);
    for (int i = ROUND_LENGTH; i < CHECKSUM_COLUMN - 1; i++)
        sum += checksum_value(line->text[i]);
    if (sum % 10 == line->text[CHECKSUM_COLUMN - 1] - '0')
        return;
    tl_fail(line->problem, "the checksum is %c and should be %d; the entry is used as it stands.",
            line->text[CHECKSUM_COLUMN - 1], sum % 10);
    tl_catalogue_warn(in, line->number, line->problem->message);
}

static void read_set(reader *in, const tle_line *first, const tle_line *second, const char *name) {
    tl_elements elements = {0};
    const tle_line *broken = !read_line_1(first, &elements)    ? first
                             : !read_line_2(second, &elements) ? second
                                                               : NULL;
    if (broken) {
        tl_fail_more(broken->problem, "; the entry is left out.");
        tl_catalogue_warn(in, broken->number, broken->problem->message);
        return;
    }
    verify_checksum(in, first);
    verify_checksum(in, second);
    tl_catalogue_add(in, second->number, &elements,
                     name[0] == '0' && name[1] == ' ' ? name + 2 : name);
}

/* Returns 1 for line 1 of an element set, 2 for line 2, and 0 for a name line. A name may also
 * start with "1 " or "2 ", so a line must also be longer than a name (24 characters) and contain a
 * decimal point to count as line 1 or 2. */
static int line_kind(const tle_line *line) {
    const char *text = line->text;
    bool is_numbered = (text[0] == '1' || text[0] == '2') && text[1] == ' ';
    return is_numbered && line->length > 24 && strchr(text, '.') ? text[0] - '0' : 0;
}

/* Removes the blanks at both ends of a line, and ends it with a zero. */
static tle_line trimmed_line(const char *start, char *end, int number, tl_error *problem) {
    while (start < end && (*start == ' ' || *start == '\t'))
        start++;
    while (start < end && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    *end = '\0';
    return (tle_line){start, (size_t)(end - start), number, problem};
}

void tl_read_tle(reader *in, char *text) {
    static const char lone_first[] =
        "line 1 of an element set has no line 2 after it; the entry is left out.";
    tl_error problem;
    tle_line first = {0};
    const char *name = "";
    int number = 0;
    bool lacks_final_newline = false;
    while (*text && !in->has_failed) {
        char *end = text + strcspn(text, "\n");
        lacks_final_newline = !*end;
        tle_line line = trimmed_line(text, end, ++number, &problem);
        text = end + !lacks_final_newline;
        int kind = line_kind(&line);
        if (!*line.text || *line.text == '#')
            continue;
        if (kind == 2 && first.text)
            read_set(in, &first, &line, name);
        else if (kind == 2)
            tl_catalogue_warn(
                in, number,
                "line 2 of an element set has no line 1 before it; the entry is left out.");
        else if (first.text)
            tl_catalogue_warn(in, first.number, lone_first);
        if (kind == 0 && strstr(line.text, "ECCENTRICITY"))
            tl_catalogue_warn(in, number,
                              "OMM among TLE is left out; keep each format in a file of its own.");
        name = kind == 0 ? line.text : kind == 1 && !first.text ? name : "";
        first = kind == 1 ? line : (tle_line){0};
    }
    if (first.text)
        tl_catalogue_warn(in, first.number, lone_first);
    else if (*name && lacks_final_newline && in->catalogue->count > 0)
        tl_catalogue_warn(in, number, TL_CUT_SHORT);
}
