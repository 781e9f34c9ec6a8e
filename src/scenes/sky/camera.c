/* The three views of the sky, their projections, and what dragging and zooming do to them. */
#include "scenes/sky/sky.h"

#include <string.h>

/* No picture reaches farther from its centre than this, in units of half its shorter side. */
#define FARTHEST_CORNER 4.0

/* The parameter `direction` as a longitude and a latitude in the frame that the camera holds still.
 */
typedef struct {
    double longitude, latitude;
} bearing;

static bool holds_stars(const tl_params *params) {
    return tl_has(params, "frame", "stars");
}

bool tl_sky_is_following(const tl_sky *sky) {
    return sky->target.name && tl_is_on(sky->params, "follow");
}

/* Returns the azimuth and altitude of a direction, or its right ascension and declination. */
static bearing bearing_of(const tl_sky *sky, tl_vec3 direction, bool among_stars) {
    tl_mat4 equator_from_horizon = tl_inverse_rotation(sky->viewpoint.horizon_from_equator);
    tl_vec3 v = among_stars ? tl_transform_direction(&equator_from_horizon, direction) : direction;
    return (bearing){atan2(v.x, among_stars ? v.z : -v.z), atan2(v.y, hypot(v.x, v.z))};
}

static tl_mat4 horizon_from_view(const tl_sky *sky, bearing look) {
    if (!holds_stars(sky->params))
        return tl_mul(tl_rotation_y(-look.longitude), tl_rotation_x(look.latitude));
    return tl_mul(sky->viewpoint.horizon_from_equator,
                  tl_mul(tl_rotation_y(look.longitude + TL_PI), tl_rotation_x(look.latitude)));
}

/* Returns where the ground view looks: at the target that it follows, or else in `direction`. With
 * neither, it faces the equator, where the Sun and planets pass, and has the horizon low in the
 * picture. If it holds the stars still, it faces Orion instead, at right ascension 84°. */
static bearing ground_bearing(const tl_sky *sky) {
    const tl_value *look = tl_get(sky->params, "direction");
    if (tl_sky_is_following(sky)) {
        tl_vec3 seen = tl_sky_seen(sky, tl_sky_direction(sky, sky->target_place.direction));
        return bearing_of(sky, seen, holds_stars(sky->params));
    }
    if (!look->is_none)
        return (bearing){look->numbers[0] * TL_DEGREE, look->numbers[1] * TL_DEGREE};
    if (holds_stars(sky->params))
        return (bearing){84 * TL_DEGREE, 0};
    double field = tl_number(sky->params, "field") * TL_DEGREE;
    return (bearing){sky->place.lat < 0 ? 0 : TL_PI, 2 * atan(0.72 * tan(field / 4))};
}

/* The chart has the zenith at its centre and north at the top. If it holds the stars still, it is
 * a planisphere. The celestial pole is then at its centre, and it shows the stars that ever rise,
 * up to 30° beyond the celestial equator. */
static tl_sky_projection chart_projection(const tl_sky *sky) {
    const double *chart = tl_get(sky->params, "chart")->numbers;
    bearing centre = {TL_PI, TL_PI / 2};
    double radius = TL_PI / 2;
    if (holds_stars(sky->params)) {
        centre.latitude = sky->place.lat < 0 ? -TL_PI / 2 : TL_PI / 2;
        radius = fmin(TL_PI - fabs(sky->place.lat), 120 * TL_DEGREE);
    }
    return (tl_sky_projection){false, tl_inverse_rotation(horizon_from_view(sky, centre)),
                               0.9 * chart[2] / tan(radius / 2), -chart[0] * chart[2],
                               -chart[1] * chart[2]};
}

static tl_sky_projection dome_projection(const tl_sky *sky) {
    const double *orbit = tl_get(sky->params, "camera")->numbers;
    tl_camera camera = {.axes = holds_stars(sky->params)
                                    ? sky->viewpoint.horizon_from_equator
                                    : tl_rotation_y(sky->place.lat < 0 ? TL_PI : 0)};
    tl_camera_orbit(&camera, (double[]){orbit[0], orbit[1], 0});
    return (tl_sky_projection){true, tl_inverse_rotation(camera.pose), 2.55 / orbit[2]};
}

void tl_sky_place_camera(tl_sky *sky) {
    tl_sky_projection *projection = &sky->celestial->projection;
    if (sky->view == TL_GROUND_VIEW)
        *projection = (tl_sky_projection){
            false, tl_inverse_rotation(horizon_from_view(sky, ground_bearing(sky))),
            1 / tan(tl_number(sky->params, "field") * TL_DEGREE / 4)};
    else
        *projection = sky->view == TL_DOME_VIEW ? dome_projection(sky) : chart_projection(sky);
    sky->field = 4 * atan(1 / projection->scale);
    sky->axis = tl_sky_unproject(sky, 0, 0);
    sky->reach = sky->view == TL_DOME_VIEW ? 2 : 2 * sin(atan(FARTHEST_CORNER / projection->scale));
    /* That formula assumes that the view's axis is at the picture's centre. A chart can be moved
     * off the centre, so it gets a looser bound. */
    if (sky->view == TL_CHART_VIEW)
        sky->reach = fmin(2 * FARTHEST_CORNER / projection->scale, 2);
}

tl_vec3 tl_sky_project(const tl_sky *sky, tl_vec3 seen) {
    const tl_sky_projection *projection = &sky->celestial->projection;
    tl_vec3 v = tl_transform_direction(&projection->view_from_horizon, seen);
    if (projection->is_from_outside)
        return tl_times(v, projection->scale);
    double stretch = projection->scale / fmax(1 - v.z, 1e-9);
    return (tl_vec3){projection->x + v.x * stretch, projection->y + v.y * stretch, 0};
}

tl_vec3 tl_sky_unproject(const tl_sky *sky, double x, double y) {
    const tl_sky_projection *projection = &sky->celestial->projection;
    x = (x - projection->x) / projection->scale;
    y = (y - projection->y) / projection->scale;
    double square = x * x + y * y;
    tl_vec3 v = projection->is_from_outside ? (tl_vec3){x, y, sqrt(fmax(1 - square, 0))}
                                            : (tl_vec3){2 * x, 2 * y, square - 1};
    tl_mat4 back = tl_inverse_rotation(projection->view_from_horizon);
    return tl_transform_direction(&back, tl_normalize(v));
}

/* The angles are rounded to well under a pixel, which keeps links short. */
static void change_look(const tl_sky *sky, bearing look, tl_changes *changes) {
    const double degrees[] = {tl_mod(look.longitude / TL_DEGREE, 360),
                              tl_clamp(look.latitude / TL_DEGREE, -90, 90)};
    double field = tl_number(sky->params, "field");
    tl_change_rounded(changes, "direction", degrees, 2, pow(10, ceil(3.5 - log10(field))));
}

void tl_sky_hold_camera(const tl_sky *sky, tl_changes *changes) {
    if (tl_sky_is_following(sky))
        change_look(sky, ground_bearing(sky), changes);
    tl_change_text(changes, "follow", "off");
}

static void steer_ground(const tl_sky *sky, tl_steering move, tl_changes *changes) {
    if (move.pans &&
        tl_sky_is_following(sky)) /* Two fingers that pinch always pan a little, too. */
        return;
    double field = tl_number(sky->params, "field");
    if (move.zoom != 1) {
        double zoomed = tl_clamp(field * move.zoom, TL_NARROWEST_FIELD, TL_WIDEST_FIELD);
        tl_change_rounded(changes, "field", &zoomed, 1, pow(10, ceil(3 - log10(zoomed))));
    }
    if (move.zoom != 1 && (tl_sky_is_following(sky) || !tl_get(sky->params, "direction")->is_none))
        return;
    /* The sky at the picture's centre moves with the pointer. */
    bearing look = ground_bearing(sky);
    double radians = 2 / sky->celestial->projection.scale;
    double leftward = holds_stars(sky->params) ? 1 : -1;
    look.longitude += leftward * move.x * radians / fmax(cos(look.latitude), fmin(radians, 1));
    look.latitude -= move.y * radians;
    change_look(sky, look, changes);
}

static void steer_chart(const tl_params *params, tl_steering move, tl_changes *changes) {
    const double *chart = tl_get(params, "chart")->numbers;
    double zoom = tl_clamp(chart[2] / move.zoom, 1, 20);
    double limit = 1 - 1 / zoom; /* Zooming out brings the chart back to the centre. */
    const double moved[] = {tl_clamp(chart[0] - move.x / zoom, -limit, limit),
                            tl_clamp(chart[1] - move.y / zoom, -limit, limit), zoom};
    tl_change_rounded(changes, "chart", moved, 3, 1e4);
}

static void steer_dome(const tl_params *params, tl_steering move, tl_changes *changes) {
    const double *orbit = tl_get(params, "camera")->numbers;
    const double moved[] = {tl_wrap_degrees(orbit[0] - 70 * move.x),
                            tl_clamp(orbit[1] - 70 * move.y, -90, 90),
                            tl_clamp(orbit[2] * move.zoom, 1, 6)};
    tl_change_rounded(changes, "camera", moved, 3, 1e3);
}

void tl_sky_steer(const tl_params *params, double time, tl_steering move, tl_changes *changes) {
    tl_sky sky = tl_sky_observe(params, time, &(tl_celestial_frame){0});
    if (sky.view == TL_GROUND_VIEW)
        steer_ground(&sky, move, changes);
    else
        (sky.view == TL_DOME_VIEW ? steer_dome : steer_chart)(params, move, changes);
}

/* The picture keeps its centre when the user stops following, removes the target, or changes what
 * the camera holds still. */
void tl_sky_transition(const tl_params *params, const char *param, double time,
                       tl_changes *changes) {
    tl_sky sky = tl_sky_observe(params, time, &(tl_celestial_frame){0});
    tl_mat4 turn = horizon_from_view(&sky, ground_bearing(&sky));
    bool changes_frame = strcmp(param, "frame") == 0;
    bool ends_following = tl_sky_is_following(&sky) && strcmp(param, "follow") == 0;
    bool changes_target = tl_sky_is_following(&sky) && strcmp(param, "target") == 0;
    if (!changes_frame && !ends_following && !changes_target)
        return;
    tl_vec3 ahead = tl_times(tl_column(&turn, 2), -1);
    change_look(&sky, bearing_of(&sky, ahead, holds_stars(params) != changes_frame), changes);
    tl_change_text(changes, "follow", tl_is_on(params, "follow") && !ends_following ? "on" : "off");
}
