/* Reads OMM in CSV, including files that a spreadsheet has saved again.
 *
 * This uses no CSV library, because the core must build with a C compiler alone, and because libcsv
 * is packaged only as a native binary, which a WebAssembly build cannot link. */
#include "formats/catalogue/reader.h"

#include <string.h>

/* Returns the cell at the cursor, without its quotes. After the line's last cell, the cursor
 * becomes NULL. */
static char *cut_cell(char **cursor, char separator) {
    char *start = *cursor + strspn(*cursor, " ");
    char *out = start;
    char *c = start;
    bool is_quoted = *c == '"';
    for (c += is_quoted; *c && (is_quoted || *c != separator); c++) {
        if (is_quoted && *c == '"' && c[1] != '"') {
            is_quoted = false;
            continue;
        }
        c += is_quoted && *c == '"';
        *out++ = *c;
    }
    *cursor = *c ? c + 1 : NULL;
    *out = '\0';
    return tl_trim(start);
}

enum { MAX_COLUMNS = 256 };

typedef struct {
    char separator;
    bool is_one_column;   /* a spreadsheet has put each whole line in quotes */
    bool ends_with_value; /* the previous row's last cell was not empty */
    int count, keys[MAX_COLUMNS];
} csv_header;

/* Extracts a row that a spreadsheet has stored as one quoted cell. Empty cells may follow it. */
static char *unwrap(char *line) {
    char *last_quote = strrchr(line, '"');
    if (*line != '"')
        return line;
    last_quote[1] = '\0';
    return cut_cell(&line, '\n');
}

/* Reads a line as the header row. Returns false if the line has fewer than three OMM keys, as a
 * title line above the header does. */
static bool read_header(char *line, csv_header *header) {
    int known = 0;
    const char *separator = line + strcspn(line, ",;\t|");
    *header = (csv_header){*separator,
                           *line == '"' && (strspn(line, "\"") == 3 ||
                                            !memchr(line + 1, '"', (size_t)(separator - line)))};
    line = header->is_one_column ? unwrap(line) : line;
    while (line && header->count < MAX_COLUMNS) {
        int key = tl_omm_key(cut_cell(&line, header->separator));
        header->keys[header->count++] = key;
        known += key >= 0;
    }
    return known >= 3;
}

/* Reads one data row. `is_unfinished` means that this is the file's last row and has no line break,
 * so it may be truncated. */
static void read_row(reader *in, csv_header *header, char *line, int number, bool is_unfinished) {
    omm_record record = {.line = number};
    bool has_values = is_unfinished && *line == '"';
    bool is_header = false;
    bool is_cut = false;
    line = header->is_one_column ? unwrap(line) : line;
    for (int column = 0; line; column++) {
        char *cell = cut_cell(&line, header->separator);
        int key = column < header->count ? header->keys[column] : -1;
        if (column >= header->count && column < MAX_COLUMNS && *cell) {
            tl_catalogue_warn(in, number,
                              "the row has more cells than the header, perhaps from a comma in a "
                              "name or number; it is left out.");
            return;
        }
        if (key >= 0 && !record.values[key])
            record.values[key] = cell;
        has_values |= *cell != '\0';
        /* A header row appears again where two files were concatenated. */
        is_header |= key >= 0 && tl_omm_key(cell) == key;
        is_cut = is_unfinished && (column + 1 < header->count || tl_omm_lacks_exponent(key, cell) ||
                                   (!*cell && header->ends_with_value));
        if (column + 1 == header->count)
            header->ends_with_value = *cell != '\0';
    }
    if (has_values && is_cut)
        tl_omm_cut_short(in, &record, number);
    else if (has_values && !is_header)
        tl_omm_finish(in, &record);
}

/* Replaces the line breaks inside a row's quoted cells with spaces, and returns how many it
 * replaced. A quote that is not closed within MAX_CELL_BYTES bytes is ignored, so that a stray
 * quote does not swallow the following rows. */
static int join_row(char *row, char separator) {
    enum { MAX_CELL_BYTES = 256 };
    int breaks = 0;
    for (char *c = row; *c && *c != '\n'; c++) {
        if (*c != '"' || (c > row && c[-1] != separator))
            continue;
        char *end = c + 1;
        while (*end && end - c < MAX_CELL_BYTES && (*end != '"' || end[1] == '"'))
            end += *end == '"' ? 2 : 1;
        if (*end != '"' || (end[1] && end[1] != separator && end[1] != '\n'))
            continue;
        for (; c < end; c++) {
            breaks += *c == '\n';
            *c = (char)(*c == '\n' ? ' ' : *c);
        }
    }
    return breaks;
}

void tl_read_omm_csv(reader *in, char *text) {
    csv_header header = {0};
    bool has_header = false;
    bool lacks_final_newline = tl_ends_within_line(text);
    in->precision.is_csv = true;
    for (int number = 1; *text && !in->has_failed; number++) {
        int breaks = has_header ? join_row(text, header.separator) : 0;
        char *line = tl_cut_line(&text);
        if (*line != '#' && has_header)
            read_row(in, &header, line, number, lacks_final_newline && !*text);
        else if (*line != '#')
            has_header = read_header(line, &header);
        number += breaks;
    }
}
