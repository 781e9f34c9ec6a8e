/* Scene `pivot`: spin, revolution, and rotation about any axis. */
#include "scenes/pivot/pivot.h"

// clang-format off
#define XYZ(reach) TL_PARTS({.name = "x", .min = -(reach), .max = (reach)},                        \
                            {.name = "y", .min = -(reach), .max = (reach)},                        \
                            {.name = "z", .min = -(reach), .max = (reach)})
#define ANGLE(axis) {.name = (axis), .min = -180, .max = 180, .wraps = true}
#define PART(part) {.name = (part), .min = -1e12, .max = 1e12}

static const tl_param parameters[] = {
    TL_STOPWATCH_PARAMS(-1e15),
    TL_CAMERA_PARAM("20,24,39", 4, 1000),
    {.name = "lesson", .label = "Lesson", .group = "Lesson", .type = TL_CHOICE,
     .options = TL_OPTIONS({"revolve", "Spin and revolution", "orbit"},
                           {"local-world", "Local or world axis"}, {"gimbal", "Gimbal lock", "euler"},
                           {"slerp", "Slerp and Euler", "interpolation"}),
     .initial = "revolve", .help = TL_PARAM_HELP("What is shown")},
    {.name = "method", .label = "Method", .group = "Lesson", .when = "lesson=revolve",
     .type = TL_CHOICE,
     .options = TL_OPTIONS({"child", "Child of the planet"}, {"shell", "Empty shell", "group"},
                           {"nested", "Shell under the planet"}, {"matrix", "Matrix in three steps"},
                           {"self", "Own rotation only", "spin"}),
     .initial = "shell", .help = TL_PARAM_HELP("How the moon is turned")},
    {.name = "stage", .label = "Stage", .group = "Lesson", .when = "lesson=revolve method=matrix",
     .type = TL_NUMBER, .max = 3,
     .help = TL_PARAM_HELP("How many of the matrix's three steps the moving ghost has made; "
                           "if not given, it follows the time")},
    {.name = "blend", .label = "Blend", .group = "Lesson", .when = "lesson=slerp", .type = TL_NUMBER,
     .max = 1,
     .help = TL_PARAM_HELP("From the start at 0 to the goal at 1; "
                           "if not given, it goes to and fro")},
    {.name = "angle", .label = "Angle", .group = "Rotation", .when = "lesson=revolve|local-world",
     .type = TL_NUMBER, .min = -1e6, .max = 1e6, .slider_reach = 360, .unit = "°",
     .help = TL_PARAM_HELP("Right-handed about the axis; if not given, 30° × time")},
    {.name = "axis", .label = "Axis", .group = "Rotation", .when = "lesson=revolve|local-world",
     .type = TL_VECTOR, .parts = XYZ(1e12), .initial = "0,1,0",
     .help = TL_PARAM_HELP("Its direction, of any length but zero; or drag its tip")},
    {.name = "pivot", .label = "Pivot", .group = "Rotation", .when = "lesson=revolve",
     .type = TL_VECTOR, .parts = XYZ(1000), .initial = "0,0,0",
     .help = TL_PARAM_HELP("A point of the axis, for shell, nested and matrix; or drag it")},
    {.name = "planet-rate", .label = "Planet's rate", .group = "Rotation", .when = "lesson=revolve",
     .type = TL_NUMBER, .min = -4, .max = 4, .unit = "×", .initial = "1",
     .help = TL_PARAM_HELP("The planet spins about the axis's direction "
                           "by this many times the angle")},
    {.name = "euler", .label = "Euler angles", .group = "Orientation", .locked_with = "quaternion",
     .when = "lesson=local-world|gimbal|slerp", .type = TL_VECTOR, .has_sliders = true, .unit = "°",
     .parts = TL_PARTS(ANGLE("x"), ANGLE("y"), ANGLE("z")), .initial = "20,40,30",
     .help = TL_PARAM_HELP("The aircraft's orientation as Rx(x)·Ry(y)·Rz(z); "
                           "it sets the quaternion")},
    {.name = "quaternion", .label = "Quaternion", .group = "Orientation", .locked_with = "euler",
     .when = "lesson=local-world|gimbal|slerp", .type = TL_VECTOR, .has_sliders = true,
     .parts = TL_PARTS(PART("x"), PART("y"), PART("z"), PART("w")), .slider_reach = 1,
     .initial = "0.244792316,0.283114053,0.296882905,0.878512206",
     .help = TL_PARAM_HELP("The same orientation, of any length but zero; "
                           "it sets the Euler angles")},
    {.name = "euler-goal", .label = "Goal", .group = "Orientation", .when = "lesson=slerp",
     .type = TL_VECTOR, .has_sliders = true, .unit = "°",
     .parts = TL_PARTS(ANGLE("x"), ANGLE("y"), ANGLE("z")), .initial = "-150,-50,-130",
     .help = TL_PARAM_HELP("The Euler angles that the blend ends at")},
    TL_INTERFACE_PARAMS({"share", "Share"}),
};
// clang-format on

static const tl_readout readouts[] = {
    {"angle_deg", "Angle", "lesson=revolve|local-world", 1, .unit = "°"},
    {"moon_axis_distance_units", "Moon from the axis", "lesson=revolve", 2},
    {"difference_deg", "The two differ by", "lesson=local-world|slerp", 1, .unit = "°"},
    {"gimbal_gap_deg", "Outer to inner axis", "lesson=gimbal", 1, .unit = "°"},
    {"slerp_path_deg", "Slerp turns through", "lesson=slerp", 1, .unit = "°"},
    {"euler_path_deg", "Euler turns through", "lesson=slerp", 1, .unit = "°"},
};

double tl_pivot_angle(const tl_params *params, double time) {
    /* The time wraps after 1000 turns of 12 s each, to keep the angle precise. The wrap causes
     * no jump, because a planet whose rate has at most three decimals has also made a whole
     * number of turns by then. */
    const tl_value *angle = tl_get(params, "angle");
    return (angle->is_none ? 30 * fmod(time, 12000) : angle->numbers[0]) * TL_DEGREE;
}

static void evaluate(const tl_params *params, tl_frame *frame) {
    static void (*const lessons[])(const tl_params *, tl_frame *) = {
        tl_pivot_revolve, tl_pivot_local_and_world, tl_pivot_gimbal, tl_pivot_slerp};
    const double *orbit = tl_get(params, "camera")->numbers;
    frame->camera = (tl_camera){.axes = tl_identity(), .near = orbit[2] / 50, .far = 10000};
    frame->camera.field_of_view = 36 * TL_DEGREE;
    tl_camera_orbit(&frame->camera, orbit);
    frame->backdrop = (tl_colour){0.03F, 0.04F, 0.07F, 1};
    frame->is_diagram = true;
    frame->light.is_point = true;
    frame->light.position = (tl_vec3){-8, 22, 24};
    frame->light.strength = 0.8;
    frame->light.ambient = 0.2;
    bool has_angle = !tl_get(params, "angle")->is_none;
    bool has_ghost = tl_has(params, "method", "matrix") && tl_get(params, "stage")->is_none;
    const bool is_still[] = {has_angle && !has_ghost, has_angle, true,
                             !tl_get(params, "blend")->is_none};
    frame->is_still = is_still[tl_choice(params, "lesson")];
    lessons[tl_choice(params, "lesson")](params, frame);
}

static bool check(const tl_params *params, tl_error *error) {
    if (tl_length(tl_vector(params, "axis")) < 1e-100)
        return tl_fail(error, "axis: a vector of zeros has no direction. Give one such as 0,1,0.");
    return hypot(tl_length(tl_vector(params, "quaternion")),
                 tl_get(params, "quaternion")->numbers[3]) > 1e-100 ||
           tl_fail(error, "quaternion: four zeros are no rotation. For no turn, write 0,0,0,1.");
}

const tl_scene tl_scene_pivot = {
    .name = "pivot",
    .title = "Rotation about any axis",
    .params = parameters,
    .param_count = TL_COUNT(parameters),
    .readouts = readouts,
    .readout_count = TL_COUNT(readouts),
    .capacity = {.nodes = 4, .solids = 40, .segments = 640, .marks = 16},
    .clock = {.cycle_s = 12, .step_s = 0.5},
    .evaluate = evaluate,
    .drag = tl_pivot_drag,
    .check = check,
    .imply = tl_pivot_sync_orientation,
};
