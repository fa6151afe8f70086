/* The composites that run their children side by side. */
#include "compile/lower/nodes.h"

/* A count from a port. Below zero it counts back from the number of children: -1 is all of them. */
typedef struct threshold {
    value count;
    value relative; /* a bool: the port was negative */
} threshold;

static threshold read_threshold(compiler *c, const instance *node, uint32_t port) {
    double children = node->child_count;
    value given = larch_hold_port(c, node, port);
    const char *message = larch_work_format("'%s' is more than the %u children of %s", node->ports[port].def->name,
                                            node->child_count, node->node->source->type);
    if (!given.type || given.known) {
        if (given.number > children) larch_error(c->found, given.at, "impossible-threshold", "%s", message);
        return (threshold){known_number(given.number < 0 ? fmax(children + given.number + 1, 0) : given.number),
                           known_bool(given.number < 0)};
    }
    threshold result = {given, larch_register(c, PLAIN(BOOL))};
    label negative = larch_new_label(c), end = larch_new_label(c);
    larch_assign(c, result.relative, known_bool(false));
    larch_branch_compare(c, given, OPERATOR_LESS, known_number(0), negative, NEXT);
    larch_branch_compare(c, given, OPERATOR_AT_MOST, known_number(children), end, NEXT);
    larch_emit_fault(c, given.at, "impossible-threshold", message);
    larch_place_label(c, negative);
    larch_assign(c, result.relative, known_bool(true));
    larch_assign(c, given, larch_binary(c, given, OPERATOR_ADD, known_number(children + 1)));
    larch_branch_compare(c, given, OPERATOR_AT_LEAST, known_number(0), end, NEXT);
    larch_assign(c, given, known_number(0));
    larch_place_label(c, end);
    return result;
}

typedef struct parallel {
    branching branches;
    value *finished; /* by child */
    value successes, failures;
    value active; /* some child was not skipped on this tick; it has no type if that is certain */
} parallel;

enum { COUNT_SUCCESSES = 1, COUNT_FAILURES = 2 };

static parallel begin(compiler *c, const instance *node, spot self, uint32_t counts) {
    parallel it = {larch_branch_out(c, node->child_count, self), WORK_ARRAY(value, node->child_count)};
    label started = larch_new_label(c);
    larch_if_at(c, self, self, started, NEXT);
    if (counts & COUNT_SUCCESSES) it.successes = larch_state_field(c, "successes", PLAIN(INT), COLUMN_RUNNING);
    if (counts & COUNT_FAILURES) it.failures = larch_state_field(c, "failures", PLAIN(INT), COLUMN_RUNNING);
    larch_assign(c, it.successes, known_number(0));
    larch_assign(c, it.failures, known_number(0));
    bool all_can_skip = true;
    for (uint32_t i = 0; i < node->child_count; i++) {
        c->out->here.node = node->children[i].index; /* so that it follows the child if that moves */
        it.finished[i] = larch_state_field(c, "finished", PLAIN(BOOL), COLUMN_RUNNING);
        c->out->here.node = node->index;
        larch_assign(c, it.finished[i], known_bool(false));
        all_can_skip &= node->children[i].can_skip;
    }
    larch_place_label(c, started);
    if (all_can_skip) it.active = larch_register(c, PLAIN(BOOL));
    larch_assign(c, it.active, known_bool(false));
    return it;
}

/* Ticks one child unless it has finished, keeping the counts. `idle` is where a finished one goes. */
static void tick_child(compiler *c, const instance *node, const parallel *it, uint32_t i, label idle, exits then) {
    exits child = {{larch_new_label(c), larch_new_label(c), larch_new_label(c), then.to[LARCH_SKIPPED]}};
    label done_before = larch_new_label(c);
    larch_branch_on(c, it->finished[i], done_before, NEXT);
    larch_lower_on_track(c, &node->children[i], it->branches.tracks[i], child);
    for (int status = LARCH_FAILURE; status <= LARCH_RUNNING; status++) {
        larch_place_label(c, child.to[status]);
        value counter = status == LARCH_SUCCESS ? it->successes : it->failures;
        if (status != LARCH_RUNNING) larch_assign(c, it->finished[i], known_bool(true));
        if (status != LARCH_RUNNING && counter.type) larch_count_up(c, counter);
        larch_assign(c, it->active, known_bool(true));
        larch_jump(c, then.to[status]);
    }
    larch_place_label(c, done_before);
    larch_assign(c, it->active, known_bool(true));
    larch_jump(c, idle);
}

static void finish(compiler *c, const parallel *it, label here, label then) {
    larch_place_label(c, here);
    larch_halt_branches(c, it->branches);
    larch_finish(c, it->branches.point);
    larch_jump(c, then);
}

void larch_lower_parallel(compiler *c, const instance *node, spot self, exits out) {
    threshold needed = read_threshold(c, node, 0), fatal = read_threshold(c, node, 1);
    value spare = larch_binary(c, known_number(node->child_count), OPERATOR_SUBTRACT, needed.count);
    if (!spare.known) {
        value held = larch_register(c, PLAIN(INT));
        larch_assign(c, held, spare);
        spare = held;
    }
    /* With a relative count, this tick's skips count as successes. */
    bool any_can_skip = false;
    for (uint32_t i = 0; i < node->child_count; i++) any_can_skip |= node->children[i].can_skip;
    bool credits_skips = any_can_skip && (!needed.relative.known || needed.relative.number != 0);
    /* Unless a count can change or is 0, only the result that adds to it can make it be reached. */
    bool steady = needed.count.known && fatal.count.known && needed.count.number > 0 && fatal.count.number > 0;
    bool first_success_ends = steady && !credits_skips && needed.count.number == 1;
    bool first_failure_ends = steady && (fatal.count.number == 1 || spare.number < 1);

    parallel it =
        begin(c, node, self, (first_success_ends ? 0 : COUNT_SUCCESSES) | (first_failure_ends ? 0 : COUNT_FAILURES));
    value credit = credits_skips ? larch_register(c, PLAIN(INT)) : it.successes;
    if (credits_skips) larch_assign(c, credit, it.successes);

    label succeeded = larch_new_label(c), failed = larch_new_label(c), skipped = larch_new_label(c);
    for (uint32_t i = 0; i < node->child_count; i++) {
        label gained = larch_new_label(c), passed_over = larch_new_label(c), check_success = larch_new_label(c);
        label check_failure = larch_new_label(c), next = larch_new_label(c), unchanged = steady ? next : check_success;
        tick_child(c, node, &it, i, unchanged,
                   (exits){{steady ? check_failure : check_success, gained, unchanged, passed_over}});
        larch_place_label(c, passed_over);
        larch_branch_on(c, needed.relative, NEXT, unchanged);
        larch_place_label(c, gained);
        if (credits_skips) larch_count_up(c, credit);
        larch_place_label(c, check_success);
        if (first_success_ends) larch_jump(c, succeeded);
        larch_branch_compare(c, credit, OPERATOR_AT_LEAST, needed.count, succeeded, steady ? next : NEXT);
        larch_place_label(c, check_failure);
        if (first_failure_ends) larch_jump(c, failed);
        larch_branch_compare(c, it.failures, OPERATOR_EQUAL, fatal.count, failed, NEXT);
        larch_branch_compare(c, it.failures, OPERATOR_GREATER, spare, failed, NEXT);
        larch_place_label(c, next);
    }
    if (it.active.type) larch_branch_on(c, it.active, NEXT, skipped);
    larch_rest(c, it.branches.point, out.to[LARCH_RUNNING]);
    finish(c, &it, succeeded, out.to[LARCH_SUCCESS]);
    finish(c, &it, failed, out.to[LARCH_FAILURE]);
    finish(c, &it, skipped, out.to[LARCH_SKIPPED]);
}

/* Ticks each unfinished child, and goes on when none is running any more. A success goes to `won`, unless that is NEXT.
 */
static void tick_all(compiler *c, const instance *node, const parallel *it, label won, exits out) {
    value running = larch_register(c, PLAIN(BOOL));
    larch_assign(c, running, known_bool(false));
    for (uint32_t i = 0; i < node->child_count; i++) {
        label still_running = larch_new_label(c), next = larch_new_label(c);
        tick_child(c, node, it, i, next, (exits){{next, won == NEXT ? next : won, still_running, next}});
        larch_place_label(c, still_running);
        larch_assign(c, running, known_bool(true));
        larch_place_label(c, next);
    }
    label ended = larch_new_label(c);
    larch_branch_on(c, running, NEXT, ended);
    larch_rest(c, it->branches.point, out.to[LARCH_RUNNING]);
    larch_place_label(c, ended);
    larch_finish(c, it->branches.point);
    if (it->active.type) larch_branch_on(c, it->active, NEXT, out.to[LARCH_SKIPPED]);
}

void larch_lower_parallel_all(compiler *c, const instance *node, spot self, exits out) {
    threshold fatal = read_threshold(c, node, 0);
    parallel it = begin(c, node, self, COUNT_FAILURES);
    tick_all(c, node, &it, NEXT, out);
    larch_branch_compare(c, it.failures, OPERATOR_AT_LEAST, fatal.count, out.to[LARCH_FAILURE], out.to[LARCH_SUCCESS]);
}

void larch_lower_race(compiler *c, const instance *node, spot self, exits out) {
    const builtin *row = node->node->builtin;
    parallel it = begin(c, node, self, 0);
    label won = larch_new_label(c);
    tick_all(c, node, &it, row->traits & TRAIT_ANY_END ? NEXT : won, out);
    larch_jump(c, out.to[row->status]);
    finish(c, &it, won, out.to[LARCH_SUCCESS]);
}

void larch_lower_service(compiler *c, const instance *node, spot self, exits out) {
    parallel it = {larch_branch_out(c, node->child_count, self)};
    value deadline = larch_state_field(c, "deadline", PLAIN(TIMER), COLUMN_RUNNING);
    label due = larch_new_label(c), service = larch_new_label(c), branch = larch_new_label(c);
    larch_if_at(c, self, self, NEXT, due);
    larch_if_at(c, it.branches.tracks[0], it.branches.tracks[0], service, NEXT);
    larch_emit(c, (op){OP_IF_DUE, .a = deadline.operand, .alt = branch});
    larch_place_label(c, due);
    larch_assign_result(c, deadline, larch_deadline(c, larch_read_duration(c, node, 0)));
    larch_place_label(c, service);
    larch_lower_on_track(c, &node->children[0], it.branches.tracks[0], (exits){{branch, branch, branch, branch}});
    larch_place_label(c, branch);
    exits ended = larch_new_exits(c);
    larch_lower_on_track(c, &node->children[1], it.branches.tracks[1], ended);
    larch_place_label(c, ended.to[LARCH_RUNNING]);
    larch_rest(c, it.branches.point, out.to[LARCH_RUNNING]);
    for (int status = LARCH_FAILURE; status <= LARCH_SKIPPED; status++)
        if (status != LARCH_RUNNING) finish(c, &it, ended.to[status], out.to[status]);
}
