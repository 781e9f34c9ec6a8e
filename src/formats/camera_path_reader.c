/* Parses a camera path file, including one that was saved by a spreadsheet. */
#include "formats/camera_path.h"

#include "base/scan.h"
#include "formats/plain_text.h"

#include <stdlib.h>
#include <string.h>

static const char *const column_names[TL_PATH_COLUMNS] = {"time",     "x",   "y",     "z",
                                                          "distance", "yaw", "pitch", "time scale"};

/* The words of a line. `count` also includes words that did not fit in the array. */
typedef struct {
    char *words[2 * TL_PATH_COLUMNS];
    int count;
} fields;

typedef struct {
    double numbers[TL_PATH_COLUMNS];
    int line;
} row;

/* Returns whether a line uses commas as decimal marks, as in "0 0,7 1,8" and "0;0,7;1,8". In
 * "0,1,2" and "0, 1, 2" the commas are separators. */
static bool commas_are_decimal(const char *line) {
    const char *gap = line + strcspn(line, " \t;");
    if (!gap[strspn(gap, " \t;")] || strchr(line, '.'))
        return false;
    for (const char *c = strchr(line, ','); c; c = strchr(c + 1, ','))
        if (c == line || !tl_is_digit(c[-1]) || !tl_is_digit(c[1]))
            return false;
    return true;
}

/* Replaces the decimal comma in a quoted cell such as "0,7", which spreadsheets write in CSV. */
static void convert_quoted_commas(char *line) {
    static const char number[] = "0123456789+-Ee ";
    for (char *open = strchr(line, '"'), *close; open && (close = strchr(open + 1, '"'));
         open = strchr(close + 1, '"')) {
        char *comma = open + 1 + strspn(open + 1, number);
        if (*comma == ',' && comma + 1 + strspn(comma + 1, number) == close)
            *comma = '.';
    }
}

/* Returns whether the text is a spreadsheet's error value, such as #N/A or #DIV/0!. These start
 * with #, but treating them as comments would silently drop a key. */
static bool is_cell_error(const char *text) {
    size_t length = strspn(text, "#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return tl_scan_word(&text, "#N/A") ||
           (length > 3 && (text[length] == '!' || text[length] == '?'));
}

/* Splits the line into words, in place. */
static fields split(char *line) {
    static const char separators[] = " \t,;\"";
    fields found = {.count = 0};
    char *comment = strchr(line, '#');
    if (comment && !is_cell_error(comment))
        *comment = '\0';
    comment = strstr(line, "//");
    if (comment)
        *comment = '\0';
    line += strspn(line, " \t");
    if (commas_are_decimal(line))
        for (char *comma = strchr(line, ','); comma; comma = strchr(comma, ','))
            *comma = '.';
    convert_quoted_commas(line);
    for (line += strspn(line, separators); *line; line += strspn(line, separators)) {
        if (found.count < TL_COUNT(found.words))
            found.words[found.count] = line;
        found.count++;
        line += strcspn(line, separators);
        if (*line)
            *line++ = '\0';
    }
    return found;
}

static bool read_number(const char *word, double *number) {
    return tl_scan_number(&word, number) && !*word;
}

/* Returns whether a line is a row of column headings: it has fewer than four numbers, and does not
 * start with one. A key with a typing mistake still has many numbers, so it is reported as an error
 * and not skipped. */
static bool is_heading(const fields *line) {
    int numbers = 0;
    for (int i = 0; i < line->count && i < TL_COUNT(line->words); i++)
        numbers += read_number(line->words[i], &(double){0});
    return numbers < TL_PATH_COLUMNS / 2 && !read_number(line->words[0], &(double){0});
}

/* Rejects a heading that lists the columns in a different order, because the numbers below it would
 * be misread without any error. */
static bool check_heading(const fields *line, int number, tl_error *error) {
    for (int i = 0; line->count == TL_PATH_COLUMNS && i < TL_PATH_COLUMNS; i++)
        for (int named = TL_PATH_X; named < TL_PATH_COLUMNS; named++)
            if (named != i && tl_is_word(line->words[i], column_names[named]))
                return tl_fail(error,
                               "line %d: the heading has %s in column %d. Put the columns in the "
                               "order " TL_PATH_COLUMN_LIST ".",
                               number, column_names[named], i + 1);
    return true;
}

static bool read_row(const fields *line, int number, row *key, tl_error *error) {
    key->line = number;
    for (int i = 0; i < line->count && i < TL_PATH_COLUMNS; i++)
        if (!read_number(line->words[i], &key->numbers[i]) ||
            fabs(key->numbers[i]) > TL_PATH_LARGEST_NUMBER)
            return tl_fail(error, "line %d: the %s is %s. Write a number within ±%g, such as 1.5.",
                           number, column_names[i], tl_quote(line->words[i]).text,
                           TL_PATH_LARGEST_NUMBER);
    if (line->count != TL_PATH_COLUMNS)
        return tl_fail(error,
                       "line %d: a key has 8 numbers, and this has %d. Write " TL_PATH_COLUMN_LIST
                       ", with spaces between them.",
                       number, line->count);
    return true;
}

static bool read_rows(char *text, row *rows, int *count, tl_error *error) {
    for (int number = 1; text; number++) {
        char *next = strchr(text, '\n');
        if (next)
            *next++ = '\0';
        fields line = split(text);
        text = next;
        if (line.count == 0)
            continue;
        if (*count == TL_PATH_MAX_KEYS)
            return tl_fail(error, "line %d: a path has at most %d keys. Leave some out.", number,
                           TL_PATH_MAX_KEYS);
        bool is_read = *count == 0 && is_heading(&line)
                           ? check_heading(&line, number, error)
                           : read_row(&line, number, &rows[(*count)++], error);
        if (!is_read)
            return false;
    }
    return true;
}

static int by_time(const void *left, const void *right) {
    const row *a = left;
    const row *b = right;
    if (a->numbers[TL_PATH_TIME] == b->numbers[TL_PATH_TIME])
        return a->line - b->line;
    return a->numbers[TL_PATH_TIME] < b->numbers[TL_PATH_TIME] ? -1 : 1;
}

static bool make_path(row *rows, int count, tl_camera_path *path, tl_error *error) {
    if (count == 0)
        return tl_fail(error,
                       "no line has a key. Write 8 numbers to a line: " TL_PATH_COLUMN_LIST ".");
    qsort(rows, (size_t)count, sizeof *rows, by_time);
    for (int i = 1; i < count; i++) {
        double time = rows[i].numbers[TL_PATH_TIME];
        if (time - rows[i - 1].numbers[TL_PATH_TIME] < TL_PATH_MIN_INTERVAL)
            return tl_fail(error,
                           "line %d: the time %s repeats that of line %d. Change or remove one.",
                           rows[i].line, tl_format_number(time).text, rows[i - 1].line);
    }
    double *numbers = malloc((size_t)count * sizeof rows->numbers);
    if (!numbers)
        return tl_fail(error, "out of memory.");
    path->count = count;
    for (int column = 0; column < TL_PATH_COLUMNS; column++) {
        path->columns[column] = numbers;
        for (int i = 0; i < count; i++)
            *numbers++ = rows[i].numbers[column];
    }
    return true;
}

bool tl_read_camera_path(const uint8_t *bytes, size_t size, tl_camera_path *path, tl_error *error) {
    *path = (tl_camera_path){0};
    if (size > TL_PATH_MAX_BYTES)
        return tl_fail(error, "the file is larger than %d MB, the most for a camera path.",
                       TL_PATH_MAX_BYTES >> 20);
    char *text = tl_plain_text(bytes, size, error);
    if (!text)
        return false;
    size_t capacity = 1;
    for (const char *c = text; *c && capacity < TL_PATH_MAX_KEYS; c++)
        capacity += *c == '\n';
    row *rows = malloc(capacity * sizeof *rows);
    int count = 0;
    bool is_read = rows
                       ? read_rows(text, rows, &count, error) && make_path(rows, count, path, error)
                       : tl_fail(error, "out of memory.");
    free(rows);
    free(text);
    return is_read;
}

void tl_camera_path_free(tl_camera_path *path) {
    free(path->columns[0]);
    *path = (tl_camera_path){0};
}
