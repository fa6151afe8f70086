#include "cli/scenario.h"

#include "formats/json/shape.h"

#include <math.h>

enum { LARGEST_FILE = 64 << 20 };

/* Keeps the clock's microseconds well inside 64 bits. */
static const double longest_run_ms = 1e15;

static void check_stubs(findings *found, const json *stubs) {
    for (const json *stub = json_first(stubs); stub; stub = stub->next) {
        if (stub->kind == JSON_STRING && *stub->text && !stub->text[strspn(stub->text, "SFR")]) continue;
        larch_json_mismatch(found, stub,
                            "a letter for each call: S (success), F (failure) or R (running), as in \"RRS\"");
    }
}

static bool is_call(const json *call) {
    static const char *const outcomes[] = {"S", "F", "R", "halt", NULL};
    const char *colon = strrchr(call->text, ':');
    return colon && colon != call->text && larch_word_index(outcomes, colon + 1) >= 0;
}

static void read_expectations(findings *found, const json *object, scenario_tick *tick) {
    static const char *const statuses[] = {"SUCCESS", "FAILURE", "RUNNING", "SKIPPED", NULL};
    tick->status = larch_json_member(object, "status");
    larch_json_choice(found, tick->status, statuses);
    tick->blackboard = json_get(found, object, "blackboard", JSON_OBJECT, "an object of values by key");
    tick->calls = json_get(found, object, "calls", JSON_ARRAY, "an array of calls");
    for (const json *call = json_first(tick->calls); call; call = call->next)
        if (!is_call(call)) larch_json_mismatch(found, call, "\"Type:S\", \"Type:F\", \"Type:R\" or \"Type:halt\"");
}

static larch_time read_advance(findings *found, const json *value, double *total_ms) {
    if (!value) return 0;
    double ms = value->kind == JSON_NUMBER ? larch_json_number(value) : -1;
    if (ms < 0 || *total_ms + ms > longest_run_ms) {
        larch_json_mismatch(found, value, ms < 0 ? "milliseconds, 0 or more" : "at most 1e15 milliseconds in all");
        return 0;
    }
    *total_ms += ms;
    return llround(ms * 1000);
}

static scenario_tick read_tick(findings *found, const json *object, double *total_ms) {
    static const char *const members[] = {"set", "advance_ms", "status", "calls", "blackboard", NULL};
    larch_json_check_members(found, object, "a tick", members);
    scenario_tick tick = {.advance = read_advance(found, larch_json_member(object, "advance_ms"), total_ms),
                          .set = json_get(found, object, "set", JSON_OBJECT, "an object of values by key")};
    for (const json *value = json_first(tick.set); value; value = value->next)
        if (!*value->name || *value->name == '@')
            larch_error(found, json_name_at(value), "bad-name",
                        "'%s' cannot name a key; expected a name that does not start with '@'",
                        larch_excerpt(value->name));
    read_expectations(found, object, &tick);
    return tick;
}

bool read_scenario(findings *found, const char *path, scenario *result) {
    static const char *const members[] = {"larch", "stubs", "functions", "ticks", NULL};
    uint32_t earlier_errors = found->error_count;
    reader load = {.limits = {.file_bytes = LARGEST_FILE}, .found = found};
    const source *file = larch_open_source(&load, path, (larch_bytes){0}, (position){.file = path});
    const json *root = file ? larch_parse_larch_json(found, file, "a scenario", members) : NULL;

    *result = (scenario){
        .stubs = json_get(found, root, "stubs", JSON_OBJECT, "an object of results by leaf type"),
        .functions = json_get(found, root, "functions", JSON_OBJECT, "an object of answers by function"),
    };
    check_stubs(found, result->stubs);
    double total_ms = 0;
    const json *ticks = json_get(found, root, "ticks", JSON_ARRAY, "an array with an object for each tick");
    result->lists_ticks = ticks != NULL;
    for (const json *tick = json_first(ticks); tick; tick = tick->next)
        if (larch_json_expect(found, tick, JSON_OBJECT, "a tick, which is an object; {} only ticks"))
            arrput(result->ticks, read_tick(found, tick, &total_ms));
    return found->error_count == earlier_errors;
}
