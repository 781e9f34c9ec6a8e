/* Tests the renderer on a real GL context. tests/browser/ checks what its pictures show. */
#include "support.h"

#include "allocations.h"
#include "host/native/graphics.h"
#include "host/native/headless.h"
#include "render/assets.h"
#include "render/gl/uploads.h"
#include "render/pbr/models.h"

#include <stdlib.h>

enum { SIDE = 64, FRAMES = 40 };

static void a_figure_is_drawn_without_allocating_or_a_gl_error(void **state) {
    static uint8_t pixels[4 * SIDE * SIDE];
    static const char text[] =
        "n = slider(3, min: 3, max: 60, step: 1)\n"
        "inset(perspective(1, 1, 0.1, 9), translate(vec3(0, 0, -4)), pixels: n, depth_bits: 16)\n"
        "skybox()\n"
        "f(x, z) = sqrt(x + sin(t)) + z\n"
        "surface(f, -1, 1, -1, 1, steps: n, texture: \"checker\", show_levels: true)\n"
        "shader(fragment: \"void main() { o_colour = vec4(n / 60.0); }\") {\n sphere(steps: n)\n}\n"
        "for i from 1 to n {\n polygon(vec2(i, t), vec2(0), vec2(1, 2))\n}\n";
    invocation call = {.view = VIEW("figure", {"src", "a.tell"})};
    assert_true(tl_view_load(call.view, (tl_file){"a.tell", (const uint8_t *)text, strlen(text)},
                             NULL, 0, 0, &call.error));
    assert_true(headless_open(&call.error));
    tl_renderer *renderer = start_renderer(&call);
    assert_non_null(renderer);
    headless_begin(SIDE, SIDE);
    long before = 0;
    for (int frame = 0; frame < 10; frame++) {
        tl_render_stats stats;
        tl_view_edit(call.view, &(tl_edit){"n", {3 + 6 * frame}}, frame);
        assert_true(tl_render(renderer, tl_view_picture(call.view, frame),
                              (tl_target){SIDE, SIDE, 1, call.view}, &stats, &call.error));
        before = frame == 0 ? allocation_count : before; /* The first frame uploads the figure. */
    }
    assert_int_equal(allocation_count, before);
    assert_true(headless_read(SIDE, SIDE, pixels, &call.error));
    tl_renderer_destroy(renderer);
    headless_close();
    tl_view_destroy(call.view);
}

static void drawing_allocates_nothing_and_raises_no_gl_error(void **state) {
    static uint8_t pixels[4 * SIDE * SIDE];
    invocation call = {.view = EARTH({"show", "all"}, {"observer", "52,13"}, {"speed", "86400"},
                                     {"orbit", "molniya"}, {"orbit-show", "all"})};
    assert_true(load_sample(call.view, &call.error));
    assert_true(headless_open(&call.error));
    tl_renderer *renderer = start_renderer(&call);
    assert_non_null(renderer);
    headless_begin(SIDE, SIDE);

    long before = allocation_count;
    assert_true(before > 0);
    for (int frame = 0; frame < FRAMES; frame++) {
        tl_render_stats stats;
        set(call.view, "look", frame % 2 ? "classic" : "real", frame);
        tl_view_edit(call.view, &(tl_edit){"camera", {frame * 20, 10, 4}}, frame);
        tl_target target = {SIDE, SIDE, 1, call.view};
        assert_true(
            tl_render(renderer, tl_view_frame(call.view, frame), target, &stats, &call.error));
        assert_in_range(stats.draw_calls, 14, 20);
    }
    print_message("allocations in %d frames: %ld\n", FRAMES, allocation_count - before);
    assert_int_equal(allocation_count, before);
    assert_true(headless_read(SIDE, SIDE, pixels, &call.error));
    tl_renderer_destroy(renderer);
    headless_close();
    tl_view_destroy(call.view);
}

static int count_green(const uint8_t *pixels) {
    int count = 0;
    for (const uint8_t *rgb = pixels; rgb < pixels + (size_t)4 * SIDE * SIDE; rgb += 4)
        count += rgb[1] > rgb[0] + 60 && rgb[1] > rgb[2] + 60;
    return count;
}

static void draw(tl_renderer *renderer, const tl_frame *frame, invocation *call, uint8_t *pixels) {
    headless_begin(SIDE, SIDE);
    assert_true(tl_render(renderer, frame, (tl_target){SIDE, SIDE, 1, call->view},
                          &(tl_render_stats){0}, &call->error));
    assert_true(headless_read(SIDE, SIDE, pixels, &call->error));
}

/* A page uploads a large picture in several tasks, and may remove the widget between two of them.
 */
static void an_upload_outlasts_the_release_of_its_view_and_is_then_freed(void **state) {
    static const tl_asset logo = {.kind = TL_DECAL, .param = "cube-texture"};
    invocation call = {.view = VIEW("earth", {"speed", "0"})};
    assert_true(headless_open(&call.error));
    tl_renderer *renderer = tl_renderer_create();
    tl_upload *upload = tl_picture_begin(renderer, &logo, call.view, 1, 1);
    tl_release_assets(renderer, call.view);
    assert_ptr_equal(renderer->uploads, upload);
    tl_picture_rows(upload, 0, 1, (const uint8_t[]){1, 2, 3, 4});
    tl_picture_end(renderer, upload);
    assert_null(renderer->uploads);
    tl_renderer_destroy(renderer);
    tl_view_destroy(call.view);
    headless_close();
}

/* The second instance is large and green. It stands on the terrain first, and then under it. */
static void a_pbr_frame_has_recoloured_instances_and_terrain_and_allocates_nothing(void **state) {
    static uint8_t pixels[4 * SIDE * SIDE];
    tl_view *model = VIEW("model", {"bloom", "off"}, {"tone-mapping", "off"});
    invocation call = {.view = VIEW("mars", {"show", "none"}, {"labels", "off"})};
    tl_file figure = read_whole("assets/figure.glb");
    assert_true(tl_view_load(model, figure, NULL, 0, 0, &call.error));
    free((void *)figure.bytes);
    assert_true(tl_view_survey(call.view, &call.survey, (tl_files){0}, NULL, 0, &call.error));
    assert_true(headless_open(&call.error));
    tl_renderer *renderer = start_renderer(&call);
    assert_non_null(renderer);

    tl_frame frame = *tl_view_frame(call.view, 0);
    tl_pbr_frame pbr = *tl_view_frame(model, 0)->pbr;
    tl_model_instance instances[] = {pbr.instances[0], pbr.instances[0]};
    tl_model_material green[16];
    for (int i = 0; i < instances[1].pose->model->material_count; i++) {
        green[i] = instances[1].pose->model->materials[i];
        memcpy(green[i].base_colour, (float[]){0, 1, 0, 1}, sizeof green[i].base_colour);
    }
    instances[1].materials = green;
    pbr.instances = instances;
    pbr.mirror_count = 0;
    pbr.room = &(tl_room){.exists = false};
    pbr.centre = frame.camera.target;
    pbr.radius = tl_length(tl_sub(pbr.centre, tl_camera_eye(&frame.camera))) / 3;
    /* The terrain's textures are created in its first frame. */
    draw(renderer, &frame, &call, pixels);
    frame.pbr = &pbr;
    assert_true(tl_upload_models(renderer, &pbr, call.view, &call.error));

    long before = allocation_count;
    for (int is_buried = 0; is_buried < 2; is_buried++) {
        tl_vec3 foot = tl_add(pbr.centre, (tl_vec3){0, is_buried ? -pbr.radius : 0, 0});
        instances[1].world = tl_compose(foot, tl_identity(), pbr.radius / 2.2);
        draw(renderer, &frame, &call, pixels);
        assert_in_range(count_green(pixels), is_buried ? 0 : 15, is_buried ? 0 : 200);
        const uint8_t *ground = &pixels[4 * SIDE * SIDE / 8];
        assert_true(ground[0] > ground[2] + 20);
    }
    assert_int_equal(allocation_count, before);
    tl_renderer_destroy(renderer);
    headless_close();
    tl_survey_close(&call.survey);
    tl_view_destroy(call.view);
    tl_view_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_figure_is_drawn_without_allocating_or_a_gl_error),
        cmocka_unit_test(drawing_allocates_nothing_and_raises_no_gl_error),
        cmocka_unit_test(an_upload_outlasts_the_release_of_its_view_and_is_then_freed),
        cmocka_unit_test(a_pbr_frame_has_recoloured_instances_and_terrain_and_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
