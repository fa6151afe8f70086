/* The composites that run one child at a time. */
#include "base/number.h"
#include "compile/lower/nodes.h"

/* The cursor is in one of these spots: goes to that one's label. */
static void resume(compiler *c, const spot *spots, const label *labels, uint32_t first, uint32_t end) {
    if (end - first == 1 && c->analysed) {
        /* It can be nowhere else, but the analysis must see that this child has to have run. */
        larch_if_at(c, spots[first], spots[first], labels[first], NEXT);
        larch_done(c, LARCH_FAILURE);
        return;
    }
    if (end - first == 1) {
        larch_jump(c, labels[first]);
        return;
    }
    uint32_t middle = first + (end - first) / 2;
    label upper = larch_new_label(c);
    larch_if_at(c, spots[first], spots[middle - 1], NEXT, upper);
    resume(c, spots, labels, first, middle);
    larch_place_label(c, upper);
    resume(c, spots, labels, middle, end);
}

/* Carries on at the child that the cursor is in, if that is not the first. */
static void resume_later_child(compiler *c, const spot *spots, const label *labels, uint32_t count) {
    if (count < 2 || c->out->here.ticked_once) return;
    label first = larch_new_label(c);
    larch_if_at(c, spots[1], spots[count - 1], NEXT, first);
    resume(c, spots, labels, 1, count);
    larch_place_label(c, first);
}

static bool all_can_skip(const instance *children, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!children[i].can_skip) return false;
    return true;
}

/* Ends a row of children. `ran` has no type if they cannot all be skipped. */
static void end_row(compiler *c, value ran, larch_status onward, exits out) {
    if (ran.type) larch_branch_on(c, ran, NEXT, out.to[LARCH_SKIPPED]);
    larch_jump(c, out.to[onward]);
}

/* ---- Sequences and fallbacks ---- */

static void lower_row(compiler *c, const instance *children, uint32_t count, const builtin *row, spot self, exits out) {
    bool keeps_place = row->traits & TRAIT_KEEPS_PLACE;
    spot *spots = larch_child_spots(c, self, count);
    label *starts = larch_new_labels(c, count + 1);
    value ran = all_can_skip(children, count) ? larch_state_field(c, "ran", PLAIN(BOOL), COLUMN_RUNNING) : (value){0};
    value place = keeps_place ? larch_state_field(c, "place", PLAIN(INT), COLUMN_CHILD) : (value){0};
    if (keeps_place) {
        if (ran.type) {
            label carrying_on = larch_new_label(c);
            larch_if_at(c, self, self, carrying_on, NEXT);
            label first = larch_new_label(c);
            larch_assign(c, ran, known_bool(false));
            larch_branch_compare(c, place, OPERATOR_AT_MOST, known_number(1), first, NEXT);
            larch_assign(c, ran, known_bool(true));
            larch_place_label(c, first);
            larch_place_label(c, carrying_on);
        }
        label *places = larch_new_labels(c, count + 1); /* by the child's index + 1 */
        for (uint32_t i = 0; i <= count; i++) places[i] = starts[i - (i > 0)];
        larch_dispatch(c, place, places, 0, count + 1);
    } else {
        resume_later_child(c, spots, starts, count);
        larch_assign(c, ran, known_bool(false));
    }

    for (uint32_t i = 0; i < count; i++) {
        bool yields = (row->traits & TRAIT_YIELDS) && i + 1 < count;
        /* When the child has finished, the cursor is at this point exactly if the child had been running. */
        spot inside = yields ? larch_new_point(c, spots[i], "child", HALT_NOTHING, 0) : spots[i];
        if (yields) c->out->spots[inside].node = children[i].index;
        label passed = larch_new_label(c), skipped = larch_new_label(c);
        larch_place_label(c, starts[i]);
        larch_assign(c, place, known_number(i + 1));
        larch_lower(c, &children[i], inside, with_exit(with_exit(out, row->status, passed), LARCH_SKIPPED, skipped));

        larch_place_label(c, passed);
        larch_assign(c, ran, known_bool(true));
        if (yields) {
            c->out->tracks[c->out->spots[self].track].needs_clearing = true;
            larch_if_at(c, inside, inside, skipped, NEXT);
            larch_assign(c, place, known_number(i + 2));
            spot before = larch_new_point(c, spots[i + 1], "before", HALT_NOTHING, 0);
            c->out->spots[before].node = children[i + 1].index;
            larch_rest(c, before, out.to[LARCH_RUNNING]);
        }
        larch_place_label(c, skipped);
    }
    larch_assign(c, place, known_number(0));
    end_row(c, ran, row->status, out);
}

void larch_lower_sequence(compiler *c, const instance *node, spot self, exits out) {
    lower_row(c, node->children, node->child_count, node->node->builtin, self, out);
}

/* Only a failure leaves its place behind, so a halt rewinds it. */
void larch_lower_resume(compiler *c, const instance *node, spot self, exits out) {
    uint32_t count = node->child_count;
    spot *spots = larch_child_spots(c, self, count);
    label *starts = larch_new_labels(c, count + 1), *places = larch_new_labels(c, count + 1);
    value place = larch_state_field(c, "place", PLAIN(INT), COLUMN_CHILD); /* the child's index + 1 */
    resume_later_child(c, spots, starts, count);
    for (uint32_t i = 0; i <= count; i++) places[i] = starts[i - (i > 0)];
    larch_dispatch(c, place, places, 0, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        label failed = larch_new_label(c);
        larch_place_label(c, starts[i]);
        larch_assign(c, place, known_number(0));
        larch_lower(c, &node->children[i], spots[i],
                    (exits){{failed, starts[i + 1], out.to[LARCH_RUNNING], starts[i + 1]}});
        larch_place_label(c, failed);
        larch_assign(c, place, known_number(i + 1));
        larch_jump(c, out.to[LARCH_FAILURE]);
    }
    larch_place_label(c, starts[count]);
    larch_jump(c, out.to[LARCH_SUCCESS]);
}

void larch_halt_rivals(compiler *c) {
    for (const rivals *each = c->out->here.rivals; each; each = each->more) {
        if (each->routine == NEXT)
            larch_leave(c, each->first, each->last);
        else
            larch_call_routine(c, each->routine);
    }
}

/* Every action repeats the list, so a long one becomes a routine. */
static void add_rivals(compiler *c, rivals *added, spot first, spot last) {
    enum { LONGEST_LIST = 8 };
    const rivals *outer = c->out->here.rivals;
    *added = (rivals){first, last, outer, outer ? outer->count + 1 : 1, NEXT};
    c->out->here.rivals = added;
    if (added->count <= LONGEST_LIST) return;
    label routine = larch_new_routine(c), past = larch_begin_aside(c, routine);
    larch_halt_rivals(c);
    larch_end_aside(c, past);
    *added = (rivals){.count = 1, .routine = routine};
}

void larch_lower_preempting(compiler *c, const instance *node, const spot *spots, uint32_t index, bool all, exits out) {
    const rivals *outer = c->out->here.rivals;
    rivals earlier, later;
    if (all && index > 0) add_rivals(c, &earlier, spots[0], spots[index - 1]);
    if (index + 1 < node->child_count) add_rivals(c, &later, spots[index + 1], spots[node->child_count - 1]);
    larch_lower(c, &node->children[index], spots[index], out);
    c->out->here.rivals = outer;
}

/* Resting the cursor in one child halts any other, so only an early end needs a halt of its own. */
void larch_lower_reactive(compiler *c, const instance *node, spot self, exits outer) {
    frame around = larch_open_frame(c, node, self, outer);
    exits out = around.out;
    larch_status onward = node->node->builtin->status, ending = opposite(onward);
    uint32_t count = node->child_count;
    value ran = all_can_skip(node->children, count) ? larch_register(c, PLAIN(BOOL)) : (value){0};
    label ended_early = larch_new_label(c);
    spot *spots = node->node->builtin->traits & TRAIT_PREEMPTS ? larch_child_spots(c, self, count) : NULL;
    larch_assign(c, ran, known_bool(false));
    for (uint32_t i = 0; i < count; i++) {
        label passed = larch_new_label(c), skipped = larch_new_label(c);
        exits child = with_exit(with_exit(out, onward, passed), LARCH_SKIPPED, skipped);
        if (i + 1 < count) child.to[ending] = ended_early;
        if (spots)
            larch_lower_preempting(c, node, spots, i, false, child);
        else
            larch_lower_in_frame(c, &around, &node->children[i], child);
        larch_place_label(c, passed);
        larch_assign(c, ran, known_bool(true));
        larch_place_label(c, skipped);
    }
    end_row(c, ran, onward, out);
    larch_place_label(c, ended_early);
    if (!(node->node->builtin->traits & TRAIT_HALTS_LAST)) larch_abandon(c, self);
    larch_jump(c, out.to[ending]);
    larch_close_frame(c, &around, outer);
}

/* ---- Choices ---- */

static void refuse_skipped_test(compiler *c, const instance *node, label skipped) {
    larch_place_label(c, skipped);
    if (!node->children[0].can_skip) return;
    larch_emit_fault(
        c, node->node->source->at, "skipped-test",
        larch_work_format("the first child of %s was skipped, so it cannot choose", node->node->source->type));
}

void larch_lower_if_then_else(compiler *c, const instance *node, spot self, exits out) {
    uint32_t count = node->child_count;
    spot *spots = larch_child_spots(c, self, count);
    label *starts = larch_new_labels(c, count), skipped = larch_new_label(c);
    resume_later_child(c, spots, starts, count);
    label otherwise = count == 3 ? starts[2] : out.to[LARCH_FAILURE];
    larch_lower(c, node->children, spots[0], (exits){{otherwise, starts[1], out.to[LARCH_RUNNING], skipped}});
    refuse_skipped_test(c, node, skipped);
    for (uint32_t i = 1; i < count; i++) {
        larch_place_label(c, starts[i]);
        larch_lower(c, &node->children[i], spots[i], out);
    }
}

/* `spots` holds the test's and the branches'. */
static void lower_while_do_else(compiler *c, const instance *node, const spot *spots, exits out,
                                void (*lower)(compiler *, const instance *, spot, exits)) {
    label *starts = larch_new_labels(c, 3), skipped = larch_new_label(c);
    lower(c, node->children, spots[0], (exits){{starts[2], starts[1], out.to[LARCH_RUNNING], skipped}});
    refuse_skipped_test(c, node, skipped);
    for (uint32_t i = 1; i < 3; i++) {
        larch_place_label(c, starts[i]);
        if (3 - i < node->child_count) larch_leave(c, spots[3 - i], spots[3 - i]);
        if (i < node->child_count)
            lower(c, &node->children[i], spots[i], out);
        else
            larch_jump(c, out.to[LARCH_FAILURE]);
    }
}

void larch_lower_while_do_else(compiler *c, const instance *node, spot self, exits out) {
    if (!node->children[0].can_run) {
        lower_while_do_else(c, node, larch_child_spots(c, self, node->child_count), out, larch_lower);
        return;
    }
    /* The test can be running while a branch is. */
    branching branches = larch_branch_out(c, node->child_count, self);
    exits inner = larch_new_exits(c);
    lower_while_do_else(c, node, branches.tracks, inner, larch_lower_on_track);
    larch_leave_through(c, branches.point, inner, out);
}

/* A case whose test fails is skipped. */
void larch_lower_case(compiler *c, const instance *node, spot self, exits out) {
    spot *spots = larch_child_spots(c, self, 2);
    label *starts = larch_new_labels(c, 2), passed_over = out.to[LARCH_SKIPPED];
    resume_later_child(c, spots, starts, 2);
    c->out->here.relays_error = false;
    larch_lower(c, node->children, spots[0], (exits){{passed_over, starts[1], out.to[LARCH_RUNNING], passed_over}});
    c->out->here.relays_error = true;
    larch_place_label(c, starts[1]);
    larch_lower(c, &node->children[1], spots[1], with_exit(out, LARCH_SKIPPED, out.to[LARCH_FAILURE]));
}

void larch_lower_cases(compiler *c, const instance *node, spot self, exits out) {
    uint32_t count = node->child_count;
    spot *spots = larch_child_spots(c, self, count);
    label *starts = larch_new_labels(c, count + 1);
    resume_later_child(c, spots, starts, count);
    for (uint32_t i = 0; i < count; i++) {
        larch_place_label(c, starts[i]);
        larch_lower(c, &node->children[i], spots[i], with_exit(out, LARCH_SKIPPED, starts[i + 1]));
    }
    larch_place_label(c, starts[count]);
    larch_jump(c, out.to[LARCH_FAILURE]);
}

void larch_lower_watchdog(compiler *c, const instance *node, spot self, exits out) {
    origin *here = &c->out->here;
    label holds = larch_new_label(c), broken = larch_new_label(c), stuck = larch_new_label(c),
          failure = out.to[LARCH_FAILURE];
    label on_error = here->on_error, test_erred = here->on_error = larch_new_label(c);
    larch_lower_one_tick(c, node->children, larch_lower_on_track, (exits){{broken, holds, stuck, broken}});
    here->on_error = on_error;
    larch_place_label(c, stuck);
    const char *complaint = "the first child of a Watchdog gave RUNNING, but must answer at once";
    larch_emit(c, (op){OP_FAULT, .a = larch_fault_site(c, node->node->source->at, "still-running", complaint),
                       .next = test_erred});
    larch_place_label(c, test_erred);
    larch_leave(c, self, self);
    larch_jump(c, on_error);
    larch_place_label(c, holds);
    larch_lower(c, &node->children[1], self, out);
    larch_place_label(c, broken);
    larch_leave(c, self, self);
    here->relays_error = false;
    larch_lower_one_tick(c, &node->children[2], larch_lower_on_track, (exits){{failure, failure, failure, failure}});
}

static value text_as_number(compiler *c, value text) {
    if (!text.known) return larch_formula(c, OP_TEXT_TO_DOUBLE, &larch_double_type, text, text);
    const enum_constant *constant = larch_find_constant(c, &(expression){.kind = EXPR_NAME, .text = text.text});
    double number = constant ? (double)constant->value : NAN;
    if (!constant && !larch_parse_number(text.text, &number)) number = NAN;
    return placed(known_number(number), text.at);
}

/* Falls through unless the two are equal as text or as numbers. */
static void match_case(compiler *c, value subject, value wanted, label matched) {
    if (!subject.type || !wanted.type) return;
    bool subject_text = subject.type == PLAIN(STRING), wanted_text = wanted.type == PLAIN(STRING);
    bool by_name = wanted.known && wanted.text && subject.type->type == LARCH_ENUM;
    if (subject_text == wanted_text || by_name) larch_branch_compare(c, subject, OPERATOR_EQUAL, wanted, matched, NEXT);
    if (by_name || !(subject_text || wanted_text)) return;
    if (wanted_text) wanted = text_as_number(c, wanted);
    if (wanted.known && isnan(wanted.number)) {
        c->faulty[c->out->here.node] |= !subject_text; /* so that its branch is not reported too */
        if (!subject_text)
            larch_warn(c->found, wanted.at, "dead-case", "this case is no number, so it never equals %s%s",
                       larch_describe_value(subject),
                       subject.type->type == LARCH_BOOL ? ", which reads as 1 or 0" : "");
        return;
    }
    larch_branch_compare(c, subject_text ? text_as_number(c, subject) : subject, OPERATOR_EQUAL, wanted, matched, NEXT);
}

void larch_lower_exclusive(compiler *c, const instance *node, spot self, const label *starts, exits out) {
    uint32_t count = node->child_count;
    spot *spots = larch_child_spots(c, self, count);
    for (uint32_t i = 0; i < count; i++) {
        larch_place_label(c, starts[i]);
        if (i > 0) larch_leave(c, spots[0], spots[i - 1]);
        if (i + 1 < count) larch_leave(c, spots[i + 1], spots[count - 1]);
        larch_lower(c, &node->children[i], spots[i], out);
    }
}

void larch_lower_switch(compiler *c, const instance *node, spot self, exits out) {
    uint32_t count = node->child_count;
    label *starts = larch_new_labels(c, count);
    value subject = larch_if_present(c, larch_shown_port(c, node, 0), starts[count - 1]);
    for (uint32_t i = 1; i < count; i++) {
        label next = larch_new_label(c);
        match_case(c, subject, larch_if_present(c, larch_shown_port(c, node, i), next), starts[i - 1]);
        larch_place_label(c, next);
    }
    larch_remark(c, "no case matched");
    larch_jump(c, starts[count - 1]);
    larch_lower_exclusive(c, node, self, starts, out);
}

/* ---- TryCatch ---- */

static exits failing(exits out) {
    return (exits){{out.to[LARCH_FAILURE], out.to[LARCH_FAILURE], out.to[LARCH_RUNNING], out.to[LARCH_FAILURE]}};
}

static void lower_attempt(compiler *c, const instance *node, spot within, exits out) {
    lower_row(c, node->children, node->child_count - 1, node->node->builtin, within, out);
}

/* The port is read before the halt, whose hooks may change it. */
static void lower_catch_on_halt(compiler *c, const instance *node, spot attempt, spot recovery, label catcher) {
    origin outer = c->out->here;
    label plain = c->out->here.on_fault = larch_new_label(c), end = larch_new_label(c);
    larch_branch_on(c, larch_read_port(c, node, 0), NEXT, plain);
    larch_leave(c, attempt, attempt);
    larch_emit(c, (op){OP_ROUTINE, .a = catcher, .next = end});
    larch_leave(c, recovery, recovery);
    larch_place_label(c, plain);
    larch_leave(c, attempt, attempt);
    larch_place_label(c, end);
    larch_emit(c, (op){OP_DONE, .a = LARCH_SUCCESS});
    c->out->here = outer;
}

/* The last child is ticked from two places, so it is a routine; the others have a track so that the halt can come
 * between reading the port and calling it. */
static void lower_try_catch_on_halt(compiler *c, const instance *node, spot self, exits out) {
    label halt_attempt = larch_new_routine(c), halt_recovery = larch_new_routine(c), catcher = larch_new_routine(c);
    spot trying = larch_new_point(c, self, "trying", HALT_ROUTINE, halt_attempt);
    spot catching = larch_new_point(c, self, "catching", HALT_ROUTINE, halt_recovery);
    spot attempt = larch_new_track(c), recovery = larch_new_track(c);
    c->out->tracks[c->out->spots[attempt].track].name = "attempt";
    label caught = larch_new_label(c);
    exits tried = larch_new_exits(c), settled = larch_new_exits(c), returned = larch_new_exits(c);
    larch_if_at(c, catching, catching, caught, NEXT);
    lower_attempt(c, node, attempt, tried);
    for (int status = LARCH_FAILURE; status <= LARCH_SKIPPED; status++) {
        larch_place_label(c, tried.to[status]);
        if (status != LARCH_RUNNING) larch_leave(c, attempt, attempt);
        larch_jump(c, settled.to[status]);
    }
    larch_leave_through(c, trying, settled, with_exit(out, LARCH_FAILURE, caught));

    larch_place_label(c, caught);
    exits ended = larch_new_exits(c);
    larch_emit(c, (op){OP_ROUTINE, .a = catcher, .next = ended.to[LARCH_FAILURE], .alt = ended.to[LARCH_RUNNING]});
    larch_leave_through(c, catching, ended, out);

    larch_place_label(c, catcher);
    larch_lower_contained(c, &node->children[node->child_count - 1], recovery, returned);
    for (int status = LARCH_FAILURE; status <= LARCH_SKIPPED; status++) {
        larch_place_label(c, returned.to[status]);
        larch_emit(c, (op){OP_DONE, .a = (uint32_t)status});
    }
    larch_place_label(c, halt_attempt);
    lower_catch_on_halt(c, node, attempt, recovery, catcher);
    larch_place_label(c, halt_recovery);
    larch_leave(c, recovery, recovery);
    larch_emit(c, (op){OP_DONE, .a = LARCH_SUCCESS});
}

void larch_lower_try_catch(compiler *c, const instance *node, spot self, exits out) {
    if (node->ports[0].form == PORT_CODE || larch_read_port(c, node, 0).number != 0) {
        lower_try_catch_on_halt(c, node, self, out);
        return;
    }
    spot attempt = larch_new_group(c, self), recovery = larch_new_group(c, self);
    label caught = larch_new_label(c);
    larch_if_at(c, recovery, recovery, caught, NEXT);
    lower_attempt(c, node, attempt, with_exit(out, LARCH_FAILURE, caught));
    larch_place_label(c, caught);
    larch_lower(c, &node->children[node->child_count - 1], recovery, failing(out));
}
