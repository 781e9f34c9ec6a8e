/* The wasm exports through which a view asks for terrain patches and receives them; see
 * view/survey.h. */
#include "host/web/exports.h"

#include "view/survey.h"

_Static_assert(sizeof(tl_read_request) == 44 && TL_TRANSECT == 3,
               "as web/runtime/terrain/read-requests.js has it");

/* Returns NULL if the view needs nothing more. */
TL_EXPORT const tl_read_request *tl_web_read_request(tl_view *view, bool with_detail, double wall) {
    static tl_read_request request;
    request = tl_view_read_request(view, with_detail, wall);
    return request.kind == TL_NO_READ_REQUEST ? NULL : &request;
}

TL_EXPORT bool tl_web_take(tl_view *view, const tl_patch *patch) {
    return tl_view_take(view, patch, &tl_web_error);
}
