/* The parts of the parser that the parsers of statements and signatures use too. */
#pragma once

#include "formats/figure/compiler.h"

typedef struct {
    compiler *c;
    lexer tokens;
    int nesting;
} parser;

parser tell_start_parser(compiler *c, const char *text, int line);
/* These two move past the current token and return true if it is of this kind, or is this word. */
bool tell_accept(parser *p, int kind);
bool tell_accept_word(parser *p, const char *word);
void tell_expect(parser *p, int kind, const char *expected);
node *tell_parse_name(parser *p, node_kind kind);
node *tell_parse_text(parser *p);
node *tell_parse_expression(parser *p);
/* Makes a node's span reach to the end of the last token that was accepted. */
node *tell_finish_node(const parser *p, node *n);
node *tell_parse_loop_head(parser *p);
/* Counts a level of nesting, which the caller ends with p->nesting--. */
bool tell_nest(parser *p);
