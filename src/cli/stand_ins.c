#include "cli/stand_ins.h"

#include "cli/values.h"

static call_record describe(larch_call *call, call_kind kind) {
    const stand_in *self = larch_context(call);
    call_record record = {.kind = kind, .site = larch_describe_call(call)};
    for (int i = 0; kind != CALL_HALT && self->ports && self->ports[i].name; i++) {
        if (self->ports[i].direction == LARCH_OUT) continue;
        named_value input = {self->ports[i].name,
                             value_to_json(call->world, larch_in(call, i), larch_port_type(call, i))};
        arrput(record.inputs, input);
    }
    return record;
}

/* ---- Leaves ---- */

static larch_status tick_leaf(larch_call *call) {
    stand_in *self = larch_context(call);
    if (!self->owner->record) return LARCH_SUCCESS; /* a TryCatch cleans up while the world is destroyed */
    const char *letters = self->script ? self->script->text : "S";
    char letter = letters[self->next_letter++];
    if (!letters[self->next_letter]) self->next_letter = 0;
    call_record record = describe(call, CALL_TICK);
    record.status = letter == 'S' ? LARCH_SUCCESS : letter == 'R' ? LARCH_RUNNING : LARCH_FAILURE;
    arrput(self->owner->record->calls, record);
    return record.status;
}

static void halt_leaf(larch_call *call) {
    const stand_in *self = larch_context(call);
    if (self->owner->record) arrput(self->owner->record->calls, describe(call, CALL_HALT));
}

/* ---- Composites and decorators ---- */

typedef struct sequence_state {
    int32_t current;
    bool any_succeeded;
} sequence_state;

/* With one child, a Sequence passes every result through, so this serves decorators too. */
static larch_move steer_as_sequence(larch_call *call, int child, larch_status result) {
    sequence_state *state = larch_state(call);
    if (child < 0) return larch_tick_child(state->current);
    if (result == LARCH_RUNNING || result == LARCH_FAILURE) return larch_give(result);
    state->any_succeeded |= result == LARCH_SUCCESS;
    if (++state->current < larch_child_count(call)) return larch_tick_child(state->current);
    return larch_give(state->any_succeeded ? LARCH_SUCCESS : LARCH_SKIPPED);
}

/* ---- Functions ---- */

/* Whether this is one value of the type, rather than an array of answers to give in turn. */
static bool is_one_answer(const json *value, const larch_type_info *type) {
    if (value->kind != JSON_ARRAY) return true;
    if (type->type != LARCH_VECTOR && type->type != LARCH_LIST) return false;
    for (const json *item = value->first; item; item = item->next) {
        if (item->kind == JSON_NULL) return false;
        if (item->kind != JSON_ARRAY) continue;
        bool is_vector_item = type->type == LARCH_LIST && type->item->type == LARCH_VECTOR && item->first &&
                              item->first->kind != JSON_ARRAY;
        if (!is_vector_item) return false;
    }
    return true;
}

static const json *take_answer(stand_in *self, const larch_type_info *type) {
    if (!self->script->first || is_one_answer(self->script, type)) return self->script;
    const json *answer = self->next_answer ? self->next_answer : self->script->first;
    self->next_answer = answer->next;
    return answer;
}

static void call_function(larch_call *call) {
    stand_in *self = larch_context(call);
    tick_record *tick = self->owner->record;
    if (!tick) return; /* a hook, while the world is destroyed */
    call_record record = describe(call, CALL_FUNCTION);
    const larch_type_info *type = larch_port_type(call, (int)count_ports(self->ports));
    larch_value answer = larch_none_value();
    if (!self->script) {
        larch_error(&tick->mistakes, (position){record.site.file, record.site.line, record.site.column}, "missing-stub",
                    "the function '%s' is called but has no stub; expected \"functions\": {\"%s\": ...} in a scenario",
                    self->name, self->name);
    } else if (value_from_json(&tick->mistakes, call->world, take_answer(self, type), type, &answer)) {
        record.answer = value_to_json(call->world, answer, type);
        arrput(tick->calls, record);
        if (answer.type != LARCH_NONE) larch_return(call, answer);
    }
}

/* ---- Loading ---- */

static stand_in *enlist(stand_ins *cast, name_table *table, stand_in member) {
    member.owner = cast;
    stand_in *stored = larch_arena_copy(&cast->memory, &member, sizeof member);
    if (!stored || !larch_names_put(table, &cast->memory.allocator, member.name, stored)) larch_work_out_of_memory();
    return stored;
}

static void stand_in_for_node(void *context, larch_node_def *def) {
    static const larch_state_def sequence_fields[] = {
        LARCH_STATE(sequence_state, current, LARCH_INT), LARCH_STATE(sequence_state, any_succeeded, LARCH_BOOL), {0}};
    stand_ins *cast = context;
    def->access = LARCH_ORDERED;
    def->context = enlist(cast, &cast->nodes,
                          (stand_in){.name = def->name,
                                     .kind = def->kind,
                                     .ports = def->ports,
                                     .script = larch_json_member(cast->script->stubs, def->name)});
    if (is_leaf_kind(def->kind)) {
        def->tick = tick_leaf;
        def->halt = def->kind == LARCH_ACTION ? halt_leaf : NULL;
    } else {
        def->steer = steer_as_sequence;
        def->state = sequence_fields;
        def->state_size = sizeof(sequence_state);
    }
}

static void stand_in_for_function(void *context, larch_function_def *def) {
    stand_ins *cast = context;
    def->access = LARCH_ORDERED;
    def->call = call_function;
    def->context = enlist(cast, &cast->functions,
                          (stand_in){.name = def->name,
                                     .ports = def->parameters,
                                     .script = larch_json_member(cast->script->functions, def->name)});
}

static void forget(void *context) {
    stand_ins *cast = context;
    larch_allocator allocator = cast->memory.allocator;
    larch_names_free(&cast->nodes, &allocator);
    larch_names_free(&cast->functions, &allocator);
    larch_arena_free(&cast->memory);
    cast->memory = (arena){.allocator = allocator};
}

stand_ins *create_stand_ins(const scenario *script) {
    stand_ins *cast = WORK_NEW(stand_ins);
    cast->script = script;
    cast->memory.allocator = larch_allocator_or_default((larch_allocator){0});
    larch_work_defer(forget, cast);
    return cast;
}

larch_stubs begin_standing_in(stand_ins *cast) {
    forget(cast);
    return (larch_stubs){stand_in_for_node, stand_in_for_function, cast};
}

void warn_of_unused_stubs(const stand_ins *cast, findings *found) {
    for (const json *stub = json_first(cast->script->stubs); stub; stub = stub->next) {
        const stand_in *used = larch_names_get(&cast->nodes, stub->name);
        if (!used || !is_leaf_kind(used->kind))
            larch_warn(found, json_name_at(stub), "unused-stub", "the tree uses no leaf of the game called '%s'",
                       larch_excerpt(stub->name));
    }
    for (const json *stub = json_first(cast->script->functions); stub; stub = stub->next)
        if (!larch_names_get(&cast->functions, stub->name))
            larch_warn(found, json_name_at(stub), "unused-stub", "the tree calls no function of the game called '%s'",
                       larch_excerpt(stub->name));
}
