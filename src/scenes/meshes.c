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
