/* Finds a scene by name in scenes.def, and builds the lists of changes that scenes ask for. */
#include "scenes/scene.h"

#include "base/scan.h"
#include "base/suggest.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#define TL_SCENE(name, family, parts) extern const tl_scene tl_scene_##name;
#define TL_LIGHT_SCENE(name, family, parts) extern const tl_scene tl_light_scene_##name;
#include "scenes/scenes.def"
#undef TL_SCENE
#undef TL_LIGHT_SCENE

/* If TL_FAMILY is defined, as by -DTL_FAMILY='"name"', the compiler evaluates the comparison,
 * and the linker then leaves out the scenes of other families. */
#ifdef TL_FAMILY
#define IS_LINKED(family) (strcmp(family, TL_FAMILY) == 0)
#define IS_LINKED_LIGHT IS_LINKED
#else
#define IS_LINKED(family) true
#define IS_LINKED_LIGHT(family) false
#endif

const char *tl_scene_name(int index) {
    static const char *const names[] = {
#define TL_SCENE(name, family, parts) #name,
#define TL_LIGHT_SCENE(name, family, parts)
#include "scenes/scenes.def"
#undef TL_SCENE
#undef TL_LIGHT_SCENE
    };
    return index >= 0 && index < TL_COUNT(names) ? names[index] : NULL;
}

const tl_scene *tl_scene_find(const char *name, tl_error *error) {
    char tidy[64] = "";
    if (!tl_tidy(name, tidy, sizeof tidy))
        tidy[0] = '\0';
#define TL_SCENE(name, family, parts)                                                              \
    if (IS_LINKED(#family) && tl_is_word(tidy, #name))                                             \
        return &tl_scene_##name;
#define TL_LIGHT_SCENE(name, family, parts)                                                        \
    if (IS_LINKED_LIGHT(#family) && tl_is_word(tidy, #name))                                       \
        return &tl_light_scene_##name;
#include "scenes/scenes.def"
#undef TL_SCENE
#undef TL_LIGHT_SCENE

    tl_suggestion suggestion = tl_suggestion_for(name);
    for (int i = 0; tl_scene_name(i); i++)
        tl_suggest(&suggestion, tl_scene_name(i));
    tl_fail(error, "scene: %s is not a scene.", tl_quote(name).text);
    tl_fail_with_suggestion(error, &suggestion);
    for (int i = 0; tl_scene_name(i); i++)
        tl_fail_more(error, "%s%s", i ? ", " : " The scenes: ", tl_scene_name(i));
    tl_fail_more(error, ".");
    return NULL;
}

bool tl_has_file_tables(const tl_scene *scene) {
    int linked = 0;
#define TL_SCENE(name, family, parts) linked |= IS_LINKED(#family) ? (parts) : 0;
#define TL_LIGHT_SCENE(name, family, parts) linked |= IS_LINKED_LIGHT(#family) ? (parts) : 0;
#include "scenes/scenes.def"
#undef TL_SCENE
#undef TL_LIGHT_SCENE
    return (linked & TL_FILE_TABLES) && scene->reader && scene->reader->tables;
}

void tl_change_text(tl_changes *changes, const char *name, const char *text) {
    assert(changes->count < TL_MAX_CHANGES);
    changes->settings[changes->count].name = name;
    changes->settings[changes->count].cause = NULL;
    snprintf(changes->settings[changes->count++].value, sizeof changes->settings->value, "%s",
             text);
}

void tl_change(tl_changes *changes, const char *name, const double *numbers, int count) {
    char text[sizeof changes->settings->value] = "";
    for (int i = 0; i < count; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s", i ? "," : "",
                 tl_format_number(numbers[i]).text);
    tl_change_text(changes, name, text);
}

void tl_change_rounded(tl_changes *changes, const char *name, const double *numbers, int count,
                       double per_unit) {
    double rounded[TL_MAX_PARTS];
    for (int i = 0; i < count; i++)
        rounded[i] = round(numbers[i] * per_unit) / per_unit;
    tl_change(changes, name, rounded, count);
}

void tl_set_cause(tl_changes *changes, int first, const char *cause) {
    for (int i = first; i < changes->count; i++)
        changes->settings[i].cause = cause;
}
