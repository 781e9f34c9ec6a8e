/* The glTF reader and posing, on files that are written here, with answers worked by hand. */
#include "model_support.h"

#include "allocations.h"
#include "base/writer.h"

#include <stdio.h>
#include <stdlib.h>

static const tl_play REST = {.clip = -1};

/* The file being written. In its JSON ` stands for ", which would need a backslash. */
static struct {
    tl_writer views, accessors, json;
    uint8_t data[8192];
    size_t size;
    int view_count;
} draft;

static void append(tl_writer *text, const char *format, ...) TL_PRINTF(2);
static void append(tl_writer *text, const char *format, ...) {
    char piece[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    for (char *c = strchr(piece, '`'); c; c = strchr(c, '`'))
        *c = '"';
    tl_write(text, piece);
}

static int add_view(const void *bytes, size_t size, int stride) {
    memcpy(draft.data + draft.size, bytes, size);
    append(&draft.views, "{`buffer`:0,`byteOffset`:%zu,`byteLength`:%zu,`byteStride`:%d},",
           draft.size, size, stride);
    draft.size += (size + 3) / 4 * 4;
    return draft.view_count++;
}

static void add_accessor(const char *type, int code, const void *bytes, size_t size,
                         size_t component_size, bool normalised) {
    size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    append(&draft.accessors,
           "{`bufferView`:%d,`type`:`%s`,`componentType`:%d,`count`:%zu,`normalized`:%s},",
           add_view(bytes, size, 0), type, code, size / component_size / width,
           normalised ? "true" : "false");
}

#define ACCESSOR(c_type, code, normalised, type, ...)                                              \
    add_accessor(type, code, (c_type[]){__VA_ARGS__}, sizeof((c_type[]){__VA_ARGS__}),             \
                 sizeof(c_type), normalised)
#define FLOATS(...) ACCESSOR(float, 5126, false, __VA_ARGS__)
#define BYTES(...) ACCESSOR(uint8_t, 5121, false, __VA_ARGS__)
#define VIEW_OF(c_type, stride, ...)                                                               \
    add_view((c_type[]){__VA_ARGS__}, sizeof((c_type[]){__VA_ARGS__}), stride)

/* Accessor 0 is a triangle and accessor 1 its normals. */
static void start(void) {
    tl_writer_clear(&draft.views);
    tl_writer_clear(&draft.accessors);
    draft.size = 0;
    draft.view_count = 0;
    FLOATS("VEC3", 0, 0, 0, 2, 0, 0, 0, 3, 0);
    FLOATS("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1);
}

#define MESH(attributes, more)                                                                     \
    "`meshes`:[{`primitives`:[{`attributes`:{`POSITION`:0,`NORMAL`:1," attributes "}," more "}]}]" \
    ","
#define NODE "`nodes`:[{`name`:`a`,`mesh`:0}],"
#define PLAIN MESH("", "") NODE

/* The body comes first, so that its keys hide those that follow. */
static model_file gltf_with(const char *body, const char *uri) {
    tl_writer_clear(&draft.json);
    tl_write(&draft.json, "{");
    for (const char *c = body; *c; c++)
        tl_write(&draft.json, (char[]){(char)(*c == '`' ? '"' : *c), 0});
    append(&draft.json, "`asset`:{`version`:`2.0`},`buffers`:[{%s`byteLength`:%zu}],", uri,
           draft.size);
    append(&draft.json, "`bufferViews`:[%s],", draft.views.text);
    append(&draft.json, "`accessors`:[%s]}", draft.accessors.text);
    return TEXT_FILE("a.gltf", draft.json.text);
}

static model_file glb_with(const char *body) {
    static uint8_t glb[16384];
    model_file json = gltf_with(body, "");
    uint32_t padded = (uint32_t)(json.size + 3) / 4 * 4;
    uint32_t size = 28 + padded + (uint32_t)draft.size;
    memset(glb, ' ', sizeof glb);
    memcpy(glb, (uint32_t[]){0x46546C67, 2, size, padded, 0x4E4F534A}, 20);
    memcpy(glb + 20, json.bytes, json.size);
    memcpy(glb + 20 + padded, (uint32_t[]){(uint32_t)draft.size, 0x4E4942}, 8);
    memcpy(glb + 28 + padded, draft.data, draft.size);
    return (model_file){"a.glb", glb, size};
}

static bool try_body(const char *body) {
    const model_file neighbours[] = {{"data/é 1.bin", draft.data, draft.size}, {0}};
    return try_model(gltf_with(body, "`uri`:`./data/%C3%A9%201.bin`,"), neighbours);
}

static void load(const char *body) {
    if (!try_body(body))
        fail_msg("%s", error.message);
}

static void each_container_gives_the_triangle(void **state) {
    start();
    /* Python's base64.b64encode(struct.pack("<18f", …)). */
    const char *embedded =
        "`uri`:`data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAA"
        "AAAAAAAAAAAAAQEAAAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAIA/AAAAAAAAAAAAAIA/`,";
    for (int i = 0; i < 3; i++) {
        assert_true(i == 0   ? try_body(PLAIN)
                    : i == 1 ? try_model(glb_with(PLAIN), NULL)
                             : try_model(gltf_with(PLAIN, embedded), NULL));
        assert_floats(model.primitives[0].positions, 0, 0, 0, 2, 0, 0, 0, 3, 0);
        assert_floats(model.primitives[0].normals, 0, 0, 1, 0, 0, 1, 0, 0, 1);
        assert_point(model.primitives[0].bounds.max, 2, 3, 0);
        assert_null(model.warnings);
    }
    model_file file = gltf_with(PLAIN, "`uri`:`a.bin`,");
    tl_model_reader reader = tl_model_open(file.name, file.bytes, file.size);
    assert_string_equal(reader.name, "a.bin");
    tl_model_cancel(&reader); /* the leak sanitizer checks it */
    assert_int_equal(reader.stage, TL_MODEL_FAILED);
}

static void earlier_buffers_outlive_their_answers(void **state) {
    start();
    const char *body =
        PLAIN "`buffers`:[{`byteLength`:72},{`uri`:`b`,`byteLength`:36},"
              "{`uri`:`c`,`byteLength`:1}],"
              "`bufferViews`:[{`buffer`:0,`byteLength`:36},{`buffer`:1,`byteLength`:36}],";
    assert_true(
        try_model(glb_with(body), (model_file[]){{"b", draft.data + 36, 36}, {"c", "c", 1}, {0}}));
    assert_floats(model.primitives[0].positions, 0, 0, 0, 2, 0, 0, 0, 3, 0);
    assert_floats(model.primitives[0].normals, 0, 0, 1);
}

static void accessors_may_be_interleaved_normalised_and_sparse(void **state) {
    start();
    VIEW_OF(int16_t, 12, -5, 6, 7, 0, 32767, -32768, 1, 2, 3, 0, 0, 0, 300, -400, 0, 0, -32767, 0);
    VIEW_OF(uint16_t, 0, 1);
    VIEW_OF(int16_t, 0, 10, 20, 30);
#define SPARSE                                                                                     \
    "`sparse`:{`count`:1,`indices`:{`bufferView`:3,`componentType`:5123},`values`:{`bufferView`:"  \
    "4}}"
    append(&draft.accessors,
           "{`bufferView`:2,`type`:`VEC3`,`componentType`:5122,`count`:3," SPARSE "},"
           "{`bufferView`:2,`byteOffset`:8,`type`:`VEC2`,`componentType`:5122,`count`:3,`"
           "normalized`:true},"
           "{`type`:`VEC3`,`componentType`:5122,`count`:3," SPARSE "},");
    ACCESSOR(uint8_t, 5121, true, "VEC3", 255, 51, 0, 0, 0, 0, 0, 0, 102);
    ACCESSOR(int8_t, 5120, true, "VEC3", -128, 0, 0, 0, 127, 0, 0, 0, -127);
    ACCESSOR(uint16_t, 5123, true, "VEC2", 65535, 13107, 0, 0, 0, 0);
    load(NODE
         "`extensionsRequired`:[`KHR_mesh_quantization`],`meshes`:[{`weights`:[0.5],`primitives`:[{"
         "`attributes`:{`POSITION`:2,`TEXCOORD_0`:3,`COLOR_0`:5,`NORMAL`:6,`TEXCOORD_1`:7},"
         "`targets`:[{`POSITION`:4}]}]}],");
    const tl_primitive *p = model.primitives;
    assert_floats(p->positions, -5, 6, 7, 10, 20, 30, 300, -400, 0);
    assert_floats(p->uvs[0], 1, -1, 0, 0, -1, 0);
    assert_floats(p->uvs[1], 1, 0.2);
    assert_floats(p->colours, 1, 0.2, 0, 1, 0, 0, 0, 1, 0, 0, 0.4, 1);
    assert_floats(p->normals, -1, 0, 0, 0, 1, 0, 0, 0, -1);
    assert_point(vertex_at(REST, "a", 0), -5, 6, 7);
    assert_point(vertex_at(REST, "a", 1), 15, 30, 45);
    load(MESH("`TEXCOORD_0`:0", "") NODE);
    assert_floats(model.primitives->uvs[0], 0, 0, 2, 0, 0, 3);
}

static void strips_and_fans_become_triangles(void **state) {
    start();
    BYTES("SCALAR", 0, 1, 2, 0, 1);
    load(MESH("", "`indices`:2,`mode`:5") NODE);
    assert_int_equal(model.triangle_count, 3);
    assert_memory_equal(model.primitives->indices, ((uint32_t[]){0, 1, 2, 1, 0, 2, 2, 0, 1}), 36);
    load(MESH("", "`indices`:2,`mode`:6") NODE);
    assert_memory_equal(model.primitives->indices, ((uint32_t[]){0, 1, 2, 0, 2, 0, 0, 0, 1}), 36);
    load(NODE "`meshes`:[{`primitives`:[{`attributes`:{`POSITION`:0},`mode`:1},{`attributes`:{`"
              "POSITION`:0}}]}],");
    assert_int_equal(model.primitive_count, 1);
    assert_contains(model.warnings, "lines are left out");
}

#define PICTURE                                                                                    \
    "`images`:[{`uri`:`unused.png`},{`uri`:`maps\\\\a%20b%.png`}],`textures`:[{`source`:1}],"

static void missing_normals_are_flat_and_tangents_follow_the_picture(void **state) {
    start();
    FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1);
    BYTES("SCALAR", 0, 1, 2, 0, 2, 3);
    FLOATS("VEC3", 0, 0, 0, -1, 0, -1, 0, 0, 0, 0, 0, 0); /* swings the first face round to +x */
    load(NODE "`meshes`:[{`primitives`:[{`attributes`:{`POSITION`:2},`indices`:3,`targets`:[{`"
              "POSITION`:4}]}]}],");
    assert_floats(model.primitives->normals, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0);
    assert_floats(model.primitives->targets->normals, 1, 0, -1);
    assert_null(model.primitives->tangents);

    FLOATS("VEC2", 0, 1, 1, 1, 0, 0); /* upright */
    FLOATS("VEC2", 1, 1, 0, 1, 1, 0); /* mirrored */
    FLOATS("VEC2", 0, 0, 0, 0, 0, 0);
#define BUMPY(set) NODE PICTURE "`materials`:[{`normalTexture`:{`index`:0,`texCoord`:" set "}}],"
    load(MESH("`TEXCOORD_0`:5,`TEXCOORD_1`:6", "`material`:0") BUMPY("0"));
    assert_floats(model.primitives->tangents, 1, 0, 0, 1, 1, 0, 0, 1);
    load(MESH("`TEXCOORD_0`:5,`TEXCOORD_1`:6", "`material`:0") BUMPY("1"));
    assert_floats(model.primitives->tangents, -1, 0, 0, -1, -1, 0, 0, -1);
    load(MESH("`TEXCOORD_0`:7", "`material`:0") BUMPY("0"));
    assert_near(hypotf(model.primitives->tangents[0], model.primitives->tangents[1]), 1, 1e-6);
}

static const char materials[] =
    "`images`:[{`uri`:`unused.png`},{`uri`:`maps\\\\a%20b%.png`},{`uri`:`../up/c.jpg`}],"
    "`samplers`:[{`magFilter`:9728,`minFilter`:9985,`wrapS`:33071,`wrapT`:33648}],"
    "`textures`:[{`source`:1,`sampler`:0},{`source`:2}],"
    "`materials`:[{`name`:`glass`,`alphaMode`:`MASK`,`alphaCutoff`:0.25,`doubleSided`:true,"
    "`pbrMetallicRoughness`:{`baseColorFactor`:[0.1,0.2,1.001,0.4],`metallicFactor`:0.5,"
    "`roughnessFactor`:0.6,`metallicRoughnessTexture`:{`index`:1},`baseColorTexture`:{`index`:0,"
    "`extensions`:{`KHR_texture_transform`:{`offset`:[5,6],`rotation`:1.57079633,`scale`:[2,3],"
    "`texCoord`:1}}}},`normalTexture`:{`index`:0,`scale`:2},`emissiveTexture`:{`index`:0,`texCoord`"
    ":2},"
    "`occlusionTexture`:{`index`:1,`strength`:0.7},`emissiveFactor`:[1,0.5,0],`extensions`:{"
    "`KHR_materials_emissive_strength`:{`emissiveStrength`:4},`KHR_materials_ior`:{`ior`:1.33},"
    "`KHR_materials_transmission`:{`transmissionFactor`:0.9},`KHR_materials_unlit`:{}}}],";

static const char *joined(const char *first, const char *second) {
    static char body[4096];
    snprintf(body, sizeof body, "%s%s", first, second);
    return body;
}

static void materials_keep_their_factors_and_maps(void **state) {
    start();
    load(joined(materials, PLAIN));
    const tl_model_material *m = &model.materials[0];
    assert_floats(m->base_colour, 0.1, 0.2, 1, 0.4);
    assert_floats(m->emissive, 4, 2, 0);
    const float factors[] = {m->metallic,     m->roughness,          m->transmission, m->ior,
                             m->normal_scale, m->occlusion_strength, m->alpha_cutoff};
    assert_floats(factors, 0.5, 0.6, 0.9, 1.33, 2, 0.7, 0.25);
    assert_true(m->alpha_mode == TL_ALPHA_MASK && m->double_sided && m->unlit);
    const tl_model_map *map = &m->maps[TL_MODEL_MAP_BASE_COLOUR];
    assert_floats(map->transform, 0, -2, 3, 0, 5, 6);
    assert_true(map->uv_set == 1 && map->mag_filter == TL_FILTER_NEAREST &&
                map->min_filter == TL_FILTER_LINEAR_MIPMAP_NEAREST &&
                map->wrap_u == TL_WRAP_CLAMP_TO_EDGE && map->wrap_v == TL_WRAP_MIRRORED_REPEAT);
    assert_int_equal(model.image_count, 2);
    assert_string_equal(model.images[map->image].file, "maps/a b%.png");
    assert_string_equal(model.images[m->maps[TL_MODEL_MAP_OCCLUSION].image].file, "c.jpg");
    assert_contains(model.warnings, "\"../up/c.jpg\" is outside the model's folder");
    assert_contains(model.warnings, "TEXCOORD_2");
    assert_int_equal(m->maps[TL_MODEL_MAP_EMISSIVE].image, -1);

    m = &model.materials[model.primitives->material];
    assert_true(m->metallic == 1 && m->roughness == 1 && m->maps[TL_MODEL_MAP_NORMAL].image == -1);
}

static void pictures_are_measured_from_their_headers(void **state) {
    uint8_t png[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x40\0\0\0\0\7";
    const char *body = PLAIN "`images`:[{`bufferView`:2}],`textures`:[{`source`:0}],"
                             "`materials`:[{`emissiveTexture`:{`index`:0}}],";
    start();
    add_view(png, 24, 0);
    load(body);
    assert_true(model.images->width == 16384 && model.images->height == 7);
    assert_memory_equal(model.images->bytes, png, model.images->size);
    draft.data[72 + 19] = 1;
    assert_refused(try_body(body), "images[0]: the picture has 16385 × 7 pixels");
    draft.data[72] = 'R';
    assert_refused(try_body(body), "images[0]: this is not a JPEG or PNG");

    /* A thumbnail's frame inside another segment, a table, padding, and a progressive frame. */
    static const uint8_t jpeg[] = "\xFF\xD8\xFF\xE1\0\x0B\xFF\xC0\0\x11\x08\0\1\0\1\xFF\xC4\0\2"
                                  "\xFF\xFF\xC2\0\x11\x08\x01\xE0\x02\x80";
    tl_model_image image = {.bytes = jpeg, .size = sizeof jpeg - 1};
    assert_true(tl_model_measure_image(&image, &error) && image.width == 640 &&
                image.height == 480);
    image.size--;
    assert_false(tl_model_measure_image(&image, &error));
}

static void nodes_come_depth_first_with_names_of_their_own(void **state) {
    start();
    load(MESH("", "") "`scene`:1,`scenes`:[{`nodes`:[5]},{`nodes`:[3]}],`nodes`:["
                      "{`name`:`a`,`mesh`:0,`translation`:[1,0,0]},{`name`:`a.2`},"
                      "{`name`:`a`,`children`:[0],`rotation`:[0,0,2,2],`scale`:[2,1,1]},"
                      "{`children`:[2,1,4],`matrix`:[1,0,0,0,1,1,0,0,0,0,1,0,0,0,7,1]},"
                      "{`name`:`two\\nlines`},{`name`:`elsewhere`,`mesh`:0}],");
    static const char *const names[] = {"node_3", "a", "a.2_", "a.2", "two lines", "elsewhere"};
    static const int parents[] = {-1, 0, 1, 0, 0, -1};
    for (int i = 0; i < TL_COUNT(names); i++) {
        assert_string_equal(model.nodes[i].name, names[i]);
        assert_int_equal(model.nodes[i].parent, parents[i]);
    }
    assert_int_equal(model.triangle_count, 1);
    /* (0, 3, 0) is moved to (1, 3), stretched to (2, 3), turned to (−3, 2) and sheared. */
    assert_point(vertex_at(REST, "a.2_", 2), -1, 2, 7);
}

static void a_matrix_comes_apart_and_together_again(void **state) {
    for (int i = 0; i < 200; i++) {
        tl_vec3 axis = {uniform(-1, 1), uniform(-1, 1), uniform(-1, 1)};
        tl_mat4 stretch =
            tl_basis((tl_vec3){2, 0, 0}, (tl_vec3){0, i % 2 ? 3 : -3, 0}, (tl_vec3){0, 0, 0.5});
        tl_mat4 turn = tl_quat_matrix(tl_quat_about(axis, i % 5 ? uniform(0, TL_TURN) : TL_PI));
        tl_mat4 matrix = tl_mul(tl_translation(axis), tl_mul(turn, stretch));
        tl_trs parts = tl_trs_from_matrix(&matrix);
        for (int k = 0; k < 16; k++)
            assert_near(tl_trs_matrix(&parts).m[k], matrix.m[k], 1e-12);
    }
}

#define CLIP(name, node, path, kind, output)                                                       \
    "{`name`:`" name "`,`channels`:[{`sampler`:0,`target`:{`node`:" node ",`path`:`" path "`}}],"  \
    "`samplers`:[{`input`:2,`interpolation`:`" kind "`,`output`:" output "}]},"

static const char clips[] = MESH(
    "",
    "`targets`:[{`POSITION`:1},{`POSITION`:0}]") "`nodes`:[{`name`:`a`,`mesh`:0,`matrix`:[2,0,0,0,"
                                                 "0,2,0,0,0,0,2,0,0,0,0,1]},"
                                                 "{`name`:`b`,`mesh`:0,`weights`:[9,0]}],`"
                                                 "animations`:[" CLIP(
                                                     "slide", "0", "translation", "LINEAR",
                                                     "3") CLIP("jump", "0", "translation", "STEP",
                                                               "3") CLIP("ease", "0", "translation",
                                                                         "CUBICSPLINE", "4")
                                                     CLIP("turn", "0", "rotation", "LINEAR", "5")
                                                         CLIP("0", "1", "weights", "LINEAR", "6")
                                                             CLIP("grow", "0", "scale", "LINEAR",
                                                                  "3") "],";

static void start_clips(void) {
    start();
    FLOATS("SCALAR", 1, 3);
    FLOATS("VEC3", 1, 0, 0, 5, 0, 0);
    FLOATS("VEC3", 99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0); /* x = t³ */
    FLOATS("VEC4", 0, 0, 0, 1, 0, 0, -0.8660254F, -0.5F); /* 120° about z, with the sign flipped */
    FLOATS("SCALAR", 0, 1, 4, 0);
}

static void keys_are_stepped_joined_and_eased(void **state) {
    start_clips();
    load(clips);
    assert_near(model.clips[0].duration_s, 3, 0);
    static const struct {
        tl_play play;
        double x;
    } cases[] = {
        {{0, 0.5}, 1},      {{0, 1.5}, 2},     {{0, 7.5}, 2},      {{0, -0.5}, 4},
        {{0, 3}, 1},        {{0, 3, true}, 5}, {{0, -9, true}, 1}, {{1, 2.99}, 1},
        {{1, 3, true}, 5},  {{2, 1.5}, 3.375}, {{2, 2.5}, 15.625}, {{2, 0}, 1},
        {{2, 4, true}, 27},
    };
    for (int i = 0; i < TL_COUNT(cases); i++)
        assert_point(vertex_at(cases[i].play, "a", 1), cases[i].x + 4, 0, 0);
    assert_point(vertex_at((tl_play){3, 1.5}, "a", 1), 2 * sqrt(3), 2, 0);
    assert_point(vertex_at((tl_play){5, 2}, "a", 1), 6, 0, 0);
    assert_point(vertex_at((tl_play){4, 1.5}, "b", 1), 2 + 0.75 * 2, 0, 1);
    assert_point(vertex_at((tl_play){4, 1.5}, "a", 1), 4, 0, 0);
    assert_point(vertex_at(REST, "b", 1), 2, 0, 9);
}

static void clips_fade_without_allocating(void **state) {
    start_clips();
    load(clips);
    long before = allocation_count;
    tl_pose_play(&pose, (tl_play){0, 2.5});
    tl_pose_fade(&pose, (tl_play){3, 3, true}, 0.25); /* three quarters of 4, a quarter of 120° */
    tl_pose_finish(&pose);
    assert_point(tl_posed_vertex(&pose, 0, model.primitives, 1), 3 + 2 * sqrt(3), 2, 0);
    assert_point(tl_posed_bounds(&pose).max, 3 + 2 * sqrt(3), 3 * sqrt(3), 9);
    tl_pose_fade(&pose, (tl_play){4, 3, true}, 0.2);
    assert_floats(pose.weights + model.nodes[1].first_weight, 8, 0);
    assert_int_equal(allocation_count, before);
}

static void clips_are_found_by_name_or_number(void **state) {
    start_clips();
    load(clips);
    int clip = -1;
    assert_true(tl_model_find_clip(&model, "Turn", &clip, &error) && clip == 3);
    assert_true(tl_model_find_clip(&model, "5", &clip, &error) && clip == 5);
    assert_true(tl_model_find_clip(&model, "0", &clip, &error) && clip == 4);
    assert_refused(tl_model_find_clip(&model, "6", &clip, &error),
                   "no clip \"6\". Give a number from 0 to 5, or a name: \"slide\", \"jump\",");
}

/* Joint 0 is at (0, 0, 10). Joint 1 hangs from it by way of a node that doubles, and was bound at
 * (1, 0, 0). So the first moves a vertex p to p + (0, 0, 10), and the second to 2p + (0, 0, 10)
 * + (0, 4, 0) − (2, 0, 0). */
static const char rig[] = MESH(
    "`JOINTS_0`:2,`WEIGHTS_0`:3",
    "") "`nodes`:[{`name`:`a`,`mesh`:0,`skin`:1,`translation`:[100,0,0]},{`translation`:[0,2,0]},"
        "{`scale`:[2,2,2],`children`:[1]},{`translation`:[0,0,10],`children`:[2]},"
        "{`name`:`other`,`mesh`:0,`skin`:0},{`name`:`rigid`,`mesh`:0}],"
        "`skins`:[{`joints`:[1,3]},{`joints`:[3,1],`inverseBindMatrices`:4}],";

static void start_rig(void) {
    start();
    BYTES("VEC4", 1, 1, 1, 1, 200, 0, 0, 1, 0, 1, 0, 0);
    FLOATS("VEC4", 0, 0, 0, 0, 0, 0, 0, 1, 1, 3, 0, 0);
    FLOATS("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, //
           1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1);
}

static void a_skin_moves_its_vertices_and_the_node_does_not(void **state) {
    start_rig();
    load(rig);
    assert_point(vertex_at(REST, "a", 0), 0, 0, 10);
    assert_point(vertex_at(REST, "a", 1), 2, 4, 10);
    assert_point(vertex_at(REST, "a", 2), 0.75 * -2, 0.25 * 3 + 0.75 * 10, 10);
    assert_point(vertex_at(REST, "other", 0), 0, 4, 10);
    assert_point(vertex_at(REST, "rigid", 1), 2, 0, 0);
    assert_true(model.nodes[node_named("node_1")].is_joint);
    assert_false(model.nodes[node_named("node_2")].is_joint);
}

/* Node n is at x = n. The skin has all but the first. */
static bool try_joints(int count, const char *mesh) {
    tl_writer body = {0};
    append(&body, "%s`nodes`:[{`name`:`a`,`mesh`:0,`skin`:0}", mesh);
    for (int i = 1; i <= count; i++)
        append(&body, ",{`translation`:[%d,0,0]}", i);
    append(&body, "],`skins`:[{`joints`:[");
    for (int i = 1; i <= count; i++)
        append(&body, "%d,", i);
    append(&body, "]}],");
    bool opens = try_body(body.text);
    tl_writer_free(&body);
    return opens;
}

static void the_strongest_eight_of_256_joints_move_a_vertex(void **state) {
    start();
    BYTES("VEC4", 255, 0, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0);
    FLOATS("VEC4", 1, 0, 0, 0, 1, 1, 0.5F, 1, 1, 0, 0, 0);
    BYTES("VEC4", 0, 0, 0, 0, 4, 5, 6, 7, 0, 0, 0, 0);
    FLOATS("VEC4", 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0);
    BYTES("VEC4", 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0);
    FLOATS("VEC4", 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0);
    const char *mesh = MESH(
        "`JOINTS_0`:2,`WEIGHTS_0`:3,`JOINTS_1`:4,`WEIGHTS_1`:5,`JOINTS_2`:6,`WEIGHTS_2`:7", "");
    assert_true(try_joints(256, mesh));
    assert_point(vertex_at(REST, "a", 0), 256, 0, 0);
    assert_point(vertex_at(REST, "a", 1), 2 + (1 + 2 + 4 + 5 + 6 + 7 + 8 + 3 * 9) / 10.0, 0, 0);
    assert_contains(model.warnings, "more than 8 joints");
    assert_refused(try_joints(255, mesh),
                   "nodes[0]: meshes[0] uses joint 255, but skins[0] has only 255");
    assert_refused(try_joints(257, mesh), "skins[0]: it has 257 joints, and the limit is 256");
}

#define ACCESSORS(first) PLAIN "`accessors`:[{`type`:`VEC3`,`componentType`:5126," first "}],"
#define NODES(list) MESH("", "") "`nodes`:[" list "],"
#define KEYS(path, kind, output) PLAIN "`animations`:[" CLIP("", "0", path, kind, output) "],"

static const char *const mistakes[][2] = {
    {"`asset`:{`version`:`1.0`},", "asset.version: this is glTF \"1.0\""},
    {"`asset`:{`version`:`2.1`,`minVersion`:`2.1`},", "asset.minVersion: this is glTF \"2.1\""},
    {"`asset`:5,", "this JSON is not glTF"},
    {"`extensionsRequired`:[`KHR_draco_mesh_compression`],",
     "\"KHR_draco_mesh_compression\", which is not supported. In Blender's glTF export, turn off "
     "Compression"},
    {"`extensionsRequired`:[`KHR_materials_ior`,`X_new`],",
     "extensionsRequired[1]: the model needs the extension \"X_new\""},
    {"", "the model has no triangles"},
    {"`buffers`:[{`uri`:`gone.bin`,`byteLength`:1}],",
     "buffers[0]: the file \"gone.bin\" is missing"},
    {"`buffers`:[{`uri`:`data/é 1.bin`,`byteLength`:999}],",
     "buffers[0]: \"data/é 1.bin\" is cut short"},
    {"`buffers`:[{`uri`:`a/%2E%2E/%2e./b`}],",
     "buffers[0].uri: \"a/%2E%2E/%2e./b\" is not a file in the model's folder"},
    {"`buffers`:[{`uri`:`/b`}],", "is not a file in the model's folder"},
    {"`buffers`:[{`uri`:`file:b`}],", "is not a file in the model's folder"},
    {"`buffers`:[{`uri`:`data:;base64,AA*A`}],", "buffers[0].uri: character 16 is not base 64"},
    {"`buffers`:[{`byteLength`:4}],", "buffers[0]: there is no \"uri\""},
    {"`bufferViews`:[{`buffer`:0,`byteOffset`:2147483647,`byteLength`:2147483647}],",
     "bufferViews[0]: it ends at byte 4294967294"},
    {"`bufferViews`:[{`buffer`:0,`byteLength`:36,`byteStride`:8}],",
     "accessors[0]: an element takes 12 bytes"},
    {ACCESSORS("`bufferView`:0,`count`:3,`byteOffset`:4"),
     "accessors[0]: its 3 elements need 40 bytes, but bufferViews[0] has only 36"},
    {ACCESSORS("`bufferView`:0,`count`:1.5"), "accessors[0].count: expected a whole number from 1"},
    {ACCESSORS("`bufferView`:0"), "accessors[0]: \"count\" is missing"},
    {ACCESSORS("`count`:2000000000"), "accessors[0]: the model unpacks to more than 16 MB"},
    {ACCESSORS("`count`:3,`sparse`:{`count`:3,`indices`:{`bufferView`:3,`componentType`:5121},`"
               "values`:{`bufferView`:0}}"),
     "accessors[0]: sparse index 2 is 3, but there are only 3"},
    {MESH("", "`indices`:3") NODE,
     "accessors[3]: index 2 is 3, but the primitive has only 3 vertices"},
    {MESH("", "`indices`:2") NODE, "accessors[2].componentType: expected an unsigned integer"},
    {MESH("", "`indices`:6") NODE, "meshes[0].primitives[0]: 4 corners do not make triangles"},
    {MESH("", "`material`:0") NODE,
     "meshes[0].primitives[0].material: expected the index of one of the 0 materials, but found 0"},
    {MESH("`TANGENT`:0", "") NODE, "attributes.TANGENT: expected elements of 4 numbers"},
    {MESH("", "`targets`:[{`POSITION`:4}]") NODE,
     "targets[0].POSITION: expected 3 elements, but accessors[4] has 2"},
    {MESH("`TEXCOORD_0`:5", "") NODE, "accessors[5]: element 1 is not a finite number"},
    {MESH("`JOINTS_0`:7", "") NODE, "attributes: \"WEIGHTS_0\" is missing"},
    {MESH("`JOINTS_0`:7,`WEIGHTS_0`:7", "") NODE, "JOINTS_0: vertex 1 has joint 256"},
    {"`meshes`:[{`primitives`:[{`attributes`:{`POSITION`:0}},{`attributes`:{`POSITION`:0},`targets`"
     ":[{}]}]}],",
     "primitives[1]: it has 1 morph targets, but the primitive before it has 0"},
    {NODES("{`mesh`:-1}"), "nodes[0].mesh: expected the index of one of the 1 meshes"},
    {NODES("{`children`:[0]}"), "nodes[0]: it is its own ancestor"},
    {NODES("{},{`children`:[0,2]},{`children`:[1]}"),
     "nodes[1]: it is its own ancestor, by way of nodes[2]"},
    {NODES("{`children`:[2]},{`children`:[2]},{}"),
     "nodes[1].children[0]: nodes[2] is a child of nodes[0] already"},
    {NODES("{`children`:[1]},{}") "`scenes`:[{`nodes`:[1]}],",
     "scenes[0].nodes[0]: expected a root"},
    {NODES("{`scale`:[1,1]}"), "nodes[0].scale: expected a list of 3, but found a list of 2"},
    {NODES("{`scale`:[1,`1`,1]}"), "nodes[0].scale[1]: expected a number"},
    {NODES("{`rotation`:[0,0,0,0]}"), "nodes[0]: the rotation is all zeros"},
    {NODES("{`matrix`:[1,0,0,5,0,1,0,0,0,0,1,0,0,0,0,1]}"), "nodes[0]: the matrix's last row"},
    {PLAIN "`skins`:[{`joints`:[0,1]}],",
     "skins[0].joints[1]: expected the index of one of the 1 nodes"},
    {PLAIN "`skins`:[{`joints`:[0,0],`inverseBindMatrices`:8}],",
     "inverseBindMatrices: expected 2 elements"},
    {PLAIN "`materials`:[{`alphaMode`:`CLEAR`}],",
     "materials[0].alphaMode: expected one of OPAQUE, MASK, BLEND"},
    {KEYS("scale", "LINEAR", "4"), "accessors[2]: key 1 is at 1 s, before the key at 2 s"},
    {KEYS("scale", "CUBICSPLINE", "4"),
     "animations[0].samplers[0]: its 2 keys need 6 values, but its output has 2"},
    {KEYS("rotation", "STEP", "4"), "samplers[0].output: expected elements of 4 numbers"},
};

static void each_mistake_is_named(void **state) {
    start();
    FLOATS("SCALAR", 2, 1);
    BYTES("SCALAR", 0, 1, 3);
    FLOATS("VEC3", 0, 0, 0, 0, 0, 0);
    FLOATS("VEC2", 0, 0, 0, NAN, 0, 0);
    BYTES("SCALAR", 0, 1, 2, 0);
    ACCESSOR(uint16_t, 5123, false, "VEC4", 1, 0, 0, 0, 256, 0, 0, 0, 1, 0, 0, 0);
    FLOATS("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    for (int i = 0; i < TL_COUNT(mistakes); i++)
        assert_refused(try_body(mistakes[i][0]), mistakes[i][1]);

    model_file glb = glb_with(PLAIN);
    uint8_t *bytes = (uint8_t *)glb.bytes;
    for (size_t size = 4; size < glb.size; size += 7)
        assert_refused(try_model((model_file){"a.glb", bytes, size}, NULL),
                       "the file is cut short");
    bytes[21] = '?';
    assert_refused(try_model(glb, NULL), "the chunk of JSON: line 1: expected a key");
    bytes[15] = 0xFF;
    assert_refused(try_model(glb, NULL), "byte 12: a chunk of 42");
    bytes[4] = 1;
    assert_refused(try_model(glb, NULL), "version 1 of .glb");
    bytes[0] = 'G';
    assert_refused(try_model(glb, NULL), "byte 0: expected \"glTF\"");
}

/* In the item, # stands for the number of the next. */
static bool try_repeated(const char *before, const char *item, int count, const char *after) {
    tl_writer body = {0};
    tl_write(&body, before);
    int length = (int)strcspn(item, "#");
    for (int i = 1; i <= count; i++)
        append(&body, "%.*s%.0d%s", length, item, item[length] ? i : 0,
               item + length + !!item[length]);
    tl_write(&body, after);
    bool opens = try_body(body.text);
    tl_writer_free(&body);
    return opens;
}

static void limits_hold_to_the_last_one(void **state) {
    start();
    const char *chain = MESH("", "") "`nodes`:[";
    assert_true(try_repeated(chain, "{`children`:[#]},", 65535, "{`mesh`:0}],"));
    assert_int_equal(model.nodes[65535].parent, 65534);
    assert_refused(try_repeated(chain, "{},", 65537, "],"), "nodes: there are 65537");
    assert_refused(try_repeated("`materials`:[", "{},", 4097, "],"), "materials: there are 4097");
    assert_refused(try_repeated("`extras`:", "[", 64, ""), "nest more than 64 deep");
    assert_refused(try_repeated("`buffers`:[", "{`uri`:`data/é 1.bin`,`byteLength`:1},", 257, "],"),
                   "over 256 other files");
    assert_refused(try_repeated("`meshes`:[{`primitives`:[{`attributes`:{`POSITION`:0},`targets`:[",
                                "{},", 1025, "]}]}],"),
                   "1025 morph targets");
    tl_model_reader reader = tl_model_open("a.glb", draft.data, (256 << 20) + 1);
    assert_contains(reader.error.message, "over 256 MB");
}

static void a_small_file_cannot_ask_for_much(void **state) {
    start();
    append(&draft.accessors, "{`type`:`VEC3`,`componentType`:5126,`count`:90000},");
#define LARGE "{`attributes`:{`POSITION`:2,`NORMAL`:2}},"
    assert_refused(try_repeated("`meshes`:[{`primitives`:[", LARGE, 100, "]}],"),
                   "unpacks to more than 16 MB");
    assert_refused(
        try_repeated("`meshes`:[{`primitives`:[" LARGE "]}],`nodes`:[", "{`mesh`:0},", 667, "],"),
        "with node \"node_666\" the model shows over 20 million triangles");
}

static model_file glb_with_materials(void) {
    start();
    FLOATS("VEC2", 0, 1, 1, 1, 0, 0);
    return glb_with(joined(materials,
                           NODE "`meshes`:[{`primitives`:[{`material`:0,`targets`:[{`POSITION`:1}],"
                                "`attributes`:{`POSITION`:0,`COLOR_0`:1,`TEXCOORD_0`:2}}]}],"));
}

static void each_failed_allocation_is_an_error_value(void **state) {
    start_rig();
    assert_true(fail_each_allocation(glb_with(rig), NULL) > 30);
    start_clips();
    assert_true(fail_each_allocation(glb_with(clips), NULL) > 30);
    assert_true(fail_each_allocation(glb_with_materials(), NULL) > 30);
}

static void mutated_files_give_a_message_or_a_sound_model(void **state) {
    const char *alphabet = "{}[]\",:-.e%/";
    start_rig();
    assert_true(try_mutations(glb_with(rig), NULL, alphabet) > 100);
    start_clips();
    assert_true(try_mutations(glb_with(clips), NULL, alphabet) > 100);
    assert_true(try_mutations(glb_with_materials(), NULL, alphabet) > 100);
}

static int finish(void **state) {
    tl_writer_free(&draft.views);
    tl_writer_free(&draft.accessors);
    tl_writer_free(&draft.json);
    return unload_model(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_container_gives_the_triangle),
        cmocka_unit_test(earlier_buffers_outlive_their_answers),
        cmocka_unit_test(accessors_may_be_interleaved_normalised_and_sparse),
        cmocka_unit_test(strips_and_fans_become_triangles),
        cmocka_unit_test(missing_normals_are_flat_and_tangents_follow_the_picture),
        cmocka_unit_test(materials_keep_their_factors_and_maps),
        cmocka_unit_test(pictures_are_measured_from_their_headers),
        cmocka_unit_test(nodes_come_depth_first_with_names_of_their_own),
        cmocka_unit_test(a_matrix_comes_apart_and_together_again),
        cmocka_unit_test(keys_are_stepped_joined_and_eased),
        cmocka_unit_test(clips_fade_without_allocating),
        cmocka_unit_test(clips_are_found_by_name_or_number),
        cmocka_unit_test(a_skin_moves_its_vertices_and_the_node_does_not),
        cmocka_unit_test(the_strongest_eight_of_256_joints_move_a_vertex),
        cmocka_unit_test(each_mistake_is_named),
        cmocka_unit_test(limits_hold_to_the_last_one),
        cmocka_unit_test(a_small_file_cannot_ask_for_much),
        cmocka_unit_test(each_failed_allocation_is_an_error_value),
        cmocka_unit_test(mutated_files_give_a_message_or_a_sound_model),
    };
    return cmocka_run_group_tests(tests, NULL, finish);
}
