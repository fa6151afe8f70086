#include "cli/testing/compare.h"

#include "base/number.h"
#include "cli/trace.h"
#include "cli/values.h"
#include "formats/json/quote.h"
#include "formats/json/shape.h"
#include "formats/json/syntax.h"

#include <inttypes.h>
#include <math.h>

typedef struct comparison {
    const runner *run;
    const tick_record *tick;
    const scenario_tick *plan;
    bool records_all;
    findings *mistakes;
    difference *differences;
} comparison;

/* The member `name` of `owner`, which the scenario may lack. */
typedef struct expectation {
    const char *what;
    const json *owner;
    const char *name;
    const char *subject; /* as in json_edit */
} expectation;

static void add_difference(comparison *state, expectation about, const char *unspoken, const char *got) {
    const json *member = larch_json_member(about.owner, about.name);
    difference found = {about.what, member ? spell_json(member) : unspoken, json_at(member ? member : about.owner),
                        (json_edit){about.owner, about.name, respace_json(got), about.subject}};
    arrput(state->differences, found);
}

/* ---- Writing what happened ---- */

static const char *quoted(const char *text) {
    char *buffer = NULL;
    larch_append_quoted(&buffer, text);
    return text_finish(&buffer);
}

static const char *enclose(const char *opener, const char *const *parts, const char *closer) {
    char *text = NULL;
    text_append(&text, opener);
    for (size_t i = 0; i < arrlenu(parts); i++) {
        if (i) arrput(text, ',');
        text_append(&text, parts[i]);
    }
    text_append(&text, closer);
    return text_finish(&text);
}

static const char *as_object(const named_value *values) {
    const char **members = NULL;
    for (size_t i = 0; i < arrlenu(values); i++)
        arrput(members, larch_work_format("%s:%s", quoted(values[i].name), values[i].json));
    return enclose("{", members, "}");
}

/* ---- Words and numbers ---- */

static void compare_word(comparison *state, expectation about, const char *got) {
    const json *wanted = larch_json_member(about.owner, about.name);
    if (wanted ? strcmp(wanted->text, got) != 0 : state->records_all) add_difference(state, about, NULL, quoted(got));
}

static bool same_word(const json *wanted, const char *got) {
    double number = 0;
    if (wanted->kind != JSON_NUMBER) return strcmp(wanted->text, got) == 0;
    larch_scan_number(got, &number);
    return number == larch_json_number(wanted);
}

static bool same_words(const json *wanted, const char *const *got) {
    const json *item = json_first(wanted);
    for (size_t i = 0; i < arrlenu(got); i++, item = item->next)
        if (!item || !same_word(item, got[i])) return false;
    return !item;
}

static const char *as_strings(const char *const *words) {
    const char **items = NULL;
    for (size_t i = 0; i < arrlenu(words); i++) arrput(items, quoted(words[i]));
    return enclose("[", items, "]");
}

static void gather_calls(const char ***calls, const step_record *step) {
    for (size_t i = 0; i < arrlenu(step->calls); i++)
        if (step->calls[i].kind != CALL_FUNCTION) arrput(*calls, spell_call(&step->calls[i]));
}

static void compare_calls(comparison *state, expectation about, const char *const *calls, bool worth_recording) {
    const json *wanted = larch_json_member(about.owner, about.name);
    if (wanted ? !same_words(wanted, calls) : state->records_all && worth_recording)
        add_difference(state, about, NULL, as_strings(calls));
}

/* ---- Values ---- */

/* Expectations may come from a runtime that computes with doubles. Whole numbers are ids and counts, so are exact. */
static bool are_close(const char *left, const char *right) {
    double a = 0, b = 0;
    if (!strpbrk(left, ".eE") && !strpbrk(right, ".eE")) return strcmp(left, right) == 0;
    larch_scan_number(left, &a);
    larch_scan_number(right, &b);
    return fabs(a - b) <= fmax(1e-6 * fmax(fabs(a), fabs(b)), 1e-9);
}

/* Both are from value_to_json. */
static bool differ_only_by_rounding(const char *left, const char *right) {
    while (*left) {
        size_t length = larch_json_number_length(left), other = larch_json_number_length(right);
        if (length && other) {
            if (!are_close(larch_work_text(left, length), larch_work_text(right, other))) return false;
        } else {
            length = other = *left == '"' ? measure_json_string(left) : 1;
            if (strncmp(left, right, length) != 0) return false;
        }
        left += length;
        right += other;
    }
    return !*right;
}

/* A value of another type is simply not the same, so that an update can follow a key whose type has changed. */
static bool same_value(const comparison *state, const json *wanted, const named_value *got) {
    findings unheard = {0};
    larch_value value;
    if (!value_from_json(&unheard, state->run->world, wanted, got->type, &value)) return false;
    const char *text = value_to_json(state->run->world, value, got->type);
    return strcmp(text, got->json) == 0 || (value.type != LARCH_TIMER && differ_only_by_rounding(text, got->json));
}

/* Reports a name that is not there. `kind` is such as "key". */
static const named_value *find_value(comparison *state, const named_value *values, const json *wanted,
                                     const char *kind) {
    for (size_t i = 0; i < arrlenu(values); i++)
        if (strcmp(values[i].name, wanted->name) == 0) return &values[i];
    const char **names = NULL;
    for (size_t i = 0; i < arrlenu(values); i++) arrput(names, values[i].name);
    arrput(names, NULL);
    larch_error(state->mistakes, json_name_at(wanted), "unknown-member", "there is no %s '%s' to compare; expected %s",
                kind, larch_excerpt(wanted->name), values ? larch_list_words(names) : "none");
    return NULL;
}

static void compare_values(comparison *state, expectation about, const char *kind, const named_value *values,
                           const named_value *worth_recording) {
    const json *object = larch_json_member(about.owner, about.name);
    if (state->records_all && worth_recording) add_difference(state, about, NULL, as_object(worth_recording));
    for (const json *wanted = json_first(object); wanted; wanted = wanted->next) {
        const named_value *got = find_value(state, values, wanted, kind);
        if (got && !same_value(state, wanted, got))
            add_difference(state, (expectation){larch_work_format("%s %s", about.what, got->name), object, got->name},
                           NULL, got->json);
    }
}

static void compare_keys(comparison *state, const char *member, const char *prefix, const named_value *keys) {
    name_table changed = {0};
    named_value *written = NULL;
    for (size_t i = 0; state->records_all && i < arrlenu(state->tick->steps); i++)
        for (size_t k = 0; k < arrlenu(state->tick->steps[i].changes); k++)
            work_put(&changed, state->tick->steps[i].changes[k].name, state);
    for (size_t i = 0; changed.count && i < arrlenu(keys); i++)
        if (larch_names_get(&changed, larch_work_format("%s%s", prefix, keys[i].name))) arrput(written, keys[i]);
    compare_values(state, (expectation){member, state->plan->written, member}, "key", keys, written);
}

/* ---- Inputs ---- */

static const call_record **calls_of(const tick_record *tick, const char *type) {
    const call_record **calls = NULL;
    for (size_t i = 0; i < arrlenu(tick->steps); i++) {
        for (size_t k = 0; k < arrlenu(tick->steps[i].calls); k++) {
            const call_record *call = &tick->steps[i].calls[k];
            if ((call->kind == CALL_TICK || call->kind == CALL_FUNCTION) && strcmp(call->site.type, type) == 0)
                arrput(calls, call);
        }
    }
    return calls;
}

/* Returns the call's values for the ports that `wanted` names, or for all if it is null. */
static const char *compare_call(comparison *state, const json *wanted, const call_record *call, bool *same) {
    named_value *named = NULL;
    for (const json *port = json_first(wanted); port; port = port->next) {
        const named_value *got = find_value(state, call->inputs, port, "input");
        if (!got) continue;
        *same &= same_value(state, port, got);
        arrput(named, *got);
    }
    return as_object(wanted ? named : call->inputs);
}

/* An object is for every call, of which there must be one; an array has an object for each. */
static void compare_inputs(comparison *state, const json *wanted) {
    const stand_ins *cast = state->run->cast;
    if (!larch_names_get(&cast->nodes, wanted->name) && !larch_names_get(&cast->functions, wanted->name))
        larch_error(state->mistakes, json_name_at(wanted), "unknown-member",
                    "the tree uses nothing of the game's called '%s'; expected a leaf or a function",
                    larch_excerpt(wanted->name));
    const call_record **calls = calls_of(state->tick, wanted->name);
    bool in_turn = wanted->kind == JSON_ARRAY, all_alike = !in_turn && calls;
    bool same = in_turn ? wanted->count == arrlenu(calls) : calls != NULL;
    const char **got = NULL;
    const json *ports = in_turn ? wanted->first : wanted;
    for (size_t i = 0; i < arrlenu(calls); i++) {
        const char *inputs = compare_call(state, ports, calls[i], &same);
        arrput(got, inputs);
        all_alike &= strcmp(inputs, got[0]) == 0;
        if (in_turn && ports) ports = ports->next;
    }
    if (same) return;
    expectation about = {larch_work_format("inputs of %s", wanted->name), state->plan->inputs, wanted->name};
    add_difference(state, about, NULL, all_alike ? got[0] : enclose("[", got, "]"));
}

/* ---- Steps ---- */

static void compare_step_calls(comparison *state, const step_record *step, const json *owner, const char *subject) {
    const char **calls = NULL;
    gather_calls(&calls, step);
    compare_calls(state, (expectation){larch_work_format("calls of %s", step->name), owner, "calls", subject}, calls,
                  calls != NULL);
}

static void compare_answer(comparison *state, const step_record *step, const json *question) {
    compare_values(state, (expectation){larch_work_format("answer to %s:", step->name), question, "answers", "kind"},
                   "answer", step->answers, step->answers);
    compare_word(state, (expectation){larch_work_format("who answers %s", step->name), question, "by", "kind"},
                 answerer_names[step->answerer]);
    compare_step_calls(state, step, question, "kind");
}

static void compare_steps(comparison *state) {
    const scenario_tick *plan = state->plan;
    size_t sent = 0, asked = 0;
    const char **calls = NULL, **frames = NULL;
    for (size_t i = 0; i < arrlenu(state->tick->steps); i++) {
        const step_record *step = &state->tick->steps[i];
        if (step->kind == STEP_SWAP) compare_step_calls(state, step, larch_json_member(plan->written, "swap"), "brain");
        if (step->kind == STEP_SEND && sent < arrlenu(plan->events))
            compare_step_calls(state, step, plan->events[sent++].written, "event");
        if (step->kind == STEP_ASK && asked < arrlenu(plan->questions))
            compare_answer(state, step, plan->questions[asked++].written);
        if (step->kind == STEP_FRAME) arrput(frames, larch_work_format("%" PRIu64, step->frame));
        if (step->kind == STEP_TICK)
            compare_word(state, (expectation){"status", plan->written, "status"}, larch_status_name(step->status));
        if (has_the_ticks_calls(state->tick, step)) gather_calls(&calls, step);
    }
    if (plan->ticked ? !same_words(plan->ticked, frames) : state->records_all && plan->frames)
        add_difference(state, (expectation){"ticked", plan->written, "ticked"}, NULL, enclose("[", frames, "]"));
    compare_calls(state, (expectation){"calls", plan->written, "calls"}, calls, !plan->skips_tick);
}

/* These are always compared: a tick that names no fault expects none. */
static void compare_faults(comparison *state) {
    const scenario_tick *plan = state->plan;
    const char **codes = NULL;
    uint64_t count = 0;
    for (size_t i = 0; i < arrlenu(state->tick->steps); i++) {
        const step_record *step = &state->tick->steps[i];
        count += step->fault_count;
        for (size_t k = 0; k < arrlenu(step->faults); k++) arrput(codes, step->faults[k].code);
    }
    if (!same_words(plan->faults, codes))
        add_difference(state, (expectation){"faults", plan->written, "faults"}, "[]", as_strings(codes));
    const char *total = larch_work_format("%" PRIu64, count);
    if (plan->fault_count ? !same_word(plan->fault_count, total) : count != arrlenu(codes))
        add_difference(state, (expectation){"fault_count", plan->written, "fault_count"},
                       larch_work_format("%zu", arrlenu(codes)), total);
}

/* ---- The whole tick ---- */

bool expects_something(const scenario_tick *plan) {
    for (size_t i = 0; i < arrlenu(plan->events); i++)
        if (plan->events[i].calls) return true;
    for (size_t i = 0; i < arrlenu(plan->questions); i++)
        if (json_first(plan->questions[i].answers) || plan->questions[i].by || plan->questions[i].calls) return true;
    return plan->status || plan->calls || plan->swap_calls || plan->ticked || plan->faults || plan->fault_count ||
           json_first(plan->blackboard) || json_first(plan->group_blackboard) || json_first(plan->inputs);
}

difference *compare_tick(const runner *run, const tick_record *tick, bool recording, findings *mistakes) {
    const scenario_tick *plan = &run->def.script->ticks[tick->index];
    comparison state = {run, tick, plan, recording && !expects_something(plan), mistakes};
    compare_steps(&state);
    for (const json *wanted = json_first(plan->inputs); wanted; wanted = wanted->next) compare_inputs(&state, wanted);
    compare_keys(&state, "blackboard", "", tick->keys);
    compare_keys(&state, "group_blackboard", "group.", tick->group_keys);
    compare_faults(&state);
    return state.differences;
}
