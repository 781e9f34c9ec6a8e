/* The syntax tree of a figure, and of the signatures and formulas in the built-in tables. */
#pragma once

#include "formats/figure.h"
#include "formats/figure/lexer.h"

/* The comments list each kind's children. */
typedef enum {
    /* Formulas */
    NODE_NUMBER,
    NODE_TEXT,     /* its `name` is the text */
    NODE_TEMPLATE, /* texts, and formulas with a `format` */
    NODE_NAME,
    NODE_CALL,        /* arguments, some with a `label`; a command's `body` is its block */
    NODE_LIST,        /* items */
    NODE_UNARY,       /* the operand */
    NODE_CONDITIONAL, /* the condition and both results */
    /* An operand, and then links that apply to it from left to right. A long sum is therefore a
     * wide tree and not a deep one. */
    NODE_CHAIN,
    NODE_BINARY,  /* a link: the right operand */
    NODE_INDEX,   /* a link: the index */
    NODE_SWIZZLE, /* a link */

    /* Statements */
    NODE_BLOCK,      /* statements */
    NODE_DEFINITION, /* its `body` is the formula */
    NODE_FUNCTION,   /* parameters; its `body` is a formula or a block */
    NODE_PARAMETER,  /* its `body` is the default */
    NODE_IF,         /* the condition, a block, and perhaps a block or `if` for `else` */
    /* A list, or a start, an end and perhaps a step. If the `body` is a formula and not a block,
     * the loop is a formula too, which makes a list. */
    NODE_LOOP,
} node_kind;

/* The types of a signature; formats/figure.h describes them. */
typedef enum {
    TYPE_UNCHECKED,
    TYPE_NUMBER,
    TYPE_VEC2,
    TYPE_VEC3,
    TYPE_VEC4,
    TYPE_MAT4,
    TYPE_BOOL,
    TYPE_POINT,
    TYPE_NUMBERS,
    TYPE_MATRIX,
    TYPE_ANY,
    TYPE_COLOUR,
    TYPE_TEXT,
    TYPE_LITERAL,
    TYPE_LIST,
    TYPE_WHOLE,
    TYPE_WORD, /* The parameter's children are the words. */
} parameter_type;

typedef struct {
    parameter_type type;
    int arity; /* above 0 for a function */
    bool is_list, is_variadic, is_optional, is_named;
    double low, high; /* of a whole number */
    span type_text;
} parameter_rule;

typedef struct node {
    node_kind kind;
    span at;
    const char *name;
    struct node *children, *next, *body;
    struct node *label; /* the name before a named argument */
    double number;
    int symbol;           /* an operator's kind of token */
    int format;           /* for a formula in {{ }}: a text_part's format; see program.h */
    parameter_rule *rule; /* NULL for a parameter of the file's own functions */

    /* For a name or a call: what the name means. For a parameter: its function. */
    struct node *target;
    int index;          /* a parameter's position, or the line of a TL_ONCE command's call */
    struct node *outer; /* for a declaration: the one before it in the scope */
    /* A declaration from a table has one of these two set. */
    const struct builtin *builtin;
    const tl_figure_command *command;

    /* Set during compilation. It points to the value of a definition, a loop's variable or a text,
     * or to the arguments of a function that is being inlined. */
    const struct value *value;
} node;
