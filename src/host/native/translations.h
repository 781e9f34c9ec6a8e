/* The translations of web/locales/, for the labels in a picture. */
#pragma once

#include "view/view.h"

/* Returns tl_target's `translations` for the view's parameter `lang`, or NULL for English. The
 * program draws in one language only, so they last until it ends. */
const char *const *label_translations(const tl_view *view);
