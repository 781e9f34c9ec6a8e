/* Towns from the files that are compiled into the program, and time zones from the system. */
#pragma once

#include "scenes/place_host.h"

extern const tl_place_host native_place_host;
