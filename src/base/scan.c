/* Scans words, numbers and UTF-8 characters, and normalises typographic characters. */
#include "base/scan.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int tl_plain_form(unsigned code_point) {
    switch (code_point) {
    case '\t':
    case '\n':
    case '\r':
    case ' ':
    case 0xA0:   /* no-break space */
    case 0x2009: /* thin space */
    case 0x202F: /* narrow no-break space */
        return ' ';
    case 0x2010: /* hyphen */
    case 0x2011: /* no-break hyphen */
    case 0x2013: /* en dash */
    case 0x2212: /* minus */
        return '-';
    case 0x200B: /* zero-width space */
    case 0x200E: /* left-to-right mark */
    case 0xFEFF: /* byte order mark */
        return 0;
    default:
        return -1;
    }
}

bool tl_tidy(const char *text, char *out, size_t size) {
    size_t length = 0;
    while (*text) {
        const char *start = text;
        int plain = tl_plain_form(tl_scan_code_point(&text));
        if (length + (size_t)(text - start) >= size)
            return false;
        while (plain < 0 && start < text)
            out[length++] = *start++;
        if (plain > 0 && (plain != ' ' || length > 0))
            out[length++] = (char)plain;
    }
    while (length > 0 && out[length - 1] == ' ')
        length--;
    out[length] = '\0';
    return true;
}

size_t tl_copy_as_line(const char *text, char *out, size_t size) {
    size_t length = 0;
    for (; text[length] && length + 1 < size; length++)
        out[length] = (char)((unsigned char)text[length] < ' ' ? ' ' : text[length]);
    while (length > 0 && (text[length] & 0xC0) == 0x80)
        length--; /* Never cut a UTF-8 character in two. */
    out[length] = '\0';
    return length;
}

bool tl_scan_spaces(const char **cursor) {
    const char *start = *cursor;
    while (**cursor == ' ')
        ++*cursor;
    return *cursor > start;
}

bool tl_scan_word(const char **cursor, const char *word) {
    const char *c = *cursor;
    for (; *word; word++, c++)
        if (tl_lower(*c) != tl_lower(*word))
            return false;
    *cursor = c;
    return true;
}

bool tl_is_word(const char *text, const char *word) {
    return tl_scan_word(&text, word) && !*text;
}

bool tl_scan_digits(const char **cursor, int min_digits, int max_digits, int *value) {
    int count = 0;
    int number = 0;
    for (; count < max_digits && tl_is_digit((*cursor)[count]); count++)
        number = 10 * number + (*cursor)[count] - '0';
    if (count < min_digits)
        return false;
    *cursor += count;
    *value = number;
    return true;
}

static int scan_sign(const char **cursor) {
    if (tl_scan_word(cursor, "-"))
        return -1;
    tl_scan_word(cursor, "+");
    return 1;
}

static int scan_exponent(const char **cursor) {
    const char *c = *cursor;
    int exponent = 0;
    if (!tl_scan_word(&c, "e"))
        return 0;
    int sign = scan_sign(&c);
    if (!tl_scan_digits(&c, 1, 6, &exponent))
        return 0;
    *cursor = c;
    return sign * exponent;
}

enum { MAX_DIGITS = 64, MAX_WHOLE_DIGITS = 18, MAX_EXACT_POWER = 22 };

/* A decimal number: its digits, without leading zeros, times a power of ten. */
typedef struct {
    char digits[MAX_DIGITS + 16];
    int count, exponent;
    uint64_t whole; /* the value of the digits, if there are at most MAX_WHOLE_DIGITS */
} decimal;

/* Returns the upper 26 bits of a number. Products of such halves are exact (Dekker 1971). */
static double upper_half(double x) {
    double scaled = x * (0x1p27 + 1);
    return scaled - (scaled - x);
}

/* Divides a whole number that may have more bits than a double. The exact remainder of a first
 * quotient gives a correction. Returns false if the result is too near the middle between two
 * doubles to be rounded safely. */
static bool divide_exactly(int64_t whole, double divisor, double *result) {
    double rounded = (double)whole;
    double quotient = rounded / divisor;
    double q = upper_half(quotient);
    double d = upper_half(divisor);
    double remainder =
        rounded - q * d - (quotient - q) * d - q * (divisor - d) - (quotient - q) * (divisor - d);
    double correction = (remainder + (double)(whole - (int64_t)rounded)) / divisor;
    double margin = 0x1p-70 * quotient;
    *result = quotient + (correction + margin);
    return *result == quotient + (correction - margin);
}

/* Rounds to the nearest double. A double holds up to 15 digits, and powers of ten up to 1e22,
 * exactly. In that case one multiplication or division gives the correctly rounded result (Clinger
 * 1990). Unusual numbers are passed to strtod(). They are written without a decimal point, because
 * the C locale may expect a decimal comma. */
static double round_decimal(decimal *n) {
    if (n->count == 0)
        return 0;
    if (n->count <= MAX_WHOLE_DIGITS && abs(n->exponent) <= MAX_EXACT_POWER) {
        double power = 1;
        for (int i = abs(n->exponent); i > 0; i--)
            power *= 10;
        double result = (double)(int64_t)n->whole;
        if (n->count <= 15)
            return n->exponent < 0 ? result / power : result * power;
        if (n->exponent <= 0 && divide_exactly((int64_t)n->whole, power, &result))
            return result;
    }
    snprintf(n->digits + n->count, sizeof n->digits - MAX_DIGITS, "e%d", n->exponent);
    return strtod(n->digits, NULL);
}

/* Appends a run of digits to the number. Digits beyond MAX_DIGITS only scale it. */
static const char *append_digits(decimal *n, const char *c) {
    while (n->count == 0 && *c == '0')
        c++;
    int count = n->count;
    uint64_t whole = n->whole;
    for (; tl_is_digit(*c) && count < MAX_DIGITS; c++) {
        whole = 10 * whole + (uint64_t)(*c - '0');
        n->digits[count++] = *c;
    }
    n->count = count;
    n->whole = whole;
    for (; tl_is_digit(*c); c++)
        n->exponent++;
    return c;
}

bool tl_scan_number(const char **cursor, double *value) {
    const char *c = *cursor;
    int sign = scan_sign(&c);
    if (!tl_is_digit(c[*c == '.']))
        return false;
    decimal n;
    n.count = n.exponent = 0;
    n.whole = 0;
    c = append_digits(&n, c);
    if (*c == '.') {
        const char *fraction = c + 1;
        c = append_digits(&n, fraction);
        n.exponent -= (int)(c - fraction);
    }
    n.exponent += scan_exponent(&c);
    *value = sign * round_decimal(&n);
    *cursor = c;
    return true;
}

unsigned tl_scan_code_point(const char **cursor) {
    enum { REPLACEMENT = 0xFFFD };
    const unsigned char *bytes = (const unsigned char *)(*cursor)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4)
        return REPLACEMENT;
    int more = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : 1;
    unsigned code_point = bytes[0] & (0x3FU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return REPLACEMENT;
        code_point = code_point << 6 | (bytes[i] & 0x3FU);
    }
    *cursor += more;
    return code_point;
}
