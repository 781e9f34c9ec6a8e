/* The JSON lexer (tokenizer). json.c builds a tree from its tokens, and the OMM reader takes them
 * one at a time. The lexer never fails: each caller decides what to do with a malformed token. */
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

/* Returns a token from which tl_json_advance() finds the first one of `text`. The text must be
 * UTF-8, with lines that end in \n. */
static inline tl_json_token tl_json_start(char *text) {
    return (tl_json_token){.start = text, .end = text, .line = 1};
}

/* Replaces the token with the next one, skipping white space and comments. */
void tl_json_advance(tl_json_token *token);

/* Makes a C string of a string token, with its escapes decoded, or of a bare token. This works in
 * place, so call it only once for a token. A bare token overwrites the byte before it. */
char *tl_json_take_text(const tl_json_token *token);
