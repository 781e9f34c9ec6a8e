/* The core library's whole interface. Start with view/view.h, or with sim/sun.h for the astronomy.
 */
#pragma once

#include "formats/camera_path.h"
#include "formats/catalogue.h"
#include "formats/model_reader.h"
#include "formats/pose.h"
#include "formats/time_text.h"
#include "sim/calendar.h"
#include "sim/daylight.h"
#include "sim/eclipse.h"
#include "sim/ephemeris.h"
#include "sim/glass.h"
#include "sim/moon.h"
#include "sim/passes.h"
#include "sim/planets.h"
#include "sim/sun.h"
#include "sim/teme.h"
#include "sim/timescale.h"
#include "view/describe.h"
#include "view/input.h"
#include "view/state.h"
#include "view/survey.h"
