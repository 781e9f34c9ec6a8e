/* Parses a file's statements:
 *
 *   file      = ["tellurion" "figure" "1"] {statement}
 *   statement = name "=" expression
 *             | name "(" [name {"," name}] ")" "=" (expression | block)
 *             | name "(" items ")" [block]
 *             | loop block
 *             | "if" expression block ["else" (block | statement)]
 *   block     = "{" {statement} "}"
 *
 * A line break ends a statement. */
// NOLINTBEGIN(misc-no-recursion): tell_nest() limits the depth.
#include "formats/figure/parser.h"

static node *parse_statement(parser *p);

static void skip_line_breaks(parser *p) {
    while (tell_accept(p, '\n')) {
    }
}

/* If the next token, on this line or a later one, is `word`, moves to it and returns true. */
static bool finds_next(parser *p, const char *word) {
    parser ahead = *p;
    skip_line_breaks(&ahead);
    bool is_found = tell_is_word(ahead.tokens.at, word);
    if (is_found)
        *p = ahead;
    return is_found;
}

static void end_statement(parser *p) {
    if (p->tokens.kind != '}' && p->tokens.kind != TOKEN_END)
        tell_expect(p, '\n', "the end of the line");
    skip_line_breaks(p);
}

static node *parse_statements(parser *p) {
    node *block = tell_new_node(p->c, NODE_BLOCK, p->tokens.previous);
    skip_line_breaks(p);
    node **link = &block->children;
    while (p->tokens.kind != '}' && p->tokens.kind != TOKEN_END && !p->c->has_failed) {
        *link = parse_statement(p);
        link = &(*link)->next;
        end_statement(p);
    }
    return block;
}

static node *parse_block(parser *p) {
    finds_next(p, "{");
    tell_expect(p, '{', "{");
    node *block = parse_statements(p);
    if (!tell_accept(p, '}'))
        tell_fail(p->c, block->at, "expected a } to close this {, but found none.");
    return tell_finish_node(p, block);
}

static node *parse_if(parser *p) {
    node *n = tell_new_node(p->c, NODE_IF, p->tokens.previous);
    n->children = tell_parse_expression(p);
    node *block = n->children->next = parse_block(p);
    if (finds_next(p, "else") && tell_accept_word(p, "else"))
        block->next = tell_is_word(p->tokens.at, "if") ? parse_statement(p) : parse_block(p);
    return n;
}

/* The left side of = has been parsed as a formula. This turns it into a declaration. */
static void parse_definition(parser *p, node *left) {
    bool is_function = left->kind == NODE_CALL;
    if (!is_function && left->kind != NODE_NAME)
        tell_fail(p->c, left->at,
                  "expected a name before =, as in a = 1 or f(x) = x^2. A figure neither solves "
                  "equations nor changes values.");
    int index = 0;
    for (node *n = left->children; n && !p->c->has_failed; n = n->next) {
        if (n->kind != NODE_NAME || n->label)
            tell_fail(p->c, n->at, "expected the name of a parameter, as in f(x) = x^2.");
        n->kind = NODE_PARAMETER;
        n->target = left;
        n->index = index++;
    }
    left->kind = is_function ? NODE_FUNCTION : NODE_DEFINITION;
    left->body = is_function && p->tokens.kind == '{' ? parse_block(p) : tell_parse_expression(p);
}

static node *parse_simple_statement(parser *p) {
    lexer ahead = p->tokens;
    tell_next_token(&ahead);
    if (tell_is_word(p->tokens.at, "return") && ahead.kind != '=')
        tell_fail(p->c, p->tokens.at,
                  "there is no return, because a { } block only draws. Write a function with a "
                  "value as one formula, as in f(x) = x^2, and its steps as further functions.");
    if (p->tokens.kind != TOKEN_NAME || tell_is_word(p->tokens.at, "else"))
        tell_fail_at_token(p->c, &p->tokens, "a definition such as a = 1, or a command");
    node *n = tell_parse_expression(p);
    if (tell_accept(p, '='))
        parse_definition(p, n);
    else if (n->kind != NODE_CALL)
        tell_fail_at_token(p->c, &p->tokens, "= to define a name, or ( to call a command");
    else if (finds_next(p, "{"))
        n->body = parse_block(p);
    return n;
}

static node *parse_statement(parser *p) {
    node *n = &p->c->spare_node;
    if (!tell_nest(p))
        return n;
    if (tell_accept_word(p, "for")) {
        n = tell_parse_loop_head(p);
        n->body = parse_block(p);
    } else {
        n = tell_accept_word(p, "if") ? parse_if(p) : parse_simple_statement(p);
    }
    p->nesting--;
    return n;
}

static void parse_version(parser *p) {
    if (!tell_accept_word(p, "figure") || p->tokens.kind != TOKEN_NUMBER)
        tell_fail(p->c, p->tokens.at, "expected the first line to be \"tellurion figure 1\".");
    else if (p->tokens.number != 1)
        tell_fail(p->c, p->tokens.at,
                  "this Tellurion reads version 1 of the figure language, and not version %.*s. "
                  "Use a newer Tellurion.",
                  tl_min(p->tokens.at.length, 20), p->tokens.at.start);
    tell_accept(p, TOKEN_NUMBER);
    end_statement(p);
}

node *tell_parse_file(compiler *c, const char *text) {
    parser p = tell_start_parser(c, text, 1);
    skip_line_breaks(&p);
    if (tell_accept_word(&p, "tellurion"))
        parse_version(&p);
    node *tree = parse_statements(&p);
    if (p.tokens.kind != TOKEN_END)
        tell_fail(c, p.tokens.at, "this } has no { before it.");
    return tree;
}
// NOLINTEND(misc-no-recursion)
