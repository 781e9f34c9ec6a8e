/* Adds advice to an error that comes from a habit of mathematics or of another language. */
#include "base/scan.h"
#include "formats/figure/compiler.h"

#include <string.h>

/* Each entry lists symbols or words, with a space after each. */
static const struct {
    const char *typed, *advice;
} hints[] = {
    {"** ²  ³ ⁴ ⁿ ⁻ ", "Write a power as x^2."},
    {":= ", "Write a plain =, as in f(x) = x^2."},
    {"+= -= *= /= ++ ", "A value never changes. Define a new name."},
    {"-> => ↦ → ", "Define a function on a line of its own, as in f(x) = x^2, and pass its name."},
    {"=< <> ≤ ≥ ≠ ", "The comparisons are <, <=, >, >=, == and !=."},
    {"<! <html <?xml ", "This is an HTML page or XML. Check the file's address."},
    {"= ", "To compare, write ==. To name an argument, write a colon, as in label: \"A\"."},
    {"π ", "Write pi, as in 2 * pi."},
    {"× · ⋅ ∗ • ", "Write * to multiply, or cross(a, b) or dot(a, b) for vectors."},
    {"÷ ", "Write / to divide."},
    {"√ ", "Write sqrt(x)."},
    {"° ", "Angles are in radians. Write 30 * deg."},
    {"— ", "Write a plain minus (-)."},
    {"“ ” „ ‘ ’ « » ` ", "Write a text between straight quotes (\")."},
    {"' ′ ", "Write a text between straight quotes (\"), and f' as derivative(f, x)."},
    {"| ‖ ", "Write abs(x) or length(v). \"Or\" is ||."},
    {"& and or not ", "Write && for \"and\", || for \"or\" and ! for \"not\"."},
    {"! ", "Write factorial(n)."},
    {"; ", "Put each statement on its own line, with no semicolon, and commas between arguments."},
    {"# /* ", "A comment starts with //. A colour is written as hex(\"#ff8800\")."},
    {"\\ $ ", "Formulas are not TeX. Write sin(x), sqrt(x) and a / b."},
    {"{ ", "Braces hold statements. Write (a + b) in a formula, and [1, 2] for a list."},
    {"if ", "In a formula, write condition ? a : b."},
    {"mod ", "Write mod(a, b)."},
};

/* Returns whether `text` starts with one of the symbols or words in `typed`. Those with fewer than
 * `shortest` bytes are ignored. */
static bool starts_with_any(const char *text, const char *typed, size_t shortest) {
    for (size_t length = 0; *typed; typed += length + 1) {
        length = strcspn(typed, " ");
        if (length >= shortest && strncmp(text, typed, length) == 0 &&
            !(tl_is_letter(*typed) && (tl_is_letter(text[length]) || text[length] == '_')))
            return true;
    }
    return false;
}

static const char *advice_for(const char *text, size_t shortest) {
    for (int i = 0; i < TL_COUNT(hints); i++)
        if (starts_with_any(text, hints[i].typed, shortest))
            return hints[i].advice;
    return NULL;
}

/* Returns whether a comma stands between exactly two whole numbers, as in 0,5 but not in 1,2,3. The
 * text has a line break before its first character, so no scan runs past its start. */
static bool is_decimal_comma(const char *comma) {
    const char *before = comma - 1;
    const char *after = comma + 1;
    while (tl_is_digit(*before))
        before--;
    while (tl_is_digit(*after))
        after++;
    return before < comma - 1 && after > comma + 1 && *before != '.' && *after != '.' &&
           !tl_is_letter(*before) && !(*before == ',' && tl_is_digit(before[-1])) &&
           !(*after == ',' && tl_is_digit(after[1]));
}

static bool has_decimal_comma(span at) {
    for (const char *c = at.start - 1; at.line > 0 && c < at.start + at.length; c++)
        if (*c == ',' && is_decimal_comma(c))
            return true;
    return false;
}

void tell_hint_decimal_comma(span at, tl_error *error) {
    if (has_decimal_comma(at))
        tl_fail_more(error, " Write a decimal with a point, as in 0.5.");
}

void tell_hint_surplus_arguments(const char *name, tl_error *error) {
    if (starts_with_any(name, "slider ", 1))
        tl_fail_more(error, " Name the others, as in slider(1, min: 0, max: 2).");
    else if (starts_with_any(name, "scale length normalize ", 1))
        tl_fail_more(error, " A vector is one argument, as in %s(vec3(1, 2, 3)).", name);
    else if (starts_with_any(name, "rotate look_at ", 1))
        tl_fail_more(error, " A vector is one argument, as in vec3(0, 1, 0).");
    else if (starts_with_any(name, "min max ", 1))
        tl_fail_more(error, " For more than two, nest it, as in %s(a, %s(b, c)).", name, name);
}

static bool is_callable(const compiler *c, span name) {
    for (const builtin *const *table = tell_tables; *table; table++)
        for (const builtin *entry = *table; entry->name; entry++)
            if (entry->signature && tell_is_word(name, entry->name))
                return true;
    for (const tl_figure_command *const *table = c->language->commands; *table; table++)
        for (const tl_figure_command *entry = *table; entry->name; entry++)
            if (tell_is_word(name, entry->name))
                return true;
    return false;
}

static bool starts_operand(const lexer *tokens) {
    return tokens->kind == TOKEN_NAME || tokens->kind == TOKEN_NUMBER || tokens->kind == '(';
}

void tell_check_power_of_function(compiler *c, const node *base, const lexer *tokens) {
    /* A longer name or a number may rightly follow, as in {{angle^2 1}} with an input `angle`. */
    bool has_argument =
        tokens->kind == '(' || (tokens->kind == TOKEN_NAME && tokens->at.length == 1);
    if (base->kind == NODE_NAME && has_argument && is_callable(c, base->at))
        tell_fail(c, base->at,
                  "expected the argument of %s before the power. Write %s(x)^2. An inverse "
                  "function has a name of its own, such as asin.",
                  base->name, base->name);
}

/* Returns whether a line ends before an operand, or starts with an operator. */
static bool is_broken_formula(const lexer *tokens, const char *expected) {
    if (tokens->kind == '\n')
        return strcmp(expected, "a formula") == 0;
    return *tokens->previous.start == '\n' && *tokens->at.start &&
           strchr("+-*/^?:", *tokens->at.start);
}

/* Adds advice for two operands that stand side by side, as in 2x or sin x. */
static void hint_missing_operator(const compiler *c, span before, span found, tl_error *error) {
    static const char declarators[] =
        "let var const def function float double int bool vec2 vec3 vec4 mat2 mat3 mat4 ";
    if (starts_with_any(before.start, declarators, 1))
        tl_fail_more(error, " A definition needs no keyword or type: a = 1, or f(x) = x^2.");
    else if (is_callable(c, before))
        tl_fail_more(error, " Put the arguments in brackets, as in %.*s(x).", before.length,
                     before.start);
    else if (*before.start == ')' || *found.start == '(' || before.length + found.length > 40)
        tl_fail_more(error, " To multiply, write * between the two.");
    else
        tl_fail_more(error, " To multiply, write %.*s * %.*s.", before.length, before.start,
                     found.length, found.start);
}

static bool is_operand_end(span token) {
    char last = token.start[token.length - 1];
    return tl_is_letter(last) || tl_is_digit(last) || last == ')' || (last & 0x80);
}

void tell_fail_at_token(compiler *c, const lexer *tokens, const char *expected) {
    if (c->has_failed)
        return;
    span at = tokens->at;
    span before = tokens->previous;
    char token[48];
    tl_copy_as_line(at.start, token, (size_t)tl_min(at.length + 1, sizeof token));
    tl_quoted quoted = tl_quote(token);
    const char *found = tokens->kind == TOKEN_END ? "the end of the file"
                        : tokens->kind == '\n'    ? "the end of the line"
                        : tokens->kind == '"'     ? "a text"
                        : tokens->kind < ' '      ? "an invisible control character"
                                                  : quoted.text;
    tl_error *error = tell_fail(c, at, "expected %s, but found %s.", expected, found);

    /* The cause may be a pair of symbols or a word that starts one token earlier. */
    bool is_after_word = tl_is_letter(*before.start) && tokens->kind == TOKEN_NAME;
    const char *advice = is_after_word || before.length == 1 ? advice_for(before.start, 2) : NULL;
    advice = advice ? advice : advice_for(at.start, 1);
    if (strstr(expected, "as in")) /* The example is the advice. */
        return;
    if (advice)
        tl_fail_more(error, " %s", advice);
    else if (is_broken_formula(tokens, expected))
        tl_fail_more(error, " To continue a formula on another line, put it in brackets.");
    else if (starts_operand(tokens) && at.line > 0 && before.line == at.line &&
             is_operand_end(before))
        hint_missing_operator(c, before, at, error);
    else
        tell_hint_decimal_comma(at, error);
}

const char *tell_usual_word(const char *word) {
    static const char *const words[][2] = {
        {"ln", "log"},          {"lg", "log10"},        {"arcsin", "asin"}, {"arccos", "acos"},
        {"arctan", "atan"},     {"atan2", "atan"},      {"lerp", "mix"},    {"norm", "length"},
        {"len", "length"},      {"det", "determinant"}, {"inv", "inverse"}, {"sgn", "sign"},
        {"time", "t"},          {"color", "rgb"},       {"vec", "vec3"},    {"vector", "vec3"},
        {"checkbox", "toggle"}, {"PI", "pi"},           {"Pi", "pi"},
    };
    for (int i = 0; i < TL_COUNT(words); i++)
        if (strcmp(word, words[i][0]) == 0)
            return words[i][1];
    return NULL;
}
