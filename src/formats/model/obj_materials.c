/* Reads MTL material libraries, following Blender's conventions. A mistake in an MTL file causes a
 * warning, not an error. */
#include "formats/model/obj.h"

#include "base/angle.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    tl_obj *obj;
    const char *file;
    tl_model_material *material; /* NULL while reading a material that no face uses */
    bool has_roughness, has_opacity, has_norm;
} library;

/* Returns the position in the sorted materials at which `name` is, or would be inserted. It uses
 * binary search. */
static tl_obj_material *lower_bound(const tl_obj *obj, const char *name) {
    int low = 0;
    for (int high = obj->material_count; low < high;) {
        int middle = (low + high) / 2;
        if (strcmp(obj->materials[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return obj->materials + low;
}

static tl_obj_material *find_material(const tl_obj *obj, const char *name) {
    tl_obj_material *slot = lower_bound(obj, name);
    bool is_there = slot < obj->materials + obj->material_count && strcmp(slot->name, name) == 0;
    return is_there ? slot : NULL;
}

tl_obj_material *tl_obj_use_material(tl_obj *obj, const char *name) {
    tl_model *model = &obj->b->model;
    /* A file could make the reader look up a very long name once for each of many objects, which
     * would be slow. So every lookup counts the name's length against the limit on work. */
    if (!tl_charge_budget(obj->b, strlen(name)))
        return NULL;
    tl_obj_material *slot = find_material(obj, name);
    if (slot)
        return slot;
    if (obj->material_count == TL_MODEL_MAX_MATERIALS) {
        tl_refuse(obj->b, "there are over %d materials. Merge some.", TL_MODEL_MAX_MATERIALS);
        return NULL;
    }
    slot = lower_bound(obj, name);
    memmove(slot + 1, slot, (size_t)(obj->materials + obj->material_count++ - slot) * sizeof *slot);
    /* Blender writes "(null)" or "None" for a face with no material. */
    bool is_none = !*name || strcmp(name, "(null)") == 0 || strcmp(name, "None") == 0;
    *slot =
        (tl_obj_material){name, model->material_count++, .primitive = -1, .is_defined = is_none};

    tl_model_material *material = &model->materials[slot->index];
    *material = tl_default_material();
    material->name = tl_copy_name(obj->b, name, "material", slot->index);
    material->base_colour[0] = material->base_colour[1] = material->base_colour[2] = 0.8F;
    material->metallic = 0;
    material->roughness = 0.5F;
    material->double_sided = true; /* An OBJ face may be wound either way. */
    return slot;
}

static char *unquoted(char *text) {
    size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"')
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

static void note_library(tl_obj *obj, char *written) {
    const char *name = tl_linked_path(obj->b, unquoted(written));
    for (int i = 0; name && i < obj->library_count; i++)
        if (strcmp(obj->libraries[i], name) == 0)
            return;
    if (obj->library_count == TL_MODEL_MAX_FILES)
        tl_refuse(obj->b, "mtllib names over %d files. Merge them.", TL_MODEL_MAX_FILES);
    else if (name)
        obj->libraries[obj->library_count++] = name;
}

/* Records the file names in an mtllib statement. Spaces separate the names, but a name may also
 * contain spaces. So a name is taken to end only after ".mtl" or at the end of the line. */
void tl_obj_note_libraries(tl_obj *obj, char *names) {
    for (char *c = names; *c; c++) {
        const char *end = c;
        if (!tl_obj_scan_keyword(&end, ".mtl"))
            continue;
        bool is_last = tl_obj_is_end(end);
        c[strlen(".mtl")] = '\0';
        note_library(obj, names);
        if (is_last)
            return;
        names = c + (end - c);
        c = names - 1;
    }
    if (*names)
        note_library(obj, names);
}

/* Returns the index of the image with this path, adding the image if it is new. */
static int image_named(tl_obj *obj, const char *path) {
    tl_model *model = &obj->b->model;
    int low = 0;
    for (int high = model->image_count; low < high;) {
        int middle = (low + high) / 2;
        int order = strcmp(model->images[obj->images[middle]].file, path);
        if (order == 0)
            return obj->images[middle];
        low = order < 0 ? middle + 1 : low;
        high = order < 0 ? high : middle;
    }
    char *kept = tl_alloc_model(obj->b, strlen(path) + 1, 1);
    if (!kept)
        return -1;
    memmove(obj->images + low + 1, obj->images + low,
            (size_t)(model->image_count - low) * sizeof *obj->images);
    model->images[model->image_count].file = memcpy(kept, path, strlen(path) + 1);
    return obj->images[low] = model->image_count++;
}

/* Returns the model's index for an image that an MTL file names, or −1. The image's path is
 * relative to the folder of the MTL file. */
static int use_image(library *l, const char *written) {
    char copy[2 * TL_MODEL_FILE_NAME_SIZE];
    char joined[sizeof copy + TL_MODEL_FILE_NAME_SIZE];
    snprintf(copy, sizeof copy, "%s", written);
    const char *slash = strrchr(l->file, '/');
    snprintf(joined, sizeof joined, "%.*s%s", slash ? (int)(slash - l->file) + 1 : 0, l->file,
             unquoted(copy));
    const char *path = tl_linked_path(l->obj->b, joined);
    return path ? image_named(l->obj, path) : -1;
}

static bool skip_other_option(const char **cursor) {
    static const char *const options[] = {"-blendu",     "-blendv", "-boost", "-cc",
                                          "-imfchan",    "-mm",     "-t",     "-texres",
                                          "-colorspace", "-type"};
    for (int i = 0; i < TL_COUNT(options); i++) {
        if (!tl_obj_scan_keyword(cursor, options[i]))
            continue;
        if (tl_obj_scan_numbers(cursor, 3, (float[3]){0}) == 0)
            tl_obj_skip_word(cursor);
        return true;
    }
    return false;
}

/* Reads a map statement, which has options and then a file name. If a material has two maps of one
 * kind, the first is used. */
static bool read_map(library *l, const char *c, tl_model_map_kind kind) {
    tl_model_map *map = &l->material->maps[kind];
    if (map->image >= 0)
        return true;
    float scale[3] = {1, 1, 1};
    float offset[3] = {0};
    float strength = 1;
    bool clamps = false;
    for (bool more = true; more;) {
        if (tl_obj_scan_keyword(&c, "-s")) {
            tl_obj_scan_numbers(&c, 3, scale);
        } else if (tl_obj_scan_keyword(&c, "-o")) {
            tl_obj_scan_numbers(&c, 3, offset);
        } else if (tl_obj_scan_keyword(&c, "-bm")) {
            tl_obj_scan_numbers(&c, 1, &strength);
        } else if (tl_obj_scan_keyword(&c, "-clamp")) {
            clamps = tl_obj_scan_keyword(&c, "on");
            tl_obj_scan_keyword(&c, "off");
        } else {
            more = skip_other_option(&c);
        }
    }
    if (!*c)
        return false;
    map->image = use_image(l, c);
    map->wrap_u = map->wrap_v = clamps ? TL_WRAP_CLAMP_TO_EDGE : TL_WRAP_REPEAT;
    /* The file's scale and offset assume that the v axis points up, so they are converted for the
     * model's v axis, which points down. */
    const float transform[] = {scale[0], 0, 0, scale[1], offset[0], 1 - scale[1] - offset[1]};
    memcpy(map->transform, transform, sizeof transform);
    if (kind == TL_MODEL_MAP_NORMAL)
        l->material->normal_scale = strength;
    return true;
}

static bool read_number(const char *c, float maximum, float *out) {
    float number;
    if (tl_obj_scan_numbers(&c, 1, &number) != 1)
        return false;
    *out = (float)tl_clamp(number, 0, maximum);
    return true;
}

/* Reads three numbers as an RGB colour, or a single number as a shade of grey. */
static bool read_colour(const char *c, float maximum, float *out) {
    float numbers[3];
    int count = tl_obj_scan_numbers(&c, 3, numbers);
    if (count != 3 && (count != 1 || !tl_obj_is_end(c)))
        return false;
    for (int i = 0; i < 3; i++)
        out[i] = (float)tl_clamp(numbers[count == 3 ? i : 0], 0, maximum);
    return true;
}

/* Reads one statement of a material. Returns false if the statement is malformed. A statement of an
 * unsupported kind is ignored. */
static bool read_statement(library *l, const char *c) {
    tl_model_material *m = l->material;
    float number;
    if (tl_obj_scan_keyword(&c, "Kd"))
        return read_colour(c, 1, m->base_colour);
    if (tl_obj_scan_keyword(&c, "Ke"))
        return read_colour(c, INFINITY, m->emissive);
    if (tl_obj_scan_keyword(&c, "Pm"))
        return read_number(c, 1, &m->metallic);
    if (tl_obj_scan_keyword(&c, "Pr"))
        return l->has_roughness = read_number(c, 1, &m->roughness);
    if (tl_obj_scan_keyword(&c, "d"))
        return l->has_opacity = read_number(c, 1, &m->base_colour[3]);
    if (tl_obj_scan_keyword(&c, "map_Kd"))
        return read_map(l, c, TL_MODEL_MAP_BASE_COLOUR);
    if (tl_obj_scan_keyword(&c, "map_Ke"))
        return read_map(l, c, TL_MODEL_MAP_EMISSIVE);
    bool is_norm = tl_obj_scan_keyword(&c, "norm");
    if (is_norm && !l->has_norm) /* A "norm" statement takes priority over an earlier bump map. */
        m->maps[TL_MODEL_MAP_NORMAL].image = -1;
    l->has_norm |= is_norm;
    if (is_norm || tl_obj_scan_keyword(&c, "map_Bump") || tl_obj_scan_keyword(&c, "bump"))
        return read_map(l, c, TL_MODEL_MAP_NORMAL);
    if (tl_obj_scan_keyword(&c, "map_d")) {
        /* map_d names an opacity image, which is usually the same file as map_Kd. So the image is
         * not loaded, and the alpha channel of map_Kd is used. */
        m->alpha_mode = TL_ALPHA_BLEND;
    } else if (tl_obj_scan_keyword(&c, "Ni")) {
        if (!read_number(c, 10, &number))
            return false;
        /* Ni is the index of refraction. Many exporters write 0 or 1 to mean "not given". */
        m->ior = number > 1 ? number : m->ior;
    } else if (!l->has_roughness && tl_obj_scan_keyword(&c, "Ns")) {
        if (!read_number(c, 1000, &number))
            return false;
        m->roughness = 1 - sqrtf(number / 1000);
    } else if (!l->has_opacity && tl_obj_scan_keyword(&c, "Tr")) {
        if (!read_number(c, 1, &number))
            return false;
        m->base_colour[3] = number < 1 ? 1 - number : 1; /* Some exporters write Tr 1 for opaque. */
    }
    return true;
}

/* In MTL a texture replaces the material's colour, whereas the model follows glTF and multiplies
 * the two. So a colour that has a texture is set to white. */
static void finish_material(const library *l) {
    tl_model_material *m = l->material;
    if (!m)
        return;
    for (int i = 0; i < 3; i++) {
        m->base_colour[i] = m->maps[TL_MODEL_MAP_BASE_COLOUR].image >= 0 ? 1 : m->base_colour[i];
        m->emissive[i] = m->maps[TL_MODEL_MAP_EMISSIVE].image >= 0 ? 1 : m->emissive[i];
    }
    if (m->base_colour[3] < 1)
        m->alpha_mode = TL_ALPHA_BLEND;
}

void tl_obj_read_library(tl_obj *obj, const char *name, const tl_obj_lines *lines) {
    library l = {0};
    for (char *line = lines->text; line < lines->end; line = tl_obj_next_line(line)) {
        const char *c = line;
        if (tl_obj_scan_keyword(&c, "newmtl")) {
            finish_material(&l);
            tl_obj_material *used = find_material(obj, c);
            l = (library){obj, name, used ? &obj->b->model.materials[used->index] : NULL};
            if (used)
                used->is_defined = true;
        } else if (l.material && !read_statement(&l, line) && tl_takes_warnings(obj->b)) {
            tl_warn(obj->b, "%s, line %d: %s is not understood, and is left out.",
                    tl_quote(name).text, tl_obj_line_number(lines, line), tl_quote(line).text);
        }
    }
    finish_material(&l);
}
