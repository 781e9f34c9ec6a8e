/* Replaces the C library's snprintf() and vsnprintf() in a page, which saves 4 KB of each download.
 * They know only the conversions that the core uses, which have the form
 * %[0][width][.precision][length]letter with one of the letters c, s, d, u, x, e, f and g. */
#include <assert.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* This is enough for the largest double with 60 decimals. */
enum { MAX_DIGITS = 400 };

/* Writes a double for the conversion e, f or g. library.js defines this function. */
void tl_host_format_double(double number, int letter, int precision, char digits[MAX_DIGITS]);

typedef struct {
    char *text;
    size_t capacity;
    size_t length; /* This counts the characters that did not fit, too. */
} output;

typedef struct {
    bool pads_with_zeros;
    int width;
    int precision; /* negative if none is given */
    bool is_long_long;
    char letter;
} conversion;

static void put(output *out, char character) {
    if (out->length + 1 < out->capacity)
        out->text[out->length] = character;
    out->length++;
}

static int scan_count(const char **format, va_list *arguments) {
    if (**format == '*') {
        ++*format;
        return va_arg(*arguments, int);
    }
    int count = 0;
    while (**format >= '0' && **format <= '9')
        count = 10 * count + *(*format)++ - '0';
    return count;
}

/* Reads the conversion that follows a percent sign. In wasm, the lengths l, t and z are that of
 * int. */
static conversion scan_conversion(const char **format, va_list *arguments) {
    conversion c = {.pads_with_zeros = **format == '0', .precision = -1};
    c.width = scan_count(format, arguments);
    if (**format == '.') {
        ++*format;
        c.precision = scan_count(format, arguments);
    }
    c.is_long_long = strncmp(*format, "ll", 2) == 0;
    while (**format == 'l' || **format == 't' || **format == 'z')
        ++*format;
    c.letter = *(*format)++;
    return c;
}

/* Writes the digits backwards from the end of `digits`, and returns their start. */
static const char *format_integer(conversion c, va_list *arguments, char digits[MAX_DIGITS]) {
    long long given = c.is_long_long ? va_arg(*arguments, long long) : va_arg(*arguments, int);
    if (!c.is_long_long && c.letter != 'd')
        given = (unsigned)given;
    bool is_negative = c.letter == 'd' && given < 0;
    unsigned long long rest = is_negative ? -(unsigned long long)given : (unsigned long long)given;
    unsigned base = c.letter == 'x' ? 16 : 10;
    char *start = digits + MAX_DIGITS - 1;
    *start = '\0';
    do {
        *--start = "0123456789abcdef"[rest % base];
        rest /= base;
    } while (rest > 0);
    if (is_negative)
        *--start = '-';
    return start;
}

static void put_padded(output *out, conversion c, const char *text) {
    int length = 0;
    while ((c.letter != 's' || length != c.precision) && text[length])
        length++;
    int written = 0;
    if (c.pads_with_zeros && text[0] == '-')
        put(out, text[written++]);
    for (int i = length; i < c.width; i++)
        put(out, c.pads_with_zeros ? '0' : ' ');
    while (written < length)
        put(out, text[written++]);
}

static void put_argument(output *out, conversion c, va_list *arguments) {
    char digits[MAX_DIGITS];
    const char *text = digits;
    if (c.letter == '%' || c.letter == 'c') {
        put(out, (char)(c.letter == 'c' ? va_arg(*arguments, int) : '%'));
        return;
    }
    if (c.letter == 's') {
        text = va_arg(*arguments, const char *);
    } else if (c.letter >= 'e' && c.letter <= 'g') {
        tl_host_format_double(va_arg(*arguments, double), c.letter,
                              c.precision < 0 ? 6 : c.precision, digits);
    } else {
        assert(strchr("dux", c.letter));
        text = format_integer(c, arguments, digits);
    }
    put_padded(out, c, text);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int vsnprintf(char *text, size_t capacity, const char *format, va_list given) {
    output out = {text, capacity};
    va_list arguments;
    va_copy(arguments, given);
    while (*format) {
        char character = *format++;
        if (character == '%')
            put_argument(&out, scan_conversion(&format, &arguments), &arguments);
        else
            put(&out, character);
    }
    va_end(arguments);
    if (capacity > 0)
        text[out.length < capacity ? out.length : capacity - 1] = '\0';
    return (int)out.length;
}

int snprintf(char *text, size_t capacity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, capacity, format, arguments);
    va_end(arguments);
    return length;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
