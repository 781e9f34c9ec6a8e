/* The four syntaxes of an OMM. Its keys are unique within a message, so each reader only finds
 * pairs of key and value and the ends of messages: one pass, with no tree and no limit on nesting.
 */
#include "formats/catalogue/reader.h"

#include "base/scan.h"
#include "formats/plain_text.h"

#include <stdlib.h>
#include <string.h>

static int count_lines(const char *from, const char *to) {
    int lines = 0;
    for (; from < to; from++)
        lines += *from == '\n';
    return lines;
}

/* The value of an escape of four hexadecimal digits, or 0 if the text is not that. */
static unsigned json_unit(const char *text) {
    char digits[5] = "";
    for (int i = 0; i < 4 && (i > 0 || strncmp(text, "\\u", 2) == 0) && text[2 + i]; i++)
        digits[i] = text[2 + i];
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? (unsigned)strtoul(digits, NULL, 16) : 0;
}

/* The cursor is at the backslash. */
static char *unescape_json(char **cursor, char *out) {
    unsigned unit = json_unit(*cursor);
    if (!unit) {
        char letter = (*cursor)[1];
        *cursor += 2;
        *out = (char)(strchr("bfnrt", letter) ? ' ' : letter);
        return out + 1;
    }
    unsigned joined = tl_join_surrogates(unit, json_unit(*cursor + 6));
    *cursor += joined ? 12 : 6;
    return tl_put_code_point(out, joined ? joined : unit);
}

/* From just inside a string's opening quote to just past its closing one. */
static char *cut_json_string(char **cursor) {
    char *start = *cursor;
    char *out = start;
    while (**cursor && **cursor != '"' && **cursor != '\n') {
        if (**cursor == '\\' && (*cursor)[1])
            out = unescape_json(cursor, out);
        else
            *out++ = *(*cursor)++;
    }
    bool is_closed = **cursor == '"';
    *cursor += **cursor != '\0';
    *out = '\0';
    return is_closed ? start : out;
}

void tl_read_omm_json(reader *in, char *text) {
    omm_record record = {0};
    int line = 1;
    int key = -1;
    int depth = 0;
    char *last_string = NULL;
    while (*text && !in->has_failed) {
        char c = *text++;
        char *value = NULL;
        line += c == '\n';
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        if (c == '"') {
            const char *start = text;
            value = last_string = cut_json_string(&text);
            if (value != start)
                tl_catalogue_warn(in, line++, "a text has no closing quote, and is left out.");
        } else if (key >= 0 && !strchr(" \t\n{}[],", c)) {
            /* A bare value moves back over its colon, to make room for its end. */
            size_t length = 1 + strcspn(text, " \t\n}],");
            value = memmove(text - 2, text - 1, length);
            value[length] = '\0';
            value += strcmp(value, "null") == 0 ? length : 0;
            text += length - 1;
        }
        if (value)
            tl_omm_set(in, &record, line, key, value);
        if (c == '}' && key < 0)
            tl_omm_finish(in, &record);
        if (!strchr(" \t\n", c))
            key = c == ':' && last_string ? tl_omm_key(last_string) : -1;
    }
    if (record.line || depth > 0)
        tl_omm_cut_short(in, &record, line);
}

static void unescape_xml(char *text) {
    static const char *const entities[] = {"&amp;&", "&lt;<", "&gt;>", "&quot;\"", "&apos;'"};
    char *out = text;
    while (*text) {
        char *end = text;
        int base = text[0] == '&' && text[1] == '#' ? (text[2] == 'x' ? 16 : 10) : 0;
        unsigned long number = base ? strtoul(text + 2 + (base == 16), &end, base) : 0;
        if (number > 0 && *end == ';') {
            out = tl_put_code_point(out, (unsigned)number);
            text = end + 1;
            continue;
        }
        *out = *text++;
        for (int i = 0; *out == '&' && i < TL_COUNT(entities); i++) {
            size_t length = strlen(entities[i]) - 2;
            if (strncmp(text, entities[i] + 1, length) == 0) {
                text += length;
                *out = entities[i][length + 1];
                break;
            }
        }
        out++;
    }
    *out = '\0';
}

/* 1 for a tag that opens an element, -1 for one that closes it, and 0 for any other. */
static int change_of_depth(const char *name, const char *end) {
    if (*name == '/')
        return -1;
    return strchr("?!]", *name) || end[-1] == '/' ? 0 : 1;
}

void tl_read_omm_xml(reader *in, char *text) {
    omm_record record = {0};
    char *tag = strchr(text, '<');
    int line = 1 + count_lines(text, tag);
    int depth = 0;
    while (tag && !in->has_failed) {
        char *name = tag + 1;
        char *end = strncmp(name, "!--", 3) == 0 ? strstr(name, "-->") : strchr(name, '>');
        if (!end)
            break;
        depth += change_of_depth(name, end);
        char *content = end + 1;
        bool is_literal = strncmp(content, "<![CDATA[", 9) == 0;
        content += is_literal ? 9 : 0;
        tag = is_literal ? strstr(content, "]]>") : strchr(content, '<');
        int lines = count_lines(name, tag ? tag : end);
        bool is_closing = *name == '/';
        *end = '\0';
        if (tag)
            *tag = '\0';
        name += is_closing;
        name[strcspn(name, " \t\n/")] = '\0';
        name = strchr(name, ':') ? strchr(name, ':') + 1 : name; /* a namespace */
        if (!is_literal)
            unescape_xml(content);
        if (!is_closing)
            tl_omm_set(in, &record, line, tl_omm_key(name), content);
        else if (tl_is_word(name, "segment"))
            tl_omm_finish(in, &record);
        line += lines;
    }
    if (depth > 0 || tag)
        tl_omm_cut_short(in, &record, line);
    tl_omm_finish(in, &record);
}

/* KVN marks no end. A file is cut short if it stops before the key that ended the message before.
 */
void tl_read_omm_kvn(reader *in, char *text) {
    omm_record record = {0};
    bool is_open_ended = tl_ends_within_line(text);
    bool is_cut = false;
    const char *last_key = NULL;
    const char *closing_key = NULL;
    int number = 0;
    for (char *line = tl_cut_line(&text); line && !in->has_failed; line = tl_cut_line(&text)) {
        char *equals = strchr(line, '=');
        bool is_unfinished = !*text && is_open_ended;
        number++;
        is_cut |= is_unfinished && !equals && *tl_trim(line) && !strstr(line, "COMMENT");
        if (!equals)
            continue;
        *equals = '\0';
        const char *name = tl_trim(line);
        if (tl_is_word(name, "CCSDS_OMM_VERS")) {
            tl_omm_finish(in, &record);
            closing_key = last_key;
        }
        tl_omm_set(in, &record, number, tl_omm_key(name), equals + 1);
        const char *value = tl_trim(equals + 1);
        is_cut = is_unfinished && ((closing_key && strcmp(name, closing_key) != 0) || !*value ||
                                   tl_omm_lacks_exponent(tl_omm_key(name), value));
        last_key = name;
    }
    if (is_cut || (last_key && !record.line))
        tl_omm_cut_short(in, &record, number);
    tl_omm_finish(in, &record);
}

/* The cell at the cursor, without its quotes. The cursor is NULL after the line's last. */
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
    bool ends_with_value; /* the row before had something in its last cell */
    int count, keys[MAX_COLUMNS];
} csv_header;

/* What a line holds in its first cell, which is in quotes. Empty cells may follow. */
static char *unwrap(char *line) {
    char *last_quote = strrchr(line, '"');
    if (*line != '"')
        return line;
    last_quote[1] = '\0';
    return cut_cell(&line, '\n');
}

/* A header is a line with several of the keys; a title above it has none. */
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

/* `is_unfinished` is for a last row with no line end. */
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
        is_header |= key >= 0 && tl_omm_key(cell) == key; /* where two files were joined */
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

/* Turns the line breaks within a row's quoted cells into spaces, and returns their number. A quote
 * that is not closed soon is a stray one, and must not swallow the rows after it. */
static int join_row(char *row, char separator) {
    enum { LONGEST_CELL = 256 };
    int breaks = 0;
    for (char *c = row; *c && *c != '\n'; c++) {
        if (*c != '"' || (c > row && c[-1] != separator))
            continue;
        char *end = c + 1;
        while (*end && end - c < LONGEST_CELL && (*end != '"' || end[1] == '"'))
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
    bool is_open_ended = tl_ends_within_line(text);
    in->precision.is_csv = true;
    for (int number = 1; *text && !in->has_failed; number++) {
        int breaks = has_header ? join_row(text, header.separator) : 0;
        char *line = tl_cut_line(&text);
        if (*line != '#' && has_header)
            read_row(in, &header, line, number, is_open_ended && !*text);
        else if (*line != '#')
            has_header = read_header(line, &header);
        number += breaks;
    }
}
