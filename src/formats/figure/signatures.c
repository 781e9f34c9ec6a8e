/* Parses the signatures of commands and built-ins, which formats/figure.h describes. */
#include "formats/figure/parser.h"

/* Parses a word, with or without quotes. */
static node *parse_word(parser *p) {
    return p->tokens.kind == '"' ? tell_parse_text(p) : tell_parse_name(p, NODE_TEXT);
}

static double parse_signed_number(parser *p) {
    double number = tell_accept(p, '-') ? -p->tokens.number : p->tokens.number;
    tell_expect(p, TOKEN_NUMBER, "a number");
    return number;
}

static parameter_type parse_type(parser *p, node *parameter) {
    static const char names[][8] = {"",     "number", "vec2",  "vec3",    "vec4",
                                    "mat4", "bool",   "point", "numbers", "matrix",
                                    "any",  "colour", "text",  "literal", "list"};
    if (p->tokens.kind == TOKEN_NUMBER || p->tokens.kind == '-') {
        parameter->rule->low = parse_signed_number(p);
        tell_accept_word(p, "to");
        parameter->rule->high = parse_signed_number(p);
        return TYPE_WHOLE;
    }
    node *word = parse_word(p);
    for (int type = TYPE_NUMBER; type < TL_COUNT(names) && p->tokens.kind != '|'; type++)
        if (tell_is_word(word->at, names[type]))
            return (parameter_type)type;
    parameter->children = word;
    tell_expect(p, '|', "a type");
    do
        word = word->next = parse_word(p);
    while (tell_accept(p, '|'));
    return TYPE_WORD;
}

static void parse_rule(parser *p, node *parameter) {
    parameter_rule *rule = parameter->rule;
    const char *start = p->tokens.at.start;
    rule->is_list = tell_accept(p, '[');
    rule->type = parse_type(p, parameter);
    tell_accept(p, ']');
    if (tell_accept(p, '(')) {
        for (; tell_accept(p, TOKEN_NAME); rule->arity++)
            tell_accept(p, ',');
        tell_expect(p, ')', ")");
    }
    while (tell_accept(p, '.'))
        rule->is_variadic = true;
    span last = p->tokens.previous;
    rule->type_text = (span){start, (int)(last.start - start) + last.length};
    rule->is_optional = tell_accept(p, '?');
}

node *tell_parse_signature(compiler *c, const char *text) {
    parser p = tell_start_parser(c, text, 0);
    node *first = NULL;
    node **link = &first;
    bool is_named = tell_accept(&p, ';');
    for (int index = 0; p.tokens.kind != TOKEN_END && !c->has_failed; index++) {
        node *parameter = *link = tell_parse_name(&p, NODE_PARAMETER);
        link = &parameter->next;
        parameter->index = index;
        parameter->rule = tell_allocate(c, sizeof *parameter->rule);
        if (!parameter->rule)
            break;
        parameter->rule->is_named = is_named;
        if (tell_accept(&p, ':'))
            parse_rule(&p, parameter);
        if (tell_accept(&p, '='))
            parameter->body =
                parameter->rule->type == TYPE_WORD ? parse_word(&p) : tell_parse_expression(&p);
        if (tell_accept(&p, ';'))
            is_named = true;
        else if (p.tokens.kind != TOKEN_END)
            tell_expect(&p, ',', "a comma in a signature");
    }
    return first;
}
