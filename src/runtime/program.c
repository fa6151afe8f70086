#include "runtime/program.h"

#include "base/hash.h"

#define CONTROL_INFO(name, signature, exits, effect) {#name, signature, exits, effect},
#define COMPARE_INFO(name, ...) {#name, "vv--", 2, EFFECT_NONE},
#define FORMULA_INFO(name, ...) {#name, "vvv-", 1, EFFECT_WRITES_A},
#define LANE_INFO(name, function, signature, exits, effect) {#name, signature, exits, effect},

const op_info larch_op_info[OP_CODE_COUNT] = {CONTROL_OPS(CONTROL_INFO) COMPARE_OPS(COMPARE_INFO)
                                                  FORMULA_OPS(FORMULA_INFO) LANE_OPS(LANE_INFO)};

larch_key larch_key_named(const char *name) {
    if (!name) return (larch_key){0};
    return (larch_key){hash_text(name) | UINT64_C(1) << 63};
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

bool larch_holds_strings(const larch_type_info *type) {
    if (type->type == LARCH_LIST) type = type->item;
    for (uint32_t i = 0; type->type == LARCH_RECORD && i < type->count; i++)
        if (type->members[i].type->type == LARCH_STRING) return true;
    return type->type == LARCH_STRING;
}

void larch_each_string(const larch_type_info *type, void *value, void (*visit)(void *context, larch_string *string),
                       void *context) {
    unsigned char *bytes = value;
    if (type->type == LARCH_STRING) {
        visit(context, value);
    } else if (type->type == LARCH_RECORD) {
        for (uint32_t i = 0; i < type->count; i++)
            larch_each_string(type->members[i].type, bytes + type->members[i].value, visit, context);
    } else if (type->type == LARCH_LIST) {
        for (size_t i = 0; i < *(uint32_t *)value; i++)
            larch_each_string(type->item, bytes + LIST_HEADER + i * type->item->size, visit, context);
    }
}

const signature *larch_find_signature(signature_table table, larch_key name) {
    for (uint32_t low = 0, high = table.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (table.rows[middle].id == name.id) return &table.rows[middle];
        if (table.rows[middle].id < name.id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const field_info *larch_find_parameter(const signature *owner, larch_key field) {
    for (uint32_t i = 0; owner && i < owner->parameter_count; i++)
        if (owner->parameters[i].key.id == field.id) return &owner->parameters[i];
    return NULL;
}

static const larch_type_info *field_type(signature_table table, const char *name, larch_key field) {
    const field_info *found = larch_find_parameter(larch_find_signature(table, larch_key_named(name)), field);
    return found ? found->port.info : NULL;
}

const larch_type_info *larch_event_field_type(const larch_program *program, const char *event, larch_key field) {
    return field_type(program->base->events, event, field);
}

const larch_type_info *larch_question_field_type(const larch_program *program, const char *kind, larch_key field) {
    return field_type(program->base->questions, kind, field);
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
    larch_direction direction = !field->port.writes ? LARCH_IN : field->port.reads ? LARCH_INOUT : LARCH_OUT;
    return (larch_field_info){field->name, field->key, field->port.info, direction};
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

const larch_type_info *larch_state_type(arena *memory, const larch_node_def *def) {
    uint32_t count = 0;
    while (def->state && def->state[count].name) count++;
    larch_type_info *types = larch_arena_allocate(memory, (count + 1) * sizeof *types);
    larch_member *members = larch_arena_allocate(memory, count * sizeof *members);
    if (!types || !members) return NULL;
    for (uint32_t i = 0; i < count; i++) {
        const larch_state_def *field = &def->state[i];
        types[i + 1] = (larch_type_info){field->type, larch_type_name(field->type), (uint32_t)field->size};
        members[i] = (larch_member){field->name, (int32_t)field->offset, &types[i + 1]};
    }
    *types = (larch_type_info){LARCH_RECORD, "state", (uint32_t)def->state_size, count, members};
    return types;
}

larch_node_info larch_describe_node(const larch_program *program, uint32_t index) {
    if (index >= program->node_count) return (larch_node_info){0};
    const node_info *node = &program->nodes[index];
    return (larch_node_info){node->type,    node->id,        node->label,  node->at.file,
                             node->at.line, node->at.column, node->parent, node->outcomes};
}
