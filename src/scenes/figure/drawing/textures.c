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

bool tl_prepare_texture(tl_drawing *drawing, const tl_argument *name, tl_error *error) {
    drawing->chooses_textures |= name->is_given && !name->is_constant;
    if (!name->is_given || !name->is_constant)
        return true;
    if (!find_built_in(name->text) && !strpbrk(name->text, "./:")) {
        tl_suggestion suggestion = tl_suggestion_for(name->text);
        tl_fail(error, "%s is no texture. Name a picture, such as \"wood.jpg\", or one of",
                tl_quote(name->text).text);
        for (int i = 0; i < TL_COUNT(built_in); i++) {
            tl_fail_more(error, " %s%c", built_in[i].name, i + 1 < TL_COUNT(built_in) ? ',' : '.');
            tl_suggest(&suggestion, built_in[i].name);
        }
        return tl_fail_with_suggestion(error, &suggestion);
    }
    tl_use_texture(drawing, name->text);
    return find_built_in(name->text) || tl_find_texture(drawing, name->text).asset ||
           tl_fail(error, "a figure may have at most %d pictures.", TL_MAX_FIGURE_PICTURES);
}

/* A formula that chooses a texture can only choose among the file's texts. If there is such a
 * formula, every text that names a picture is loaded. */
void tl_finish_textures(tl_drawing *drawing) {
    const tl_figure_contents *contents = tl_figure_contents_of(drawing->figure);
    for (int i = 0; drawing->chooses_textures && i < contents->text_count; i++)
        if (find_built_in(contents->texts[i]) || tl_is_picture((tl_file_start){contents->texts[i]}))
            tl_use_texture(drawing, contents->texts[i]);
}
