/* The command `tellurion view`, which opens a GLFW window. The window's title shows the time and
 * the speed. */
#include "host/native/graphics.h"

#include "host/native/shader_watch.h"
#include "host/native/source_watch.h"
#include "scenes/place.h"
#include "sim/calendar.h"
#include "view/input.h"

#define GLFW_INCLUDE_ES3
#include <GLFW/glfw3.h>
#include <stdio.h>

#define CLICK_PIXELS 4.0
#define WHEEL_ZOOM 1.12
#define TITLE_INTERVAL_S 0.25

typedef struct {
    double x, y;
} point;

typedef struct {
    tl_view *view;
    bool is_pressed, is_dragging;
    bool is_new; /* an event has arrived since the last frame */
    point last;  /* the pointer's position at the press or the latest drag, in window pixels */
} input;

/* Every event handler calls this, because any event may change the picture. */
static input *note_event(GLFWwindow *window) {
    input *state = glfwGetWindowUserPointer(window);
    state->is_new = true;
    return state;
}

static void on_damage(GLFWwindow *window) {
    note_event(window);
}

static void on_resize(GLFWwindow *window, int width, int height) {
    (void)width;
    (void)height;
    note_event(window);
}

static void on_iconify(GLFWwindow *window, int is_iconified) {
    (void)is_iconified;
    note_event(window);
}

static point cursor_of(GLFWwindow *window) {
    point cursor;
    glfwGetCursorPos(window, &cursor.x, &cursor.y);
    return cursor;
}

/* Converts window pixels to the picture coordinates of view/input.h. */
static point in_picture(GLFWwindow *window, point pixel) {
    int width = 1;
    int height = 1;
    glfwGetWindowSize(window, &width, &height);
    double shorter = fmax(fmin(width, height), 1);
    return (point){(2 * pixel.x - width) / shorter, (height - 2 * pixel.y) / shorter};
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    input *state = note_event(window);
    if (button != GLFW_MOUSE_BUTTON_LEFT)
        return;
    point at = in_picture(window, cursor_of(window));
    if (action == GLFW_PRESS)
        tl_view_grab(state->view, at.x, at.y, wall_clock());
    else
        tl_view_release(state->view, wall_clock());
    if (action == GLFW_RELEASE && state->is_pressed && !state->is_dragging) {
        point corner = in_picture(window, (point){0, 0});
        tl_view_click(state->view, at.x, at.y, -corner.x / corner.y, wall_clock());
    }
    *state = (input){state->view, .is_pressed = action == GLFW_PRESS, .is_new = true,
                     .last = cursor_of(window)};
}

static void on_move(GLFWwindow *window, double x, double y) {
    input *state = note_event(window);
    state->is_dragging |= hypot(x - state->last.x, y - state->last.y) > CLICK_PIXELS;
    if (!state->is_pressed || !state->is_dragging)
        return;
    point from = in_picture(window, state->last);
    state->last = (point){x, y};
    point to = in_picture(window, state->last);
    if (state->view->held.handle.param)
        tl_view_move_held(state->view, to.x, to.y, wall_clock());
    else if (glfwGetKey(window, GLFW_KEY_LEFT_SHIFT) || glfwGetKey(window, GLFW_KEY_RIGHT_SHIFT))
        tl_view_pan(state->view, to.x - from.x, to.y - from.y, wall_clock());
    else
        tl_view_drag(state->view, to.x - from.x, to.y - from.y, wall_clock());
}

static void on_scroll(GLFWwindow *window, double sideways, double notches) {
    (void)sideways;
    input *state = note_event(window);
    tl_view_zoom(state->view, pow(WHEEL_ZOOM, -notches), wall_clock());
}

static void on_character(GLFWwindow *window, unsigned code_point) {
    input *state = note_event(window);
    if (code_point < 0x80)
        tl_view_act(state->view, (const char[]){(char)code_point, '\0'}, wall_clock());
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    static const struct {
        int key;
        const char *name;
    } names[] = {{GLFW_KEY_LEFT, "ArrowLeft"}, {GLFW_KEY_RIGHT, "ArrowRight"},
                 {GLFW_KEY_UP, "ArrowUp"},     {GLFW_KEY_DOWN, "ArrowDown"},
                 {GLFW_KEY_HOME, "Home"},      {GLFW_KEY_ENTER, "Enter"}};
    (void)scancode;
    (void)modifiers;
    input *state = note_event(window);
    if (key == GLFW_KEY_ESCAPE)
        glfwSetWindowShouldClose(window, GLFW_TRUE);
    for (int i = 0; i < TL_COUNT(names) && action != GLFW_RELEASE; i++)
        if (names[i].key == key)
            tl_view_act(state->view, names[i].name, wall_clock());
}

static void set_title(GLFWwindow *window, const tl_view *view, double frames_per_second) {
    char title[224];
    double speed = tl_number(&view->params, "speed");
    char when[96];
    if (tl_view_has_dates(view)) {
        const tl_value *zone = tl_given(&view->params, "zone");
        double offset = tl_zone_offset_s(&view->params, view->frame.time);
        tl_timestamp time = tl_format_time(view->frame.time + offset);
        snprintf(when, sizeof when, "%.10s %.8s %.64s", time.text, time.text + sizeof "YYYY-MM-DD",
                 zone ? zone->text : "UTC");
    } else {
        snprintf(when, sizeof when, "%.2f s", view->frame.time);
    }
    int length =
        snprintf(title, sizeof title, "Tellurion: %s, %s, %s%s", view->scene->name, when,
                 speed == 0 ? "paused" : tl_format_number(speed).text, speed == 0 ? "" : "×");
    if (tl_is_on(&view->params, "fps") && speed != 0)
        snprintf(title + length, sizeof title - (size_t)length, ", %.0f fps", frames_per_second);
    glfwSetWindowTitle(window, title);
}

/* The files that are read again when the user saves them. */
typedef struct {
    shader_watch shaders;
    source_watch source;
} watches;

/* Returns true if a saved file has changed the picture. */
static bool reload_saved(watches *watch, invocation *call) {
    return look_for_saves(&watch->shaders, glfwGetTime()) ||
           reload_source(&watch->source, watch->shaders.renderer, glfwGetTime(), call);
}

/* Sleeps until an event or a saved file makes a new frame necessary. */
static void wait_for_change(GLFWwindow *window, watches *watch, invocation *call) {
    input *state = glfwGetWindowUserPointer(window);
    state->is_new = false;
    while (!state->is_new && !glfwWindowShouldClose(window) && !reload_saved(watch, call))
        glfwWaitEventsTimeout(SHADER_LOOK_INTERVAL_S);
}

static bool animate(GLFWwindow *window, watches *watch, invocation *call) {
    double titled = -1;
    for (int frames = 1; !glfwWindowShouldClose(window); frames++) {
        tl_target target = {.owner = call->view, .translations = label_translations(call->view)};
        float scale = 1;
        glfwGetFramebufferSize(window, &target.width, &target.height);
        glfwGetWindowContentScale(window, &scale, NULL);
        target.pixel_ratio = scale;
        if (!refine_terrain(call, 1, wall_clock()))
            return false;
        call->view->screen.aspect = target.width / fmax(target.height, 1);
        call->view->screen.height = target.height / target.pixel_ratio;
        const tl_frame *frame = tl_view_picture(call->view, wall_clock());
        bool is_shown =
            target.width > 0 && target.height > 0 && !glfwGetWindowAttrib(window, GLFW_ICONIFIED);
        if (is_shown && !draw_watched(&watch->shaders, frame, target, call) &&
            !report_drawing(&watch->source, call))
            return false;
        glfwSwapBuffers(window);

        bool is_still = !is_shown || tl_number(&call->view->params, "speed") == 0 ||
                        call->view->scene->clock.is_unused;
        if (is_still || glfwGetTime() - titled > TITLE_INTERVAL_S) {
            set_title(window, call->view, frames / (glfwGetTime() - titled));
            titled = glfwGetTime();
            frames = 0;
        }
        is_still &= tl_view_read_request(call->view, true, wall_clock()).kind == TL_NO_READ_REQUEST;
        if (is_still) {
            wait_for_change(window, watch, call);
        } else {
            glfwPollEvents();
            reload_saved(watch, call);
        }
    }
    return true;
}

static GLFWwindow *open_window(int width, int height, input *state) {
    if (!glfwInit())
        return NULL;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_SAMPLES, 4);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(width, height, "Tellurion", NULL, NULL);
    if (!window)
        return NULL;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(window, state);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetCharCallback(window, on_character);
    glfwSetKeyCallback(window, on_key);
    glfwSetWindowRefreshCallback(window, on_damage);
    glfwSetFramebufferSizeCallback(window, on_resize);
    glfwSetWindowIconifyCallback(window, on_iconify);
    return window;
}

static exit_status run(invocation *call) {
    int width = 0;
    int height = 0;
    if (!parse_size(call->options[0], &width, &height, &call->error))
        return EXIT_BAD_CALL;
    input state = {.view = call->view};
    GLFWwindow *window = open_window(width, height, &state);
    if (!window) {
        const char *cause = NULL;
        glfwGetError(&cause);
        tl_fail(&call->error, "no window could be opened (%s). Without a display, use render.",
                cause ? cause : "no OpenGL ES 3");
    }
    tl_renderer *renderer = window ? start_renderer(call) : NULL;
    if (renderer)
        fprintf(stderr, "Drag to orbit, scroll to zoom. Space pauses, F is faster, S is slower; "
                        "tellurion --help lists all keys.\n");
    watches watch = {.source = watch_source(call->view)};
    bool ok = renderer && start_watch(&watch.shaders, renderer, call->options[1], &call->error) &&
              animate(window, &watch, call);
    end_watch(&watch.shaders);
    tl_renderer_destroy(renderer);
    glfwTerminate();
    return ok ? EXIT_OK : EXIT_BAD_FILE;
}

const command view_command = {"view", {"size", "shaders"}, MAY_TAKE_SCENE, run};
