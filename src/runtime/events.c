/* Events and questions: the entry points of a program besides its main tree. */
#include "runtime/machine.h"

enum { DEEPEST_QUESTION = 32 };

/* ---- Fields. Most are numbers, ids or vectors, and given in the order of their declaration. ---- */

static ALWAYS_INLINE bool is_copied_as_is(larch_type type) {
    const uint32_t types = 1 << LARCH_INT | 1 << LARCH_FLOAT | 1 << LARCH_ENTITY | 1 << LARCH_VECTOR |
                           1 << LARCH_TIMER | 1 << LARCH_OPAQUE;
    return types >> type & 1;
}

static ALWAYS_INLINE void copy_as_is(void *target, const void *source, uint32_t size) {
    if (size == sizeof(uint32_t))
        memcpy(target, source, sizeof(uint32_t));
    else if (size == sizeof(uint64_t))
        memcpy(target, source, sizeof(uint64_t));
    else
        memcpy(target, source, sizeof(larch_vector));
}

static ALWAYS_INLINE void store_as_is(machine *m, const larch_port_ *port, const void *value, bool present) {
    cell target = larch_port_cell(&m->call, port);
    copy_as_is(target.value, value, port->info->size);
    if (target.present) larch_put_bit_(target.present, target.lane, present);
}

static NEVER_INLINE bool write_any_fields(machine *m, const signature *form, const larch_setting *values,
                                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        const field_info *field = larch_find_parameter(form, values[i].key);
        const char *problem =
            field && field->port.reads
                ? larch_write_cell(m->call.world, larch_port_cell(&m->call, &field->port), values[i].value)
                : "it takes no field of that name";
        if (problem)
            return larch_note_misuse(m->call.world, MISUSE_BAD_FIELD, larch_self(&m->call), problem,
                                     field ? field->name : form->name);
    }
    return true;
}

static ALWAYS_INLINE bool write_fields(machine *m, const signature *form, const larch_setting *values, size_t count) {
    static const larch_vector zeroes;
    const field_info *field = form->parameters, *end = field + form->parameter_count;
    for (; count && field < end && values->key.id == field->key.id && values->value.type == field->port.reads &&
           is_copied_as_is(field->port.reads);
         field++, values++, count--)
        store_as_is(m, &field->port, &values->value.as, true);
    for (; field < end; field++) {
        if (is_copied_as_is(field->port.info->type))
            store_as_is(m, &field->port, &zeroes, false);
        else
            larch_write_cell(m->call.world, larch_port_cell(&m->call, &field->port), larch_none_value());
    }
    return !count || write_any_fields(m, form, values, count);
}

static ALWAYS_INLINE void read_field(machine *m, const field_info *field, larch_value *result) {
    cell source = larch_port_cell(&m->call, &field->port);
    if (is_copied_as_is(source.type->type) && source.present && *source.present >> source.lane & 1) {
        result->type = source.type->type;
        copy_as_is(&result->as, source.value, source.type->size);
    } else {
        *result = larch_read_cell(m->call.world, source);
    }
}

/* Only the outermost call reports its faults before the game has `text` back. */
static ALWAYS_INLINE const signature *expect_signature(larch_world *world, larch_unit unit, signature_table table,
                                                       larch_key name, const char *text) {
    const signature *form = larch_find_signature(table, name);
    if (!form) larch_note_misuse(world, MISUSE_UNKNOWN_MESSAGE, unit, world->depth == 1 ? text : NULL, NULL);
    return form;
}

/* ---- Events ---- */

bool larch_deliver(larch_world *world, larch_unit unit, larch_key event, const char *name, const larch_setting *payload,
                   size_t count) {
    seat place = seat_of(world, unit);
    const larch_program *program = place.home->binding->program;
    const signature *form = expect_signature(world, unit, program->events, event, name);
    if (!form || (!form->entry_count && !is_watched(world, place))) return form != NULL;
    if (form->entry_count && (form->entries == program->on_add || form->entries == program->on_remove))
        return larch_note_misuse(world, MISUSE_BAD_ARGUMENT, unit, "only Larch sends `add` and `remove`", NULL);
    machine *m = larch_begin_run(world, place);
    if (!m) return false;
    begin_trace_if_watched(m, place);
    bool valid = !form->entry_count || write_fields(m, form, payload, count);
    if (valid && form->entry_count) run_entry(m, form->entries);
    end_any_trace(m, CAUSE_EVENT, form->name, valid ? LARCH_SUCCESS : LARCH_FAILURE);
    larch_end_run(m);
    return valid;
}

bool larch_send(larch_world *world, larch_unit unit, const char *event, const larch_setting *payload,
                size_t field_count) {
    if (world->depth)
        return larch_request(
            world, &(request){REQUEST_SEND, unit, {.values = payload, .value_count = field_count}, key_named(event)});
    if (!larch_expect_unit(world, unit)) return false;
    enter_world(world);
    run_any_owed_add(world, unit);
    bool delivered = larch_deliver(world, unit, key_named(event), event, payload, field_count);
    leave_world(world);
    return delivered;
}

/* ---- Questions ---- */

static const entry_point *first_row(const signature *form, uint64_t topic) {
    uint32_t low = 0, high = form->entry_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (form->entries[middle].topic < topic)
            low = middle + 1;
        else
            high = middle;
    }
    return form->entries + low;
}

static bool read_answers(machine *m, const signature *form, const larch_question *question) {
    for (size_t i = 0; i < question->answer_count; i++) {
        const field_info *field = larch_find_parameter(form, question->answers[i].key);
        if (!field || !field->port.writes)
            return larch_note_misuse(m->call.world, MISUSE_BAD_FIELD, larch_self(&m->call),
                                     "it has no answer of that name", form->name);
        read_field(m, field, &question->answers[i].value);
    }
    return true;
}

static larch_answerer answer(machine *m, const signature *form, const larch_question *question) {
    const entry_point *end = form->entries + form->entry_count;
    for (uint64_t topic = key_named(question->topic).id;; topic = 0) {
        for (const entry_point *row = first_row(form, topic); row < end && row->topic == topic; row++) {
            if (!write_fields(m, form, question->given, question->given_count)) return LARCH_NOBODY;
            if (form->topic && question->topic)
                larch_write_cell(m->call.world, larch_port_cell(&m->call, &form->topic->port),
                                 larch_string_value(question->topic));
            if (run_entry(m, row) == LARCH_SUCCESS)
                return read_answers(m, form, question) ? row->answerer : LARCH_NOBODY;
        }
        if (!topic) return LARCH_NOBODY;
    }
}

static larch_answerer answer_in_a_run(machine *m, seat place, const signature *form, const larch_question *question) {
    begin_trace_if_watched(m, place);
    larch_answerer who = answer(m, form, question);
    if (m->traced)
        larch_end_trace(m, (run_trace){.cause = CAUSE_QUESTION,
                                       .name = form->name,
                                       .topic = question->topic,
                                       .result = who == LARCH_NOBODY ? LARCH_FAILURE : LARCH_SUCCESS});
    larch_end_run(m);
    return who;
}

larch_answerer larch_ask(larch_world *world, larch_unit unit, const larch_question *question) {
    for (size_t i = 0; i < question->answer_count; i++) question->answers[i].value = larch_none_value();
    if (!larch_expect_unit(world, unit)) return LARCH_NOBODY;
    if (world->depth && (world->open_questions == DEEPEST_QUESTION || larch_in_isolation(world))) {
        larch_note_misuse(world, MISUSE_IN_CALLBACK, unit,
                          world->open_questions == DEEPEST_QUESTION ? "larch_ask is nested deeper than the limit of 32"
                                                                    : "larch_ask, where the callback is isolated",
                          NULL);
        return LARCH_NOBODY;
    }
    enter_world(world);
    world->open_questions++;
    run_any_owed_add(world, unit);
    seat place = seat_of(world, unit);
    const signature *form = expect_signature(world, unit, place.home->binding->program->questions,
                                             key_named(question->kind), question->kind);
    machine *m = form && (form->entry_count || is_watched(world, place)) ? larch_begin_run(world, place) : NULL;
    larch_answerer who = m ? answer_in_a_run(m, place, form, question) : LARCH_NOBODY;
    world->open_questions--;
    /* What the answer asked for may run handlers, which must not reuse its registers. */
    if (m) m->busy = world->main.has_notes;
    leave_world(world);
    if (m) m->busy = false;
    return who;
}
