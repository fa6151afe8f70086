/* The parts of a value: the fields of a vector or record, and the items of a list. There a bool is a byte. */
#include "compile/lower/values.h"

static const larch_type_info byte_type = {LARCH_INT, "byte", 1};

/* A temporary that an operation can copy a part into. */
static value landing(compiler *c, const larch_type_info *type, position at) {
    return larch_temporary(c, type->type == LARCH_BOOL ? &byte_type : type, at);
}

static value landed(compiler *c, value part) {
    if (part.type != &byte_type) return part;
    label yes = larch_new_label(c), no = larch_new_label(c);
    larch_emit(c, (op){OP_IF_BYTE, .a = part.operand, .next = yes, .alt = no});
    return larch_bool_from(c, yes, no, part.at);
}

/* The value as a part of that type is laid out. */
static value as_part(compiler *c, value source, const larch_type_info *type, const char *what) {
    source = larch_convert(c, larch_require(c, source), type, what);
    if (!source.type || type->type != LARCH_BOOL) {
        if (source.type) source.operand = larch_operand_of(c, source);
        return source;
    }
    value part = larch_temporary(c, &byte_type, source.at);
    label no = larch_new_label(c), end = larch_new_label(c);
    larch_branch_on(c, source, NEXT, no);
    larch_emit(c, (op){OP_MOVE, .size = 1, .a = part.operand, .b = larch_constant(c, &byte_type, "\1"), .next = end});
    larch_place_label(c, no);
    larch_emit(c, (op){OP_MOVE, .size = 1, .a = part.operand, .b = larch_constant(c, &byte_type, NULL)});
    larch_place_label(c, end);
    return part;
}

/* ---- Fields ---- */

static const larch_member *find_field(compiler *c, value whole, const char *name, position at) {
    if (!whole.type) return NULL;
    const larch_member *field = whole.type->type == LARCH_ENUM ? NULL : larch_look_up_member(c, whole.type, name);
    if (!field) larch_type_error(c, at, "%s has no field '%s'", larch_describe_value(whole), name);
    return field;
}

static value read_part(compiler *c, value whole, uint32_t offset, const larch_type_info *type, position at) {
    value part = landing(c, type, at);
    larch_emit(c, (op){OP_COPY, .size = (uint16_t)type->size, .a = part.operand, .b = whole.operand + offset,
                       .c = type->size, .d = whole.type->size});
    return landed(c, part);
}

static void write_part(compiler *c, value whole, uint32_t offset, value part) {
    larch_emit(c, (op){OP_COPY, .size = (uint16_t)part.type->size, .a = whole.operand + offset, .b = part.operand,
                       .c = whole.type->size, .d = part.type->size});
    larch_mark_written(c, whole);
}

value larch_field(compiler *c, value whole, const char *name, position at) {
    whole = larch_require(c, whole);
    const larch_member *field = find_field(c, whole, name, at);
    return field ? read_part(c, whole, (uint32_t)field->value, field->type, at) : (value){0};
}

void larch_set_field(compiler *c, value whole, const char *name, value source, position at) {
    const larch_member *field = find_field(c, whole, name, at);
    value part = field ? as_part(c, source, field->type, larch_work_format("the field '%s'", name)) : (value){0};
    if (part.type) write_part(c, whole, (uint32_t)field->value, part);
}

/* ---- Lists ---- */

static bool is_list(compiler *c, value list) {
    if (list.type && list.type->type != LARCH_LIST)
        larch_type_error(c, list.at, "expected a list, but found %s", larch_describe_value(list));
    return list.type && list.type->type == LARCH_LIST;
}

static op list_op(op_code code, value list, uint32_t a, uint32_t b, uint32_t c) {
    return (op){code, .size = (uint16_t)list.type->item->size, .a = a, .b = b, .c = c, .d = list.type->count};
}

static value as_index(compiler *c, value index) {
    return as_part(c, index, PLAIN(INT), "an index");
}

static void emit_indexed(compiler *c, op written, value index) {
    larch_emit_checked(c, written, index.at, "bad-index", "the index is outside the list");
}

value larch_list_count(compiler *c, value list) {
    return is_list(c, list) ? read_part(c, list, 0, PLAIN(INT), list.at) : (value){0};
}

value larch_list_item(compiler *c, value list, value index) {
    index = as_index(c, index);
    if (!is_list(c, list) || !index.type) return (value){0};
    value item = landing(c, list.type->item, list.at);
    emit_indexed(c, list_op(OP_LIST_ITEM, list, item.operand, list.operand, index.operand), index);
    return landed(c, item);
}

void larch_list_set(compiler *c, value list, value index, value source) {
    index = as_index(c, index);
    value item = is_list(c, list) ? as_part(c, source, list.type->item, "the list") : (value){0};
    if (!item.type || !index.type) return;
    emit_indexed(c, list_op(OP_LIST_SET, list, list.operand, index.operand, item.operand), index);
    larch_mark_written(c, list);
}

void larch_list_push(compiler *c, value list, value source) {
    value item = is_list(c, list) ? as_part(c, source, list.type->item, "the list") : (value){0};
    if (!item.type) return;
    larch_emit_checked(c, list_op(OP_LIST_PUSH, list, list.operand, item.operand, 0), list.at, "list-full",
                       larch_work_format("the list is full at %u items; declare a larger capacity", list.type->count));
    larch_mark_written(c, list);
}

void larch_list_remove(compiler *c, value list, value index) {
    index = as_index(c, index);
    if (!is_list(c, list) || !index.type) return;
    emit_indexed(c, list_op(OP_LIST_REMOVE, list, list.operand, index.operand, 0), index);
    larch_mark_written(c, list);
}

void larch_list_clear(compiler *c, value list) {
    if (is_list(c, list)) write_part(c, list, 0, as_index(c, known_number(0)));
}

void larch_branch_contains(compiler *c, value list, value wanted, label yes, label no) {
    bool listed = is_list(c, list);
    if (listed && list.type->item->type == LARCH_RECORD)
        wanted = larch_type_error(c, list.at, "records cannot be compared");
    if (listed && wanted.optional) wanted = larch_if_present(c, wanted, no);
    value item = listed ? as_part(c, wanted, list.type->item, "the list") : (value){0};
    bool floats = item.type == PLAIN(FLOAT) || item.type == PLAIN(VECTOR);
    op search = item.type ? list_op(OP_IF_LIST_HAS, list, list.operand, item.operand, floats) : (op){OP_JUMP};
    search.next = yes;
    search.alt = no;
    larch_emit(c, search);
}
