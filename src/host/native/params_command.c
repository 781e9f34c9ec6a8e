/* The command `tellurion params`, which lists a scene's parameters as text or as JSON. */
#include "host/native/command.h"

#include "view/describe.h"

#include <stdio.h>

static const tl_param format_option = {"format", .type = TL_CHOICE, .initial = "text",
                                       .options = TL_OPTIONS({"text", NULL}, {"json", NULL})};

static void print_range(double min, double max) {
    printf("%s to %s", tl_format_number(min).text, tl_format_number(max).text);
}

static void print_param(const tl_param *param) {
    printf("--%s  (%s; default %s)\n    %s.\n", param->name, tl_param_type_name(param->type),
           param->initial ? param->initial : "none", param->help);
    if (param->type != TL_NUMBER && !param->parts && !param->options)
        return;
    printf("    ");
    if (param->type == TL_NUMBER)
        print_range(param->min, param->max);
    for (const tl_part *part = param->parts; part && part->name; part++) {
        printf("%s%s ", part > param->parts ? ", " : "", part->name);
        print_range(part->min, part->max);
    }
    const char *lead = param->type == TL_FILE ? "a path, or " : "";
    lead = param->parts || param->type == TL_NUMBER ? "; or " : lead;
    for (const tl_option *option = param->options; option && option->name; option++)
        printf("%s%s", option > param->options ? ", " : lead, option->name);
    printf("%s%s%s\n", param->type == TL_LIST ? "; or all, or none" : "", param->unit ? " " : "",
           param->unit ? param->unit : "");
    if (param->step > 0)
        printf("    The slider moves in steps of %s.\n", tl_format_number(param->step).text);
}

static exit_status run(invocation *call) {
    const tl_scene *scene = call->view->scene;
    tl_value format;
    if (!parse_option(call, 0, &format_option, &format))
        return EXIT_BAD_CALL;
    if (format.options == 1) {
        for (int i = 0; i < scene->param_count; i++)
            print_param(&scene->params[i]);
        return EXIT_OK;
    }
    tl_writer json = {0};
    tl_write_description_json(&json, call->view);
    bool ok = !json.failed || tl_fail(&call->error, "out of memory.");
    if (ok)
        puts(json.text);
    tl_writer_free(&json);
    return ok ? EXIT_OK : EXIT_BAD_FILE;
}

const command params_command = {"params", {"format"}, TAKES_SCENE, run};
