/* The wasm exports that search the list of towns and the map of zones, for
 * web/runtime/bindings/place-file.js. A zero byte follows each file. */
#include "host/web/exports.h"

#include "host/web/place_query.h"

TL_EXPORT bool tl_web_answer(tl_place_query *query, const char *file, size_t size) {
    if (query->question == TL_FIND_TOWN)
        return tl_find_town(file, query->text, &query->town, &query->error);
    if (query->question == TL_FIND_ZONE_AT)
        return tl_zone_on_map((const uint8_t *)file, size, query->town.degrees, &query->town.zone);
    tl_suggest_zone(file, query->text, &query->error);
    return true;
}

TL_EXPORT const char *tl_web_complete_town(const char *list, const char *text,
                                           const char *language) {
    tl_complete_town(list, text, language, tl_web_begin_text());
    return tl_web_end_text();
}
