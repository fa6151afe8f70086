#include "runtime/types.h"

static const larch_member axes[3];

static const larch_type_info plain_types[] = {
    [LARCH_BOOL] = {LARCH_BOOL, "bool", sizeof(bool)},
    [LARCH_INT] = {LARCH_INT, "int", sizeof(int32_t)},
    [LARCH_FLOAT] = {LARCH_FLOAT, "float", sizeof(float)},
    [LARCH_STRING] = {LARCH_STRING, "string", sizeof(larch_string)},
    [LARCH_ENTITY] = {LARCH_ENTITY, "entity", sizeof(larch_entity)},
    [LARCH_VECTOR] = {LARCH_VECTOR, "vector", sizeof(larch_vector), 3, axes},
    [LARCH_TIMER] = {LARCH_TIMER, "timer", sizeof(larch_time)},
    [LARCH_OPAQUE] = {LARCH_OPAQUE, "opaque", sizeof(uint64_t)},
};

static const larch_member axes[3] = {
    {"x", 0, &plain_types[LARCH_FLOAT]}, {"y", 4, &plain_types[LARCH_FLOAT]}, {"z", 8, &plain_types[LARCH_FLOAT]}};

const larch_type_info *larch_plain_type(larch_type type) {
    return &plain_types[type];
}

uint64_t larch_lay_out_record(larch_member *fields, uint32_t count) {
    uint64_t size = 0, strictest = 1;
    for (larch_member *field = fields; field < fields + count; field++) {
        uint64_t alignment = field->type->type == LARCH_VECTOR ? sizeof(float) : field->type->size;
        if (alignment > strictest) strictest = alignment;
        size = (size + alignment - 1) / alignment * alignment;
        field->value = (int32_t)(size & INT32_MAX);
        size += field->type->size;
    }
    return (size + strictest - 1) / strictest * strictest;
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
        for (size_t i = 0; i < list_count(value, type->count); i++)
            larch_each_string(type->item, bytes + LIST_HEADER + i * type->item->size, visit, context);
    }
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
