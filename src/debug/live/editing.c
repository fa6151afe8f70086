/* Writing a key from the browser. Values are spelt as a recording's lines spell them. */
#include "debug/live/debugger.h"

#include <errno.h>
#include <stdlib.h>

/* ---- Values: each returns whether the JSON is one ---- */

static bool read_whole(const json *given, int64_t highest, int64_t *number) {
    char *end;
    errno = 0;
    *number = strtoll(given->text, &end, 10);
    return given->kind == JSON_NUMBER && !*end && !errno && *number <= highest && *number >= -highest - 1;
}

static bool read_int(const json *given, int32_t *number) {
    int64_t whole;
    bool fits = read_whole(given, INT32_MAX, &whole);
    *number = (int32_t)whole;
    return fits;
}

static bool read_id(const json *given, uint64_t *id) {
    errno = 0;
    *id = strtoull(given->text, NULL, 10);
    return *given->text && !given->text[strspn(given->text, "0123456789")] && !errno;
}

static bool read_float(const json *given, float *number) {
    static const struct {
        const char *name;
        float number;
    } named[] = {{"nan", NAN}, {"inf", INFINITY}, {"-inf", -INFINITY}};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        *number = named[i].number;
        if (strcmp(given->text, named[i].name) == 0) return true;
    }
    if (given->kind != JSON_NUMBER) return false;
    *number = (float)larch_json_number(given);
    return isfinite(*number);
}

static bool read_vector(const json *given, larch_vector *vector) {
    const json *x = given->first;
    return given->kind == JSON_ARRAY && given->count == 3 && read_float(x, &vector->x) &&
           read_float(x->next, &vector->y) && read_float(x->next->next, &vector->z);
}

/* Returns null, or what would have been a value of that type. */
static const char *read_value(const json *given, larch_type type, larch_value *value) {
    *value = given->kind == JSON_STRING && (type == LARCH_STRING || type == LARCH_ENUM)
                 ? larch_string_value(given->text)
             : given->kind == JSON_NULL ? larch_none_value()
                                        : (larch_value){type};
    if (given->kind == JSON_NULL || (given->kind == JSON_STRING && value->type == LARCH_STRING)) return NULL;
    switch (type) {
    case LARCH_BOOL: value->as.boolean = json_is_true(given); return given->kind == JSON_BOOL ? NULL : "true or false";
    case LARCH_INT: return read_int(given, &value->as.integer) ? NULL : "a whole number that fits in 32 bits";
    case LARCH_ENUM: return read_int(given, &value->as.integer) ? NULL : "the name or the number of a constant";
    case LARCH_FLOAT: return read_float(given, &value->as.number) ? NULL : "a number that fits in a float";
    case LARCH_VECTOR: return read_vector(given, &value->as.vector) ? NULL : "three numbers, as in [1, 2, 0]";
    case LARCH_TIMER: return read_whole(given, INT64_MAX, &value->as.timer) ? NULL : "a whole number of microseconds";
    case LARCH_ENTITY:
    case LARCH_OPAQUE: return read_id(given, &value->as.opaque) ? NULL : "decimal digits that fit in 64 bits";
    default: return "a string";
    }
}

/* ---- Keys. A subtree's own have no slots, so all are reached by their columns. ---- */

static void count_as_written(seat place, const column *key) {
    const larch_program *program = place.home->binding->program;
    for (const column *c = program->columns; c < program->columns + program->column_count; c++)
        if (c->role == COLUMN_WRITTEN && c->node == key->node && strcmp(c->name, key->name) == 0)
            *larch_plane_(place.home, c->offset) |= lane_bit(place.lane);
    place.home->head.touched |= lane_bit(place.lane);
}

static const char *write_key(larch_world *world, seat place, const column *key, const json *given) {
    larch_value value;
    if (key->type->type == LARCH_LIST || key->type->type == LARCH_RECORD) return "lists and records cannot be edited";
    const char *expected = read_value(given, key->type->type, &value);
    if (expected) return larch_work_format("expected %s", expected);
    cell target = {key->type, column_of(place.home, key->offset) + (size_t)place.lane * key->size,
                   key->present == ALWAYS_PLANE ? NULL : larch_plane_(place.home, key->present), place.lane};
    const char *problem = larch_write_cell(world, target, value);
    if (!problem) count_as_written(place, key);
    return problem;
}

const char *larch_edit_key(larch_live *live, larch_unit unit, uint32_t brain_number, uint32_t key, const json *value) {
    seat place = seat_of(live->tracer.world, unit);
    const recorded_brain *known = larch_recorded_brain(live->recorder, place.home->binding->program);
    if (!known) larch_work_out_of_memory();
    if (brain_number != ANY_BRAIN && brain_number != known->number)
        return "The key was not set, because the unit's brain has been swapped or reloaded since.";
    if (key >= known->key_count) return "The unit's brain has no such key.";
    const column *target = known->keys[key].value;
    const char *problem = write_key(live->tracer.world, place, target, value);
    if (problem) return larch_work_format("`%s` was not set: %s.", target->name, problem);
    larch_notify(live, NOTE_NOTICE, "`%s` was set.", target->name);
    return NULL;
}
