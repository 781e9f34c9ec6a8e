/* Detects a model's format, runs the reader for it, and asks the host for linked files. */
#include "formats/model_reader.h"

#include "base/scan.h"
#include "formats/model/gltf.h"
#include "formats/model/obj.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct tl_model_work {
    tl_builder builder;
    tl_gltf gltf;
    tl_obj obj;
    int files_fed;
} work;

/* The first printable ASCII characters of a file, without blanks. Skipping all other bytes lets the
 * format be recognised in UTF-16 as well as in UTF-8. */
typedef struct {
    char text[512];
} opening;

static opening opening_of(const uint8_t *bytes, size_t size) {
    opening start = {""};
    for (size_t i = 0, length = 0; i < size && length + 1 < sizeof start.text; i++)
        if (bytes[i] > ' ' && bytes[i] < 0x7F)
            start.text[length++] = (char)bytes[i];
    return start;
}

static bool starts_with(const opening *start, const char *mark) {
    return strncmp(start->text, mark, strlen(mark)) == 0;
}

static bool has_ending(const char *name, const char *ending) {
    const char *dot = strrchr(name, '.');
    return dot && tl_is_word(dot, ending);
}

/* Reports an unsupported format, and suggests a command that converts the file. People will paste
 * the command into a shell, so the file's real name is used only if it has no characters that are
 * special there. */
static bool refuse_with_conversion(tl_builder *b, const char *name, const char *kind,
                                   const char *ending) {
    const char *slash = strrchr(name, '/');
    const char *stem = slash ? slash + 1 : name;
    int length = has_ending(stem, ending) ? (int)(strlen(stem) - strlen(ending)) : 0;
    bool is_plain = length > 0 && length < 100 && *stem != '-';
    for (int i = 0; i < length; i++)
        is_plain &= (unsigned char)stem[i] >= ' ' && !strchr("\"$`\\!%", stem[i]);
    if (is_plain)
        ending = stem + length;
    stem = is_plain ? stem : "model";
    length = is_plain ? length : (int)strlen(stem);
    return tl_refuse(
        b,
        "this is %s, where glTF 2.0 or OBJ was expected. Export it as glTF, or convert "
        "it with: assimp export \"%.*s%s\" \"%.*s.glb\" -fglb2",
        kind, length, stem, ending, length, stem);
}

static bool check_format(tl_builder *b, const char *name, const opening *start) {
    if (starts_with(start, "<") && strstr(start->text, "<COLLADA"))
        return refuse_with_conversion(b, name, "Collada", ".dae");
    if (starts_with(start, "<!") || starts_with(start, "<html"))
        return tl_refuse(b,
                         "this is a web page, where a model was expected. Check the address, and "
                         "link to the raw file.");
    if (starts_with(start, "versionhttps://git-lfs"))
        return tl_refuse(b, "this is a Git LFS pointer, not the model. Run: git lfs pull");
    if (has_ending(name, ".dae"))
        return refuse_with_conversion(b, name, "Collada", ".dae");
    if (starts_with(start, "KaydaraFBX") || has_ending(name, ".fbx"))
        return refuse_with_conversion(b, name, "FBX", ".fbx");
    if (has_ending(name, ".stl"))
        return refuse_with_conversion(b, name, "STL", ".stl");
    if (has_ending(name, ".ply"))
        return refuse_with_conversion(b, name, "PLY", ".ply");
    if (starts_with(start, "BLENDER") || has_ending(name, ".blend"))
        return tl_refuse(b, "this is Blender's own file. In Blender, choose File > Export > glTF "
                            "2.0, and open the .glb file.");
    if (has_ending(name, ".mtl") || has_ending(name, ".bin"))
        return tl_refuse(b, "this is only a part of a model. Open its .obj or .gltf file.");
    return *start->text || tl_refuse(b, "the file is empty. Export the model again.");
}

void tl_model_cancel(tl_model_reader *reader) {
    work *w = reader->work;
    if (!w)
        return;
    tl_json_free(&w->gltf.json);
    free(w->obj.lines.text);
    tl_free_blocks(w->builder.scratch);
    tl_model_free(&w->builder.model);
    free(w);
    *reader = (tl_model_reader){.stage = TL_MODEL_FAILED, .error = {"reading was cancelled."}};
}

/* Tells the host what comes next, by setting either the name of the wanted file or the final
 * result. When reading has ended, it also frees the working memory. */
static void report(tl_model_reader *reader) {
    work *w = reader->work;
    tl_builder *b = &w->builder;
    const char *wanted = w->gltf.b ? w->gltf.wanted : w->obj.wanted;
    if (wanted && w->files_fed == TL_MODEL_MAX_FILES)
        tl_refuse(b, "the model needs over %d other files. Export it as one .glb file.",
                  TL_MODEL_MAX_FILES);
    if (wanted && !b->failed) {
        snprintf(reader->name, sizeof reader->name, "%s", wanted);
        return;
    }
    tl_model_reader done = {.stage = tl_finish_model(b) ? TL_MODEL_READY : TL_MODEL_FAILED};
    done.error = b->error;
    if (done.stage == TL_MODEL_READY) {
        done.model = b->model;
        b->model = (tl_model){0};
    }
    tl_model_cancel(reader);
    *reader = done;
}

static void start_reading(work *w, const char *name, const uint8_t *bytes, size_t size) {
    opening start = opening_of(bytes, size);
    bool is_gltf = starts_with(&start, "glTF") || starts_with(&start, "{");
    if (!is_gltf && !check_format(&w->builder, name, &start))
        return;
    if (!is_gltf && has_ending(name, ".glb")) {
        tl_refuse(&w->builder,
                  "byte 0: expected \"glTF\", as a .glb file starts. Export it again.");
    } else if (is_gltf || has_ending(name, ".gltf")) {
        w->gltf.b = &w->builder;
        tl_gltf_open(&w->gltf, bytes, size);
    } else {
        w->obj.b = &w->builder;
        tl_obj_open(&w->obj, bytes, size);
    }
}

tl_model_reader tl_model_open(const char *name, const uint8_t *bytes, size_t size) {
    tl_model_reader reader = {.stage = TL_MODEL_WANTS_FILE, .work = calloc(1, sizeof(work))};
    if (!reader.work)
        return (tl_model_reader){.stage = TL_MODEL_FAILED, .error = {"out of memory."}};
    if (tl_count_input_file(&reader.work->builder, size))
        start_reading(reader.work, name, bytes, size);
    report(&reader);
    return reader;
}

void tl_model_feed(tl_model_reader *reader, tl_model_answer answer) {
    work *w = reader->work;
    if (!w)
        return;
    w->files_fed++;
    if (tl_count_input_file(&w->builder, answer.exists ? answer.size : 0)) {
        if (w->gltf.b)
            tl_gltf_feed(&w->gltf, answer);
        else
            tl_obj_feed(&w->obj, answer);
    }
    report(reader);
}

void tl_model_list_wanted(tl_model_reader *reader, tl_want *want, void *host) {
    work *w = reader->work;
    if (!w)
        return;
    want(host, reader->name, !w->gltf.b);
    if (w->gltf.b)
        tl_gltf_list_later(&w->gltf, TL_MODEL_MAX_FILES - w->files_fed - 1, want, host);
    for (int i = w->obj.next_library; i < w->obj.library_count; i++)
        want(host, w->obj.libraries[i], true);
}
