/* Parses formulas by recursive descent, with one function for each rule of this grammar:
 *
 *   expression = binary ["?" expression ":" expression]
 *   binary     = unary {operator unary}
 *   unary      = ("-" | "+" | "!") unary | postfix ["^" unary]
 *   postfix    = primary {"." name | "[" expression "]"}
 *   primary    = number | text | name | name "(" items ")" | "[" items "]" | "(" expression ")"
 *   items      = [item {"," item}]
 *   item       = [name ":"] expression [loop]
 *   loop       = "for" name ("in" expression | "from" expression "to" expression
 *                ["step" expression]) */
// NOLINTBEGIN(misc-no-recursion): tell_nest() limits the depth.
#include "formats/figure/parser.h"

#include <string.h>

/* ---- Tokens and nodes ---- */

parser tell_start_parser(compiler *c, const char *text, int line) {
    parser p = {c, {.at = {text, 0, line}}};
    tell_next_token(&p.tokens);
    return p;
}

bool tell_accept(parser *p, int kind) {
    if (p->tokens.kind != kind || p->c->has_failed)
        return false;
    tell_next_token(&p->tokens);
    return true;
}

bool tell_accept_word(parser *p, const char *word) {
    return tell_is_word(p->tokens.at, word) && tell_accept(p, TOKEN_NAME);
}

void tell_expect(parser *p, int kind, const char *expected) {
    if (!tell_accept(p, kind))
        tell_fail_at_token(p->c, &p->tokens, expected);
}

bool tell_nest(parser *p) {
    if (++p->nesting > MAX_NESTING)
        tell_fail(p->c, p->tokens.at,
                  "brackets and blocks nest more than %d deep, which is the limit. Give a part a "
                  "name of its own.",
                  MAX_NESTING);
    return !p->c->has_failed;
}

node *tell_new_node(compiler *c, node_kind kind, span at) {
    node *n = tell_allocate(c, sizeof *n);
    n = n ? n : &c->spare_node;
    *n = (node){kind, at, ""};
    return n;
}

node *tell_finish_node(const parser *p, node *n) {
    n->at.length = (int)(p->tokens.previous.start - n->at.start) + p->tokens.previous.length;
    return n;
}

static bool is_keyword(span at) {
    return tell_is_word(at, "for") || tell_is_word(at, "if") || tell_is_word(at, "else");
}

node *tell_parse_name(parser *p, node_kind kind) {
    node *n = tell_new_node(p->c, kind, p->tokens.at);
    char *name = tell_allocate(p->c, (size_t)n->at.length + 1);
    if (name)
        n->name = memcpy(name, n->at.start, (size_t)n->at.length);
    if (n->at.length > MAX_NAME_BYTES)
        tell_fail(p->c, n->at, "this name is longer than %d bytes, which is the limit.",
                  MAX_NAME_BYTES);
    if (is_keyword(n->at) || !tell_accept(p, TOKEN_NAME))
        tell_fail_at_token(p->c, &p->tokens, "a name");
    return n;
}

/* ---- Texts ---- */

/* Makes a node of the characters from `start` to `end`. Unless the text is raw, \", \\ and \{ stand
 * for their second character, and \n for a line break. */
static node *text_node(parser *p, const char *start, const char *end, bool is_raw) {
    node *n = tell_new_node(p->c, NODE_TEXT, p->tokens.at);
    char *out = tell_allocate(p->c, (size_t)(end - start) + 1);
    if (!out)
        return n;
    n->name = out;
    for (const char *c = start; c < end; c++) {
        bool is_escape = !is_raw && *c == '\\' && strchr("\"\\n{", c[1]);
        c += is_escape;
        *out++ = (char)(is_escape && *c == 'n' ? '\n' : *c);
    }
    return n;
}

/* Makes the lexer go on from `position`. */
static void resume_at(parser *p, const char *position) {
    p->tokens.at.length = (int)(position - p->tokens.at.start);
    tell_next_token(&p->tokens);
}

/* Parses `formula decimals`, and stops at the }} that follows. */
static node *parse_live_value(parser *p) {
    node *n = tell_parse_expression(p);
    double decimals = p->tokens.number;
    n->format = AS_NUMBER;
    if (decimals <= MAX_DECIMALS && decimals == floor(decimals) && tell_accept(p, TOKEN_NUMBER))
        n->format = (int)decimals;
    else if (tell_accept_word(p, "date"))
        n->format = AS_DATE;
    else if (tell_accept_word(p, "clock"))
        n->format = AS_CLOCK;
    if (strncmp(p->tokens.at.start, "}}", 2) != 0)
        tell_fail_at_token(p->c, &p->tokens, "}}, or up to 15 decimals as in {{x 2}}");
    return n;
}

static const char *end_of_piece(const char *c) {
    while (*c && *c != '"' && *c != '\n' && !(c[0] == '{' && c[1] == '{'))
        c += c[0] == '\\' && c[1] && c[1] != '\n' ? 2 : 1;
    return c;
}

node *tell_parse_text(parser *p) {
    node *whole = tell_new_node(p->c, NODE_TEMPLATE, p->tokens.at);
    bool is_raw = strncmp(whole->at.start, "\"\"\"", 3) == 0;
    int quotes = is_raw ? 3 : 1;
    const char *start = whole->at.start + quotes;
    for (node **link = &whole->children; !p->c->has_failed;) {
        const char *end = is_raw ? strstr(start, "\"\"\"") : end_of_piece(start);
        if (!end || !*end || *end == '\n') {
            tell_fail(p->c, whole->at, "this text never ends. Close it with %s.",
                      is_raw ? "\"\"\"" : "a straight quote (\") on the same line");
            break;
        }
        node *piece = *link = text_node(p, start, end, is_raw);
        resume_at(p, end + (*end == '"' ? quotes : 2));
        if (*end == '"')
            return tell_finish_node(p, piece == whole->children ? piece : whole);
        piece->next = parse_live_value(p);
        link = &piece->next->next;
        start = p->tokens.at.start + p->tokens.at.length + 1;
    }
    return whole;
}

/* ---- Formulas ---- */

node *tell_parse_loop_head(parser *p) {
    if (p->tokens.kind != TOKEN_NAME)
        tell_fail_at_token(p->c, &p->tokens, "a name, as in for i from 1 to 5");
    node *loop = tell_parse_name(p, NODE_LOOP);
    if (tell_accept_word(p, "in")) {
        loop->children = tell_parse_expression(p);
        if (loop->children->kind == NODE_NUMBER)
            tell_fail(p->c, loop->children->at,
                      "expected a list after \"in\". To count, write for i from 1 to 5.");
        return loop;
    }
    if (!tell_accept_word(p, "from"))
        tell_fail_at_token(p->c, &p->tokens, "\"from\", as in for i from 1 to 5");
    loop->children = tell_parse_expression(p);
    if (!tell_accept_word(p, "to"))
        tell_fail_at_token(p->c, &p->tokens, "\"to\", as in for i from 1 to 5");
    node *end = loop->children->next = tell_parse_expression(p);
    if (tell_accept_word(p, "step"))
        end->next = tell_parse_expression(p);
    return loop;
}

static node *parse_item(parser *p, bool may_be_named) {
    node *label = NULL;
    lexer ahead = p->tokens;
    tell_next_token(&ahead);
    if (may_be_named && p->tokens.kind == TOKEN_NAME && ahead.kind == ':') {
        label = tell_parse_name(p, NODE_NAME);
        tell_accept(p, ':');
    }
    node *item = tell_parse_expression(p);
    if (tell_accept_word(p, "for")) {
        node *loop = tell_parse_loop_head(p);
        loop->body = item;
        item = loop;
    }
    item->label = label;
    return item;
}

/* Returns whether a bracket that opens just before `text` is ever closed. */
static bool is_closed(const char *text) {
    int open = 1;
    for (const char *c = text; *c && open > 0; c++) {
        open += (*c == '(' || *c == '[') - (*c == ')' || *c == ']');
        if (*c == '"' || (*c == '/' && c[1] == '/'))
            c += 1 + strcspn(c + 1, *c == '"' ? "\"\n" : "\n");
        if (!*c)
            break;
    }
    return open == 0;
}

/* A statement runs on inside brackets, so a missing closing bracket causes an error only on a later
 * line. This replaces such an error with one at the opening bracket. */
static void check_closed(parser *p, span bracket) {
    compiler *c = p->c;
    if (c->has_failed && c->error_at.line > 0 && p->nesting <= MAX_NESTING &&
        (c->error_at.line > bracket.line || !*c->error_at.start) && !is_closed(bracket.start + 1)) {
        c->has_failed = false;
        tell_fail(c, bracket, "expected a %c to close this %c, but found none.",
                  *bracket.start == '(' ? ')' : ']', *bracket.start);
    }
}

/* Parses the items after an opening bracket, and the closing bracket. */
static node *parse_items(parser *p, int closing) {
    span bracket = p->tokens.previous;
    node *first = NULL;
    for (node **link = &first; p->tokens.kind != closing; link = &(*link)->next) {
        *link = parse_item(p, closing == ')');
        if (!tell_accept(p, ','))
            break;
    }
    tell_expect(p, closing, closing == ')' ? "a comma or )" : "a comma or ]");
    check_closed(p, bracket);
    return first;
}

static node *parse_brackets(parser *p) {
    span bracket = p->tokens.previous;
    node *inner = tell_parse_expression(p);
    if (p->tokens.kind == ',')
        tell_fail(p->c, p->tokens.at,
                  "expected ), but found a comma. Write a point as vec2(1, 2), and a decimal as "
                  "0.5.");
    tell_expect(p, ')', ")");
    check_closed(p, bracket);
    inner->at = inner->kind == NODE_CHAIN ? bracket : inner->at;
    return inner->kind == NODE_CHAIN ? tell_finish_node(p, inner) : inner;
}

static node *parse_primary(parser *p) {
    if (p->tokens.kind == '"')
        return tell_parse_text(p);
    if (tell_accept(p, '('))
        return parse_brackets(p);
    if (p->tokens.kind == TOKEN_NAME && !is_keyword(p->tokens.at)) {
        node *n = tell_parse_name(p, NODE_NAME);
        if (tell_accept(p, '(')) {
            n->kind = NODE_CALL;
            n->children = parse_items(p, ')');
        }
        return tell_finish_node(p, n);
    }
    node *n = tell_new_node(p->c, NODE_NUMBER, p->tokens.at);
    n->number = p->tokens.number;
    if (!tell_accept(p, '[')) {
        tell_expect(p, TOKEN_NUMBER, "a formula");
        return n;
    }
    n->kind = NODE_LIST;
    n->children = parse_items(p, ']');
    /* A loop makes a list by itself, so [x for x in xs] is only the loop. `symbol` marks a loop
     * that has taken its brackets, so that a second pair still makes a list of lists. */
    node *loop = n->children;
    if (!loop || loop->kind != NODE_LOOP || loop->next || loop->symbol)
        return tell_finish_node(p, n);
    loop->symbol = '[';
    return loop;
}

/* Wraps an operand in a NODE_CHAIN if any operator, index or swizzle follows it. */
static node *chained(parser *p, node *operand) {
    if (!operand->next)
        return operand;
    node *chain = tell_new_node(p->c, NODE_CHAIN, operand->at);
    chain->children = operand;
    return tell_finish_node(p, chain);
}

/* Makes a node of the current token, which is an operator, and moves past it. */
static node *take_operator(parser *p, node_kind kind) {
    node *n = tell_new_node(p->c, kind, p->tokens.at);
    n->symbol = p->tokens.kind;
    tell_next_token(&p->tokens);
    return n;
}

static node *parse_unary(parser *p);

static node *parse_postfix_and_power(parser *p) {
    node *operand = parse_primary(p);
    node *last = operand;
    for (;; last = last->next) {
        if (tell_accept(p, '.')) {
            last->next = tell_parse_name(p, NODE_SWIZZLE);
            if (tell_is_word(last->next->at, "length") && tell_accept(p, '('))
                tell_expect(p, ')', ")");
        } else if (p->tokens.kind == '[' && !p->c->has_failed) {
            node *link = last->next = take_operator(p, NODE_INDEX);
            link->children = tell_parse_expression(p);
            tell_expect(p, ']', "]");
            check_closed(p, link->at);
        } else {
            break;
        }
    }
    if (p->tokens.kind == '^') {
        node *link = last->next = take_operator(p, NODE_BINARY);
        link->children = parse_unary(p);
        tell_check_power_of_function(p->c, operand, &p->tokens);
    }
    return chained(p, operand);
}

static node *parse_unary(parser *p) {
    int kind = p->tokens.kind;
    node *n = &p->c->spare_node;
    if (!tell_nest(p))
        return n;
    if (kind == '-' || kind == '+' || kind == '!') {
        n = take_operator(p, NODE_UNARY);
        n->children = parse_unary(p);
        tell_finish_node(p, n);
    } else {
        n = parse_postfix_and_power(p);
    }
    p->nesting -= !p->c->has_failed;
    return n;
}

/* Returns how tightly a binary operator binds, as in GLSL, or 0 for any other token. */
static int precedence_of(int kind) {
    static const int levels[][4] = {{PAIR('|', '|')},
                                    {PAIR('^', '^')},
                                    {PAIR('&', '&')},
                                    {PAIR('=', '='), PAIR('!', '=')},
                                    {'<', '>', PAIR('<', '='), PAIR('>', '=')},
                                    {'+', '-'},
                                    {'*', '/', '%'}};
    for (int level = 0; level < TL_COUNT(levels); level++)
        for (int i = 0; i < 4 && levels[level][i]; i++)
            if (levels[level][i] == kind)
                return level + 1;
    return 0;
}

/* Parses the operators that bind more tightly than `above` (precedence climbing). */
static node *parse_binary(parser *p, int above) {
    node *operand = parse_unary(p);
    for (node *last = operand; precedence_of(p->tokens.kind) > above && !p->c->has_failed;) {
        node *link = take_operator(p, NODE_BINARY);
        link->children = parse_binary(p, precedence_of(link->symbol));
        last = last->next = link;
    }
    return chained(p, operand);
}

node *tell_parse_expression(parser *p) {
    node *condition = parse_binary(p, 0);
    if (!tell_accept(p, '?') || !tell_nest(p))
        return condition;
    node *n = tell_new_node(p->c, NODE_CONDITIONAL, condition->at);
    n->children = condition;
    node *if_true = condition->next = tell_parse_expression(p);
    tell_expect(p, ':', "a colon, as in x > 0 ? 1 : 2");
    if_true->next = tell_parse_expression(p);
    p->nesting--;
    return tell_finish_node(p, n);
}

node *tell_parse_formula(compiler *c, const char *text) {
    parser p = tell_start_parser(c, text, 0);
    return tell_parse_expression(&p);
}
// NOLINTEND(misc-no-recursion)
