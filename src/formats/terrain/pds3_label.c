/* A parser for PDS3 labels, which are written in the Object Description Language (ODL). */
#include "formats/terrain/pds3_label.h"

#include "base/scan.h"
#include "formats/plain_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *at;
    int line;
    char *out; /* where the next string will be written */
    tl_label_value *next_value;
    int block, depth;
    tl_label *label;
    tl_error *error;
} parser;

static bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static char take(parser *p) {
    p->line += *p->at == '\n';
    return *p->at++;
}

static bool expected(parser *p, const char *what) {
    char found[25] = "";
    for (size_t i = 0; i + 1 < sizeof found && p->at[i] >= ' ' && p->at[i] <= '~'; i++)
        found[i] = p->at[i];
    if (!*p->at)
        return tl_fail(p->error,
                       "line %d: the label is cut short where %s was expected. Download or copy "
                       "it again.",
                       p->line, what);
    return tl_fail(p->error, "line %d: expected %s but found %s. Correct the label.", p->line, what,
                   *found ? tl_quote(found).text : "none");
}

/* Returns the end of the comment that begins at `start`. By the standard, a comment ends on the
 * line where it begins, and some archived labels omit the closing mark. However, other labels have
 * comments of several lines. So a comment is taken to continue past its first line only if a
 * closing mark comes before the next opening mark. */
static const char *comment_end(const char *start) {
    const char *line_end = start + strcspn(start, "\n");
    for (const char *c = start + 2; *c; c++) {
        if (c[0] == '*' && c[1] == '/')
            return c + 2;
        if (c > line_end && c[0] == '/' && c[1] == '*')
            break;
    }
    return line_end;
}

static void skip_blanks(parser *p) {
    for (;;) {
        const char *end = is_blank(*p->at)               ? p->at + 1
                          : strncmp(p->at, "/*", 2) == 0 ? comment_end(p->at)
                          : *p->at == '#' ? p->at + strcspn(p->at, "\n") /* an ISIS comment */
                                          : p->at;
        if (end == p->at)
            return;
        while (p->at < end)
            take(p);
    }
}

static bool accept(parser *p, char c) {
    skip_blanks(p);
    if (*p->at != c)
        return false;
    p->at++;
    return true;
}

static const char *read_name(parser *p) {
    const char *name = p->out;
    skip_blanks(p);
    while (tl_is_letter(*p->at) || tl_is_digit(*p->at) || (*p->at && strchr("_:^", *p->at)))
        *p->out++ = *p->at++;
    *p->out++ = '\0';
    return name;
}

/* Handles a line break inside a value by replacing it with a space. If the line ends in a hyphen,
 * the hyphen is removed and the two lines are joined directly. */
static void join_lines(parser *p, const char *start) {
    while (p->out > start && is_blank(p->out[-1]))
        p->out--;
    if (p->out > start && p->out[-1] == '-')
        p->out--;
    else
        *p->out++ = ' ';
    while (is_blank(*p->at))
        take(p);
}

/* Reads text up to the closing character. The opening character has already been read. */
static bool read_enclosed(parser *p, char close, const char **text) {
    int line = p->line;
    *text = p->out;
    while (*p->at && *p->at != close && (close == '"' || *p->at != '\n')) {
        if (*p->at == '\n')
            join_lines(p, *text);
        else
            *p->out++ = *p->at++;
    }
    *p->out++ = '\0';
    if (*p->at != close)
        return tl_fail(p->error,
                       "line %d: the closing %c is missing. Correct the label, or copy it "
                       "again if it is cut short.",
                       line, close);
    p->at++;
    return true;
}

/* Reads an unquoted value, such as a number, a date or a name. Real labels also write N/A and file
 * names without quotes, so these are accepted too. */
static const char *read_bare(parser *p) {
    const char *text = p->out;
    while (*p->at && !is_blank(*p->at) && !strchr(",(){}<>=\";", *p->at) &&
           strncmp(p->at, "/*", 2) != 0) {
        *p->out++ = *p->at++;
        if (p->out[-1] == '-' && p->at[0] == '\n' && p->out - text > 1)
            join_lines(p, text);
    }
    *p->out++ = '\0';
    return text;
}

/* Reads an integer of the form radix#digits#. The radix is 2 to 16, and the digits may have
 * a sign. */
static void read_based(tl_label_value *value) {
    const char *c = value->text;
    int radix = 0;
    if (!tl_scan_digits(&c, 1, 2, &radix) || radix < 2 || radix > 16 || *c++ != '#')
        return;
    bool is_negative = *c == '-';
    c += *c == '-' || *c == '+';
    const char *first = c;
    uint64_t bits = 0;
    for (; tl_is_digit(*c) || tl_is_letter(*c); c++) {
        int digit = tl_is_digit(*c) ? *c - '0' : tl_lower(*c) - 'a' + 10;
        if (digit >= radix || bits > (UINT64_MAX - (uint64_t)digit) / (uint64_t)radix)
            return;
        bits = bits * (uint64_t)radix + (uint64_t)digit;
    }
    if (c == first || strcmp(c, "#") != 0)
        return;
    value->is_based = true;
    value->bits = is_negative ? 0 - bits : bits;
    value->number = is_negative ? -(double)bits : (double)bits;
}

static bool read_scalar(parser *p) {
    tl_label_value value = {.unit = ""};
    if (accept(p, '"') || accept(p, '\'')) {
        if (!read_enclosed(p, p->at[-1], &value.text))
            return false;
    } else {
        value.text = read_bare(p);
        if (!*value.text)
            return expected(p, "a value");
    }
    const char *c = value.text;
    if (!tl_scan_number(&c, &value.number) || *c)
        value.number = NAN;
    read_based(&value);
    *p->next_value++ = value;
    return true;
}

/* Reads an optional <unit>, and gives it to each value from `first` onwards that has no
 * unit yet. */
static bool read_unit(parser *p, tl_label_value *first) {
    const char *unit = "";
    if (!accept(p, '<'))
        return true;
    if (!read_enclosed(p, '>', &unit))
        return false;
    for (tl_label_value *value = first; value < p->next_value; value++)
        value->unit = *value->unit ? value->unit : unit;
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than TL_LABEL_MAX_DEPTH
static bool read_value(parser *p, int depth) {
    tl_label_value *first = p->next_value;
    if (!accept(p, '(') && !accept(p, '{'))
        return read_scalar(p) && read_unit(p, first);
    if (depth == TL_LABEL_MAX_DEPTH)
        return tl_fail(p->error, "line %d: sequences nest more than %d deep. Correct the label.",
                       p->line, TL_LABEL_MAX_DEPTH);
    char close = p->at[-1] == '(' ? ')' : '}';
    for (bool is_first = true; !accept(p, close); is_first = false) {
        if (!is_first && !accept(p, ','))
            return expected(p, close == ')' ? "a comma or )" : "a comma or }");
        if (!read_value(p, depth + 1))
            return false;
    }
    return read_unit(p, first);
}

static bool unclosed(parser *p) {
    const tl_statement *block = &p->label->statements[p->block];
    return tl_fail(p->error,
                   "line %d: %s of line %d is still open. Add its END_OBJECT or END_GROUP, or copy "
                   "the label again if it is cut short.",
                   p->line, tl_quote(block->name).text, block->line);
}

static bool close_block(parser *p) {
    if (p->depth == 0)
        return tl_fail(p->error,
                       "line %d: no object or group is open to be ended. Correct the "
                       "label.",
                       p->line);
    const tl_statement *block = &p->label->statements[p->block];
    if (accept(p, '=')) {
        skip_blanks(p);
        if (!read_scalar(p))
            return false;
        if (!tl_is_word((--p->next_value)->text, block->name))
            return unclosed(p);
    }
    p->block = block->parent;
    p->depth--;
    return true;
}

/* Returns whether nothing follows the = on its line and the next line starts a new statement. */
static bool lacks_value(const parser *p) {
    parser ahead = *p;
    const char *word = read_name(&ahead);
    bool is_end =
        tl_is_word(word, "END") || tl_is_word(word, "END_OBJECT") || tl_is_word(word, "END_GROUP");
    return ahead.line > p->line && *word && (is_end || accept(&ahead, '='));
}

static bool read_statement(parser *p, const char *name) {
    static const char *const openers[] = {"OBJECT", "GROUP", "BEGIN_OBJECT", "BEGIN_GROUP"};
    tl_statement statement = {name, false, p->block, p->line, p->next_value};
    if (!*name)
        return expected(p, "a keyword or END");
    if (tl_is_word(name, "END_OBJECT") || tl_is_word(name, "END_GROUP"))
        return close_block(p);
    /* Every statement needs an =, except for the line "CCSD…" that starts the labels of some older
     * archives (an SFDU header). */
    if (!accept(p, '='))
        return (p->label->count == 0 && strncmp(name, "CCSD", 4) == 0) ||
               expected(p, "= after the keyword");
    for (int i = 0; i < TL_COUNT(openers); i++)
        statement.is_block |= tl_is_word(name, openers[i]);
    if (!(statement.is_block ? read_scalar(p) : lacks_value(p) || read_value(p, 0)))
        return false;
    statement.value_count = (int)(p->next_value - statement.values);
    if (statement.is_block) {
        if (++p->depth > TL_LABEL_MAX_DEPTH)
            return tl_fail(p->error, "line %d: objects nest more than %d deep. Correct the label.",
                           statement.line, TL_LABEL_MAX_DEPTH);
        statement.name = statement.values->text;
        p->block = p->label->count;
    }
    p->label->statements[p->label->count++] = statement;
    return true;
}

/* Returns a line's offset in the original bytes, which may differ from its offset in the normalised
 * text. */
static size_t offset_of_line(const uint8_t *bytes, size_t size, int line) {
    size_t at = 0;
    for (; at < size && line > 1; at++)
        line -= bytes[at] == '\n';
    return line > 1 ? 0 : at;
}

static bool read_statements(parser *p, const uint8_t *bytes, size_t size) {
    for (skip_blanks(p); *p->at; skip_blanks(p)) {
        const char *name = read_name(p);
        if (tl_is_word(name, "END")) {
            p->label->size = offset_of_line(bytes, size, p->line) + strlen(name);
            break;
        }
        if (!read_statement(p, name))
            return false;
        accept(p, ';');
    }
    return p->depth == 0 || unclosed(p);
}

bool tl_looks_like_label(const uint8_t *bytes, size_t size) {
    static const char *const marks[] = {"PDS_VERSION_ID", "ODL_VERSION_ID", "RECORD_TYPE",
                                        "SFDU_LABEL",     "^IMAGE",         "IsisCube"};
    char start[4096] = "";
    for (size_t i = 0, kept = 0; i < size && i + 1 < sizeof start; i++)
        if (bytes[i]) /* Dropping zero bytes makes UTF-16 readable as ASCII. */
            start[kept++] = (char)bytes[i];
    for (const char *c = start; *c; c++)
        for (int i = 0; i < TL_COUNT(marks); i++)
            if (tl_scan_word(&(const char *){c}, marks[i]))
                return true;
    return false;
}

/* Returns the label's text. A label is ASCII, but Notepad may save it as UTF-16, in which every
 * second byte is zero. */
static char *text_of(const uint8_t *bytes, size_t size, tl_error *error) {
    const uint8_t *zero = size ? memchr(bytes, 0, size) : NULL;
    if (!zero || zero - bytes > 3)
        return tl_plain_text(bytes, zero ? (size_t)(zero - bytes) : size, error);
    uint8_t *ascii = malloc(size);
    size_t length = 0;
    for (size_t i = 0; ascii && i < size; i++)
        if (bytes[i] > 0 && bytes[i] < 0x80)
            ascii[length++] = bytes[i];
    tl_fail(error, "out of memory.");
    char *text = ascii ? tl_plain_text(ascii, length, error) : NULL;
    free(ascii);
    return text;
}

bool tl_read_label(const uint8_t *bytes, size_t size, tl_label *label, tl_error *error) {
    *label = (tl_label){0};
    size = size < TL_LABEL_MAX_BYTES ? size : TL_LABEL_MAX_BYTES;
    char *text = text_of(bytes, size, error);
    if (!text)
        return false;

    /* The arrays are sized by counting characters. Each statement has one =, and each value follows
     * an = or a comma. */
    size_t statements = 1;
    size_t commas = 0;
    for (const char *c = text; *c; c++) {
        statements += *c == '=';
        commas += *c == ',';
    }
    label->statements = calloc(statements, sizeof(tl_statement));
    label->values = calloc(statements + commas, sizeof(tl_label_value));
    label->strings = malloc(2 * strlen(text) + 2);
    parser p = {text, 1, label->strings, label->values, TL_LABEL_TOP, 0, label, error};
    bool is_allocated = label->statements && label->values && label->strings;
    bool ok = is_allocated ? read_statements(&p, bytes, size) : tl_fail(error, "out of memory.");
    if (size == TL_LABEL_MAX_BYTES && !memchr(bytes, 0, size) && label->strings && !label->size &&
        !*p.at)
        ok = tl_fail(error,
                     "the label has no END in its first %d KB, which is the limit. Shorten it.",
                     TL_LABEL_MAX_BYTES >> 10);
    free(text);
    if (!ok)
        tl_label_free(label);
    return ok;
}

static int find(const tl_label *label, int parent, const char *name, bool is_block) {
    for (int i = 0; i < label->count; i++) {
        const tl_statement *statement = &label->statements[i];
        if ((parent == TL_LABEL_ANYWHERE || statement->parent == parent) &&
            statement->is_block == is_block && statement->value_count > 0 &&
            tl_is_word(statement->name, name))
            return i;
    }
    return -1;
}

const tl_statement *tl_label_find(const tl_label *label, int parent, const char *name) {
    int index = find(label, parent, name, false);
    return index < 0 ? NULL : &label->statements[index];
}

int tl_label_block(const tl_label *label, int parent, const char *name) {
    return find(label, parent, name, true);
}

void tl_label_free(tl_label *label) {
    free(label->statements);
    free(label->values);
    free(label->strings);
    *label = (tl_label){0};
}
