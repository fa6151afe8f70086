/* Values in a classic file: properties that come through the editors unchanged, and the view of a tree. */
#include "base/number.h"
#include "formats/classic/conventions.h"
#include "formats/json/shape.h"

#define DIGITS "0123456789"
#define SPACES " \t\r\n"

/* Whether JavaScript would take it for a number, as it does blank text. A few more than that do no harm. */
static bool is_blank_or_numeric(const char *text, size_t length) {
    const char *start = larch_work_text(text, length);
    start += strspn(start, SPACES);
    double number = 0;
    const char *end = start + larch_scan_number(start, &number);
    if (end == start + 1 && *start == '0' && *end && strchr("bBoO", *end)) end += 1 + strspn(end + 1, DIGITS);
    const char *after_infinity = after_prefix(start + (*start == '-' || *start == '+'), "Infinity");
    if (after_infinity) end = after_infinity;
    return !end[strspn(end, SPACES)];
}

/* Text that has quotes of its own gets another pair, so that the reader can always take one off. */
static bool needs_quotes(const char *text) {
    size_t length = strlen(text);
    for (; length >= 2 && text[0] == '"' && text[length - 1] == '"'; length -= 2) text++;
    return is_blank_or_numeric(text, length);
}

bool larch_is_classic_quoted(const char *text) {
    return *text == '"' && needs_quotes(text);
}

/* Whether JavaScript prints this JSON number just as it is spelt. */
static bool keeps_spelling(const char *number) {
    enum { EXACT_DIGITS = 15 };
    const char *digits = number + (*number == '-');
    size_t length = strlen(digits);
    if (length > EXACT_DIGITS || strspn(digits, DIGITS ".") != length || strcmp(number, "-0") == 0) return false;
    return !strchr(digits, '.') || (digits[length - 1] != '0' && !after_prefix(digits, "0.000000"));
}

static bool can_be_bare(const char *text, const larch_port_def *port) {
    if (!larch_is_bare_json(text)) return false;
    larch_type type = port && !port->list ? port->type : LARCH_NONE;
    if (*text == 't' || *text == 'f') return type != LARCH_STRING;
    return type == LARCH_FLOAT || keeps_spelling(text);
}

void larch_put_classic_value(json_text *out, const char *property, const char *text, const larch_port_def *port) {
    if (can_be_bare(text, port))
        larch_put_json(out, property, text);
    else
        larch_put_string(out, property, needs_quotes(text) ? larch_work_format("\"%s\"", text) : text);
}

const char *const larch_classic_display_members[] = {"camera_x", "camera_y", "camera_z", "x", "y", NULL};

/* The root marker is left of the top node, and in view. */
bool larch_classic_usual_display(const char *name, canvas_point top, double *value) {
    const double marker_x = top.x - COLUMN, values[] = {COLUMN - marker_x, COLUMN - top.y, 1, marker_x, top.y};
    int index = larch_word_index(larch_classic_display_members, name);
    if (index >= 0) *value = values[index];
    return index >= 0;
}
