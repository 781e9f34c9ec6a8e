/* Builds error messages, and quotes a user's text for them. */
#include "base/error.h"

#include "base/scan.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool tl_fail(tl_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool tl_fail_more(tl_error *error, const char *format, ...) {
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
    return false;
}

bool tl_fail_in(tl_error *error, const char *subject) {
    tl_error cause = *error;
    return tl_fail(error, "%s: %s", subject, cause.message);
}

tl_quoted tl_quote(const char *text) {
    tl_quoted quoted;
    char line[sizeof quoted.text - (sizeof "\"…\"" - 1)];
    size_t length = tl_copy_as_line(text, line, sizeof line);
    snprintf(quoted.text, sizeof quoted.text, "\"%s%s\"", line, text[length] ? "…" : "");
    return quoted;
}
