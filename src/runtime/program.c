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
