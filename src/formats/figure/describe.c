/* Lists the language as JSON, for the editor's completion and for the reference. */
#include "formats/figure/compiler.h"

#include <stdio.h>

static void write_span(tl_writer *json, const char *key, span at) {
    char text[256];
    snprintf(text, sizeof text, "%.*s", at.length, at.start);
    tl_json_string(json, key, text);
}

static void write_flag(tl_writer *json, const char *key, bool flag) {
    tl_json_literal(json, key, flag ? "true" : "false");
}

static void write_parameter(tl_writer *json, const node *parameter) {
    const parameter_rule *rule = parameter->rule;
    tl_json_open(json, NULL, '{');
    tl_json_string(json, "name", parameter->name);
    write_span(json, "type", rule->type_text.start ? rule->type_text : (span){"any", 3});
    write_flag(json, "named", rule->is_named);
    write_flag(json, "optional", rule->is_optional || parameter->body);
    if (parameter->body)
        write_span(json, "default", parameter->body->at);
    if (rule->type == TYPE_WORD) {
        tl_json_open(json, "words", '[');
        for (const node *word = parameter->children; word; word = word->next)
            tl_json_string(json, NULL, word->name);
        tl_json_close(json, ']');
    }
    tl_json_close(json, '}');
}

static void write_entry(tl_writer *json, const char *kind, tl_figure_command entry) {
    tl_json_open(json, NULL, '{');
    tl_json_string(json, "name", entry.name);
    tl_json_string(json, "kind", kind);
    if (entry.help) {
        tl_json_string(json, "section", entry.help->section);
        tl_json_string(json, "help", entry.help->text);
        tl_json_string(json, "example", entry.help->example);
    }
    write_flag(json, "block", entry.flags & TL_TAKES_BLOCK);
    if (entry.signature) {
        compiler c = {0};
        const node *parameters = tell_parse_signature(&c, entry.signature);
        tl_json_string(json, "signature", entry.signature);
        tl_json_open(json, "parameters", '[');
        for (const node *p = parameters; p && !c.has_failed; p = p->next)
            write_parameter(json, p);
        tl_json_close(json, ']');
        json->failed |= c.has_failed;
        tell_free_compiler(&c);
    }
    tl_json_close(json, '}');
}

static const tl_figure_command keywords[] = {
    {"for", NULL,
     TL_HELP("Statements",
             "Repeats a block: for i from 1 to 5, with an optional step, or for p in a list",
             "for i from 1 to 5 {\n    marker(vec2(i, i^2 / 5))\n}"),
     TL_TAKES_BLOCK},
    {"if", NULL,
     TL_HELP("Statements", "Uses a block only while a condition is true",
             "show = toggle(true)\nif show {\n    marker(vec2(0, 0))\n}"),
     TL_TAKES_BLOCK},
    {"else", NULL,
     TL_HELP("Statements", "Uses a block while the condition of the if before it is false",
             "if sin(t) > 0 {\n    marker(vec2(0, 1))\n} else {\n    marker(vec2(0, -1))\n}"),
     TL_TAKES_BLOCK},
};

static const char *kind_of(const builtin *table, const builtin *entry) {
    if (!entry->signature)
        return table == tell_colours ? "colour" : "constant";
    return table == tell_inputs && entry->variant == IS_INPUT ? "input" : "function";
}

void tl_figure_describe(const tl_figure_language *language, tl_writer *json) {
    tl_json_open(json, NULL, '[');
    for (int i = 0; i < TL_COUNT(keywords); i++)
        write_entry(json, "keyword", keywords[i]);
    for (const tl_figure_command *const *table = language->commands; *table; table++)
        for (const tl_figure_command *entry = *table; entry->name; entry++)
            write_entry(json, "command", *entry);
    for (const builtin *const *table = tell_tables; *table; table++)
        for (const builtin *entry = *table; entry->name; entry++)
            if (*entry->name != '_')
                write_entry(json, kind_of(*table, entry),
                            (tl_figure_command){entry->name, entry->signature, entry->help});
    tl_json_close(json, ']');
}
