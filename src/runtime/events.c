/* Events and questions: the entry points of a program besides its main tree. */
#include "runtime/machine.h"

enum { DEEPEST_QUESTION = 32 };

static bool write_fields(machine *m, const signature *form, const larch_setting *values, size_t count) {
    larch_world *world = m->call.world;
    for (uint32_t i = 0; i < form->parameter_count; i++)
        larch_write_cell(world, larch_port_cell(&m->call, &form->parameters[i].port), larch_none_value());
    for (size_t i = 0; i < count; i++) {
        const field_info *field = larch_find_parameter(form, values[i].key);
        const char *problem = field && field->port.reads
                                  ? larch_write_cell(world, larch_port_cell(&m->call, &field->port), values[i].value)
                                  : "it takes no field of that name";
        if (problem)
            return larch_note_misuse(world, MISUSE_BAD_FIELD, larch_self(&m->call), problem,
                                     field ? field->name : form->name);
    }
    return true;
}

static const signature *expect_signature(larch_world *world, larch_unit unit, signature_table table, larch_key name) {
    const signature *form = larch_find_signature(table, name);
    if (!form) larch_note_misuse(world, MISUSE_UNKNOWN_MESSAGE, unit, NULL, NULL);
    return form;
}

/* ---- Events ---- */

bool larch_deliver(larch_world *world, const request *sent) {
    seat place = seat_of(world, sent->unit);
    const larch_program *program = place.home->binding->program;
    const signature *form = expect_signature(world, sent->unit, program->events, sent->event);
    if (!form || (!form->entry_count && !is_watched(world, place))) return form != NULL;
    if (form->entry_count && (form->entries == program->on_add || form->entries == program->on_remove))
        return larch_note_misuse(world, MISUSE_BAD_ARGUMENT, sent->unit, "only Larch sends `add` and `remove`", NULL);
    machine *m = larch_begin_run(world, place);
    if (!m) return false;
    begin_trace_if_watched(m, place);
    bool valid = !form->entry_count || write_fields(m, form, sent->def.values, sent->def.value_count);
    if (valid && form->entry_count) run_entry(m, form->entries);
    end_any_trace(m, CAUSE_EVENT, form->name, valid ? LARCH_SUCCESS : LARCH_FAILURE);
    larch_end_run(m);
    return valid;
}

bool larch_send(larch_world *world, larch_unit unit, const char *event, const larch_setting *payload,
                size_t field_count) {
    return larch_request(
        world, &(request){REQUEST_SEND, unit, {.values = payload, .value_count = field_count}, larch_key_named(event)});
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
        question->answers[i].value = larch_read_cell(m->call.world, larch_port_cell(&m->call, &field->port));
    }
    return true;
}

static larch_answerer answer(machine *m, const signature *form, const larch_question *question) {
    const entry_point *end = form->entries + form->entry_count;
    for (uint64_t topic = larch_key_named(question->topic).id;; topic = 0) {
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
    larch_run_owed_add(world, unit);
    seat place = seat_of(world, unit);
    const signature *form =
        expect_signature(world, unit, place.home->binding->program->questions, larch_key_named(question->kind));
    machine *m = form && (form->entry_count || is_watched(world, place)) ? larch_begin_run(world, place) : NULL;
    larch_answerer who = m ? answer_in_a_run(m, place, form, question) : LARCH_NOBODY;
    world->open_questions--;
    /* What the answer asked for may run handlers, which must not reuse its registers. */
    if (m) m->busy = world->main.has_notes;
    leave_world(world);
    if (m) m->busy = false;
    return who;
}
