/* The JSON lexer (tokenizer). json_parser.c builds a tree from its tokens, and the satellite reader
 * in catalogue/omm_json.c takes them one at a time. The lexer never fails: each caller decides what
 * to do with a malformed token. */
#pragma once

#include <stdbool.h>

typedef enum {
    TL_TOKEN_END,
    TL_TOKEN_SYMBOL, /* one of {}[]:, */
    TL_TOKEN_STRING,
    TL_TOKEN_BARE,             /* other text, up to the next blank, comma or bracket */
    TL_TOKEN_UNCLOSED_STRING,  /* the line or the file ends before the closing quote */
    TL_TOKEN_UNCLOSED_COMMENT, /* reaches to the end of the file */
} tl_json_token_kind;

typedef struct {
    tl_json_token_kind kind;
    char *start, *end;
    int line;
    bool has_bad_escape;
} tl_json_token;

/* Returns a placeholder token before the start of `text`. Calling tl_json_advance() on it gives the
 * first real token. The text must be UTF-8, with lines that end in \n. */
static inline tl_json_token tl_json_start(char *text) {
    return (tl_json_token){.start = text, .end = text, .line = 1};
}

/* Replaces the token with the next one, skipping white space and comments. */
void tl_json_advance(tl_json_token *token);

/* Returns the text of a string token or a bare token as a C string, with any escapes decoded. The
 * source text is modified in place, so call this only once for each token. For a bare token, the
 * byte before the token is overwritten too. */
char *tl_json_take_text(const tl_json_token *token);
