/* Nodes whose children run on tracks of their own. */
#include "compile/lower/nodes.h"

void larch_lower_on_track(compiler *c, const instance *node, spot top, exits out) {
    exits inner = {{larch_new_label(c), larch_new_label(c), out.to[LARCH_RUNNING], larch_new_label(c)}};
    uint32_t index = c->out->spots[top].track;
    c->out->tracks[index].node = node->index;
    larch_lower(c, node, top, inner);
    for (int status = LARCH_FAILURE; status <= LARCH_SKIPPED; status++) {
        if (status == LARCH_RUNNING) continue;
        larch_place_label(c, inner.to[status]);
        if (c->out->tracks[index].needs_clearing) larch_leave(c, top, top);
        larch_jump(c, out.to[status]);
    }
}

/* Halts what nodes that halt last have abandoned, since there were `first` of them. */
static void halt_lingering(compiler *c, size_t first) {
    for (size_t i = first; i < arrlenu(c->out->lingering); i++) {
        branching each = c->out->lingering[i];
        label running = larch_new_label(c);
        larch_if_at(c, each.point, each.point, running, NEXT);
        larch_halt_branches(c, each);
        larch_place_label(c, running);
    }
}

void larch_lower_contained(compiler *c, const instance *node, spot top, exits out) {
    builder *b = c->out;
    origin outer = b->here;
    size_t first_track = arrlenu(b->tracks), first_lingering = arrlenu(b->lingering);
    label aborted = b->here.on_abort = larch_new_label(c);
    b->here.relays_error = b->here.in_tick_loop = false;
    exits inner = larch_new_exits(c);
    larch_lower_on_track(c, node, top, inner);
    b->here = outer;
    if (b->label_used[aborted]) {
        /* A track can be running before the node that owns it has rested. */
        larch_place_label(c, aborted);
        larch_leave(c, top, top);
        for (size_t i = first_track; i < arrlenu(b->tracks); i++) larch_leave(c, b->tracks[i].top, b->tracks[i].top);
    }
    for (int status = LARCH_FAILURE; status <= LARCH_SKIPPED; status++) {
        larch_place_label(c, inner.to[status]);
        halt_lingering(c, first_lingering);
        larch_jump(c, out.to[status]);
    }
    if (b->lingering) arrsetlen(b->lingering, first_lingering);
}

void larch_lower_one_tick(compiler *c, const instance *node, void (*lower)(compiler *, const instance *, spot, exits),
                          exits out) {
    spot top = larch_new_track(c);
    label running = larch_new_label(c);
    lower(c, node, top, with_exit(out, LARCH_RUNNING, running));
    larch_place_label(c, running);
    larch_leave(c, top, top);
    larch_jump(c, out.to[LARCH_RUNNING]);
}

void larch_halt_branches(compiler *c, branching branches) {
    for (uint32_t i = 0; i < branches.count; i++) larch_leave(c, branches.tracks[i], branches.tracks[i]);
}

branching larch_branch_out(compiler *c, uint32_t count, spot within) {
    label entry = larch_new_routine(c);
    branching branches = {larch_new_point(c, within, "children", HALT_ROUTINE, entry), WORK_ARRAY(spot, count), count};
    for (uint32_t i = 0; i < branches.count; i++) branches.tracks[i] = larch_new_track(c);
    label past = larch_begin_aside(c, entry);
    larch_halt_branches(c, branches);
    larch_end_aside(c, past);
    return branches;
}

void larch_leave_through(compiler *c, spot own, exits inner, exits out) {
    for (int status = LARCH_FAILURE; status <= LARCH_SKIPPED; status++) {
        larch_place_label(c, inner.to[status]);
        if (status == LARCH_RUNNING) {
            larch_rest(c, own, out.to[status]);
        } else {
            larch_finish(c, own);
            larch_jump(c, out.to[status]);
        }
    }
}

/* Left alone, the cursor halts what was abandoned when it next rests or its track finishes. A loop would find it still
 * there and resume, so inside one the children get a track of their own. */
frame larch_open_frame(compiler *c, const instance *node, spot self, exits out) {
    if (!(node->node->builtin->traits & TRAIT_HALTS_LAST) || !node->can_run) return (frame){self, out};
    c->out->tracks[c->out->spots[self].track].needs_clearing = true;
    if (!c->out->here.in_tick_loop) return (frame){self, out};
    branching own = larch_branch_out(c, 1, self);
    arrput(c->out->lingering, own);
    frame around = {own.tracks[0], larch_new_exits(c), larch_register(c, PLAIN(BOOL)), own};
    label started = larch_new_label(c);
    larch_assign(c, around.afresh, known_bool(false));
    larch_if_at(c, self, self, started, NEXT);
    larch_assign(c, around.afresh, known_bool(true));
    larch_place_label(c, started);
    return around;
}

void larch_lower_in_frame(compiler *c, const frame *around, const instance *child, exits out) {
    spot within = around->within;
    if (around->afresh.type) {
        label clean = larch_new_label(c);
        within = larch_new_group(c, within);
        larch_branch_on(c, around->afresh, NEXT, clean);
        larch_leave(c, within, within);
        larch_place_label(c, clean);
    }
    larch_lower(c, child, within, out);
}

void larch_close_frame(compiler *c, const frame *around, exits out) {
    if (around->afresh.type) larch_leave_through(c, around->own.point, around->out, out);
}

void larch_call_routine(compiler *c, label routine) {
    label after = larch_new_label(c);
    larch_emit(c, (op){OP_ROUTINE, .a = routine, .next = after, .alt = after});
    larch_place_label(c, after);
}

label larch_begin_aside(compiler *c, label routine) {
    label past = larch_new_label(c);
    larch_jump(c, past);
    larch_place_label(c, routine);
    return past;
}

void larch_end_aside(compiler *c, label past) {
    larch_done(c, LARCH_SUCCESS);
    larch_place_label(c, past);
}
