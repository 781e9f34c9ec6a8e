/* The sunlight on the Earth and the Moon, with the shadows that they cast on each other. */
#pragma once

#include "scenes/frame.h"
#include "sim/moon.h"

/* `world_from_equator` is the rotation from the equator frame of sim/globe.h to the world. */
tl_sunlight tl_sunlight_on_earth(const tl_moon *moon, const tl_mat4 *world_from_equator);
tl_sunlight tl_sunlight_on_moon(const tl_moon *moon, const tl_mat4 *world_from_equator);

/* Like tl_sunlight_on_earth(), for a caller that has no other use for the Moon. Unless a solar
 * eclipse is near, it uses a fast approximation: `occluder_radius` is then 0, and the Sun's
 * direction may be 0.02° off. */
tl_sunlight tl_earth_sunlight(double unix_seconds, const tl_mat4 *world_from_equator);
