/* Values while they are being compiled, and the operations on them that nodes and expressions share. */
#ifndef LARCH_COMPILE_LOWER_VALUES_H
#define LARCH_COMPILE_LOWER_VALUES_H

#include "compile/builder.h"
#include "compile/functions.h"

typedef struct value {
    const larch_type_info *type; /* null after an error, which then passes through everything in silence */
    uint32_t operand;            /* unless it is `known` */
    uint32_t present;            /* a plane; while its bit is clear the value is none and its bytes are zero */
    bool known;                  /* a bool, number, enum or string that is a constant */
    bool optional;               /* being none is no mistake */
    double number;
    const char *text;
    const char *name; /* of the key or function that it is, for messages */
    position at;
    const variable *key; /* if it is one, whole */
} value;

static inline value known_number(double number) {
    return (value){.type = &larch_double_type, .known = true, .number = number};
}

static inline value known_bool(bool truth) {
    return (value){.type = PLAIN(BOOL), .known = true, .number = truth};
}

static inline value placed(value moved, position at) {
    moved.at = at;
    return moved;
}

/* ---- values.c ---- */

/* Reports a type error, and gives a value that stands for it. */
value larch_type_error(compiler *c, position at, const char *format, ...) PRINTF_LIKE(3, 4);

/* "the float key 'hp'", with where its type came from if that was inferred. */
const char *larch_describe_value(value described);

uint32_t larch_operand_of(compiler *c, value source);
value larch_temporary(compiler *c, const larch_type_info *type, position at);
value larch_register(compiler *c, const larch_type_info *type);

/* A field of the current node's state, which starts at zero. */
value larch_state_field(compiler *c, const char *name, const larch_type_info *type, column_role role);

value larch_literal_value(compiler *c, const char *text, const larch_type_info *type, position at, const char *what);

/* Gives the variable its columns, if it has none yet. */
void larch_lay_out(compiler *c, variable *key);
value larch_key_value(compiler *c, variable *key, position at);

/* The same value once it is certain not to be none: otherwise there is a fault. */
value larch_require(compiler *c, value source);

/* Goes to `no` if it is none. */
value larch_if_present(compiler *c, value source, label no);

/* Emits IF_BIT, IF_INT_IN or IF_FLOAT_IN on the value, with the check for none folded in. */
void larch_emit_test(compiler *c, op test, value source);

/* To another type, where that makes sense; none stays none. `what` names the use: "the port 'speed'". */
value larch_convert(compiler *c, value source, const larch_type_info *type, const char *what);

/* Converts and stores. The target is a key, a state field, a register or a temporary. */
void larch_assign(compiler *c, value target, value source);

/* The same for a source that has no other use. If the last operation made it, that writes the target itself. */
void larch_assign_result(compiler *c, value target, value source);

/* A copy that later assignments cannot change. */
value larch_detach(compiler *c, value source);

void larch_count_up(compiler *c, value counter);

/* ---- compare.c ---- */

void larch_branch_on(compiler *c, value source, label yes, label no);
void larch_branch_compare(compiler *c, value left, operator_code relation, value right, label yes, label no);

/* The same number once it is certain to be in that range, which NaN is not. If it is a constant, that is a load error.
 */
value larch_require_within(compiler *c, value number, double low, double high, const char *code, const char *complaint);

/* ---- arithmetic.c ---- */

/* Checks that it is a number, a bool or an enum, and not none. */
value larch_as_number(compiler *c, value source, const char *what);

/* Arithmetic is done in floats if either side is one, else in doubles. */
const larch_type_info *larch_common_precision(value a, value b);

value larch_formula(compiler *c, op_code code, const larch_type_info *type, value x, value y);
value larch_binary(compiler *c, value left, operator_code action, value right);
value larch_unary(compiler *c, operator_code action, value source);

/* ---- expression.c ---- */

value larch_evaluate(compiler *c, const expression *code);

/* The same, except that the items of a list written in brackets get the type that `wanted` has. It may be null. */
value larch_evaluate_for(compiler *c, const expression *code, const larch_type_info *wanted);

void larch_execute(compiler *c, const expression *code);
void larch_test(compiler *c, const expression *code, label yes, label no);

/* The same for a whole guard or condition. `hook_name` is null unless it is a hook. */
void larch_test_guard(compiler *c, const expression *code, const char *hook_name, label yes, label no);

/* A bool that is true if control reaches `yes` and false if it reaches `no`. It places both. */
value larch_bool_from(compiler *c, label yes, label no, position at);

/* ---- probes.c: these emit nothing into the plain listing ---- */

void larch_show_as(compiler *c, probe_kind kind, const char *text, value shown);

/* A value that the node goes by. A constant is passed over. */
static inline void larch_show(compiler *c, const char *text, value shown) {
    larch_show_as(c, PROBE_VALUE, text, shown);
}

void larch_show_operand(compiler *c, const expression *code, value shown);

/* What the node has decided, as it would follow "because". */
void larch_remark(compiler *c, const char *clause);

/* Between these two, a test goes to `holds` or `fails`. They note which, and go on to `yes` or `no`. */
typedef struct verdict_labels {
    label holds, fails, yes, no;
} verdict_labels;

verdict_labels larch_open_verdict(compiler *c, label yes, label no);
void larch_close_verdict(compiler *c, verdict_labels verdict, probe_kind kind, const expression *code,
                         const char *hook_name);

/* ---- parts.c: fields and lists ---- */

value larch_field(compiler *c, value whole, const char *name, position at);
void larch_set_field(compiler *c, value whole, const char *name, value source, position at);
value larch_list_count(compiler *c, value list);
value larch_list_item(compiler *c, value list, value index);
void larch_list_set(compiler *c, value list, value index, value source);
void larch_list_push(compiler *c, value list, value source);
void larch_list_remove(compiler *c, value list, value index);
void larch_list_clear(compiler *c, value list);
void larch_branch_contains(compiler *c, value list, value wanted, label yes, label no);

/* After a key has been changed in place. */
void larch_mark_written(compiler *c, value target);

/* ---- sites.c: what the runtime needs to call the game ---- */

larch_port_ larch_port_for(compiler *c, value place, larch_direction direction);
value larch_as_input(compiler *c, value given, const larch_port_def *def);

uint32_t larch_add_site(compiler *c, call_site site, position at, larch_access access);

/* ---- functions.c, queries.c ---- */

value larch_call_function(compiler *c, const expression *call);

/* The arguments have the types that it takes. */
value larch_apply_function(compiler *c, function_code code, const value *a, size_t count, position at);
value larch_wrong_argument_count(compiler *c, const expression *call, size_t fewest, size_t most);

/* `group.name` and `entity.name`. */
value larch_read_group(compiler *c, variable *key, position at);
void larch_write_group(compiler *c, variable *key, value source, position at);
value larch_read_property(compiler *c, value entity, const expression *field);

/* A float in [0, 1) from the unit's stream. */
value larch_random_value(compiler *c);

/* A timer that is due so long from now. */
value larch_deadline(compiler *c, value milliseconds);

/* And one that is never due. */
value larch_never(compiler *c);

value larch_call_game_function(compiler *c, const larch_function_def *def, const expression *call,
                               const value *arguments);

#endif
