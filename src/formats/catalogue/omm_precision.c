/* Detects orbital elements that a spreadsheet has rounded. In an invented orbit, both the elements
 * and the epoch are round numbers. In a measured orbit, neither is. So if only the elements or only
 * the epochs are round, the file was probably rounded. */
#include "formats/catalogue/reader.h"

#include "base/scan.h"

#include <math.h>
#include <string.h>

#define ADVICE "Download the file again, or import its columns as text."

static int count_decimals(const char *number) {
    const char *fraction = number + strcspn(number, ".,");
    size_t digits = *fraction ? strspn(fraction + 1, "0123456789") : 0;
    const char *exponent = strpbrk(number, "Ee");
    int shift = 0;
    if (exponent && tl_scan_word(&exponent, "e-"))
        tl_scan_digits(&exponent, 1, 3, &shift);
    return (int)digits + shift;
}

void tl_omm_note_precision(reader *in, int line, char *const *elements, const char *epoch_text,
                           double epoch) {
    omm_precision *seen = &in->precision;
    if (seen->count++ == 0) {
        seen->first_line = line;
        seen->first_epoch = epoch;
    }
    for (int i = 0; i < OMM_ELEMENTS; i++) {
        int decimals = count_decimals(elements[i]);
        seen->decimals[i] = decimals > seen->decimals[i] ? decimals : seen->decimals[i];
    }
    seen->epochs_differ |= epoch != seen->first_epoch;
    seen->has_spreadsheet_date |= strchr(epoch_text, ' ') && !strchr(epoch_text, 'T');
    seen->has_odd_minute |= fmod(epoch, 300) != 0;
    seen->has_seconds |= fmod(epoch, 60) != 0;
    seen->has_fraction |= epoch != floor(epoch);
}

static bool check_elements(const omm_precision *seen, tl_error *error) {
    /* Each element needs at least this many decimals. With fewer, the position in a low orbit is
     * wrong by more than a kilometre within a day. */
    static const struct {
        const char *key;
        int decimals;
    } needs[OMM_ELEMENTS] = {{"MEAN_MOTION", 5},    {"ECCENTRICITY", 4},      {"INCLINATION", 2},
                             {"RA_OF_ASC_NODE", 2}, {"ARG_OF_PERICENTER", 2}, {"MEAN_ANOMALY", 2}};
    int first = -1;
    int missing = 0;
    for (int i = OMM_ELEMENTS - 1; i >= 0; i--) {
        if (seen->decimals[i] < needs[i].decimals) {
            first = i;
            missing += needs[i].decimals - seen->decimals[i];
        }
    }
    /* In a file with only one or two messages, or only one epoch, an element may have fewer
     * decimals just because its last digits happen to be zeros. */
    bool may_be_chance =
        first > 0 && (seen->count <= 2 || !seen->epochs_differ) && missing < (first == 1 ? 2 : 3);
    if (first >= 0 && !may_be_chance)
        return tl_fail(error,
                       "line %d: %s is rounded to %d decimals, perhaps by a spreadsheet, and "
                       "needs %d or the places would be kilometres out. " ADVICE,
                       seen->first_line, needs[first].key, seen->decimals[first],
                       needs[first].decimals);
    return true;
}

bool tl_omm_check_precision(reader *in) {
    const omm_precision *seen = &in->precision;
    bool is_table = seen->is_csv || seen->epochs_differ;
    if (is_table && seen->has_fraction)
        return check_elements(seen, in->error);
    bool is_measured = seen->decimals[0] > 5;
    if (is_table && is_measured && seen->has_odd_minute && !seen->has_seconds)
        return tl_fail(in->error,
                       "line %d: EPOCH is rounded to the minute, perhaps by a spreadsheet, so the "
                       "places would be hundreds of kilometres out. " ADVICE,
                       seen->first_line);
    if (seen->has_spreadsheet_date && !seen->has_fraction)
        tl_catalogue_warn(in, seen->first_line,
                          "EPOCH has whole seconds, which may be kilometres out. If a spreadsheet "
                          "has cut it, import that column as text.");
    return true;
}
