#include "scenes/param_numbers.h"

#include "base/angle.h"
#include "base/scan.h"
#include "base/writer.h"

#include <string.h>

static bool suggest_numbers(tl_error *error, const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        tl_fail_more(error, "%s%s", i ? "," : " Did you mean ", tl_format_number(numbers[i]).text);
    return tl_fail_more(error, "?");
}

static bool check_ranges(const tl_part *parts, int count, const char *text, const double *numbers,
                         tl_error *error) {
    double nearest[TL_MOST_PARTS];
    const tl_part *bad = NULL;
    for (int i = count - 1; i >= 0; i--) {
        nearest[i] = tl_clamp(numbers[i], parts[i].min, parts[i].max);
        if (nearest[i] == numbers[i])
            continue;
        bad = &parts[i];
        if (bad->wraps && isfinite(numbers[i]))
            nearest[i] =
                round((bad->min == 0 ? tl_mod(numbers[i], 360) : tl_wrap_degrees(numbers[i])) *
                      1e9) /
                1e9;
    }
    if (!bad)
        return true;
    tl_fail(error, "%s is out of range: %s runs from %s to %s.", tl_quote(text).text, bad->name,
            tl_format_number(bad->min).text, tl_format_number(bad->max).text);
    return suggest_numbers(error, nearest, count);
}

/* The number in a mistyped one: 23,4 or 1,000 or 12px or 1O. */
static bool guess_number(const char *text, double *number) {
    char mended[64] = "";
    size_t length = 0;
    for (const char *c = text; *c && length + 1 < sizeof mended; c++) {
        bool groups = (*c == ',' || *c == ' ') && strspn(c + 1, "0123456789") == 3 && *text != '0';
        if (!groups)
            mended[length++] = (char)(*c == ',' ? '.' : *c == 'O' ? '0' : *c);
    }
    for (const char *c = mended; *c; c++)
        if (tl_scan_number(&c, number))
            return true;
    return false;
}

/* Another unit that a parameter's own can be worked out from. */
static bool scan_other_unit(const char **cursor, const char *unit, double *number) {
    static const struct {
        const char *name, *own;
        double size;
    } others[] = {{"minute", "s", 60},
                  {"min", "s", 60},
                  {"ms", "s", 0.001},
                  {"hour", "s", 3600},
                  {"h", "s", 3600},
                  {"day", "s", 86400},
                  {"d", "s", 86400},
                  {"radian", "°", 1 / TL_DEGREE},
                  {"rad", "°", 1 / TL_DEGREE},
                  {"%", "", 0.01}};
    bool is_days = unit && strcmp(unit, "d") == 0;
    for (int i = 0; i < TL_COUNT(others); i++) {
        if (strcmp(others[i].own, is_days ? "s"
                                  : unit  ? unit
                                          : "") == 0 &&
            tl_scan_word(cursor, others[i].name)) {
            tl_scan_word(cursor, "s");
            *number *= others[i].size / (is_days ? 86400 : 1);
            return true;
        }
    }
    return false;
}

/* A number or a fraction, and its unit if that is written too. */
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
    double rounded[TL_MOST_PARTS];
    bool is_whole = true;
    for (int i = 0; i < count; i++) {
        rounded[i] = round(numbers[i]);
        is_whole &= rounded[i] == numbers[i];
    }
    return is_whole || !param->is_whole ||
           tl_fail(error, count > 1 ? "%s has a fraction in it." : "%s is not a whole number.",
                   tl_quote(text).text) ||
           suggest_numbers(error, rounded, count);
}

bool tl_parse_number(const tl_param *param, const char *text, tl_value *value, tl_error *error) {
    const char *c = text;
    if (scan_quantity(&c, param->unit, value->numbers) && !*c) {
        tl_part range = {.name = "it",
                         .min = param->min,
                         .max = param->max,
                         .wraps = param->unit && strcmp(param->unit, "°") == 0 &&
                                  param->max - param->min == 360};
        return check_ranges(&range, 1, text, value->numbers, error) &&
               check_whole(param, 1, text, value->numbers, error);
    }
    tl_fail(error, "%s is not a number from %s to %s%s%s.", tl_quote(text).text,
            tl_format_number(param->min).text, tl_format_number(param->max).text,
            param->unit ? " " : "", param->unit ? param->unit : "");
    double guess = 0;
    if (!guess_number(text, &guess))
        return param->initial && tl_fail_more(error, " The default is %s.", param->initial);
    guess = tl_clamp(guess, param->min, param->max);
    return suggest_numbers(error, &guess, 1);
}

/* Minutes or seconds of arc, as in 52°31′12″, with any of the marks that people use. */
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

static bool scan_part(const char **c, const tl_part *part, double *number) {
    if (!scan_quantity(c, strstr(part->name, "_km") ? "km" : "°", number))
        return false;
    if (part->compass) {
        double minutes = scan_arc(c, (const char *const[]){"'", "′", "’"});
        minutes += scan_arc(c, (const char *const[]){"\"", "″", "”"}) / 60;
        *number += copysign(minutes / 60, *number);
    }
    tl_scan_spaces(c);
    for (int side = 0; part->compass && side < 2 && *number >= 0; side++) {
        if (tl_lower(**c) == tl_lower(part->compass[side])) {
            *number *= side ? -1 : 1;
            ++*c;
            break;
        }
    }
    return true;
}

/* Commas, semicolons or spaces may part the numbers, and brackets may enclose them. */
static bool scan_parts(const char *c, const tl_part *parts, int count, double *numbers) {
    bool bracketed = tl_scan_word(&c, "(") || tl_scan_word(&c, "[");
    for (int i = 0; i < count; i++) {
        if (i > 0 && !tl_scan_word(&c, ",") && !tl_scan_word(&c, ";") && c[-1] != ' ')
            return false;
        tl_scan_spaces(&c);
        if (!scan_part(&c, &parts[i], &numbers[i]))
            return false;
        tl_scan_spaces(&c);
    }
    return (!bracketed || tl_scan_word(&c, ")") || tl_scan_word(&c, "]")) && !*c;
}

/* Numbers with decimal commas: 52,5 13,4 or 52,5;13,4 or 52,5,13,4. */
static bool guess_parts(const char *text, const tl_part *parts, int count, double *numbers) {
    char mended[128] = "";
    bool is_whole_part = true;
    for (size_t i = 0; text[i] && i + 1 < sizeof mended; i++) {
        bool is_mark = text[i] == ',' && is_whole_part && tl_is_digit(text[i + 1]);
        mended[i] = (char)(is_mark ? '.' : text[i]);
        is_whole_part = tl_is_digit(text[i]) ? is_whole_part : !is_mark;
    }
    return scan_parts(mended, parts, count, numbers);
}

bool tl_parse_vector(const tl_param *param, const char *text, tl_value *value, tl_error *error) {
    int count = tl_param_part_count(param);
    if (scan_parts(text, param->parts, count, value->numbers))
        return check_ranges(param->parts, count, text, value->numbers, error) &&
               check_whole(param, count, text, value->numbers, error);
    tl_fail(error, "%s is not %d numbers. Write ", tl_quote(text).text, count);
    for (int i = 0; i < count; i++)
        tl_fail_more(error, "%s%s", i ? "," : "", param->parts[i].name);
    tl_fail_more(error, " with commas between them and points for decimals");
    if (param->initial)
        tl_fail_more(error, ", such as %s", param->initial);
    tl_fail_more(error, ".");
    return guess_parts(text, param->parts, count, value->numbers) &&
           suggest_numbers(error, value->numbers, count);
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
    if (scan_parts(text, rgb, 3, value->numbers) || scan_hex_colour(text, value->numbers))
        return check_ranges(rgb, 3, text, value->numbers, error);
    return tl_fail(error, "%s is not a colour. Write a level such as 0.5, or 1,0.5,0 or #ff8000.",
                   tl_quote(text).text);
}
