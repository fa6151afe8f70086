/* Where values live, and how they are converted and stored. */
#include "compile/lower/values.h"

#include "base/number.h"
#include "compile/literal.h"

value larch_type_error(compiler *c, position at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    larch_error(c->found, at, "type-conflict", "%s", larch_work_vformat(format, arguments));
    va_end(arguments);
    return (value){0};
}

const char *larch_describe_value(value described) {
    const char *type = described.type->name;
    if (described.key) {
        position from = described.key->typed_at;
        bool elsewhere = from.line && (from.line != described.at.line || from.column != described.at.column);
        return larch_work_format("the %s key '%s'%s", type, described.key->name,
                                 elsewhere ? larch_work_format(" (typed by its use at %s:%u)", from.file, from.line)
                                           : "");
    }
    if (described.known && described.text) return larch_work_format("the text '%s'", larch_excerpt(described.text));
    if (described.known && is_number(described.type))
        return larch_work_format("the number %s", larch_format_double(described.number).text);
    return described.type == &larch_none_type ? "none" : larch_work_format("a value of type %s", type);
}

/* ---- Places ---- */

uint32_t larch_operand_of(compiler *c, value source) {
    if (!source.known) return source.operand;
    union {
        bool truth;
        uint32_t text;
        int32_t whole;
        float single;
        double full;
    } bytes = {0};
    if (source.type == &larch_double_type)
        bytes.full = source.number;
    else if (source.type->type == LARCH_FLOAT)
        bytes.single = (float)source.number;
    else if (source.type->type == LARCH_STRING)
        bytes.text = larch_text_number(c, source.text);
    else if (source.type->type == LARCH_BOOL)
        bytes.truth = source.number != 0;
    else
        bytes.whole = (int32_t)source.number;
    return larch_constant(c, source.type, &bytes);
}

value larch_temporary(compiler *c, const larch_type_info *type, position at) {
    return (value){.type = type, .operand = larch_new_temporary(c, storage_size(type)), .at = at};
}

value larch_register(compiler *c, const larch_type_info *type) {
    return (value){.type = type, .operand = larch_new_register(c, storage_size(type))};
}

value larch_state_field(compiler *c, const char *name, const larch_type_info *type, column_role role) {
    column wanted = {.size = storage_size(type), .role = role, .node = c->out->here.node, .name = name, .type = type};
    return (value){.type = type, .operand = larch_new_column(c, wanted)};
}

value larch_literal_value(compiler *c, const char *text, const larch_type_info *type, position at, const char *what) {
    if (type->type == LARCH_STRING) return (value){.type = type, .known = true, .text = text, .at = at};
    if (type == &larch_double_type) type = PLAIN(FLOAT);
    literal parsed;
    if (!larch_parse_literal(c, text, type, at, what, &parsed)) return (value){0};
    value result = {.type = parsed.type, .known = counts_as_number(type), .at = at};
    const void *bytes = parsed.bytes;
    if (!result.known)
        result.operand = larch_constant(c, parsed.type, bytes);
    else if (type->type == LARCH_FLOAT)
        result.number = *(const float *)bytes;
    else
        result.number = type->type == LARCH_BOOL ? *(const bool *)bytes : *(const int32_t *)bytes;
    return result;
}

static value initial_value(compiler *c, const variable *key) {
    const char *what = larch_work_format("the %s key '%s'", key->type->name, key->name);
    return larch_literal_value(c, key->initial, key->type, key->initial_at, what);
}

/* A block copies a whole column's worth from the constant, so a list must have the key's own capacity. */
static uint32_t initial_operand(compiler *c, const variable *key) {
    if (key->type->type != LARCH_LIST) {
        value initial = initial_value(c, key);
        return initial.type ? larch_operand_of(c, initial) : 0;
    }
    literal parsed;
    if (!larch_parse_literal(c, key->initial, key->type, key->initial_at, larch_work_format("the key '%s'", key->name),
                             &parsed))
        return 0;
    if (parsed.type->count <= key->type->count)
        return larch_constant(c, key->type,
                              memcpy(larch_work_allocate(key->type->size), parsed.bytes, parsed.type->size));
    larch_error(c->found, key->initial_at, "bad-literal",
                "the key '%s' holds at most %u items, but its default has %u; give it a larger capacity", key->name,
                key->type->count, parsed.type->count);
    return 0;
}

void larch_lay_out(compiler *c, variable *key) {
    if (key->laid_out || !key->type) return;
    key->laid_out = true;
    if (key->passing) {
        key->present = larch_new_register(c, 0);
        key->value = larch_new_register(c, storage_size(key->type));
        if (key->watchers)
            larch_type_error(c, key->at, "'%s' lasts only for one call, so it cannot be watched for updates",
                             key->name);
        return;
    }
    column part = {.node = key->scope->node, .name = larch_keep_text(c, key->name), .type = PLAIN(BOOL)};
    bool starts_set = key->initial || (key->type->type == LARCH_LIST && !key->optional);
    if (key->initial) part.initial = larch_operand_of(c, known_bool(true));
    if (!starts_set || key->optional) {
        part.role = COLUMN_PRESENT;
        key->present = larch_new_column(c, part);
    }
    if (key->watchers) {
        part.role = COLUMN_WRITTEN;
        key->written = larch_new_column(c, part);
    }
    part.initial = 0;
    if (key->watchers > 1) {
        part.role = COLUMN_VERSION;
        part.type = PLAIN(INT);
        part.size = sizeof(int32_t);
        key->version = larch_new_column(c, part);
    }
    part.role = COLUMN_KEY;
    part.present = key->present;
    part.type = key->type;
    part.size = storage_size(key->type);
    if (key->initial && !c->found->stopped) part.initial = initial_operand(c, key);
    key->value = larch_new_column(c, part);
}

value larch_key_value(compiler *c, variable *key, position at) {
    c->found->error_count += key->unknowable; /* unreported, but the node cannot be analysed */
    if (!key->type) return (value){0};
    if (key->scope->caller && key->initial && !key->assigned && !key->watchers) {
        /* A subtree's literal that nothing changes takes no room. It is parsed once, unless it is wrong. */
        if (!key->constant) key->constant = WORK_NEW(value);
        if (!key->constant->type) *key->constant = initial_value(c, key);
        value parameter = *key->constant;
        parameter.key = key;
        return placed(parameter, at);
    }
    larch_lay_out(c, key);
    larch_type type = key->type->type;
    return (value){.type = key->type,
                   .operand = key->value,
                   .present = key->present,
                   .optional = key->optional || type == LARCH_ENTITY || type == LARCH_TIMER,
                   .name = key->name,
                   .at = at,
                   .key = key};
}

/* ---- None ---- */

static void emit_none_fault(compiler *c, value source) {
    larch_emit_fault(c, source.at, "no-value",
                     source.key    ? larch_work_format("the key '%s' has no value", larch_excerpt(source.name))
                     : source.name ? larch_work_format("%s() gave no value", source.name)
                                   : "the value is none");
}

value larch_if_present(compiler *c, value source, label no) {
    if (source.type == &larch_none_type) larch_jump(c, no);
    if (source.present != ALWAYS_PLANE) larch_emit(c, (op){OP_IF_BIT, .a = source.present, .alt = no});
    source.present = ALWAYS_PLANE;
    return source;
}

value larch_require(compiler *c, value source) {
    if (source.type == &larch_none_type) return larch_type_error(c, source.at, "expected a value here, not none");
    if (source.present == ALWAYS_PLANE) return source;
    label set = larch_new_label(c);
    larch_emit(c, (op){OP_IF_BIT, .a = source.present, .next = set});
    emit_none_fault(c, source);
    larch_place_label(c, set);
    source.present = ALWAYS_PLANE;
    return source;
}

void larch_emit_test(compiler *c, op test, value source) {
    if (operand_space(source.present) != LARCH_BLOCK_SPACE_) source = larch_require(c, source);
    test.a = larch_operand_of(c, source);
    test.d = source.present;
    label after = larch_new_label(c);
    if (test.next == NEXT) test.next = after;
    if (test.alt == NEXT) test.alt = after;
    larch_emit(c, test);
    if (source.present != ALWAYS_PLANE) emit_none_fault(c, source);
    larch_place_label(c, after);
}

/* ---- Conversions ---- */

static value refuse(compiler *c, value source, const larch_type_info *type, const char *what) {
    return larch_type_error(c, source.at, "%s expects %s %s, but is given %s", what,
                            strchr("aeiou", *type->name) ? "an" : "a", type->name, larch_describe_value(source));
}

static value convert_known(compiler *c, value source, const larch_type_info *type, const char *what) {
    double number = source.number;
    bool fits = type->type == LARCH_FLOAT ||
                (type->type == LARCH_BOOL ? number == 0 || number == 1
                                          : number == floor(number) && number >= INT32_MIN && number <= INT32_MAX);
    if (!fits) return refuse(c, source, type, what);
    if (type->type == LARCH_ENUM)
        return larch_literal_value(c, larch_format_double(number).text, type, source.at, what);
    if (type == PLAIN(FLOAT)) number = (float)number;
    return (value){.type = type, .known = true, .number = number, .at = source.at};
}

static value number_from_bool(compiler *c, value source, const larch_type_info *type) {
    value result = larch_temporary(c, type, source.at);
    label no = larch_new_label(c), end = larch_new_label(c);
    larch_emit(c, (op){OP_IF_BIT, .a = source.operand, .alt = no});
    larch_assign(c, result, known_number(1));
    larch_jump(c, end);
    larch_place_label(c, no);
    larch_assign(c, result, known_number(0));
    larch_place_label(c, end);
    return result;
}

static value convert_number(compiler *c, value source, const larch_type_info *type, const char *what) {
    if (source.type->type == LARCH_BOOL) return number_from_bool(c, source, type);
    if (type->type == LARCH_BOOL) {
        label yes = larch_new_label(c), no = larch_new_label(c);
        larch_branch_on(c, source, yes, no);
        return larch_bool_from(c, yes, no, source.at);
    }
    if (source.type->type != LARCH_FLOAT) {
        source.type = PLAIN(INT);
        if (type->type == LARCH_INT) return source;
        return larch_formula(c, type == &larch_double_type ? OP_INT_TO_DOUBLE : OP_INT_TO_FLOAT, type, source, source);
    }
    if (type == PLAIN(FLOAT)) return larch_formula(c, OP_DOUBLE_TO_FLOAT, type, source, source);
    if (source.type != &larch_double_type)
        source = larch_formula(c, OP_FLOAT_TO_DOUBLE, &larch_double_type, source, source);
    if (type->type != LARCH_INT) return source;
    value result = larch_temporary(c, type, source.at);
    larch_emit_checked(c, (op){OP_DOUBLE_TO_INT, .a = result.operand, .b = source.operand}, source.at, "not-an-int",
                       larch_work_format("%s expects a whole number within 32 bits", what));
    return result;
}

value larch_convert(compiler *c, value source, const larch_type_info *type, const char *what) {
    if (!source.type || !type) return (value){0};
    if (source.type == &larch_none_type || larch_same_type(source.type, type)) return source;
    if (source.known && source.text) return larch_literal_value(c, source.text, type, source.at, what);
    if (source.type->type == LARCH_LIST && source.type->item == &larch_none_type && type->type == LARCH_LIST) {
        type = larch_list_type(c, type->item, 1);
        return (value){.type = type, .operand = larch_constant(c, type, NULL), .at = source.at};
    }
    if (source.known && source.type == &larch_double_type && (type->type == LARCH_ENTITY || type->type == LARCH_OPAQUE))
        return larch_literal_value(c, larch_format_double(source.number).text, type, source.at, what);
    bool numbers = counts_as_number(source.type) && counts_as_number(type);
    if (!numbers || (type->type == LARCH_ENUM && (!source.known || source.type->type == LARCH_ENUM)))
        return refuse(c, source, type, what);
    if (source.known) return convert_known(c, source, type, what);

    value set = source;
    set.present = ALWAYS_PLANE; /* none is zero, which converts to zero */
    value result = convert_number(c, set, type, what);
    result.present = source.present;
    result.optional = source.optional;
    result.name = source.name;
    result.key = source.key;
    return result;
}

/* ---- Storing ---- */

static void set_bit(compiler *c, uint32_t plane, bool truth, uint32_t also_set) {
    larch_emit(c, (op){OP_SET_BIT, .a = plane, .b = truth, .d = also_set});
}

static void mark_watched(compiler *c, value target) {
    if (target.key && target.key->written != ALWAYS_PLANE) set_bit(c, target.key->written, true, ALWAYS_PLANE);
}

void larch_mark_written(compiler *c, value target) {
    if (target.present != ALWAYS_PLANE) set_bit(c, target.present, true, ALWAYS_PLANE);
    mark_watched(c, target);
}

static void store_bool(compiler *c, uint32_t plane, value source, uint32_t also_set) {
    if (source.known) {
        set_bit(c, plane, source.number != 0, also_set);
        return;
    }
    label no = larch_new_label(c), end = larch_new_label(c);
    larch_emit(c, (op){OP_IF_BIT, .a = source.operand, .alt = no});
    set_bit(c, plane, true, also_set);
    larch_jump(c, end);
    larch_place_label(c, no);
    set_bit(c, plane, false, also_set);
    larch_place_label(c, end);
}

/* The source has the target's type and is not none. */
static void store(compiler *c, value target, value source) {
    const larch_type_info *type = target.type;
    bool folded = type->type != LARCH_LIST && operand_space(target.present) == LARCH_BLOCK_SPACE_;
    uint32_t also_set = folded ? target.present : ALWAYS_PLANE;
    if (type->type == LARCH_BOOL) {
        store_bool(c, target.operand, source, also_set);
    } else if (type->type == LARCH_LIST) {
        op copy = {OP_LIST_COPY,
                   .size = (uint16_t)type->item->size,
                   .a = target.operand,
                   .b = source.operand,
                   .c = source.type->count,
                   .d = type->count};
        larch_emit_checked(
            c, copy, source.at, "list-full",
            larch_work_format("the list has more than the %u items that fit; declare a larger capacity", type->count));
    } else {
        larch_emit(c, (op){OP_MOVE, .size = (uint16_t)type->size, .a = target.operand, .b = larch_operand_of(c, source),
                           .d = also_set});
    }
    if (folded) target.present = ALWAYS_PLANE;
    larch_mark_written(c, target);
}

static void store_none(compiler *c, value target) {
    uint32_t present = target.present;
    target.present = ALWAYS_PLANE;
    if (target.type->type == LARCH_LIST)
        larch_list_clear(c, target);
    else
        store(c, target,
              (value){.type = target.type,
                      .known = target.type->type == LARCH_BOOL,
                      .operand = larch_constant(c, target.type, NULL)});
    set_bit(c, present, false, ALWAYS_PLANE);
}

void larch_assign(compiler *c, value target, value source) {
    if (!target.type || !source.type) return;
    bool passes_none = target.present != ALWAYS_PLANE && (source.optional || source.type == &larch_none_type);
    if (!passes_none) source = larch_require(c, source);
    bool converts = source.type && source.type != target.type;
    source = larch_convert(c, source, target.type, converts && target.key ? larch_describe_value(target) : "this");
    if (!source.type) return;
    if (source.type == &larch_none_type) {
        store_none(c, target);
    } else if (source.present == ALWAYS_PLANE) {
        store(c, target, source);
    } else {
        label none = larch_new_label(c), end = larch_new_label(c);
        store(c, target, larch_if_present(c, source, none));
        larch_jump(c, end);
        larch_place_label(c, none);
        store_none(c, target);
        larch_place_label(c, end);
    }
}

void larch_assign_result(compiler *c, value target, value source) {
    builder *out = c->out;
    op *last = out->last_placed < arrlenu(out->ops) ? &arrlast(out->ops) : NULL;
    bool fresh = last && source.type && source.type == target.type && !source.known && !source.key &&
                 source.present == ALWAYS_PLANE && last->a == source.operand && last->next == NEXT &&
                 (is_formula(last->code) || last->code == OP_SET_TIMER) && !(last->flags & OP_MASKED);
    if (!fresh) {
        larch_assign(c, target, source);
        return;
    }
    last->a = target.operand;
    last->flags |= OP_MASKED;
    if (operand_space(target.present) == LARCH_BLOCK_SPACE_) {
        last->d = target.present;
        target.present = ALWAYS_PLANE;
    }
    larch_mark_written(c, target);
}

value larch_detach(compiler *c, value source) {
    if (!source.type || source.known || source.type == &larch_none_type || !source.key ||
        is_constant_operand(source.operand))
        return source;
    value copy = larch_temporary(c, source.type, source.at);
    if (source.present != ALWAYS_PLANE) copy.present = larch_new_temporary(c, 0);
    bool optional = source.optional;
    source.optional = true;
    larch_assign(c, copy, source);
    source.operand = copy.operand;
    source.present = copy.present;
    source.optional = optional;
    return source;
}

void larch_count_up(compiler *c, value counter) {
    larch_emit(c, (op){OP_COUNT_UP, .a = counter.operand});
}
