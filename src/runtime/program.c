#include "runtime/program.h"

#define LETTER(type) (sizeof(type) == 4 ? 'w' : sizeof(type) == 8 ? 'q' : 'x')
#define CONTROL_INFO(name, signature, exits, effect) {#name, signature, exits, effect},
#define COMPARE_INFO(name, type, test) {#name, {LETTER(type), LETTER(type), '-', '-'}, 2, EFFECT_NONE},
#define FORMULA_INFO(name, type, x_type, y_type, formula) \
    {#name, {LETTER(type) - 'a' + 'A', LETTER(x_type), LETTER(y_type), 'B'}, 1, EFFECT_WRITES_A},
#define LANE_INFO(name, function, signature, exits, effect) {#name, signature, exits, effect},

const op_info larch_op_info[OP_CODE_COUNT + 1] = {CONTROL_OPS(CONTROL_INFO) COMPARE_OPS(COMPARE_INFO) FORMULA_OPS(
    FORMULA_INFO) LANE_OPS(LANE_INFO) CONTROL_INFO(JUMP, "----", 1, EFFECT_NONE)};

larch_key larch_key_named(const char *name) {
    return key_named(name);
}

const larch_type_info *larch_key_type(const larch_program *program, larch_key key) {
    return program ? larch_probe_(program->slots, program->slot_mask, key)->info : NULL;
}

larch_key larch_find_key(const larch_program *program, const char *name) {
    larch_key key = larch_key_named(name);
    return larch_key_type(program, key) ? key : (larch_key){0};
}

const larch_program_info *larch_describe(const larch_program *program) {
    return &program->info;
}

const field_info *larch_find_parameter(const signature *owner, larch_key field) {
    for (uint32_t i = 0; owner && i < owner->parameter_count; i++)
        if (owner->parameters[i].key.id == field.id) return &owner->parameters[i];
    return NULL;
}

static larch_message_info describe_message(signature_table table, const char *name) {
    const signature *form = larch_find_signature(table, larch_key_named(name));
    return (larch_message_info){form != NULL, form && form->entry_count};
}

larch_message_info larch_describe_event(const larch_program *program, const char *event) {
    return describe_message(program->base->events, event);
}

larch_message_info larch_describe_question(const larch_program *program, const char *kind) {
    return describe_message(program->base->questions, kind);
}

/* A question's topic comes after its fields, and is not one of them. */
static larch_field_info field_at(signature_table table, const char *name, uint32_t index) {
    const signature *form = larch_find_signature(table, larch_key_named(name));
    if (!form || index >= form->parameter_count || &form->parameters[index] == form->topic)
        return (larch_field_info){0};
    const field_info *field = &form->parameters[index];
    return (larch_field_info){field->name, field->key, field->port.info, port_direction(&field->port)};
}

larch_field_info larch_event_field(const larch_program *program, const char *event, uint32_t index) {
    return field_at(program->base->events, event, index);
}

larch_field_info larch_question_field(const larch_program *program, const char *kind, uint32_t index) {
    return field_at(program->base->questions, kind, index);
}

const larch_type_info *larch_group_key_type(const larch_program *program, larch_key key) {
    const larch_program *base = program->base;
    for (const op *o = base->plain.ops; o < base->plain.ops + base->plain.op_count; o++)
        if ((o->code == OP_READ_GROUP || o->code == OP_WRITE_GROUP) && base->sites[o->c].key.id == key.id)
            return base->sites[o->c].head.ports[0].info;
    return NULL;
}

larch_node_info larch_describe_node(const larch_program *program, uint32_t index) {
    if (index >= program->node_count) return (larch_node_info){0};
    const node_info *node = &program->nodes[index];
    return (larch_node_info){node->type,    node->id,        node->label,  node->at.file,
                             node->at.line, node->at.column, node->parent, node->outcomes};
}

void larch_bind_node_site(call_site *site, const larch_node_def *def) {
    site->head.context = def->context;
    site->head.state_size = (uint32_t)def->state_size;
    site->tick = def->tick_batch ? larch_tick_batch_of_one : def->tick;
    site->tick_batch = def->tick_batch;
    site->steer = def->steer;
    site->halt = def->halt;
    site->can_start = def->can_start;
}

const char *larch_site_noun(const call_site *site) {
    if (site->kind == SITE_OTHER_UNIT) return site->head.ports->reads ? "write to" : "read of";
    return site->kind == SITE_FUNCTION ? "function" : site->head.child_count ? "node" : "leaf";
}
