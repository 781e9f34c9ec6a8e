/* The questions that a figure's formulas put to the ephemeris. Angles are in radians, and
 * sim/globe.h defines the frames. */
#pragma once

/* Each question has up to three numbers as its answer. */
typedef enum {
    TL_ASK_HELIOCENTRIC, /* the geometric position in au, in the ecliptic2000 frame */
    TL_ASK_EQUATORIAL,   /* apparent right ascension, declination, and distance in au */
    TL_ASK_ECLIPTIC,     /* apparent longitude and latitude of date */
    TL_ASK_HORIZONTAL,   /* altitude and azimuth from a place */
    TL_ASK_APPEARANCE,   /* phase angle, angular radius and magnitude */
    TL_ASK_EARTH,        /* Greenwich sidereal time and obliquity */
} tl_sky_question;

/* Bodies are numbered as in tl_sky_body, and the Earth follows them. */
#define TL_SKY_BODY_WORDS "sun|moon|mercury|venus|mars|jupiter|saturn|uranus|neptune"

/* One operand holds both the question and the body, as question × this number + body. */
enum { TL_QUESTION_FACTOR = 16 };
