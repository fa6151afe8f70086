/* What a browser can ask for. Each command returns null, or why it was not done, which goes back as a notice. */
#include "debug/live/debugger.h"

#include <stdlib.h>

/* Moves `text` past the digits. */
static bool scan_count(const char **text, uint32_t *count) {
    size_t length = strspn(*text, "0123456789");
    unsigned long long number = strtoull(*text, NULL, 10);
    *text += length;
    *count = (uint32_t)number;
    return length && number <= UINT32_MAX;
}

larch_unit larch_parse_handle(const char *text) {
    larch_unit unit;
    bool whole = scan_count(&text, &unit.index) && *text++ == '.' && scan_count(&text, &unit.generation) && !*text;
    return whole ? unit : (larch_unit){0};
}

typedef struct order {
    larch_live *live;
    const json *members;
    larch_unit unit; /* it exists, or is all zero */
} order;

static bool read_count(const order *given, const char *name, uint32_t *count) {
    const json *member = larch_json_member(given->members, name);
    const char *text = json_is(member, JSON_NUMBER) ? member->text : "";
    return scan_count(&text, count) && !*text;
}

/* Without the member, `flag` keeps its value. */
static bool read_flag(const order *given, const char *name, bool *flag) {
    const json *member = larch_json_member(given->members, name);
    if (member) *flag = json_is_true(member);
    return !member || member->kind == JSON_BOOL;
}

/* ---- The commands ---- */

static const char *do_watch(const order *given) {
    bool on = true;
    if (!read_flag(given, "on", &on)) return "`on` must be true or false.";
    if (on) return larch_start_watching(given->live, given->unit);
    larch_stop_watching(given->live, given->unit);
    return NULL;
}

static const char *do_find(const order *given) {
    const json *text = larch_json_member(given->members, "text");
    if (!json_is(text, JSON_STRING) || strlen(text->text) > LONGEST_SEARCH)
        return "`text` must be a string of at most 128 bytes.";
    larch_begin_search(&given->live->roster, text->text);
    return NULL;
}

static const char *do_break(const order *given) {
    breakpoint place = {.unit = given->unit};
    bool on = true;
    if (!read_count(given, "brain", &place.brain) || !read_count(given, "node", &place.node))
        return "A breakpoint needs the numbers `brain` and `node`.";
    if (!read_flag(given, "on", &on) || !read_flag(given, "pause", &place.pauses))
        return "`on` and `pause` must be true or false.";
    if (on) return larch_set_breakpoint(given->live, place);
    larch_clear_breakpoint(given->live, place);
    return NULL;
}

static const char *do_hold(const order *given) {
    const char *problem = larch_start_watching(given->live, given->unit);
    if (!problem) larch_hold(given->live->tracer.world, given->unit, true);
    return problem;
}

static const char *do_pause(const order *given) {
    given->live->paused = true;
    return NULL;
}

static const char *do_step(const order *given) {
    const char *problem = larch_start_watching(given->live, given->unit);
    return problem ? problem : larch_step_unit(given->live, given->unit);
}

static const char *do_continue(const order *given) {
    if (given->unit.generation)
        larch_release_unit(given->live, given->unit);
    else
        larch_release_all(given->live);
    return NULL;
}

static const char *do_set(const order *given) {
    const json *value = larch_json_member(given->members, "value");
    uint32_t key, brain_number = ANY_BRAIN;
    if (!read_count(given, "key", &key) || !value) return "`set` needs the number `key` and a `value`.";
    if (larch_json_member(given->members, "brain") && !read_count(given, "brain", &brain_number))
        return "`brain` must be a number.";
    return larch_edit_key(given->live, given->unit, brain_number, key, value);
}

static const char *do_reload(const order *given) {
    const larch_live_def *def = &given->live->def;
    if (!def->reload) return "The game has given the debugger no way to reload.";
    if (!def->reload(def->context)) return "The trees could not be reloaded, so the old ones stay in force.";
    larch_notify(given->live, NOTE_NOTICE, "The trees were reloaded.");
    return NULL;
}

static const struct {
    const char *name;
    const char *(*run)(const order *given);
    bool needs_unit;
} commands[] = {
    {"watch", do_watch, true}, {"find", do_find},     {"break", do_break},
    {"hold", do_hold, true},   {"pause", do_pause},   {"step", do_step, true},
    {"continue", do_continue}, {"set", do_set, true}, {"reload", do_reload},
};

/* ---- Choosing one ---- */

static const char *read_unit(order *given, bool needed) {
    const json *member = larch_json_member(given->members, "unit");
    if (!member || member->kind == JSON_NULL) return needed ? "The command needs a `unit`." : NULL;
    if (member->kind == JSON_STRING) given->unit = larch_parse_handle(member->text);
    return larch_exists(given->live->tracer.world, given->unit)
               ? NULL
               : larch_work_format("There is no unit \"%s\".", larch_excerpt(member->text));
}

static const char *obey(order *given) {
    const json *verb = larch_json_member(given->members, "do");
    if (!json_is(verb, JSON_STRING)) return "A command is an object with a string `do`.";
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i].name, verb->text) != 0) continue;
        const char *problem = read_unit(given, commands[i].needs_unit);
        return problem ? problem : commands[i].run(given);
    }
    return larch_work_format("There is no command \"%s\".", larch_excerpt(verb->text));
}

typedef struct letter {
    larch_live *live;
    const char *text;
} letter;

static void read_and_obey(void *argument) {
    const letter *received = argument;
    findings found = {0};
    const source *text = larch_open_command(&found, (larch_bytes){received->text, strlen(received->text)});
    order given = {received->live, text ? larch_parse_json(&found, text) : NULL};
    const char *problem = found.error_count ? "The command has a member twice." : obey(&given);
    if (problem) larch_notify(received->live, NOTE_ERROR, "%s", problem);
}

void larch_carry_out(larch_live *live, const char *command) {
    larch_allocator allocator = shared_allocator();
    if (!larch_work_run(&allocator, read_and_obey, &(letter){live, command}))
        larch_notify(live, NOTE_ERROR, "The game is out of memory.");
}
