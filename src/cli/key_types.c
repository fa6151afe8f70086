#include "cli/key_types.h"

#include "larch/program.h"
#include "runtime/catalog.h"

#include <math.h>

/* What all of a key's values show. */
typedef struct usage {
    const json *first; /* that is not null; an empty array gives way to a later one */
    bool exceeds_int;
    uint32_t longest;
} usage;

static name_table gather_usage(const json **settings) {
    name_table keys = {0};
    for (size_t i = 0; i < arrlenu(settings); i++) {
        for (const json *value = json_first(settings[i]); value; value = value->next) {
            if (value->kind == JSON_NULL) continue;
            usage *seen = larch_names_get(&keys, value->name);
            if (!seen) {
                seen = WORK_NEW(usage);
                seen->first = value;
                work_put(&keys, value->name, seen);
            }
            if (seen->first->kind == JSON_ARRAY && !seen->first->count && value->kind == JSON_ARRAY)
                seen->first = value;
            double number = value->kind == JSON_NUMBER ? larch_json_number(value) : 0;
            seen->exceeds_int |= number != floor(number) || number < INT32_MIN || number > INT32_MAX;
            if (value->count > seen->longest) seen->longest = value->count;
        }
    }
    return keys;
}

static bool looks_like_vector(const json *value) {
    bool numbers = value->kind == JSON_ARRAY && (value->count == 2 || value->count == 3);
    for (const json *item = value->first; numbers && item; item = item->next) numbers = item->kind == JSON_NUMBER;
    return numbers;
}

static larch_type guess_single(const json *value) {
    return looks_like_vector(value) ? LARCH_VECTOR : larch_json_scalar_type(value);
}

/* The type is LARCH_NONE if the value shows none, as an object does. */
static larch_key_def guess(const usage *seen) {
    const json *value = seen->first;
    larch_key_def key = {.name = value->name, .type = guess_single(value)};
    if (key.type != LARCH_NONE || value->kind != JSON_ARRAY || !value->first) return key;
    key.list = true;
    key.capacity = seen->longest > DEFAULT_CAPACITY ? seen->longest : DEFAULT_CAPACITY;
    key.type = guess_single(value->first);
    for (const json *item = value->first; item && key.type == LARCH_INT; item = item->next)
        if (larch_json_scalar_type(item) == LARCH_FLOAT) key.type = LARCH_FLOAT;
    return key;
}

static const larch_type_info *type_in(const larch_program *program, const char *name) {
    return program ? larch_key_type(program, larch_find_key(program, name)) : NULL;
}

/* The four types that JSON can spell may be only the compiler's default; any other is the tree's firm choice. */
static bool tree_knows_better(const larch_type_info *inferred, const usage *seen) {
    if (!inferred) return false;
    return inferred->type > LARCH_STRING || (inferred->type == LARCH_FLOAT && seen->exceeds_int);
}

/* Withdraws each guess that causes errors. The scenario's value is then checked against the tree's own type. */
static void withdraw_conflicts(larch_key_def **keys, trial_fn *try_load, void *context) {
    uint32_t errors = try_load(context, *keys).error_count;
    for (size_t i = 0; errors && (*keys)[i].name;) {
        larch_key_def suspect = (*keys)[i];
        arrdel(*keys, i);
        uint32_t without = try_load(context, *keys).error_count;
        if (without < errors) {
            errors = without;
        } else {
            arrins(*keys, i, suspect);
            i++;
        }
    }
}

const larch_key_def *choose_key_types(const json **settings, trial_fn *try_load, void *context) {
    name_table used = gather_usage(settings);
    if (!used.count) return NULL;
    const larch_program *unaided = try_load(context, NULL).program;
    larch_key_def *keys = NULL;
    for (uint32_t i = 0; i < used.count; i++) {
        const usage *seen = used.entries[i].value;
        larch_key_def key = guess(seen);
        if (key.type != LARCH_NONE && !tree_knows_better(type_in(unaided, key.name), seen)) arrput(keys, key);
    }
    arrput(keys, (larch_key_def){0});
    withdraw_conflicts(&keys, try_load, context);
    return keys;
}
