/* Reads OMM in JSON. The reader works directly on the lexer's tokens and builds no tree. A large
 * catalogue therefore needs little memory, and the complete entries of a damaged or truncated file
 * can still be read. */
#include "formats/catalogue/reader.h"

#include "formats/json_lexer.h"

#include <string.h>

void tl_read_omm_json(reader *in, char *text) {
    omm_record record = {0};
    int key = -1; /* the OMM key whose value comes next */
    int depth = 0;
    const char *last_string = "";
    tl_json_token token = tl_json_start(text);
    for (tl_json_advance(&token); token.kind != TL_TOKEN_END && !in->has_failed;
         tl_json_advance(&token)) {
        char symbol = (char)(token.kind == TL_TOKEN_SYMBOL ? *token.start : 0);
        depth += (symbol == '[' || symbol == '{') - (symbol == ']' || symbol == '}');
        if (token.kind == TL_TOKEN_STRING) {
            char *value = tl_json_take_text(&token);
            tl_omm_set(in, &record, token.line, key, value);
            last_string = value;
        } else if (token.kind == TL_TOKEN_BARE && key >= 0) {
            char *value = tl_json_take_text(&token);
            if (strcmp(value, "null") == 0)
                *value = '\0';
            tl_omm_set(in, &record, token.line, key, value);
        } else if (token.kind == TL_TOKEN_UNCLOSED_STRING) {
            tl_catalogue_warn(in, token.line, "a text has no closing quote, and is left out.");
        } else if (token.kind == TL_TOKEN_BARE && depth > 0 &&
                   memchr(token.start, '"', (size_t)(token.end - token.start))) {
            tl_catalogue_warn(in, token.line, "a text has no opening quote, and is left out.");
        } else if (symbol == '}') {
            tl_omm_finish(in, &record);
        }
        key = symbol == ':' ? tl_omm_key(last_string) : -1;
    }
    if (record.line || depth > 0)
        tl_omm_cut_short(in, &record, token.line);
}
