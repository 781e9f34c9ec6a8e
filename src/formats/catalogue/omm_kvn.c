/* Reads OMM in KVN (keyword = value notation), which has one `KEY = value` on each line. */
#include "formats/catalogue/reader.h"

#include "base/scan.h"

#include <string.h>

/* KVN has no end marker, so truncation must be inferred. A file counts as truncated if it has no
 * final line break, and either its last value is incomplete or its last message ends with a
 * different key than the message before. */
void tl_read_omm_kvn(reader *in, char *text) {
    omm_record record = {0};
    bool lacks_final_newline = tl_ends_within_line(text);
    bool is_cut = false;
    const char *last_key = NULL;
    const char *closing_key = NULL;
    int number = 0;
    for (char *line = tl_cut_line(&text); line && !in->has_failed; line = tl_cut_line(&text)) {
        char *equals = strchr(line, '=');
        bool is_unfinished = !*text && lacks_final_newline;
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
