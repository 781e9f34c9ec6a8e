/* The lexer splits a figure's text into tokens: names, numbers and symbols. It never fails. A
 * character that it does not know is a token too, which the parser then reports. */
#pragma once

#include <stdbool.h>

/* A stretch of text. The line is 0 in the formulas and signatures of the built-in tables. */
typedef struct {
    const char *start;
    int length, line;
} span;

/* The kind of a symbol is its character, or PAIR() of its two characters. */
#define PAIR(first, second) ((first) << 8 | (second))
enum { TOKEN_END, TOKEN_NAME = 128, TOKEN_NUMBER, TOKEN_UNKNOWN };

typedef struct {
    int kind;
    span at, previous; /* the current token, and the one before it */
    double number;
    int open_brackets; /* While this is above 0, line breaks are skipped like spaces. */
} lexer;

/* Moves to the token after `at`. For a quoted text the token is only the opening quote. The parser
 * reads the rest itself, and extends `at` over it before it calls this. */
void tell_next_token(lexer *tokens);

bool tell_is_word(span at, const char *word);
