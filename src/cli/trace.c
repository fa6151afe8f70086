#include "cli/trace.h"

#include "base/number.h"
#include "cli/console.h"
#include "cli/scenario.h"
#include "formats/json/quote.h"

#include <inttypes.h>

static const char *const step_names[] = {
    [STEP_GROUP_ADD] = "group add",
    [STEP_ADD] = "add",
    [STEP_RESTORE] = "restore",
    [STEP_RELOAD] = "reload",
    [STEP_SWAP] = "swap",
    [STEP_GROUP_SET] = "group set",
    [STEP_SET] = "set",
    [STEP_ENABLE] = "enable",
    [STEP_DISABLE] = "disable",
    [STEP_EVERY] = "every",
    [STEP_WAKE] = "wake",
    [STEP_SEND] = "send",
    [STEP_ASK] = "ask",
    [STEP_SAVE] = "save",
    [STEP_GROUP_FRAME] = "group frame",
    [STEP_FRAME] = "frame",
    [STEP_GROUP_TICK] = "group tick",
    [STEP_TICK] = "tick",
};

static bool is_frame(const step_record *step) {
    return step->kind == STEP_FRAME || step->kind == STEP_GROUP_FRAME;
}

/* Most groups have no tree, so their ticks would only be noise. */
static bool is_idle_group(const step_record *step) {
    return (step->kind == STEP_GROUP_TICK || step->kind == STEP_GROUP_FRAME) && !step->calls && !step->changes &&
           !step->fault_count;
}

static const char *milliseconds(larch_time time) {
    return larch_work_format("%s", larch_format_double((double)time / 1000).text);
}

/* ---- Text ---- */

static const char *readable(const char *value) {
    return strcmp(value, "null") == 0 ? "none" : value;
}

static const char *join_values(const named_value *values) {
    char *text = NULL;
    for (size_t i = 0; i < arrlenu(values); i++)
        text_append(&text, larch_work_format("%s%s = %s", i ? ", " : "", values[i].name, readable(values[i].json)));
    return text_finish(&text);
}

static const char *in_brackets(const named_value *values) {
    return values ? larch_work_format(" (%s)", join_values(values)) : "";
}

const char *labelled(const char *name, const char *label) {
    return label && *label ? larch_work_format("%s \"%s\"", name, label) : name;
}

static void print_call(FILE *stream, const char *indent, const call_record *call) {
    const larch_call_info *site = &call->site;
    const char *place = format_place(site->file, site->line, 0), *leaf = labelled(site->type, site->label);
    if (call->kind == CALL_FUNCTION)
        print_line(stream, "%sask    %s(%s) -> %s  [%s]", indent, site->type, join_values(call->inputs),
                   readable(call->answer), place);
    else if (call->kind == CALL_HALT)
        print_line(stream, "%shalt   %s  [%s]", indent, leaf, place);
    else if (call->kind == CALL_CAN_START)
        print_line(stream, "%scheck  %s%s -> %s start  [%s]", indent, leaf, in_brackets(call->inputs),
                   call->status == LARCH_SUCCESS ? "can" : "cannot", place);
    else
        print_line(stream, "%scall   %s%s -> %s%s  [%s]", indent, leaf, in_brackets(call->inputs),
                   larch_status_name(call->status), in_brackets(call->outputs), place);
}

static void print_effects(FILE *stream, const char *indent, const step_record *step) {
    for (size_t i = 0; i < arrlenu(step->calls); i++) print_call(stream, indent, &step->calls[i]);
    for (size_t i = 0; i < arrlenu(step->faults); i++) {
        const larch_diagnostic *fault = &step->faults[i];
        print_line(stream, "%sfault  %s  [%s]", indent, fault->message, format_place(fault->file, fault->line, 0));
    }
    if (step->fault_count > arrlenu(step->faults))
        print_line(stream, "%sfault  %" PRIu64 " more, where one was reported before", indent,
                   step->fault_count - arrlenu(step->faults));
    for (size_t i = 0; i < arrlenu(step->changes); i++) {
        const key_change *key = &step->changes[i];
        print_line(stream, "%skey    %s: %s -> %s", indent, key->name, readable(key->before), readable(key->after));
    }
    if (step->first_keys) print_line(stream, "%skeys   %s", indent, join_values(step->first_keys));
}

static const char *describe_step(const step_record *step) {
    if (is_frame(step)) return larch_work_format("%" PRIu64 " at %s ms", step->frame, milliseconds(step->time));
    if (!step->name) return join_values(step->values);
    const char *subject = larch_work_format("%s%s", labelled(step->name, step->topic), in_brackets(step->values));
    if (step->kind == STEP_ASK)
        return larch_work_format("%s -> %s%s", subject, answerer_names[step->answerer],
                                 step->answerer == LARCH_NOBODY ? "" : in_brackets(step->answers));
    return step->refused ? larch_work_format("%s has errors, so the old brain runs on", subject) : subject;
}

static void print_step(FILE *stream, const step_record *step) {
    if (step->kind == STEP_TICK) {
        print_effects(stream, "  ", step);
        print_line(stream, "  status %s", larch_status_name(step->status));
        return;
    }
    /* In the text, "ask" is the tree calling a function. */
    const char *word = step->kind == STEP_ASK ? "answer" : step_names[step->kind], *details = describe_step(step);
    if (*details)
        print_line(stream, "  %-6s %s", word, details);
    else
        print_line(stream, "  %s", word);
    print_effects(stream, "    ", step);
}

void write_tick(FILE *stream, const tick_record *tick) {
    print_line(stream, "tick %" PRIu64 " at %s ms", tick->index, milliseconds(tick->time));
    uint32_t ticked = 0;
    for (size_t i = 0; i < arrlenu(tick->steps); i++) {
        if (!is_idle_group(&tick->steps[i])) print_step(stream, &tick->steps[i]);
        ticked += tick->steps[i].kind == STEP_FRAME;
    }
    if (tick->frame_count) print_line(stream, "  ticked on %u of %u frames", ticked, tick->frame_count);
}

void print_tick_as_text(void *context, const tick_record *tick) {
    (void)context;
    if (tick->index) putchar('\n');
    write_tick(stdout, tick);
}

/* ---- Paths ---- */

static void print_visit(FILE *stream, const node_visit *visit) {
    larch_node_info node = larch_describe_node(visit->program, visit->node);
    int depth = 0;
    for (uint32_t above = node.parent; above != LARCH_NO_NODE; depth++)
        above = larch_describe_node(visit->program, above).parent;
    print_line(stream, "%*s%s -> %s  [%s]", 2 * depth, "", labelled(node.type, node.label),
               visit->left ? larch_status_name(visit->result) : "aborted", format_place(node.file, node.line, 0));
}

void write_paths(FILE *stream, const tick_record *tick) {
    for (size_t i = 0; i < arrlenu(tick->steps); i++) {
        const step_record *step = &tick->steps[i];
        if (!step->visits) continue;
        const char *details = describe_step(step);
        print_line(stream, "path of %s%s%s", step_names[step->kind], *details ? " " : "", details);
        for (size_t k = 0; k < arrlenu(step->visits); k++) print_visit(stream, &step->visits[k]);
    }
    if (tick->visit_count > MOST_VISITS)
        print_line(stream, "  and %" PRIu64 " more nodes", tick->visit_count - MOST_VISITS);
}

/* ---- JSON ---- */

/* A comma, unless an array or an object has only just begun. */
static void separate(char **line) {
    if (arrlast(*line) != '[' && arrlast(*line) != '{') text_append(line, ",");
}

static void append_member(char **line, const char *name, const char *value) {
    separate(line);
    larch_append_quoted(line, name);
    text_append(line, ":");
    text_append(line, value);
}

/* Appends nothing for a null `text`. */
static void append_text(char **line, const char *name, const char *text) {
    if (!text) return;
    append_member(line, name, "");
    larch_append_quoted(line, text);
}

static void append_count(char **line, const char *name, uint64_t count) {
    append_member(line, name, larch_work_format("%" PRIu64, count));
}

static void append_values(char **line, const char *name, const named_value *values) {
    append_member(line, name, "{");
    for (size_t i = 0; i < arrlenu(values); i++) append_member(line, values[i].name, values[i].json);
    text_append(line, "}");
}

const char *spell_call(const call_record *call) {
    if (call->kind == CALL_HALT) return larch_work_format("%s:halt", call->site.type);
    if (call->kind == CALL_CAN_START)
        return larch_work_format("%s:%c", call->site.type, call->status == LARCH_SUCCESS ? 'Y' : 'N');
    return larch_work_format("%s:%c", call->site.type, *larch_status_name(call->status));
}

static void append_calls(char **line, const call_record *calls) {
    for (size_t i = 0; i < arrlenu(calls); i++) {
        if (calls[i].kind == CALL_FUNCTION) continue;
        separate(line);
        larch_append_quoted(line, spell_call(&calls[i]));
    }
}

static void append_step(char **line, const step_record *step) {
    separate(line);
    text_append(line, "{");
    append_text(line, "step", step_names[step->kind]);
    append_text(line, "name", step->name);
    append_text(line, "topic", step->topic);
    if (step->refused) append_member(line, "refused", "true");
    if (step->values) append_values(line, "values", step->values);
    if (step->kind == STEP_ASK) {
        append_values(line, "answers", step->answers);
        append_text(line, "by", answerer_names[step->answerer]);
    }
    if (is_frame(step)) {
        append_count(line, "frame", step->frame);
        append_member(line, "time_ms", milliseconds(step->time));
    }
    append_member(line, "calls", "[");
    append_calls(line, step->calls);
    text_append(line, "]}");
}

/* What is set shows in the blackboards, and the tick on demand is the line itself. */
static void append_steps(char **line, const tick_record *tick) {
    bool begun = false;
    for (size_t i = 0; i < arrlenu(tick->steps); i++) {
        const step_record *step = &tick->steps[i];
        if (step->kind == STEP_SET || step->kind == STEP_GROUP_SET || step->kind == STEP_TICK || is_idle_group(step))
            continue;
        if (!begun) append_member(line, "steps", "[");
        begun = true;
        append_step(line, step);
    }
    if (begun) text_append(line, "]");
}

static void append_fault(char **line, const larch_diagnostic *fault) {
    separate(line);
    text_append(line, "{");
    append_text(line, "file", fault->file);
    append_count(line, "line", fault->line);
    append_count(line, "column", fault->column);
    append_text(line, "code", fault->code);
    append_text(line, "message", fault->message);
    text_append(line, "}");
}

static void append_faults(char **line, const tick_record *tick) {
    uint64_t count = 0;
    for (size_t i = 0; i < arrlenu(tick->steps); i++) count += tick->steps[i].fault_count;
    if (!count) return;
    append_count(line, "fault_count", count);
    append_member(line, "faults", "[");
    for (size_t i = 0; i < arrlenu(tick->steps); i++)
        for (size_t k = 0; k < arrlenu(tick->steps[i].faults); k++) append_fault(line, &tick->steps[i].faults[k]);
    text_append(line, "]");
}

static void append_ticked_frames(char **line, const tick_record *tick) {
    append_member(line, "ticked", "[");
    for (size_t i = 0; i < arrlenu(tick->steps); i++) {
        if (tick->steps[i].kind != STEP_FRAME) continue;
        separate(line);
        text_append(line, larch_work_format("%" PRIu64, tick->steps[i].frame));
    }
    text_append(line, "]");
}

void print_tick_as_json(void *context, const tick_record *tick) {
    (void)context;
    char *line = NULL;
    text_append(&line, "{");
    append_count(&line, "tick", tick->index);
    if (tick->steps && arrlast(tick->steps).kind == STEP_TICK)
        append_text(&line, "status", larch_status_name(arrlast(tick->steps).status));
    if (tick->frame_count) append_ticked_frames(&line, tick);
    append_member(&line, "calls", "[");
    for (size_t i = 0; i < arrlenu(tick->steps); i++)
        if (has_the_ticks_calls(tick, &tick->steps[i])) append_calls(&line, tick->steps[i].calls);
    text_append(&line, "]");
    append_values(&line, "blackboard", tick->keys);
    if (tick->has_group) append_values(&line, "group", tick->group_keys);
    append_steps(&line, tick);
    append_faults(&line, tick);
    printf("%s}\n", text_finish(&line));
}
