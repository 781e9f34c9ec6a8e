/* The built-in functions of astronomy. Those for the Sun, Moon and planets only emit an instruction
 * that asks the ephemeris, so a build without an ephemeris can still compile them. */
#include "formats/figure/sky.h"

#include "formats/figure/builtins.h"

/* An entry's variant holds a question, and which of the answer's numbers it wants: 0, 1, 2 or
 * ALL_THREE. */
enum { ALL_THREE = 3 };
#define ASKS(question, part) (4 * TL_ASK_##question + (part))

/* The arguments are a body, a latitude and longitude if the question needs a place, and a time. */
static value ask(compiler *c, const value *arguments, int variant) {
    int question = variant / 4;
    int part = variant % 4;
    bool has_place = question == TL_ASK_HORIZONTAL;
    int in[4] = {
        tell_emit(c, OP_ADD, tell_constant(c, question * TL_QUESTION_FACTOR), arguments[0].at[0]),
        arguments[has_place ? 3 : 1].at[0],
        has_place ? arguments[1].at[0] : R_ZERO,
        has_place ? arguments[2].at[0] : R_ZERO,
    };
    c->figure->contents.uses_ephemeris = true;
    value result = tell_shaped(part == ALL_THREE ? 3 : 1, 1);
    for (int i = 0; i < result.rows; i++)
        result.at[i] = tell_emit4(c, (opcode)(OP_SKY_X + part % ALL_THREE + i), in);
    return result;
}

static value solve_kepler(compiler *c, const value *arguments, int code) {
    return tell_map(c, (opcode)code, &arguments[0], &arguments[1]);
}

#define BODY "body: " TL_SKY_BODY_WORDS
#define TIME ", time: number = t"
#define PLACE ", latitude: number, longitude: number"
#define WHEN "date(\"2027-08-02 10:07\")"
#define LUXOR "25.7 * deg, 32.6 * deg, " WHEN

/* clang-format off */
const builtin tell_sky[] = {
#define SECTION "Kepler's equation"
    IN_C("eccentric_anomaly", "mean_anomaly: number, e: number", solve_kepler, OP_KEPLER,
         "Solves Kepler's equation M = E − e sin E for E; the eccentricity e is below 1",
         "eccentric_anomaly(1, 0.5)"),
    FORMULA("true_anomaly", "mean_anomaly: number, e: number",
            "_true_anomaly(eccentric_anomaly(mean_anomaly, e), e / (1 + sqrt(1 - e^2)))",
            "The angle at the focus from the nearest point to the body; it grows without jumps",
            "true_anomaly(1, 0.5)"),
    FORMULA("kepler_position", "a: number, e: number, mean_anomaly: number",
            "a * _on_ellipse(eccentric_anomaly(mean_anomaly, e), e)",
            "The vec2 from the focus to a body on an ellipse whose nearest point is on +x",
            "kepler_position(1.5, 0.5, t)"),
    {"_true_anomaly", "E, b", NULL, "E + 2 * atan(b * sin(E), 1 - b * cos(E))"},
    {"_on_ellipse", "E, e", NULL, "vec2(cos(E) - e, sqrt(1 - e^2) * sin(E))"},
#undef SECTION

#define SECTION "The Sun, Moon and planets"
    IN_C("heliocentric", BODY "|earth" TIME, ask, ASKS(HELIOCENTRIC, ALL_THREE),
         "The vec3 from the Sun to a body in au; +y is the ecliptic's north, and +z the equinox of "
         "2000", "heliocentric(\"mars\", " WHEN ")"),
    FORMULA("geocentric", BODY TIME, "_heliocentric(body, time) - heliocentric(\"earth\", time)",
            "Like heliocentric, but from the Earth's centre", "geocentric(\"moon\", " WHEN ")"),
    IN_C("right_ascension", BODY TIME, ask, ASKS(EQUATORIAL, 0),
         "The apparent right ascension of date, from 0 to 2π",
         "right_ascension(\"sun\", " WHEN ") / deg"),
    IN_C("declination", BODY TIME, ask, ASKS(EQUATORIAL, 1), "The apparent declination of date",
         "declination(\"sun\", " WHEN ") / deg"),
    IN_C("body_distance", BODY TIME, ask, ASKS(EQUATORIAL, 2),
         "The distance from the Earth's centre, in au", "body_distance(\"sun\", " WHEN ")"),
    FORMULA("sky_direction", BODY TIME, "_direction(_equatorial(body, time))",
            "The unit vec3 to a body; +y is the celestial north pole, and +z the equinox of date",
            "sky_direction(\"sun\", " WHEN ")"),
    IN_C("ecliptic_longitude", BODY TIME, ask, ASKS(ECLIPTIC, 0),
         "The apparent ecliptic longitude of date, from 0 to 2π",
         "ecliptic_longitude(\"mars\", " WHEN ") / deg"),
    IN_C("ecliptic_latitude", BODY TIME, ask, ASKS(ECLIPTIC, 1),
         "The apparent ecliptic latitude of date", "ecliptic_latitude(\"moon\", " WHEN ") / deg"),
    IN_C("altitude", BODY PLACE TIME, ask, ASKS(HORIZONTAL, 0),
         "The angle above the horizon at a place, without refraction",
         "altitude(\"sun\", " LUXOR ") / deg"),
    IN_C("azimuth", BODY PLACE TIME, ask, ASKS(HORIZONTAL, 1),
         "The bearing from a place, clockwise from north", "azimuth(\"sun\", " LUXOR ") / deg"),
    IN_C("phase_angle", BODY TIME, ask, ASKS(APPEARANCE, 0),
         "The angle at a body between the Sun and the Earth",
         "phase_angle(\"venus\", " WHEN ") / deg"),
    FORMULA("illuminated_fraction", BODY TIME, "(1 + cos(_appearance(body, time).x)) / 2",
            "The lit share of a body's disc, from 0 to 1",
            "illuminated_fraction(\"moon\", " WHEN ")"),
    IN_C("angular_radius", BODY TIME, ask, ASKS(APPEARANCE, 1),
         "Half the angle that a body's disc covers", "angular_radius(\"moon\", " WHEN ") / deg"),
    IN_C("magnitude", BODY TIME, ask, ASKS(APPEARANCE, 2), "The visual magnitude",
         "magnitude(\"jupiter\", " WHEN ")"),
    FORMULA("sidereal_time", "longitude: number" TIME, "mod(_earth(0, time).x + longitude, 2 * pi)",
            "The local apparent sidereal time, as an angle from 0 to 2π",
            "sidereal_time(0, " WHEN ") / deg / 15"),
    FORMULA("obliquity", "time: number = t", "_earth(0, time).y",
            "The tilt of the Earth's axis", "obliquity(" WHEN ") / deg"),
    FORMULA("earth_rotation", "time: number = t", "rotate(_earth(0, time).x + pi, vec3(0, 1, 0))",
            "The mat4 that turns the Earth's globe to its true angle, in the axes of sky_direction",
            "earth_rotation(" WHEN ")[2]"),
    {"_heliocentric", "body, time", .compile = ask, .variant = ASKS(HELIOCENTRIC, ALL_THREE)},
    {"_equatorial", "body, time", .compile = ask, .variant = ASKS(EQUATORIAL, ALL_THREE)},
    {"_appearance", "body, time", .compile = ask, .variant = ASKS(APPEARANCE, ALL_THREE)},
    {"_earth", "body, time", .compile = ask, .variant = ASKS(EARTH, ALL_THREE)},
    {"_direction", "a", NULL, "vec3(cos(a.y) * sin(a.x), sin(a.y), cos(a.y) * cos(a.x))"},
    {0},
};
/* clang-format on */
