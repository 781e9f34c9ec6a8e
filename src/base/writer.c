/* A growable string, with functions that format numbers and write JSON. */
#include "base/writer.h"

#include "base/scan.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void append(tl_writer *writer, const char *bytes, size_t count) {
    if (writer->failed)
        return;
    if (writer->length + count >= writer->capacity) {
        size_t capacity = 2 * (writer->length + count) + 256;
        char *grown = realloc(writer->text, capacity);
        if (!grown) {
            writer->failed = true;
            return;
        }
        writer->text = grown;
        writer->capacity = capacity;
    }
    memcpy(writer->text + writer->length, bytes, count);
    writer->length += count;
    writer->text[writer->length] = '\0';
}

void tl_write(tl_writer *writer, const char *text) {
    append(writer, text, strlen(text));
}

void tl_writer_clear(tl_writer *writer) {
    writer->length = 0;
    writer->failed = false;
    tl_write(writer, "");
}

void tl_writer_free(tl_writer *writer) {
    free(writer->text);
    *writer = (tl_writer){0};
}

tl_digits tl_format_number(double number) {
    tl_digits digits;
    /* Small whole numbers are common, and much quicker to write. */
    if (fabs(number) < 1e9 && number == (int)number) {
        snprintf(digits.text, sizeof digits.text, "%d", (int)number);
        return digits;
    }
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits.text, sizeof digits.text, "%.*g", precision, number);
        if (strtod(digits.text, NULL) == number)
            break;
    }
    char *comma = strchr(digits.text, ',');
    if (comma)
        *comma = '.';
    return digits;
}

static void write_quoted(tl_writer *writer, const char *text) {
    tl_write(writer, "\"");
    while (*text) {
        const char *start = text;
        unsigned code_point = tl_scan_code_point(&text);
        if (code_point == '"' || code_point == '\\')
            tl_write(writer, "\\");
        if (code_point < ' ' || code_point == 0xFFFD) {
            char escape[16];
            snprintf(escape, sizeof escape, "\\u%04x", code_point);
            tl_write(writer, escape);
        } else {
            append(writer, start, (size_t)(text - start));
        }
    }
    tl_write(writer, "\"");
}

void tl_json_literal(tl_writer *writer, const char *key, const char *json) {
    if (writer->length > 0 && !strchr("{[\n", writer->text[writer->length - 1]))
        tl_write(writer, ",");
    if (key) {
        write_quoted(writer, key);
        tl_write(writer, ":");
    }
    tl_write(writer, json);
}

void tl_json_open(tl_writer *writer, const char *key, char bracket) {
    tl_json_literal(writer, key, "");
    append(writer, &bracket, 1);
}

void tl_json_close(tl_writer *writer, char bracket) {
    append(writer, &bracket, 1);
}

void tl_json_string(tl_writer *writer, const char *key, const char *text) {
    tl_json_literal(writer, key, text ? "" : "null");
    if (text)
        write_quoted(writer, text);
}

void tl_json_number(tl_writer *writer, const char *key, double number) {
    tl_json_literal(writer, key, isfinite(number) ? tl_format_number(number).text : "null");
}

void tl_json_numbers(tl_writer *writer, const char *key, const double *numbers, int count) {
    tl_json_open(writer, key, '[');
    for (int i = 0; i < count; i++)
        tl_json_number(writer, NULL, numbers[i]);
    tl_json_close(writer, ']');
}
