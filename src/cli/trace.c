#include "cli/trace.h"

#include "base/number.h"
#include "cli/console.h"
#include "formats/json/quote.h"

#include <inttypes.h>

/* ---- Text ---- */

static const char *readable(const char *json) {
    return strcmp(json, "null") == 0 ? "none" : json;
}

static const char *join_values(const named_value *values) {
    char *text = NULL;
    for (size_t i = 0; i < arrlenu(values); i++)
        text_append(&text, larch_work_format("%s%s = %s", i ? ", " : "", values[i].name, readable(values[i].json)));
    return text_finish(&text);
}

static void print_call(const call_record *call) {
    const larch_call_info *site = &call->site;
    const char *place = format_place(site->file, site->line, 0);
    const char *inputs = join_values(call->inputs);
    if (call->kind == CALL_FUNCTION) {
        print_line(stdout, "  ask    %s(%s) -> %s  [%s]", site->type, inputs, readable(call->answer), place);
        return;
    }
    const char *leaf = *site->label ? larch_work_format("%s \"%s\"", site->type, site->label) : site->type;
    if (call->kind == CALL_HALT)
        print_line(stdout, "  halt   %s  [%s]", leaf, place);
    else
        print_line(stdout, "  call   %s%s -> %s  [%s]", leaf, *inputs ? larch_work_format(" (%s)", inputs) : "",
                   larch_status_name(call->status), place);
}

void print_tick_as_text(void *context, const tick_record *tick) {
    (void)context;
    if (tick->index) putchar('\n');
    print_line(stdout, "tick %" PRIu64 " at %s ms", tick->index, larch_format_double((double)tick->time / 1000).text);
    if (tick->set) print_line(stdout, "  set    %s", join_values(tick->set));
    for (size_t i = 0; i < arrlenu(tick->calls); i++) print_call(&tick->calls[i]);
    for (size_t i = 0; i < arrlenu(tick->faults); i++) {
        const larch_diagnostic *fault = &tick->faults[i];
        print_line(stdout, "  fault  %s  [%s]", fault->message, format_place(fault->file, fault->line, 0));
    }
    if (tick->fault_count > arrlenu(tick->faults))
        print_line(stdout, "  fault  %" PRIu64 " more, where one was reported before",
                   tick->fault_count - arrlenu(tick->faults));
    for (size_t i = 0; i < arrlenu(tick->keys); i++) {
        const key_record *key = &tick->keys[i];
        if (strcmp(key->before, key->after) != 0)
            print_line(stdout, "  key    %s: %s -> %s", key->name, readable(key->before), readable(key->after));
    }
    print_line(stdout, "  status %s", larch_status_name(tick->status));
}

/* ---- JSON ---- */

static void append_calls(char **line, const call_record *calls) {
    const char *separator = "";
    for (size_t i = 0; i < arrlenu(calls); i++) {
        const call_record *call = &calls[i];
        if (call->kind == CALL_FUNCTION) continue;
        text_append(line, separator);
        separator = ",";
        larch_append_quoted(line, call->kind == CALL_HALT
                                      ? larch_work_format("%s:halt", call->site.type)
                                      : larch_work_format("%s:%c", call->site.type, *larch_status_name(call->status)));
    }
}

static void append_keys(char **line, const key_record *keys) {
    for (size_t i = 0; i < arrlenu(keys); i++) {
        if (i) text_append(line, ",");
        larch_append_quoted(line, keys[i].name);
        text_append(line, ":");
        text_append(line, keys[i].after);
    }
}

static void append_faults(char **line, const larch_diagnostic *faults) {
    for (size_t i = 0; i < arrlenu(faults); i++) {
        text_append(line, i ? ",{\"file\":" : "{\"file\":");
        larch_append_quoted(line, faults[i].file);
        text_append(line, larch_work_format(",\"line\":%u,\"column\":%u,\"code\":", faults[i].line, faults[i].column));
        larch_append_quoted(line, faults[i].code);
        text_append(line, ",\"message\":");
        larch_append_quoted(line, faults[i].message);
        text_append(line, "}");
    }
}

void print_tick_as_json(void *context, const tick_record *tick) {
    (void)context;
    char *line = NULL;
    text_append(&line, larch_work_format("{\"tick\":%" PRIu64 ",\"status\":\"%s\",\"calls\":[", tick->index,
                                         larch_status_name(tick->status)));
    append_calls(&line, tick->calls);
    text_append(&line, "],\"blackboard\":{");
    append_keys(&line, tick->keys);
    text_append(&line, "}");
    if (tick->fault_count) {
        text_append(&line, larch_work_format(",\"fault_count\":%" PRIu64 ",\"faults\":[", tick->fault_count));
        append_faults(&line, tick->faults);
        text_append(&line, "]");
    }
    printf("%s}\n", text_finish(&line));
}
