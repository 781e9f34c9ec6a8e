/* Parses the parameters `observer` and `zone`. */
#include "scenes/place.h"

#include "base/scan.h"

#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"

/* Whether a text is a town's name and not coordinates. Coordinates have digits, and start with at
 * most one letter, as in N52.5 E13.4. */
static bool is_name(const char *text) {
    bool starts_with_word = tl_is_letter(text[0]) && (tl_is_letter(text[1]) || text[1] & 0x80);
    return starts_with_word || !strpbrk(text, DIGITS);
}

bool tl_parse_place(const tl_place_host *host, const tl_param *param, const char *text,
                    tl_value *value, tl_error *error) {
    if (!*text || tl_is_word(text, "none") || !is_name(text))
        return tl_parse_vector(param, text, value, error);
    /* This message remains only if the host has no list. Otherwise the search replaces it. */
    tl_fail(error,
            "%s cannot be looked up, because the list of towns has not loaded. Check the "
            "connection, or write latitude,longitude.",
            tl_quote(text).text);
    if (!host || !host->find_town(text, &value->town, error))
        return false;
    memcpy(value->numbers, value->town.degrees, sizeof value->town.degrees);
    return true;
}

/* Scans the minutes of an offset: "30" or ":30", or a fraction of an hour such as ".5". */
static int scan_minutes(const char **c) {
    int minutes = 0;
    if (tl_scan_word(c, ".25"))
        return 15;
    if (tl_scan_word(c, ".75"))
        return 45;
    if (tl_scan_word(c, ".50") || tl_scan_word(c, ".5"))
        return 30;
    const char *digits = *c + (**c == ':' || **c == '.');
    if (tl_scan_digits(&digits, 2, 2, &minutes))
        *c = digits;
    return minutes;
}

/* Scans an offset such as +05:30, UTC-3 or Z. The plus sign is optional, because decoding a URL
 * turns it into a space. */
static bool scan_offset(const char *c, int *minutes) {
    *minutes = 0;
    bool is_utc = tl_scan_word(&c, "UTC") || tl_scan_word(&c, "UT") || tl_scan_word(&c, "GMT") ||
                  tl_scan_word(&c, "Z");
    if (is_utc && !*c)
        return true;
    tl_scan_spaces(&c);
    int sign = tl_scan_word(&c, "-") ? -1 : 1;
    c += sign > 0 && *c == '+';
    tl_scan_spaces(&c);
    int hours = 0;
    if (!tl_scan_digits(&c, 1, strspn(c, DIGITS) == 3 ? 1 : 2, &hours))
        return false;
    int rest = scan_minutes(&c);
    *minutes = sign * (60 * hours + rest);
    return !*c && rest < 60;
}

/* Copies an IANA name. A space stands for an underscore, or for a plus sign before a digit. */
static bool copy_zone_name(const char *text, tl_zone_name *zone) {
    *zone = (tl_zone_name){""};
    for (size_t i = 0; text[i]; i++) {
        bool is_valid = tl_is_letter(text[i]) || tl_is_digit(text[i]) || strchr("/_+- ", text[i]);
        if (!is_valid || i + 1 == sizeof zone->text)
            return false;
        zone->text[i] = (char)(text[i] != ' ' ? text[i] : tl_is_digit(text[i + 1]) ? '+' : '_');
    }
    return tl_is_letter(*text);
}

bool tl_parse_zone(const tl_place_host *host, const tl_param *param, const char *text,
                   tl_value *value, tl_error *error) {
    (void)param;
    int minutes = 0;
    tl_zone_name zone = {TL_ZONE_OF_PLACE};
    if (scan_offset(text, &minutes)) {
        int size = minutes < 0 ? -minutes : minutes;
        if (size > 14 * 60)
            return tl_fail(error, "%s does not exist. Offsets from UTC reach 14:00 at most.",
                           tl_quote(text).text);
        value->numbers[0] = 60 * minutes;
        snprintf(zone.text, sizeof zone.text, minutes ? "%c%02d:%02d" : "UTC",
                 minutes < 0 ? '-' : '+', size / 60, size % 60);
    } else if (!tl_is_word(text, TL_ZONE_OF_PLACE)) {
        if (!host || !copy_zone_name(text, &zone) || !host->check_zone(&zone)) {
            tl_fail(error, "%s is not a time zone.", tl_quote(text).text);
            if (host)
                host->suggest_zone(text, error);
            return tl_fail_more(error, " Write a name such as Europe/Berlin, or an offset such as "
                                       "+05:30.");
        }
        value->options = TL_IANA_ZONE;
    }
    memcpy(value->text, zone.text, sizeof zone.text);
    return true;
}
