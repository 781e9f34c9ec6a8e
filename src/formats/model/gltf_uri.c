/* Decodes the two kinds of URI in a glTF file: base64 data URIs and file paths. */
#include "formats/model/gltf.h"

#include "base/scan.h"

#include <string.h>

bool tl_gltf_is_data(const tl_json_value *uri) {
    return tl_scan_word(&(const char *){uri->text}, "data:");
}

static int base64_digit(char c) {
    if (tl_is_letter(c))
        return c >= 'a' ? c - 'a' + 26 : c - 'A';
    if (tl_is_digit(c))
        return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

tl_gltf_span tl_gltf_decode_data(tl_gltf *g, const tl_json_value *uri,
                                 void *allocate(tl_builder *, size_t, size_t)) {
    static const char mark[] = ";base64,";
    const char *c = strstr(uri->text, mark);
    if (!c) {
        tl_gltf_expected(g, uri, "data in base 64, after \"%s\"", mark);
        return (tl_gltf_span){0};
    }
    c += strlen(mark);
    uint8_t *bytes = allocate(g->b, strlen(c) * 3 / 4, 1);
    size_t size = 0;
    unsigned bits = 0;
    for (int held = 0; bytes && base64_digit(*c) >= 0; c++) {
        bits = bits << 6 | (unsigned)base64_digit(*c);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[size++] = (uint8_t)(bits >> held);
        }
    }
    if (c[strspn(c, "=")])
        TL_GLTF_MALFORMED(g, uri, "character %d is not base 64.", (int)(c - uri->text) + 1);
    return (tl_gltf_span){.bytes = bytes, .size = size};
}

static int hex_digit(char c) {
    if (tl_is_digit(c))
        return c - '0';
    return tl_lower(c) >= 'a' && tl_lower(c) <= 'f' ? tl_lower(c) - 'a' + 10 : -1;
}

/* Not every exporter escapes paths, so a % that does not start a valid escape is kept as it is. So
 * are %00 to %0F, which would give control characters. */
char *tl_gltf_path(tl_gltf *g, const tl_json_value *uri) {
    char *path = tl_alloc_model(g->b, strlen(uri->text) + 1, 1);
    char *out = path;
    for (const char *c = uri->text; path && *c;) {
        bool is_escape = *c == '%' && hex_digit(c[1]) > 0 && hex_digit(c[2]) >= 0;
        *out++ = (char)(is_escape ? 16 * hex_digit(c[1]) + hex_digit(c[2]) : *c);
        c += is_escape ? 3 : 1;
    }
    return path;
}
