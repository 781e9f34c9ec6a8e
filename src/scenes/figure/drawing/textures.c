/* The names of textures: the built-in maps and patterns, and the user's own pictures. */
#include "scenes/figure/drawing/internal.h"

#include <string.h>

#define MAP(name, extension)                                                                       \
    {                                                                                              \
        .kind = TL_TEXTURE, .file = name extension, .preview = name "-small.jpg",                  \
        .is_essential = true                                                                       \
    }

static const tl_asset maps[] = {MAP("earth-day", ".webp"), MAP("earth-lights", ".webp"),
                                MAP("moon", ".jpg")};

static const struct {
    const char *name;
    tl_texture texture;
} built_in[] = {
    {"earth", {&maps[0]}},
    {"earth-night", {&maps[1]}},
    {"moon", {&maps[2]}},
    {"checker", {NULL, TL_CHECKER}},
    {"bricks", {NULL, TL_BRICKS}},
    {"uv", {NULL, TL_UV_CHART}},
    {"letter", {NULL, TL_LETTER}},
    {"sky", {NULL, TL_LANDSCAPE}},
    {"faces", {NULL, TL_CUBE_FACES}},
    {"none", {NULL, TL_NO_PATTERN}},
};

static const tl_texture *find_built_in(const char *name) {
    for (int i = 0; i < TL_COUNT(built_in); i++)
        if (strcmp(name, built_in[i].name) == 0)
            return &built_in[i].texture;
    return NULL;
}

tl_texture tl_find_texture(tl_drawing *drawing, const char *name) {
    const tl_texture *texture = name ? find_built_in(name) : NULL;
    if (texture) {
        drawing->world.patterns |= 1U << texture->pattern;
        return *texture;
    }
    for (int i = 0; name && i < drawing->picture_count; i++)
        if (strcmp(name, drawing->pictures[i].linked) == 0)
            return (tl_texture){&drawing->pictures[i]};
    if (name && *name)
        drawing->unknown_texture = name;
    return (tl_texture){0};
}

void tl_use_texture(tl_drawing *drawing, const char *name) {
    const tl_asset *asset = tl_find_texture(drawing, name).asset;
    if (!asset && !find_built_in(name) && drawing->picture_count < TL_MAX_FIGURE_PICTURES) {
        drawing->pictures[drawing->picture_count] = (tl_asset){TL_TEXTURE, .linked = name};
        asset = &drawing->pictures[drawing->picture_count++];
    }
    int index = 0;
    while (drawing->assets[index] && drawing->assets[index] != asset)
        index++;
    drawing->assets[index] = asset;
}

static bool check_name(const char *name, tl_error *error) {
    if (find_built_in(name) || strpbrk(name, "./:"))
        return true;
    tl_suggestion suggestion = tl_suggestion_for(name);
    tl_fail(error, "%s is no texture. Name a picture, such as \"wood.jpg\", or one of",
            tl_quote(name).text);
    for (int i = 0; i < TL_COUNT(built_in); i++) {
        tl_fail_more(error, " %s%c", built_in[i].name, i + 1 < TL_COUNT(built_in) ? ',' : '.');
        tl_suggest(&suggestion, built_in[i].name);
    }
    return tl_fail_with_suggestion(error, &suggestion);
}

/* An argument whose texture is chosen by a formula. */
typedef struct tl_chosen_texture {
    struct tl_chosen_texture *next;
    const tl_call *call;
    const tl_argument *name;
} chosen_texture;

bool tl_prepare_texture(tl_drawing *drawing, const tl_call *call, const tl_argument *name,
                        tl_error *error) {
    if (!name->is_given)
        return true;
    if (!name->is_constant) {
        chosen_texture *added = tl_drawing_allocate(drawing, 1, sizeof *added, error);
        if (added) {
            *added = (chosen_texture){drawing->chosen_textures, call, name};
            drawing->chosen_textures = added;
        }
        return added != NULL;
    }
    if (!check_name(name->text, error))
        return false;
    tl_use_texture(drawing, name->text);
    return find_built_in(name->text) || tl_find_texture(drawing, name->text).asset ||
           tl_fail(error, "a figure may have at most %d pictures.", TL_MAX_FIGURE_PICTURES);
}

/* Checks the textures that formulas choose with the inputs' present values. An index past the end
 * of a list gives an empty text, which is no mistake. */
static bool check_chosen(tl_drawing *drawing, tl_figure_error *error) {
    tl_figure_update(drawing->figure, drawing->span.start, drawing->is_dark, &(tl_error){""});
    for (const chosen_texture *chosen = drawing->chosen_textures; chosen; chosen = chosen->next) {
        tl_error mistake;
        const char *name = chosen->name->text;
        if (chosen->call->is_active && *name && !check_name(name, &mistake)) {
            error->line = chosen->call->line;
            return tl_fail(&error->error, "line %d: %s", error->line, mistake.message);
        }
    }
    return true;
}

/* Tries each option of each choice and toggle in turn, within the work that one frame may take. A
 * wrong name that this does not find gives a warning in the frames that use it. */
static bool check_options(tl_drawing *drawing, tl_figure_error *error) {
    const tl_figure_contents *contents = tl_figure_contents_of(drawing->figure);
    double work = tl_figure_work(drawing->figure, 0) + 100.0 * contents->call_count;
    int tries = (int)(TL_MAX_FIGURE_WORK / work);
    bool ok = check_chosen(drawing, error);
    for (int i = 0; i < contents->input_count; i++) {
        tl_figure_input *input = &contents->inputs[i];
        int count = input->kind == TL_INPUT_TOGGLE ? 2 : input->option_count;
        for (int option = 0; ok && option < count && tries-- > 0; option++) {
            input->value[0] = option;
            ok = check_chosen(drawing, error);
        }
        input->value[0] = input->initial[0];
    }
    return ok;
}

/* A formula that chooses a texture can only choose among the file's texts. If there is such a
 * formula, every text that names a picture is loaded. */
bool tl_finish_textures(tl_drawing *drawing, tl_figure_error *error) {
    if (!drawing->chosen_textures)
        return true;
    const tl_figure_contents *contents = tl_figure_contents_of(drawing->figure);
    for (int i = 0; i < contents->text_count; i++)
        if (find_built_in(contents->texts[i]) || tl_is_picture((tl_file_start){contents->texts[i]}))
            tl_use_texture(drawing, contents->texts[i]);
    return check_options(drawing, error);
}
