#include "host/web/exports.h"

#include "render/relief.h"

TL_EXPORT bool tl_web_warm_up(int index) {
    return tl_web_renderer && tl_warm_up_relief(tl_web_renderer, index);
}
