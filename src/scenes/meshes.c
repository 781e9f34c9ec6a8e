#include "scenes/meshes.h"

#include <string.h>

static bool is_part_of_name(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

const char *tl_find_glsl_name(const char *text, const char *name) {
    for (const char *at = strstr(text, name); at; at = strstr(at + 1, name))
        if ((at == text || !is_part_of_name(at[-1])) && !is_part_of_name(at[strlen(name)]))
            return at;
    return NULL;
}

/* Returns the end of the comment, word or single character that starts at `at`. */
static const char *end_of_token(const char *at) {
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\n");
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    const char *end = at + 1;
    while (is_part_of_name(*at) && is_part_of_name(*end))
        end++;
    return end;
}

unsigned tl_glsl_uses_of(const char *text, const char *name) {
    unsigned uses = 0;
    size_t length = strlen(name);
    for (const char *at = text, *end = text; *at; at = end) {
        end = end_of_token(at);
        bool is_member = at > text && at[-1] == '.';
        if (is_member || (size_t)(end - at) != length || strncmp(at, name, length) != 0)
            continue;
        /* A word before another word is a type or a keyword, as in "out vec3 v_tint". */
        char next = end[strspn(end, " \t")];
        uses |= next == '(' ? TL_GLSL_CALL : is_part_of_name(next) ? 0 : TL_GLSL_VALUE;
    }
    return uses;
}
