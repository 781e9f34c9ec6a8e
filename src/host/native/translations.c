/* Reads the translations of web/locales/, for the labels in a picture. */
#include "host/native/graphics.h"

#include "base/scan.h"
#include "formats/json.h"
#include "host/native/files.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_VALUES = 100000 };

/* Reads a language's built-in translations. The region is ignored, so de-AT reads de.json. */
static bool read_locale(const char *language, tl_json *json) {
    g_autofree char *primary = g_ascii_strdown(language, (gssize)strcspn(language, "-"));
    g_autofree char *name = g_strconcat(primary, ".json", NULL);
    const tl_embedded *file = find_embedded(tl_locales_files, name);
    return file && tl_read_json(file->bytes, file->size, MAX_VALUES, json, &(tl_error){""});
}

const char *const *label_translations(const tl_view *view) {
    static tl_json english;
    static tl_json other;
    static const char **pairs;
    const char *language = tl_get(&view->params, "lang")->text;
    if (pairs || tl_is_word(language, "en") || !read_locale(language, &other) ||
        !read_locale("en", &english))
        return pairs;
    const char **pair = pairs = calloc(2 * (size_t)english.root->count + 1, sizeof *pairs);
    for (const tl_json_value *text = english.root->first; pairs && text; text = text->next) {
        const tl_json_value *translation = tl_json_member(other.root, text->key);
        if (translation && strncmp(text->key, "core.", 5) == 0) {
            *pair++ = text->text;
            *pair++ = translation->text;
        }
    }
    return pairs;
}
