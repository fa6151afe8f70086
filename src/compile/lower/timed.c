/* The nodes that go by the clock, or count ticks. */
#include "base/number.h"
#include "compile/lower/nodes.h"

/* A literal keeps the precision that a float lacks: 100.1 seconds are a whole number of microseconds. */
static value read_time(compiler *c, const instance *node, uint32_t port) {
    const port_use *use = &node->ports[port];
    double number;
    if (use->form == PORT_CODE)
        return larch_as_number(c, larch_evaluate(c, use->code), larch_work_format("the port '%s'", use->def->name));
    bool exact = use->def->type == LARCH_FLOAT && larch_parse_number(use->text, &number);
    return exact ? placed(known_number(number), use->at) : larch_read_port(c, node, port);
}

static value in_milliseconds(compiler *c, const instance *node, value time) {
    uint32_t traits = node->node->builtin->traits;
    if (!(traits & (TRAIT_SECONDS | TRAIT_STRICT))) return time;
    position at = time.at;
    time = larch_convert(c, time, &larch_double_type, "a time");
    time = traits & TRAIT_SECONDS ? larch_binary(c, time, OPERATOR_MULTIPLY, known_number(1000))
                                  : larch_binary(c, time, OPERATOR_ADD, known_number(0.001)); /* the clock's step */
    /* Behavior3 takes a negative time as one that has passed. */
    if (time.known) return placed(known_number(fmax(time.number, 0)), at);
    return time.type ? placed(larch_apply_function(c, FUNCTION_max, (value[]){time, known_number(0)}, 2, at), at)
                     : time;
}

value larch_read_duration(compiler *c, const instance *node, uint32_t port) {
    return in_milliseconds(c, node, read_time(c, node, port));
}

/* A second port says by how much the time varies. */
static value read_wait(compiler *c, const instance *node) {
    value time = read_time(c, node, 0), spread = node->node->port_count > 1 ? read_time(c, node, 1) : known_number(0);
    if (!spread.known || spread.number != 0) {
        value offset = larch_binary(c, larch_random_value(c), OPERATOR_SUBTRACT, known_number(0.5));
        time = larch_binary(c, time, OPERATOR_ADD, larch_binary(c, offset, OPERATOR_MULTIPLY, spread));
    }
    return in_milliseconds(c, node, time);
}

void larch_lower_wait(compiler *c, const instance *node, spot self, exits out) {
    value deadline = larch_state_field(c, "deadline", PLAIN(TIMER), COLUMN_RUNNING);
    label started = larch_new_label(c), waiting = larch_new_label(c), over = larch_new_label(c);
    larch_if_at(c, self, self, started, NEXT);
    larch_assign_result(c, deadline, larch_deadline(c, read_wait(c, node)));
    if (node->node->builtin->traits & TRAIT_YIELDS) larch_jump(c, waiting);
    larch_place_label(c, started);
    larch_emit(c, (op){OP_IF_DUE, .a = deadline.operand, .next = over});
    larch_place_label(c, waiting);
    larch_show(c, "end", deadline);
    larch_remark(c, "its wait had not ended");
    larch_yield(c, self, "waiting", out);
    larch_place_label(c, over);
    larch_lower_child_or_succeed(c, node, self, out);
}

void larch_lower_wait_ticks(compiler *c, const instance *node, spot self, exits out) {
    value ticks = larch_state_field(c, "ticks", PLAIN(INT), COLUMN_RUNNING);
    label started = larch_new_label(c), waiting = larch_new_label(c);
    larch_if_at(c, self, self, started, NEXT);
    larch_assign(c, ticks, known_number(0));
    larch_jump(c, waiting);
    larch_place_label(c, started);
    larch_count_up(c, ticks);
    larch_branch_compare(c, ticks, OPERATOR_AT_LEAST, larch_read_port(c, node, 0), out.to[LARCH_SUCCESS], NEXT);
    larch_place_label(c, waiting);
    larch_show(c, "ticks waited", ticks);
    larch_remark(c, "its wait had not ended");
    larch_yield(c, self, "waiting", out);
}

void larch_lower_timeout(compiler *c, const instance *node, spot self, exits out) {
    value deadline = larch_state_field(c, "deadline", PLAIN(TIMER), COLUMN_RUNNING);
    label starting = larch_new_label(c), limited = larch_new_label(c), child = larch_new_label(c);
    larch_if_at(c, self, self, NEXT, starting);
    larch_emit(c, (op){OP_IF_DUE, .a = deadline.operand, .alt = child});
    larch_remark(c, "its time had run out");
    larch_leave(c, self, self);
    larch_jump(c, out.to[LARCH_FAILURE]);

    larch_place_label(c, starting);
    value span = larch_read_duration(c, node, 0);
    larch_branch_on(c, span, limited, NEXT);
    larch_assign(c, deadline, larch_never(c));
    larch_jump(c, child);
    larch_place_label(c, limited);
    larch_assign_result(c, deadline, larch_deadline(c, span));
    larch_place_label(c, child);
    larch_lower(c, node->children, self, out);
}

/* The time is read when the child first gives RUNNING. */
void larch_lower_time_limit(compiler *c, const instance *node, spot self, exits out) {
    value deadline = larch_state_field(c, "deadline", PLAIN(TIMER), COLUMN_RUNNING),
          starting = larch_register(c, PLAIN(BOOL));
    label child = larch_new_label(c), running = larch_new_label(c);
    larch_assign(c, starting, known_bool(true));
    larch_if_at(c, self, self, NEXT, child);
    larch_assign(c, starting, known_bool(false));
    larch_emit(c, (op){OP_IF_DUE, .a = deadline.operand, .alt = child});
    larch_remark(c, "its time had run out");
    larch_leave(c, self, self);
    larch_jump(c, out.to[LARCH_FAILURE]);
    larch_place_label(c, child);
    larch_lower(c, node->children, self, with_exit(out, LARCH_RUNNING, running));
    larch_place_label(c, running);
    larch_branch_on(c, starting, NEXT, out.to[LARCH_RUNNING]);
    larch_assign_result(c, deadline, larch_deadline(c, larch_read_duration(c, node, 0)));
    larch_jump(c, out.to[LARCH_RUNNING]);
}

void larch_lower_max_time(compiler *c, const instance *node, spot self, exits out) {
    value deadline = larch_state_field(c, "deadline", PLAIN(TIMER), COLUMN_RUNNING);
    label started = larch_new_label(c);
    larch_if_at(c, self, self, started, NEXT);
    value time = larch_require_within(c, read_time(c, node, 0), FLT_MIN, INFINITY, "bad-literal",
                                      "'maxTime' must be more than 0");
    larch_assign_result(c, deadline, larch_deadline(c, in_milliseconds(c, node, time)));
    larch_place_label(c, started);
    frame around = larch_open_frame(c, node, self, out);
    exits child =
        with_exit(with_exit(around.out, LARCH_SUCCESS, larch_new_label(c)), LARCH_RUNNING, larch_new_label(c));
    larch_lower_in_frame(c, &around, node->children, child);
    for (int status = LARCH_SUCCESS; status <= LARCH_RUNNING; status++) {
        larch_place_label(c, child.to[status]);
        larch_emit(c, (op){OP_IF_DUE, .a = deadline.operand, .alt = around.out.to[status]});
        larch_remark(c, "its time had run out");
        larch_jump(c, around.out.to[LARCH_FAILURE]);
    }
    larch_close_frame(c, &around, out);
}
