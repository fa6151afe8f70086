#include "cli/stand_ins.h"

#include "cli/values.h"
#include "runtime/program.h"

static call_record describe(larch_call *call, call_kind kind) {
    const stand_in *self = larch_context(call);
    call_record record = {.kind = kind, .site = larch_describe_call(call)};
    for (int i = 0; kind != CALL_HALT && self->ports && self->ports[i].name; i++) {
        if (self->ports[i].direction == LARCH_OUT) continue;
        const larch_type_info *type = larch_port_type(call, i);
        named_value input = {self->ports[i].name, value_to_json(call->world, larch_in(call, i), type), type};
        arrput(record.inputs, input);
    }
    return record;
}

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

static const json *answer_at(const json *script, const larch_type_info *type, size_t turn) {
    if (!script->first || is_one_answer(script, type)) return script;
    const json *answer = script->first;
    for (turn %= script->count; turn; turn--) answer = answer->next;
    return answer;
}

static char letter_at(const json *script, size_t turn) {
    return script->text[turn % strlen(script->text)];
}

/* ---- Leaves ---- */

/* -1 if it has none of that name. */
static int find_output(const stand_in *leaf, const char *name) {
    for (int i = 0; leaf->ports && leaf->ports[i].name; i++)
        if (leaf->ports[i].direction != LARCH_IN && strcmp(leaf->ports[i].name, name) == 0) return i;
    return -1;
}

/* An output of any type that the tree does not connect has only a string's scratch space, which nothing reads. */
static bool goes_nowhere(larch_call *call, int port) {
    const stand_in *self = larch_context(call);
    return self->ports[port].type == LARCH_NONE && larch_port_type(call, port)->type == LARCH_STRING &&
           operand_space(call->site_->ports[port].value) == LARCH_SCRATCH_SPACE_;
}

static named_value *write_outputs(larch_call *call, size_t turn) {
    const stand_in *self = larch_context(call);
    named_value *written = NULL;
    for (const json *script = json_first(self->outputs); script; script = script->next) {
        int port = find_output(self, script->name);
        if (port < 0) continue; /* only another version of the leaf has it */
        const larch_type_info *type = larch_port_type(call, port);
        const json *answer = answer_at(script, type, turn);
        if (answer->kind != JSON_STRING && answer->kind != JSON_NULL && goes_nowhere(call, port)) continue;
        larch_value value;
        if (value_from_json(&self->owner->record->mistakes, call->world, answer, type, &value) &&
            larch_out(call, port, value))
            arrput(written, ((named_value){script->name, value_to_json(call->world, value, type)}));
    }
    return written;
}

static larch_status tick_leaf(larch_call *call) {
    const stand_in *self = larch_context(call);
    if (!self->owner->step) return LARCH_SUCCESS; /* a handler or a TryCatch, while the world is destroyed */
    size_t turn = self->counter->calls++;
    int letter = self->script ? letter_at(self->script, turn) : 'S';
    call_record record = describe(call, CALL_TICK);
    record.status = letter == 'S' ? LARCH_SUCCESS : letter == 'R' ? LARCH_RUNNING : LARCH_FAILURE;
    record.outputs = write_outputs(call, turn);
    arrput(self->owner->step->calls, record);
    return record.status;
}

static void halt_leaf(larch_call *call) {
    const stand_in *self = larch_context(call);
    if (self->owner->step) arrput(self->owner->step->calls, describe(call, CALL_HALT));
}

static bool can_start_leaf(larch_call *call) {
    const stand_in *self = larch_context(call);
    if (!self->owner->step) return true;
    call_record record = describe(call, CALL_CAN_START);
    record.status = letter_at(self->can_start, self->counter->checks++) == 'Y' ? LARCH_SUCCESS : LARCH_FAILURE;
    arrput(self->owner->step->calls, record);
    return record.status == LARCH_SUCCESS;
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

static void call_function(larch_call *call) {
    const stand_in *self = larch_context(call);
    tick_record *tick = self->owner->record;
    if (!self->owner->step) return; /* a hook, while the world is destroyed */
    call_record record = describe(call, CALL_FUNCTION);
    const larch_type_info *type = larch_port_type(call, (int)count_ports(self->ports));
    larch_value answer = larch_none_value();
    if (!self->script) {
        larch_error(&tick->mistakes, (position){record.site.file, record.site.line, record.site.column}, "missing-stub",
                    "the function '%s' is called but has no stub; expected \"functions\": {\"%s\": ...} in a scenario",
                    self->name, self->name);
    } else if (value_from_json(&tick->mistakes, call->world, answer_at(self->script, type, self->counter->calls++),
                               type, &answer)) {
        record.answer = value_to_json(call->world, answer, type);
        arrput(self->owner->step->calls, record);
        if (answer.type != LARCH_NONE) larch_return(call, answer);
    }
}

/* ---- Loading ---- */

static stand_in *enlist(stand_ins *cast, stand_in member) {
    member.owner = cast;
    member.earlier = cast->newest;
    cast->newest = larch_arena_copy(&cast->memory, &member, sizeof member);
    if (!cast->newest) larch_work_out_of_memory();
    return cast->newest;
}

static void stand_in_for_node(void *context, larch_node_def *def) {
    static const larch_state_def sequence_fields[] = {
        LARCH_STATE(sequence_state, current, LARCH_INT), LARCH_STATE(sequence_state, any_succeeded, LARCH_BOOL), {0}};
    stand_ins *cast = context;
    def->access = LARCH_ORDERED;
    def->context = enlist(cast, (stand_in){.name = def->name,
                                           .kind = def->kind,
                                           .ports = def->ports,
                                           .script = larch_json_member(cast->script->stubs, def->name),
                                           .can_start = larch_json_member(cast->script->can_start, def->name),
                                           .outputs = larch_json_member(cast->script->outputs, def->name)});
    if (is_leaf_kind(def->kind)) {
        def->tick = tick_leaf;
        def->halt = def->kind == LARCH_ACTION ? halt_leaf : NULL;
        def->can_start = def->kind == LARCH_ACTION && cast->newest->can_start ? can_start_leaf : NULL;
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
    def->context = enlist(cast, (stand_in){.name = def->name,
                                           .is_function = true,
                                           .ports = def->parameters,
                                           .script = larch_json_member(cast->script->functions, def->name)});
}

static void forget(void *context) {
    stand_ins *cast = context;
    larch_allocator allocator = cast->memory.allocator;
    larch_names_free(&cast->nodes, &allocator);
    larch_names_free(&cast->functions, &allocator);
    larch_arena_free(&cast->memory);
}

stand_ins *create_stand_ins(const scenario *script) {
    stand_ins *cast = WORK_NEW(stand_ins);
    cast->script = script;
    cast->memory.allocator = larch_allocator_or_default((larch_allocator){0});
    larch_work_defer(forget, cast);
    return cast;
}

larch_stubs begin_standing_in(stand_ins *cast) {
    cast->newest = cast->newest_kept;
    return (larch_stubs){stand_in_for_node, stand_in_for_function, cast};
}

void keep_stand_ins(stand_ins *cast) {
    stand_in **fresh = NULL;
    for (stand_in *member = cast->newest; member != cast->newest_kept; member = member->earlier) arrput(fresh, member);
    while (arrlenu(fresh)) {
        stand_in *member = arrpop(fresh);
        name_table *table = member->is_function ? &cast->functions : &cast->nodes;
        member->counter = larch_names_get(table, member->name);
        if (member->counter) continue;
        member->counter = member;
        if (!larch_names_put(table, &cast->memory.allocator, member->name, member)) larch_work_out_of_memory();
    }
    cast->newest_kept = cast->newest;
}

/* ---- Checking ---- */

static bool expect_leaf(const stand_ins *cast, findings *found, const json *stub, bool must_be_action) {
    const stand_in *used = larch_names_get(&cast->nodes, stub->name);
    if (used && (must_be_action ? used->kind == LARCH_ACTION : is_leaf_kind(used->kind))) return true;
    larch_warn(found, json_name_at(stub), "unused-stub", "the tree uses no %s of the game called '%s'",
               must_be_action ? "action" : "leaf", larch_excerpt(stub->name));
    return false;
}

/* One version of the leaf is enough, since a reload may add a port. */
static void check_output(const stand_ins *cast, findings *found, const json *leaf, const json *port) {
    for (const stand_in *member = cast->newest_kept; member; member = member->earlier)
        if (member->outputs == leaf && find_output(member, port->name) >= 0) return;
    larch_error(found, json_name_at(port), "unknown-port",
                "%s has no output '%s'; expected a port whose direction is \"out\" or \"inout\"", leaf->name,
                larch_excerpt(port->name));
}

void check_stand_ins(const stand_ins *cast, findings *found) {
    const scenario *script = cast->script;
    for (const json *stub = json_first(script->stubs); stub; stub = stub->next) expect_leaf(cast, found, stub, false);
    for (const json *stub = json_first(script->can_start); stub; stub = stub->next)
        expect_leaf(cast, found, stub, true);
    for (const json *leaf = json_first(script->outputs); leaf; leaf = leaf->next)
        for (const json *port = expect_leaf(cast, found, leaf, false) ? leaf->first : NULL; port; port = port->next)
            check_output(cast, found, leaf, port);
    for (const json *stub = json_first(script->functions); stub; stub = stub->next)
        if (!larch_names_get(&cast->functions, stub->name))
            larch_warn(found, json_name_at(stub), "unused-stub", "the tree calls no function of the game called '%s'",
                       larch_excerpt(stub->name));
}
