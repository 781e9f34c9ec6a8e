/* Reads a figure: runs the stages of the compiler, and finishes the program. */
#include "formats/figure/compiler.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Errors, limits and memory ---- */

tl_error *tell_fail(compiler *c, span at, const char *format, ...) {
    tl_error *error = c->has_failed ? &c->ignored_error : &c->error;
    if (!c->has_failed)
        c->error_at = at;
    c->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return error;
}

bool tell_spend(compiler *c, int steps) {
    if (!c->has_failed && (c->steps += steps) > MAX_STEPS)
        tell_fail(c, c->statement,
                  "the figure is too large when its loops and functions are written out. The limit "
                  "is %d million steps. " ADVICE_ON_LOOPS,
                  MAX_STEPS / 1000000);
    return !c->has_failed;
}

static void *check_memory(compiler *c, void *memory) {
    if (!memory && !c->has_failed)
        tell_fail(c, c->statement,
                  "the figure needs more memory than its limit, or the computer is out of memory.");
    return memory;
}

void *tell_allocate(compiler *c, size_t size) {
    return c->has_failed ? NULL : check_memory(c, tell_arena_allocate(&c->memory, size));
}

void *tell_keep(compiler *c, size_t size) {
    return c->has_failed ? NULL : check_memory(c, tell_arena_allocate(&c->figure->memory, size));
}

void *tell_add(compiler *c, array *list, size_t size) {
    return c->has_failed ? NULL : check_memory(c, tell_array_add(list, size));
}

static int count_characters(const char *start, const char *end) {
    int count = 0;
    for (const char *c = start; c < end; c++)
        count += (*c & 0xC0) != 0x80;
    return count;
}

static void report(const compiler *c, tl_figure_error *error) {
    span at = c->error_at;
    *error = (tl_figure_error){c->error, .needs_ephemeris = c->figure->contents.uses_ephemeris &&
                                                            !c->language->ephemeris};
    if (at.line == 0)
        return;
    const char *line_start = at.start;
    while (line_start[-1] != '\n')
        line_start--;
    error->line = at.line;
    error->column = 1 + count_characters(line_start, at.start);
    error->length =
        count_characters(at.start, at.start + tl_min(at.length, (int)strcspn(at.start, "\n")));
    tl_fail(&error->error, "line %d, column %d: %s", at.line, error->column, c->error.message);
}

/* ---- Finishing the program ---- */

static void mark_used(compiler *c, int r) {
    facts_of(c, r)->mark = 1;
}

/* Dead code elimination: keeps only the instructions whose results reach a call. An instruction
 * uses only earlier registers, so one pass from the end finds them all. */
static void keep_used_instructions(compiler *c) {
    tl_figure *figure = c->figure;
    for (int i = 0; i < figure->states.count; i++) {
        const call_state *state = (call_state *)figure->states.items + i;
        mark_used(c, state->guard);
        for (const binding *link = state->bindings; link; link = link->next)
            for (int k = 0; k < link->item_count * (1 + link->size); k++)
                mark_used(c, link->sources[k]);
    }
    for (int i = 0; i < 3 * figure->contents.input_count; i++)
        mark_used(c, figure->position_registers[i / 3][i % 3]);
    for (int i = 0; i < figure->text_parts.count; i++)
        mark_used(c, ((text_part *)figure->text_parts.items)[i].source);
    for (int i = 0; i < figure->checks.count; i++)
        mark_used(c, ((loop_check *)figure->checks.items)[i].is_exceeded);
    for (int r = c->facts.count - 1; r >= 0; r--) {
        const register_facts *facts = facts_of(c, r);
        for (int k = 0; k < 4 && facts->mark && facts->step.code >= OP_ADD; k++)
            mark_used(c, facts->step.in[k]);
    }

    for (int r = 0; r < c->facts.count; r++) {
        const instruction *step = &facts_of(c, r)->step;
        if (!facts_of(c, r)->mark || step->code < OP_ADD || step->depends & ON_SAMPLE)
            continue;
        instruction *kept = tell_add(c, &figure->code, sizeof *kept);
        if (kept)
            *kept = *step;
        /* The 8 allows for the cost of executing an instruction on its own, and not in a block. */
        figure->work += 8 + tell_work_of(step->code);
    }
    figure->contents.uses_time = facts_of(c, R_TIME)->mark;
}

static void link_calls(compiler *c) {
    tl_figure *figure = c->figure;
    tl_figure_contents *contents = &figure->contents;
    /* An empty array gets an address too, because C allows no arithmetic on NULL. */
    contents->calls = figure->calls.items ? figure->calls.items : tell_keep(c, 0);
    contents->call_count = figure->calls.count;
    contents->texts = figure->texts.items ? figure->texts.items : tell_keep(c, 0);
    contents->text_count = figure->texts.count;
    for (int i = 0; i < contents->call_count; i++) {
        int parent = ((call_state *)figure->states.items)[i].parent;
        contents->calls[i].parent = parent < 0 ? NULL : &contents->calls[parent];
    }
    figure->slots = tell_keep(c, (size_t)c->slot_count * BLOCK * sizeof(double));
}

/* Lets the caller check the inputs and prepare for each call. */
static void prepare(compiler *c, void *context) {
    const tl_figure_contents *contents = &c->figure->contents;
    tl_error error = {""};
    for (int i = 0; i < contents->input_count && c->language->declare && !c->has_failed; i++)
        if (!c->language->declare(context, &contents->inputs[i], &error))
            tell_fail(c, c->input_names[i], "%s", error.message);
    /* Reserving no samples checks the work of the main program against the limit. */
    if (!tl_reserve_samples(&(tl_figure_function){c->figure}, 0, &error))
        tell_fail(c, c->statement, "%s", error.message);
    if (!c->has_failed)
        tl_figure_update(c->figure, 0, true, &error);
    for (int i = 0; i < contents->call_count && !c->has_failed; i++) {
        tl_call *call = &contents->calls[i];
        if (call->command->prepare && !call->command->prepare(context, call, &error))
            tell_fail(c, ((span *)c->call_places.items)[i], "%s", error.message);
    }
}

/* ---- Reading ---- */

/* Copies the file without a byte order mark, and with \n for every line end. A \n is also put
 * before the copy, so that a backward search for the start of a line always ends. */
static const char *copy_text(compiler *c, const uint8_t *bytes, size_t size) {
    if (size > TL_MAX_FIGURE_BYTES)
        tell_fail(c, (span){""}, "the file has more than %d KB, which is the limit for a figure.",
                  TL_MAX_FIGURE_BYTES >> 10);
    else if (size > 0 && memchr(bytes, 0, size))
        tell_fail(c, (span){""},
                  "the file is binary, where a figure's text was expected. If it is text, save it "
                  "as UTF-8.");
    char *text = tell_allocate(c, size + 4);
    if (!text)
        return "";
    char *out = text;
    *out++ = '\n';
    for (size_t i = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < size; i++)
        if (bytes[i] != '\n' || i == 0 || bytes[i - 1] != '\r')
            *out++ = (char)(bytes[i] == '\r' ? '\n' : bytes[i]);
    return text + 1;
}

static void compile_figure(compiler *c, const uint8_t *bytes, size_t size, void *context) {
    const char *text = copy_text(c, bytes, size);
    if (c->has_failed)
        return;
    c->statement = (span){text, 0, 1};
    c->pending = tell_allocate(c, MAX_PENDING * sizeof *c->pending);
    c->figure->contents.inputs = tell_keep(c, TL_MAX_FIGURE_INPUTS * sizeof(tl_figure_input));
    tell_start_program(c);
    c->tree = tell_parse_file(c, text);
    tell_resolve(c, c->tree);
    tell_compile_statement(c, c->tree);
    if (c->has_failed)
        return;
    keep_used_instructions(c);
    link_calls(c);
    prepare(c, context);
}

tl_figure *tl_figure_read(const uint8_t *bytes, size_t size, const tl_figure_language *language,
                          void *context, tl_figure_error *error) {
    compiler c = {language, calloc(1, sizeof(tl_figure)), .guard = R_ONE, .parent = -1};
    if (!c.figure) {
        *error = (tl_figure_error){{"out of memory."}};
        return NULL;
    }
    c.figure->ephemeris = language->ephemeris;
    compile_figure(&c, bytes, size, context);
    if (c.has_failed) {
        report(&c, error);
        tl_figure_free(c.figure);
        c.figure = NULL;
    }
    tell_free_compiler(&c);
    return c.figure;
}

void tell_free_compiler(compiler *c) {
    tell_arena_free(&c->memory);
    free(c->facts.items);
    free(c->buckets);
    free(c->sources.items);
    free(c->call_places.items);
}

void tl_figure_free(tl_figure *figure) {
    if (!figure)
        return;
    array *arrays[] = {&figure->registers, &figure->code,   &figure->texts, &figure->text_parts,
                       &figure->calls,     &figure->states, &figure->checks};
    for (int i = 0; i < TL_COUNT(arrays); i++)
        free(arrays[i]->items);
    tell_arena_free(&figure->memory);
    free(figure);
}

const tl_figure_contents *tl_figure_contents_of(const tl_figure *figure) {
    return &figure->contents;
}
