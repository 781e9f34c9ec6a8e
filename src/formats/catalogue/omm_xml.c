/* Reads OMM in XML, in one pass that collects the text of each element and builds no tree.
 *
 * This uses no XML library, because the core must build with a C compiler alone, and because Expat
 * and libxml2 are packaged only as native binaries, which a WebAssembly build cannot link. */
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

/* Decodes entities and character references in place. */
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

/* Returns 1 for a start tag, -1 for an end tag, and 0 for any other tag. */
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
        bool is_cdata = strncmp(content, "<![CDATA[", 9) == 0;
        content += is_cdata ? 9 : 0;
        tag = is_cdata ? strstr(content, "]]>") : strchr(content, '<');
        int lines = count_lines(name, tag ? tag : end);
        bool is_closing = *name == '/';
        *end = '\0';
        if (tag)
            *tag = '\0';
        name += is_closing;
        name[strcspn(name, " \t\n/")] = '\0';
        name = strchr(name, ':') ? strchr(name, ':') + 1 : name; /* Skips a namespace prefix. */
        if (!is_cdata)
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
