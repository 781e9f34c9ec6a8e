/* Parses numbers, vectors and colours as people type them, with units, fractions, compass letters
 * and decimal commas. For a likely mistake the error suggests a correction. */
#include "scenes/param.h"

#include "base/angle.h"
#include "base/scan.h"
#include "base/writer.h"

#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"

static bool suggest_numbers(tl_error *error, const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        tl_fail_more(error, "%s%s", i ? "," : " Did you mean ", tl_format_number(numbers[i]).text);
    return tl_fail_more(error, "?");
}

static bool is_in_range(const tl_part *part, double number) {
    return number >= part->min && number <= part->max;
}

/* Guesses which number the user meant when `number` is out of range. Returns NaN if there is no
 * good guess. */
static double likely_number(const tl_part *part, double number) {
    if (is_in_range(part, number))
        return number;
    if (part->wraps) {
        double wrapped = part->min == 0 ? tl_mod(number, 360) : tl_wrap_degrees(number);
        return round(wrapped * 1e9) / 1e9;
    }
    /* The user may have put a minus sign on a magnitude, such as -9.81 for gravity. */
    return part->min >= 0 && is_in_range(part, -number) ? -number : NAN;
}

static bool check_ranges(const tl_part *parts, int count, const char *text, const double *numbers,
                         tl_error *error) {
    for (int i = 0; i < count; i++)
        if (!is_in_range(&parts[i], numbers[i]))
            return tl_fail(error, "%s is out of range: %s runs from %s to %s.", tl_quote(text).text,
                           parts[i].name, tl_format_number(parts[i].min).text,
                           tl_format_number(parts[i].max).text);
    return true;
}

/* Suggests the numbers if they are all in range. */
static bool suggest_if_valid(const tl_part *parts, int count, const double *numbers,
                             tl_error *error) {
    for (int i = 0; i < count; i++)
        if (!is_in_range(&parts[i], numbers[i]))
            return false;
    return suggest_numbers(error, numbers, count);
}

/* Guesses the number in a text such as 23,4 or 1,000 or 1O (with the letter O). */
static bool guess_number(const char *text, double *number) {
    char corrected[64] = "";
    size_t length = 0;
    for (const char *c = text; *c && length + 1 < sizeof corrected; c++) {
        bool groups = (*c == ',' || *c == ' ') && strspn(c + 1, DIGITS) == 3 && *text != '0';
        if (!groups)
            corrected[length++] = (char)(*c == ',' ? '.' : *c == 'O' ? '0' : *c);
    }
    const char *c = corrected;
    return tl_scan_number(&c, number) && !*c;
}

/* Scans a unit that differs from the parameter's `unit`, and converts `*number` to the
 * parameter's unit. */
static bool scan_other_unit(const char **cursor, const char *unit, double *number) {
    static const struct {
        const char *name, *base;
        double size;
    } others[] = {{"minute", "s", 60},
                  {"min", "s", 60},
                  {"ms", "s", 0.001},
                  {"hour", "s", 3600},
                  {"h", "s", 3600},
                  {"day", "s", 86400},
                  {"d", "s", 86400},
                  {"second", "s", 1},
                  {"sec", "s", 1},
                  {"km", "m", 1000},
                  {"degree", "°", 1},
                  {"deg", "°", 1},
                  {"radian", "°", 1 / TL_DEGREE},
                  {"rad", "°", 1 / TL_DEGREE},
                  {"%", "", 0.01}};
    bool is_days = unit && strcmp(unit, "d") == 0;
    const char *base = is_days ? "s" : unit ? unit : "";
    for (int i = 0; i < TL_COUNT(others); i++) {
        if (strcmp(others[i].base, base) == 0 && tl_scan_word(cursor, others[i].name)) {
            tl_scan_word(cursor, "s");
            *number *= others[i].size / (is_days ? 86400 : 1);
            return true;
        }
    }
    return false;
}

/* Scans a number or a fraction, followed by an optional unit. */
static bool scan_quantity(const char **cursor, const char *unit, double *number) {
    if (!tl_scan_number(cursor, number))
        return false;
    const char *c = *cursor;
    double divisor = 0;
    if (tl_scan_word(&c, "/") && tl_scan_number(&c, &divisor) && divisor > 0 && isfinite(divisor)) {
        *number /= divisor;
        *cursor = c;
    }
    c = *cursor;
    tl_scan_spaces(&c);
    if (scan_other_unit(&c, unit, number) || (unit && tl_scan_word(&c, unit)))
        *cursor = c;
    return true;
}

static bool check_whole(const tl_param *param, int count, const char *text, const double *numbers,
                        tl_error *error) {
    for (int i = 0; param->is_whole && i < count; i++)
        if (round(numbers[i]) != numbers[i])
            return tl_fail(error,
                           count > 1 ? "%s has a fraction in it." : "%s is not a whole number.",
                           tl_quote(text).text);
    return true;
}

static bool refuse_number(const tl_param *param, const tl_part *range, const char *text,
                          tl_error *error) {
    tl_fail(error, "%s is not a number from %s to %s%s%s.", tl_quote(text).text,
            tl_format_number(param->min).text, tl_format_number(param->max).text,
            param->unit ? " " : "", param->unit ? param->unit : "");
    double guess = 0;
    if (guess_number(text, &guess))
        return suggest_if_valid(range, 1, &guess, error);
    const char *unit = text;
    if (!tl_scan_number(&unit, &guess))
        return param->initial && tl_fail_more(error, " The default is %s.", param->initial);
    tl_scan_spaces(&unit);
    bool means_minutes = param->unit && strcmp(param->unit, "s") == 0 && tl_is_word(unit, "m");
    return means_minutes && is_in_range(range, 60 * guess) &&
           tl_fail_more(error, " Did you mean %s min?", tl_format_number(guess).text);
}

bool tl_parse_number(const tl_param *param, const char *text, tl_value *value, tl_error *error) {
    bool is_angle = param->unit && strcmp(param->unit, "°") == 0;
    tl_part range = {"it", param->min, param->max, is_angle && param->max - param->min == 360};
    const char *c = text;
    if (!scan_quantity(&c, param->unit, value->numbers) || *c)
        return refuse_number(param, &range, text, error);
    double number = value->numbers[0];
    if (check_ranges(&range, 1, text, &number, error))
        return check_whole(param, 1, text, &number, error);
    bool is_percentage = !param->unit && param->max == 1 && number >= 5;
    /* The minus sign of an angle is usually intended, so the absolute value is not suggested. */
    double guess = is_angle && !range.wraps ? NAN : likely_number(&range, number);
    double meant = is_percentage ? number / 100 : guess;
    return suggest_if_valid(&range, 1, &meant, error);
}

/* Scans minutes or seconds of arc, as in 52°31′12″. `marks` lists the three symbols that may
 * follow the number. */
static double scan_arc(const char **cursor, const char *const marks[3]) {
    const char *c = *cursor;
    double number = 0;
    tl_scan_spaces(&c);
    if (!tl_is_digit(*c) || !tl_scan_number(&c, &number) || number >= 60)
        return 0;
    if (!tl_scan_word(&c, marks[0]) && !tl_scan_word(&c, marks[1]) && !tl_scan_word(&c, marks[2]))
        return 0;
    *cursor = c;
    return number;
}

/* Returns the sign that a letter such as N or S stands for, or 0 if there is none. */
static int scan_compass(const char **c, const tl_part *part) {
    for (int side = 0; part->compass && side < 2; side++) {
        if (tl_lower(**c) == tl_lower(part->compass[side])) {
            ++*c;
            tl_scan_spaces(c);
            return side ? -1 : 1;
        }
    }
    return 0;
}

/* A compass letter may stand before or after the number, but not together with a minus sign. */
static bool scan_part(const char **c, const tl_part *part, bool needs_compass, double *number) {
    int sign = scan_compass(c, part);
    if (!scan_quantity(c, strstr(part->name, "_km") ? "km" : "°", number))
        return false;
    if (part->compass) {
        double minutes = scan_arc(c, (const char *const[]){"'", "′", "’"});
        minutes += scan_arc(c, (const char *const[]){"\"", "″", "”"}) / 60;
        *number += copysign(minutes / 60, *number);
    }
    tl_scan_spaces(c);
    sign = sign ? sign : scan_compass(c, part);
    bool has_minus = signbit(*number);
    *number *= sign ? sign : 1;
    return sign ? !has_minus : !needs_compass;
}

/* The numbers may be separated by commas, semicolons or spaces, and enclosed in brackets. In
 * reverse order, as in 13.4E 52.5N, each number needs its compass letter. */
static bool scan_parts_in_order(const char *c, const tl_part *parts, int count, bool is_reversed,
                                double *numbers) {
    bool bracketed = tl_scan_word(&c, "(") || tl_scan_word(&c, "[");
    for (int i = 0; i < count; i++) {
        int index = is_reversed ? count - 1 - i : i;
        if (i > 0 && !tl_scan_word(&c, ",") && !tl_scan_word(&c, ";") && c[-1] != ' ' &&
            !(parts->compass && (tl_is_letter(c[-1]) || tl_is_letter(*c))))
            return false;
        tl_scan_spaces(&c);
        if (!scan_part(&c, &parts[index], is_reversed, &numbers[index]))
            return false;
    }
    return (!bracketed || tl_scan_word(&c, ")") || tl_scan_word(&c, "]")) && !*c;
}

static bool scan_parts(const char *text, const tl_part *parts, int count, double *numbers) {
    return scan_parts_in_order(text, parts, count, false, numbers) ||
           (parts->compass && scan_parts_in_order(text, parts, count, true, numbers));
}

/* Scans numbers with decimal commas, as in 52,5; 13,4. With `may_guess` it also accepts ambiguous
 * forms: 52,5,13,4, or a comma that could mark thousands. */
static bool scan_with_decimal_commas(const char *text, const tl_part *parts, int count,
                                     bool may_guess, double *numbers) {
    char corrected[160];
    if (snprintf(corrected, sizeof corrected, "%s", text) >= (int)sizeof corrected)
        return false;
    bool is_whole_part = true;
    for (char *c = corrected; *c; c++) {
        bool is_between_digits =
            *c == ',' && c > corrected && tl_is_digit(c[-1]) && tl_is_digit(c[1]);
        bool may_mark_thousands = !parts->compass && strspn(c + 1, DIGITS) == 3;
        if (is_between_digits && !may_guess && (!is_whole_part || may_mark_thousands))
            return false;
        if (is_between_digits && is_whole_part)
            *c = '.';
        is_whole_part = tl_is_digit(*c) ? is_whole_part : *c != '.';
    }
    return scan_parts(corrected, parts, count, numbers);
}

static bool refuse_vector(const tl_param *param, int count, const char *text, tl_error *error) {
    if (param->parts->compass && strpbrk(text, "Oo") && strpbrk(text, DIGITS))
        return tl_fail(error,
                       "%s has an O, which is east in some languages and west in others. Write E "
                       "or W.",
                       tl_quote(text).text);
    tl_fail(error, "%s is not %d numbers. Write ", tl_quote(text).text, count);
    for (int i = 0; i < count; i++)
        tl_fail_more(error, "%s%s", i ? "," : "", param->parts[i].name);
    tl_fail_more(error, " with commas between them and points for decimals.");
    if (param->initial)
        tl_fail_more(error, " The default is %s.", param->initial);
    double numbers[TL_MAX_PARTS];
    return scan_with_decimal_commas(text, param->parts, count, true, numbers) &&
           suggest_if_valid(param->parts, count, numbers, error);
}

bool tl_parse_vector(const tl_param *param, const char *text, tl_value *value, tl_error *error) {
    int count = tl_param_part_count(param);
    const tl_part *parts = param->parts;
    double *numbers = value->numbers;
    /* If the text has a semicolon, try its commas as decimal signs first. */
    bool has_decimal_commas =
        strchr(text, ';') && scan_with_decimal_commas(text, parts, count, false, numbers);
    if (!has_decimal_commas && !scan_parts(text, parts, count, numbers) &&
        !scan_with_decimal_commas(text, parts, count, false, numbers))
        return refuse_vector(param, count, text, error);
    if (check_ranges(parts, count, text, numbers, error))
        return check_whole(param, count, text, numbers, error);

    double meant[TL_MAX_PARTS];
    for (int i = 0; i < count; i++)
        meant[i] = is_in_range(&parts[i], numbers[i]) || parts[i].wraps
                       ? likely_number(&parts[i], numbers[i])
                       : NAN;
    /* A latitude past 90 is most likely a longitude that was written first. */
    if (parts->compass && fabs(numbers[0]) > 90 && !strpbrk(text, "NSns"))
        memcpy(meant, (double[]){numbers[1], numbers[0]}, 2 * sizeof *meant);
    return suggest_if_valid(parts, count, meant, error);
}

static bool scan_hex_colour(const char *text, double *rgb) {
    static const char hex[] = "0123456789abcdef";
    size_t digits = strspn(text + (*text == '#'), "0123456789abcdefABCDEF");
    if (*text != '#' || (digits != 3 && digits != 6) || text[1 + digits])
        return false;
    size_t width = digits / 3;
    for (size_t i = 0; i < 3; i++) {
        const char *high = strchr(hex, tl_lower(text[1 + i * width]));
        const char *low = strchr(hex, tl_lower(text[(i + 1) * width]));
        rgb[i] = (double)(16 * (high - hex) + (low - hex)) / 255;
    }
    return true;
}

bool tl_parse_colour(const char *text, tl_value *value, tl_error *error) {
    static const tl_part rgb[] = {
        {.name = "red", .max = 1}, {.name = "green", .max = 1}, {.name = "blue", .max = 1}};
    static const tl_part grey = {.name = "a grey level", .max = 1};
    if (scan_parts(text, &grey, 1, value->numbers)) {
        value->numbers[1] = value->numbers[2] = value->numbers[0];
        return check_ranges(&grey, 1, text, value->numbers, error);
    }
    if (!scan_parts(text, rgb, 3, value->numbers) && !scan_hex_colour(text, value->numbers))
        return tl_fail(error,
                       "%s is not a colour. Write a level such as 0.5, or 1,0.5,0 or #ff8000.",
                       tl_quote(text).text);
    if (check_ranges(rgb, 3, text, value->numbers, error))
        return true;
    double from_bytes[3];
    for (int i = 0; i < 3; i++) {
        double byte = value->numbers[i];
        from_bytes[i] = byte == round(byte) ? round(byte / 255 * 1000) / 1000 : NAN;
    }
    return suggest_if_valid(rgb, 3, from_bytes, error);
}
