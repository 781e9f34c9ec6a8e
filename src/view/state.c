/* Writes a view's state as JSON or CSV. */
#include "view/state.h"

#include "formats/time_text.h"
#include "scenes/place.h"

#include <string.h>

static void write_options(tl_writer *writer, const char *key, const tl_param *param,
                          uint32_t chosen) {
    for (int i = 0; param->options[i].name; i++)
        if (chosen >> i & 1)
            tl_json_string(writer, key, param->options[i].name);
}

/* Writes an instant as a number, or as text if that number would be read back as a date. */
static void write_instant(tl_writer *writer, const char *key, double unix_seconds) {
    tl_timestamp written = tl_time_text(unix_seconds);
    (strpbrk(written.text, "Zs") ? tl_json_string : tl_json_literal)(writer, key, written.text);
}

static void write_value(tl_writer *writer, const tl_param *param, const tl_value *value) {
    const char *key = param->name;
    if (value->is_none) {
        tl_json_string(writer, key, param->type == TL_INSTANT && param->initial ? "now" : NULL);
        return;
    }
    switch (param->type) {
    case TL_NUMBER:
        tl_json_number(writer, key, value->numbers[0]);
        break;
    case TL_INSTANT:
        write_instant(writer, key, value->numbers[0]);
        break;
    case TL_VECTOR:
        tl_json_numbers(writer, key, value->numbers, tl_param_part_count(param));
        break;
    case TL_COLOUR:
        tl_json_numbers(writer, key, value->numbers, 3);
        break;
    case TL_SWITCH:
        tl_json_literal(writer, key, value->options ? "true" : "false");
        break;
    case TL_CHOICE:
        write_options(writer, key, param, value->options);
        break;
    case TL_LIST:
        tl_json_open(writer, key, '[');
        write_options(writer, NULL, param, value->options);
        tl_json_close(writer, ']');
        break;
    case TL_LANGUAGE:
    case TL_PICTURE:
    case TL_FILE:
    case TL_TEXT:
    case TL_NODE:
    case TL_ZONE:
        tl_json_string(writer, key, value->text);
        break;
    }
}

void tl_write_params_json(tl_writer *writer, const char *key, const tl_params *params,
                          uint64_t chosen) {
    tl_json_open(writer, key, '{');
    for (int i = 0; i < params->count; i++)
        if (chosen >> i & 1)
            write_value(writer, &params->table[i], &params->values[i]);
    tl_json_close(writer, '}');
}

void tl_write_state_json(tl_writer *writer, const tl_view *view) {
    const tl_frame *frame = &view->frame;
    tl_json_open(writer, NULL, '{');
    tl_json_string(writer, "scene", view->scene->name);
    tl_json_number(writer, "time", frame->time);
    tl_write_params_json(writer, "params", &view->params, UINT64_MAX);

    tl_json_open(writer, "nodes", '{');
    for (int i = 0; i < frame->count.nodes; i++) {
        const tl_node *node = &frame->nodes[i];
        tl_json_open(writer, node->name, '{');
        tl_json_string(writer, "parent", node->parent ? node->parent->name : NULL);
        tl_json_numbers(writer, "local", node->local.m, 16);
        tl_json_numbers(writer, "world", node->world.m, 16);
        tl_json_close(writer, '}');
    }
    tl_json_close(writer, '}');

    tl_json_open(writer, "readouts", '{');
    for (int i = 0; i < frame->readout_count; i++) {
        const tl_readout *readout = &frame->readouts[i];
        const double *parts = frame->readout_vectors[i].parts;
        if (isnan(parts[0]))
            tl_json_number(writer, readout->name, frame->readout_values[i]);
        else
            tl_json_numbers(writer, readout->name, parts, readout->part_count);
    }
    tl_json_close(writer, '}');
    tl_json_close(writer, '}');
}

void tl_write_csv_text(tl_writer *writer, const char *name, const char *suffix) {
    const char *quote = strpbrk(name, ",;\"\t\r\n") ? "\"" : "";
    tl_write(writer, quote);
    tl_write(writer, *name && strchr("=+-@ \t\r", *name) ? "'" : "");
    for (const char *c = name; *c; c++)
        tl_write(writer, *c == '"' ? "\"\"" : (const char[]){*c, '\0'});
    tl_write(writer, suffix);
    tl_write(writer, quote);
}

static void write_cell(tl_writer *writer, bool as_header, const char *name, const char *suffix,
                       double value) {
    tl_write(writer, ",");
    if (as_header)
        tl_write_csv_text(writer, name, suffix);
    else if (isfinite(value))
        tl_write(writer, tl_format_number(value).text);
}

/* A vector's columns end in _x, _y, _z and _w. A matrix's end in _COLUMN_ROW. */
static void write_parts(tl_writer *writer, bool as_header, const tl_readout *readout,
                        const double *parts) {
    int side = (int)sqrt(readout->part_count);
    for (int i = 0; i < readout->part_count; i++) {
        char element[] = {'_', (char)('0' + i / side), '_', (char)('0' + i % side), '\0'};
        char axis[] = {'_', "xyzw"[i % 4], '\0'};
        write_cell(writer, as_header, readout->name, readout->is_matrix ? element : axis,
                   isnan(parts[0]) ? NAN : parts[i]);
    }
}

void tl_write_readouts_csv(tl_writer *writer, const tl_view *view, bool as_header) {
    const tl_frame *frame = &view->frame;
    tl_write(writer, as_header ? "time" : tl_format_number(frame->time).text);
    for (int i = 0; i < frame->readout_count; i++) {
        if (frame->readouts[i].part_count > 0)
            write_parts(writer, as_header, &frame->readouts[i], frame->readout_vectors[i].parts);
        else
            write_cell(writer, as_header, frame->readouts[i].name, "", frame->readout_values[i]);
    }
}

void tl_write_node_csv(tl_writer *writer, const char *name, const tl_node *node, bool as_header) {
    write_parts(writer, as_header, &(tl_readout){name, .part_count = 3},
                node ? &node->world.m[12] : (const double[3]){NAN});
}

void tl_write_state_csv(tl_writer *writer, const tl_view *view, bool as_header) {
    const tl_frame *frame = &view->frame;
    tl_write_readouts_csv(writer, view, as_header);
    for (int i = 0; i < frame->count.nodes; i++)
        tl_write_node_csv(writer, frame->nodes[i].name, &frame->nodes[i], as_header);
}

const tl_param tl_series_step = {
    .name = "step", .type = TL_NUMBER, .min = -1e11, .max = 1e11, .unit = "s"};

double tl_series_steps(const tl_view *view, double start, double until, double step) {
    /* A Unix time in a double is accurate only to about a microsecond. A small tolerance keeps this
     * rounding error from dropping the last step. */
    double slack = tl_view_has_dates(view) ? 2e-6 : 1e-9;
    double steps = (until - start) / step;
    /* Steps of whole days reach the last date, even if daylight saving has shortened a day. */
    double change = tl_zone_offset_s(&view->params, until) - tl_zone_offset_s(&view->params, start);
    if (fmod(step, TL_DAY_S) == 0)
        steps += fmax(change / step, 0);
    return floor(steps + fmin(slack / fabs(step), 0.5));
}
