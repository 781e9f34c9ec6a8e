/* Which parameter a dropped file goes to, and which of Tellurion's own files each scene lists. */
#include "support.h"

#include "view/dropped_files.h"

#include <stdio.h>
#include <string.h>

#define FILE_OF(name, text)                                                                        \
    {                                                                                              \
        .start = { name, (const uint8_t *)(text), sizeof(text) - 1 }                               \
    }
#define URL_OF(file_name)                                                                          \
    {                                                                                              \
        .start = {.name = (file_name) }                                                            \
    }
#define PNG(depth_and_type) "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1" depth_and_type
#define LABEL "PDS_VERSION_ID = PDS3\r\n"

/* `expected` lists the parameters. A + marks a linked file, and a ? one whose bytes are needed. */
#define assert_assigned(scene, expected, ...)                                                      \
    check(scene, expected, (tl_dropped_file[]){__VA_ARGS__},                                       \
          (int)(sizeof((tl_dropped_file[]){__VA_ARGS__}) / sizeof(tl_dropped_file)))

static void check(const char *scene, const char *expected, tl_dropped_file *files, int count) {
    tl_assign_dropped_files(tl_scene_find(scene, &(tl_error){""}), files, count);
    char found[200] = "";
    for (int i = 0; i < count; i++)
        snprintf(found + strlen(found), sizeof found - strlen(found), "%s%s%s", i ? " " : "",
                 files[i].param ? files[i].param->name : "none",
                 files[i].match == TL_LINKED_MATCH        ? "+"
                 : files[i].match == TL_MATCH_NEEDS_BYTES ? "?"
                                                          : "");
    assert_string_equal(found, expected);
}

static void pictures_are_told_from_data(void **state) {
    assert_assigned("earth", "src cube-texture cube-texture src", URL_OF("gp.php"),
                    URL_OF("Logo.JPEG"), FILE_OF("", "<svg/>"), FILE_OF("", "<ndm><omm>"));
    assert_assigned("orrery", "src+ src", FILE_OF("a", PNG("\10\2")),
                    FILE_OF("s", "{\"texture\": \"data:image/svg+xml,<svg/>\"}"));
    assert_assigned("pivot", "none", URL_OF("a.png"));
}

static void a_model_takes_unknown_files_as_its_parts(void **state) {
    assert_assigned("model", "src+ src environment src+", FILE_OF("a.dat", "1"),
                    FILE_OF("a.bin", "glTF"), FILE_OF("sky", "#?RADIANCE"), URL_OF("a.mtl"));
    assert_assigned("model", "src src+", FILE_OF("a.fbx", "Kaydara"), FILE_OF("a.dat", "1"));
    assert_assigned("model", "src+", {{"a.dat"}, .is_awaited = true});
}

static void heights_are_told_from_an_orthoimage(void **state) {
    assert_assigned("mars", "src ortho", FILE_OF("a.png", PNG("\20\0")),
                    FILE_OF("b.png", PNG("\10\0")));
    assert_assigned("mars", "src? ortho", URL_OF("a.png"), URL_OF("ESP_1_ORTHO.IMG"));
    assert_assigned("mars", "ortho src src+", FILE_OF("a.jpg", "\xFF\xD8\xFF"),
                    FILE_OF("a.lbl", LABEL), FILE_OF("b.raw", "1"));
    assert_assigned("mars", "src ortho+ ortho", FILE_OF("dtm.img", LABEL), FILE_OF("c.IMG", "1"),
                    FILE_OF("c.lbl", LABEL "  BANDS = 3\r\n"));
}

static void a_film_is_told_from_its_path_and_terrain(void **state) {
    assert_assigned("film", "src path terrain terrain+ src+ src+",
                    FILE_OF("m.txt", "\xEF\xBB\xBF/*\n1 2 3\n*/ // 4\n{"),
                    FILE_OF("keys.json", "time,x\n0,1,-2e3\n"), FILE_OF("m.lbl", LABEL),
                    FILE_OF("m.img", "{"), FILE_OF("wall.gltf", "{"), FILE_OF("song", "OggS"));
    assert_assigned("film", "src? path", URL_OF("download"), URL_OF("keys.csv"));
}

static void assert_assets_are_listed(tl_view *view) {
    const tl_asset *assets[TL_MAX_ASSETS];
    for (int i = tl_frame_assets(tl_view_picture(view, 0), assets) - 1; i >= 0; i--) {
        int missing = !!assets[i]->file + !!assets[i]->preview;
        for (const char *const *file = view->scene->asset_files; file && *file; file++)
            missing -= (assets[i]->file && strcmp(*file, assets[i]->file) == 0) +
                       (assets[i]->preview && strcmp(*file, assets[i]->preview) == 0);
        assert_int_equal(missing, 0);
    }
}

static void a_scene_lists_the_assets_of_all_its_options(void **state) {
    for (int scene = 0; tl_scene_name(scene); scene++) {
        tl_view *view = view_with(tl_scene_name(scene), NULL, 0);
        for (int i = 0; i < view->params.count; i++) {
            const tl_param *param = &view->params.table[i];
            for (const tl_option *option = param->options; option && option->name; option++) {
                tl_view_set(view, &(tl_setting){param->name, option->name}, 1, 0, &(tl_error){""});
                assert_assets_are_listed(view);
                tl_view_set(view, &(tl_setting){param->name, NULL}, 1, 0, &(tl_error){""});
            }
        }
        tl_view_destroy(view);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_are_told_from_data),
        cmocka_unit_test(a_model_takes_unknown_files_as_its_parts),
        cmocka_unit_test(heights_are_told_from_an_orthoimage),
        cmocka_unit_test(a_film_is_told_from_its_path_and_terrain),
        cmocka_unit_test(a_scene_lists_the_assets_of_all_its_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
