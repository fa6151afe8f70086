#include "cli/scenario.h"

#include "cli/project.h"
#include "cli/values.h"
#include "formats/json/shape.h"

#include <math.h>

const char *const answerer_names[] = {"nobody",       "topic_tree",       "topic_constant",
                                      "default_tree", "default_constant", NULL};

/* A tick's frames are all recorded before they are printed. */
enum { MOST_FRAMES = 100000 };

/* Keeps the clock's microseconds well inside 64 bits. */
static const double longest_run_ms = 1e15;

typedef struct scenario_reader {
    findings *found;
    const scenario *script;
    double total_ms;
    name_table saved; /* the snapshots of the ticks so far */
} scenario_reader;

/* ---- Members ---- */

static const json *get_values(findings *found, const json *object, const char *name) {
    const json *values = json_get(found, object, name, JSON_OBJECT, "an object of values by key");
    for (const json *value = json_first(values); value; value = value->next)
        if (!*value->name || *value->name == '@')
            larch_error(found, json_name_at(value), "bad-name",
                        "'%s' cannot name a key; expected a name that does not start with '@'",
                        larch_excerpt(value->name));
    return values;
}

static const json *get_fields(findings *found, const json *object, const char *name) {
    return json_get(found, object, name, JSON_OBJECT, "an object of values by field");
}

/* `value` if it is a string with something in it, else null. A null `value` is no error. */
static const json *expect_name(findings *found, const json *value, const char *expected) {
    if (!value || (value->kind == JSON_STRING && *value->text)) return value;
    larch_json_mismatch(found, value, expected);
    return NULL;
}

/* What `value` is about: itself if it is a string, else its member `members[0]`. Null if that was reported. */
static const json *read_subject(findings *found, const json *value, const char *what, const char *const *members,
                                const char *expected) {
    if (value->kind != JSON_OBJECT)
        return expect_name(found, value, larch_work_format("%s, or an object with \"%s\"", expected, *members));
    larch_json_check_members(found, value, what, members);
    const json *subject = larch_json_member(value, *members);
    if (!subject)
        larch_error(found, json_at(value), "missing-member", "%s needs \"%s\"; expected %s there", what, *members,
                    expected);
    return expect_name(found, subject, expected);
}

/* The items of an array, or else the value alone. */
static const json **one_or_many(const json *value) {
    const json **items = NULL;
    if (value && value->kind != JSON_ARRAY) arrput(items, value);
    for (const json *item = json_is(value, JSON_ARRAY) ? value->first : NULL; item; item = item->next)
        arrput(items, item);
    return items;
}

/* ---- Ticks ---- */

static bool is_call(const json *call) {
    static const char *const outcomes[] = {"S", "F", "R", "halt", "Y", "N", NULL};
    const char *colon = strrchr(call->text, ':');
    return colon && colon != call->text && larch_word_index(outcomes, colon + 1) >= 0;
}

static const json *get_calls(findings *found, const json *object) {
    const json *calls = json_get(found, object, "calls", JSON_ARRAY, "an array of calls");
    for (const json *call = json_first(calls); call; call = call->next)
        if (!is_call(call))
            larch_json_mismatch(found, call,
                                "\"Type:S\", \"Type:F\", \"Type:R\", \"Type:halt\", \"Type:Y\" or \"Type:N\"");
    return calls;
}

static const json *get_inputs(findings *found, const json *object) {
    const json *inputs = json_get(found, object, "inputs", JSON_OBJECT, "an object of inputs by leaf type or function");
    for (const json *leaf = json_first(inputs); leaf; leaf = leaf->next) {
        const json **calls = one_or_many(leaf);
        for (size_t i = 0; i < arrlenu(calls); i++)
            larch_json_expect(found, calls[i], JSON_OBJECT, "an object of values by port");
    }
    return inputs;
}

static void read_expected_faults(findings *found, const json *object, scenario_tick *tick) {
    int64_t count = 0;
    tick->faults = json_get(found, object, "faults", JSON_ARRAY, "an array of the faults' codes");
    for (const json *code = json_first(tick->faults); code; code = code->next)
        expect_name(found, code, "the code of a fault");
    tick->fault_count = larch_json_member(object, "fault_count");
    larch_json_whole(found, tick->fault_count, 0, UINT32_MAX, &count);
}

static void read_expectations(findings *found, const json *object, scenario_tick *tick) {
    static const char *const statuses[] = {"SUCCESS", "FAILURE", "RUNNING", "SKIPPED", NULL};
    tick->status = larch_json_member(object, "status");
    larch_json_choice(found, tick->status, statuses);
    tick->blackboard = json_get(found, object, "blackboard", JSON_OBJECT, "an object of values by key");
    tick->group_blackboard = json_get(found, object, "group_blackboard", JSON_OBJECT, "an object of values by key");
    tick->calls = get_calls(found, object);
    tick->inputs = get_inputs(found, object);
    tick->ticked = json_get(found, object, "ticked", JSON_ARRAY, "an array of frames");
    int64_t number = 0;
    for (const json *frame = json_first(tick->ticked); frame; frame = frame->next)
        larch_json_whole(found, frame, 1, UINT32_MAX, &number);
    read_expected_faults(found, object, tick);
}

static larch_time read_advance(scenario_reader *state, const json *value, uint32_t times) {
    if (!value) return 0;
    double ms = value->kind == JSON_NUMBER ? larch_json_number(value) : -1;
    if (ms < 0 || state->total_ms + ms * times > longest_run_ms) {
        larch_json_mismatch(state->found, value,
                            ms < 0 ? "milliseconds, 0 or more" : "at most 1e15 milliseconds in all");
        return 0;
    }
    state->total_ms += ms * times;
    return llround(ms * 1000);
}

static void read_ticking(scenario_reader *state, const json *object, scenario_tick *tick) {
    findings *found = state->found;
    int64_t frames = 0;
    larch_json_whole(found, larch_json_member(object, "frames"), 1, MOST_FRAMES, &frames);
    tick->frames = (uint32_t)frames;
    tick->advance = read_advance(state, larch_json_member(object, "advance_ms"), frames ? tick->frames : 1);
    const json *ticks = json_get(found, object, "tick", JSON_BOOL, "true or false");
    tick->skips_tick = ticks && !json_is_true(ticks);
    if (ticks && frames)
        larch_error(found, json_name_at(ticks), "duplicate-member",
                    "with \"frames\" the scheduler decides when to tick; expected \"frames\" or \"tick\", not both");
    if (tick->status && (frames || tick->skips_tick))
        larch_error(found, json_name_at(tick->status), "unknown-member",
                    "only a tick on demand has a \"status\"; expected none beside \"%s\"", frames ? "frames" : "tick");
}

static void read_schedule(findings *found, const json *object, scenario_tick *tick) {
    const json *frames = larch_json_member(object, "every_frames"), *ms = larch_json_member(object, "every_ms");
    if (frames && ms)
        larch_error(found, json_name_at(ms), "duplicate-member",
                    "a unit has one interval; expected \"every_frames\" or \"every_ms\", not both");
    int64_t interval = 0;
    tick->every = frames ? frames : ms;
    larch_json_whole(found, tick->every, 0, frames ? UINT16_MAX : UINT32_MAX, &interval);
    tick->interval = (uint32_t)interval;
    tick->enabled = json_get(found, object, "enabled", JSON_BOOL, "true or false");
    tick->wake = larch_json_get_flag(found, object, "wake");
}

static scenario_event read_event(findings *found, const json *value) {
    static const char *const members[] = {"event", "payload", "calls", NULL};
    scenario_event event = {read_subject(found, value, "an event to send", members, "the event's name"),
                            get_fields(found, value, "payload"), get_calls(found, value), value};
    if (event.name && (strcmp(event.name->text, "add") == 0 || strcmp(event.name->text, "remove") == 0))
        larch_json_mismatch(found, event.name, "an event of the game's; \"swap\" runs `remove` and `add`");
    return event;
}

static scenario_question read_question(findings *found, const json *value) {
    static const char *const members[] = {"kind", "topic", "given", "answers", "by", "calls", NULL};
    scenario_question question = {.kind = read_subject(found, value, "a question", members, "the kind of question"),
                                  .given = get_fields(found, value, "given"),
                                  .topic = larch_json_get_text(found, value, "topic"),
                                  .answers = get_fields(found, value, "answers"),
                                  .by = larch_json_member(value, "by"),
                                  .calls = get_calls(found, value),
                                  .written = value};
    larch_json_choice(found, question.by, answerer_names);
    return question;
}

static void read_messages(findings *found, const json *object, scenario_tick *tick) {
    const json **events = one_or_many(larch_json_member(object, "send"));
    for (size_t i = 0; i < arrlenu(events); i++) arrput(tick->events, read_event(found, events[i]));
    const json **questions = one_or_many(larch_json_member(object, "ask"));
    for (size_t i = 0; i < arrlenu(questions); i++) arrput(tick->questions, read_question(found, questions[i]));
}

static void read_brain_changes(findings *found, const json *object, scenario_tick *tick) {
    static const char *const members[] = {"brain", "values", "calls", NULL};
    tick->reload = expect_name(found, larch_json_member(object, "reload"), "the path of a brain");
    const json *swap = larch_json_member(object, "swap");
    if (swap) tick->swap = read_subject(found, swap, "a swap", members, "the path of a brain");
    tick->swap_values = get_values(found, swap, "values");
    tick->swap_calls = get_calls(found, swap);
}

static void read_snapshots(scenario_reader *state, const json *object, scenario_tick *tick) {
    tick->restore = expect_name(state->found, larch_json_member(object, "restore"), "the name of a snapshot");
    if (tick->restore && !larch_names_get(&state->saved, tick->restore->text))
        larch_json_mismatch(state->found, tick->restore, "a name that an earlier tick gave to \"save\"");
    tick->save = expect_name(state->found, larch_json_member(object, "save"), "a name for the snapshot");
    if (tick->save) work_put(&state->saved, tick->save->text, state);
}

static scenario_tick read_tick(scenario_reader *state, const json *object) {
    static const char *const members[] = {"set",
                                          "advance_ms",
                                          "send",
                                          "ask",
                                          "group",
                                          "enabled",
                                          "wake",
                                          "every_frames",
                                          "every_ms",
                                          "swap",
                                          "reload",
                                          "save",
                                          "restore",
                                          "frames",
                                          "tick",
                                          "status",
                                          "calls",
                                          "blackboard",
                                          "group_blackboard",
                                          "inputs",
                                          "ticked",
                                          "faults",
                                          "fault_count",
                                          NULL};
    findings *found = state->found;
    larch_json_check_members(found, object, "a tick", members);
    scenario_tick tick = {
        .group = get_values(found, object, "group"), .set = get_values(found, object, "set"), .written = object};
    if (tick.group && !state->script->group_file && !state->script->group_values)
        larch_error(found, json_name_at(tick.group), "missing-member",
                    "the unit is in no group; expected a \"group\" beside \"ticks\"");
    read_expectations(found, object, &tick);
    read_ticking(state, object, &tick);
    read_schedule(found, object, &tick);
    read_messages(found, object, &tick);
    read_brain_changes(found, object, &tick);
    read_snapshots(state, object, &tick);
    return tick;
}

/* ---- The file ---- */

static void check_letters(findings *found, const json *stubs, const char *letters, const char *expected) {
    for (const json *stub = json_first(stubs); stub; stub = stub->next)
        if (stub->kind != JSON_STRING || !*stub->text || stub->text[strspn(stub->text, letters)])
            larch_json_mismatch(found, stub, expected);
}

static void read_stubs(findings *found, const json *root, scenario *result) {
    result->stubs = json_get(found, root, "stubs", JSON_OBJECT, "an object of results by leaf type");
    check_letters(found, result->stubs, "SFR",
                  "a letter for each call: S (success), F (failure) or R (running), as in \"RRS\"");
    result->can_start = json_get(found, root, "can_start", JSON_OBJECT, "an object of answers by action type");
    check_letters(found, result->can_start, "YN", "a letter for each check: Y (yes) or N (no), as in \"NNY\"");
    result->outputs = json_get(found, root, "outputs", JSON_OBJECT, "an object of outputs by leaf type");
    for (const json *leaf = json_first(result->outputs); leaf; leaf = leaf->next)
        larch_json_expect(found, leaf, JSON_OBJECT, "an object of values by port");
    result->functions = json_get(found, root, "functions", JSON_OBJECT, "an object of answers by function");
}

static void read_subject_of_test(findings *found, const json *root, scenario *result) {
    result->brain = expect_name(found, larch_json_member(root, "brain"), "the path of a tree file or a brain");
    const json *main_tree = expect_name(found, larch_json_member(root, "main"), "the name of a tree");
    result->main_tree = main_tree ? main_tree->text : NULL;
    const json *seed = larch_json_member(root, "seed");
    if (seed && (seed->kind != JSON_NUMBER || !parse_unsigned(seed->text, &result->seed)))
        larch_json_mismatch(found, seed, "a whole number from 0 to 2^64 - 1");
}

bool read_scenario(findings *found, const char *path, scenario *result) {
    static const char *const members[] = {"larch",   "brain",     "main",   "seed",  "stubs", "can_start",
                                          "outputs", "functions", "values", "group", "ticks", NULL};
    uint32_t earlier_errors = found->error_count;
    const source *file = open_file(found, path);
    const json *root =
        file ? larch_check_larch_json(found, larch_parse_json(found, file), "a scenario", members) : NULL;

    *result = (scenario){.values = get_values(found, root, "values")};
    read_subject_of_test(found, root, result);
    read_stubs(found, root, result);
    const json *group = larch_json_member(root, "group");
    if (json_is(group, JSON_OBJECT))
        result->group_values = get_values(found, root, "group");
    else
        result->group_file = expect_name(found, group, "the path of a brain, or an object of values by key");

    scenario_reader state = {found, result};
    const json *ticks = json_get(found, root, "ticks", JSON_ARRAY, "an array with an object for each tick");
    result->lists_ticks = ticks != NULL;
    for (const json *tick = json_first(ticks); tick; tick = tick->next) {
        if (!larch_json_expect(found, tick, JSON_OBJECT, "a tick, which is an object; {} only ticks")) continue;
        arrput(result->ticks, read_tick(&state, tick));
        result->runs_frames |= arrlast(result->ticks).frames != 0;
    }
    return found->error_count == earlier_errors;
}
