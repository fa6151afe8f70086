/* What all nodes share: guards, hooks, faults and ports. */
#include "compile/lower/nodes.h"

#define LOWERING(name, function) larch_lower_##function,
static node_lowering *const lowerings[SHAPE_COUNT] = {SHAPES(LOWERING)};

void larch_done(compiler *c, larch_status status) {
    larch_emit(c, (op){OP_DONE, .a = status});
}

/* It never runs, but the mistakes below it are to be found, and no false ones around it: so it may do anything. */
static void lower_broken(compiler *c, const instance *node, spot self, exits out) {
    for (uint32_t i = 0; i < node->child_count; i++) {
        label next = larch_new_label(c);
        larch_emit(c, (op){OP_SPEND_STEP, .alt = next});
        larch_lower(c, &node->children[i], self, (exits){{next, next, next, next}});
        larch_place_label(c, next);
    }
    larch_emit(c, (op){OP_SPEND_STEP, .alt = out.to[LARCH_SKIPPED]});
    larch_emit(c, (op){OP_ACTION, .b = larch_new_point(c, self, "running", HALT_NOTHING, 0),
                       .next = out.to[LARCH_SUCCESS], .alt = out.to[LARCH_FAILURE], .other = out.to[LARCH_RUNNING]});
}

static node_lowering *lowering_of(const instance *node) {
    const resolved_node *type = node->node;
    for (uint32_t i = 0; i < type->port_count; i++)
        if (node->ports[i].form == PORT_BROKEN) return lower_broken;
    if (type->source->callee && !node->child_count) return lower_broken;
    if (type->builtin) return lowerings[type->builtin->shape];
    return !type->game ? lower_broken : node->child_count ? larch_lower_game_control : larch_lower_game_leaf;
}

/* A fault halts whatever the node was running, and fails it. */
static void catch_faults(compiler *c, label faulted, spot self, label failure) {
    if (!c->out->label_used[faulted]) return;
    larch_place_label(c, faulted);
    larch_leave(c, self, self);
    larch_jump(c, failure);
}

static void lower_core(compiler *c, const instance *node, spot within, exits out) {
    spot self = larch_new_group(c, within);
    label faulted = c->out->here.on_fault = larch_new_label(c);
    larch_release_temporaries(c);
    uint32_t traits = node->node->builtin ? node->node->builtin->traits : 0;
    origin *here = &c->out->here;
    if (!here->relays_error || node->node->source->hooks) here->on_error = out.to[LARCH_FAILURE];
    here->relays_error = traits & TRAIT_RELAYS;
    lowering_of(node)(c, node, self, out);
    catch_faults(c, faulted, self, traits & TRAIT_ABORTS ? here->on_abort : out.to[LARCH_FAILURE]);
}

static void lower_guards(compiler *c, const instance *node, spot self, exits out) {
    static const larch_status verdicts[] = {LARCH_FAILURE, LARCH_SUCCESS, LARCH_SKIPPED};
    const expression *const *hooks = node->node->hooks;
    label started = larch_new_label(c);
    if (hooks[HOOK_FAILURE_IF] || hooks[HOOK_SUCCESS_IF] || hooks[HOOK_SKIP_IF])
        larch_if_at(c, self, self, started, NEXT);
    for (int kind = HOOK_FAILURE_IF; kind <= HOOK_SKIP_IF; kind++) {
        if (!hooks[kind]) continue;
        larch_test_guard(c, hooks[kind], larch_hook_names[kind], out.to[verdicts[kind]], NEXT);
        if (c->analysed) arrlast(c->out->guards).forbids = true;
    }
    larch_place_label(c, started);
    if (!hooks[HOOK_WHILE]) return;
    label allowed = larch_new_label(c);
    larch_test_guard(c, hooks[HOOK_WHILE], larch_hook_names[HOOK_WHILE], allowed, NEXT);
    larch_leave(c, self, self);
    larch_jump(c, out.to[LARCH_SKIPPED]);
    larch_place_label(c, allowed);
}

static spot lower_halt_hook(compiler *c, const instance *node, spot within) {
    const expression *script = node->node->hooks[HOOK_ON_HALTED];
    if (!script) return larch_new_group(c, within);
    label entry = larch_new_routine(c), end = c->out->here.on_fault = larch_new_label(c);
    label past = larch_begin_aside(c, entry);
    larch_execute(c, script);
    larch_place_label(c, end);
    larch_end_aside(c, past);
    return node->can_run ? larch_new_point(c, within, "_onHalted", HALT_ROUTINE, entry) : larch_new_group(c, within);
}

static void lower_with_hooks(compiler *c, const instance *node, spot within, exits out) {
    const expression *const *hooks = node->node->hooks;
    spot self = lower_halt_hook(c, node, within);
    exits inner = {{larch_new_label(c), larch_new_label(c), out.to[LARCH_RUNNING], larch_new_label(c)}};
    label guard_faulted = c->out->here.on_fault = larch_new_label(c);
    lower_guards(c, node, self, inner);
    lower_core(c, node, self, inner);
    catch_faults(c, guard_faulted, self, inner.to[LARCH_FAILURE]);

    c->out->here.on_fault = out.to[LARCH_FAILURE];
    for (int status = LARCH_FAILURE; status <= LARCH_SKIPPED; status++) {
        if (status == LARCH_RUNNING) continue;
        larch_place_label(c, inner.to[status]);
        if (c->out->spots[self].kind == SPOT_POINT) larch_finish(c, self);
        const expression *first = hooks[status == LARCH_SUCCESS ? HOOK_ON_SUCCESS : HOOK_ON_FAILURE];
        if (first && status != LARCH_SKIPPED) larch_execute(c, first);
        if (hooks[HOOK_POST] && status != LARCH_SKIPPED) larch_execute(c, hooks[HOOK_POST]);
        larch_jump(c, out.to[status]);
    }
}

static void lower_whole(compiler *c, const instance *node, spot within, exits out) {
    if (c->faulty[node->index])
        lower_broken(c, node, within, out);
    else
        (node->node->source->hooks ? lower_with_hooks : lower_core)(c, node, within, out);
}

static void lower_marked(compiler *c, const instance *node, spot within, exits out) {
    exits inner = larch_new_exits(c);
    larch_emit(c, (op){OP_MARK, .a = node->index, .b = MARK_ENTRY});
    lower_whole(c, node, within, inner);
    for (uint32_t status = LARCH_FAILURE; status <= LARCH_SKIPPED; status++) {
        larch_place_label(c, inner.to[status]);
        if (c->out->label_used[inner.to[status]])
            larch_emit(c, (op){OP_MARK, .a = node->index, .b = status, .next = out.to[status]});
    }
}

void larch_lower(compiler *c, const instance *node, spot within, exits out) {
    origin outer = c->out->here;
    c->out->here.node = node->index;
    c->out->here.scope = node->scope;
    uint32_t unplaced = c->found->error_count - c->out->errors_placed;
    (c->traced || c->analysed ? lower_marked : lower_whole)(c, node, within, out);
    c->faulty[node->index] |= node->node->hook_is_broken || c->found->error_count - c->out->errors_placed > unplaced;
    c->out->errors_placed = c->found->error_count - unplaced;
    c->out->here = outer;
}

/* ---- Ports ---- */

value larch_port_value(compiler *c, const instance *node, uint32_t port) {
    const port_use *use = &node->ports[port];
    if (use->form == PORT_ABSENT) return (value){.type = &larch_none_type, .at = use->at};
    const larch_type_info *type = larch_declared_type(c, use->def, use->at);
    bool as_given = use->form == PORT_CODE && !type;
    value given = use->form == PORT_CODE ? larch_evaluate_for(c, use->code, type) : (value){0};
    if (as_given || (given.type && given.type == type)) return given;
    const char *what = larch_work_format("the port '%s'", use->def->name);
    if (use->form == PORT_CODE) return larch_convert(c, given, type, what);
    return larch_literal_value(c, use->text, type ? type : PLAIN(STRING), use->at, what);
}

value larch_shown_port(compiler *c, const instance *node, uint32_t port) {
    value given = larch_port_value(c, node, port);
    if (node->ports[port].form == PORT_CODE) larch_show_operand(c, node->ports[port].code, given);
    return given;
}

void larch_test_port(compiler *c, const instance *node, uint32_t port, label no) {
    c->out->here.scope = node->script_scope;
    if (node->ports[port].code) larch_test_guard(c, node->ports[port].code, NULL, NEXT, no);
    c->out->here.scope = node->scope;
}

value larch_read_port(compiler *c, const instance *node, uint32_t port) {
    return larch_require(c, larch_port_value(c, node, port));
}

value larch_hold_port(compiler *c, const instance *node, uint32_t port) {
    value given = larch_read_port(c, node, port);
    if (!given.type || given.known) return given;
    value held = placed(larch_register(c, given.type), given.at);
    larch_assign(c, held, given);
    return held;
}

void larch_unset_outputs(compiler *c, const instance *node, const char *spared) {
    if (!(node->node->builtin->traits & TRAIT_UNSETS)) return;
    for (const port_use *use = node->ports; use < node->ports + node->node->port_count; use++)
        if (use->code && use->def->direction == LARCH_OUT && strcmp(use->def->name, spared) != 0)
            larch_assign(c, larch_evaluate(c, use->code), (value){.type = &larch_none_type});
}

/* ---- Control ---- */

spot *larch_child_spots(compiler *c, spot self, uint32_t count) {
    spot *spots = WORK_ARRAY(spot, count);
    for (uint32_t i = 0; i < count; i++) spots[i] = larch_new_group(c, self);
    return spots;
}

label *larch_new_labels(compiler *c, uint32_t count) {
    label *labels = WORK_ARRAY(label, count);
    for (uint32_t i = 0; i < count; i++) labels[i] = larch_new_label(c);
    return labels;
}

exits larch_new_exits(compiler *c) {
    exits fresh;
    for (int status = LARCH_FAILURE; status <= LARCH_SKIPPED; status++) fresh.to[status] = larch_new_label(c);
    return fresh;
}

void larch_yield(compiler *c, spot within, const char *name, exits out) {
    larch_rest(c, larch_new_point(c, within, name, HALT_NOTHING, 0), out.to[LARCH_RUNNING]);
}

void larch_dispatch(compiler *c, value number, const label *targets, uint32_t first, uint32_t end) {
    if (end - first == 1) {
        larch_jump(c, targets[first]);
        return;
    }
    uint32_t middle = first + (end - first) / 2;
    label upper = larch_new_label(c);
    larch_branch_compare(c, number, OPERATOR_LESS, known_number(middle), NEXT, upper);
    larch_dispatch(c, number, targets, first, middle);
    larch_place_label(c, upper);
    larch_dispatch(c, number, targets, middle, end);
}

void larch_give_status(compiler *c, value status, spot within, exits out) {
    if (!status.type || (status.known && status.number != LARCH_RUNNING)) {
        larch_jump(c, out.to[(int)status.number]);
        return;
    }
    exits targets = with_exit(out, LARCH_RUNNING, larch_new_label(c));
    larch_dispatch(c, status, targets.to, 0, COUNT_OF(targets.to));
    larch_place_label(c, targets.to[LARCH_RUNNING]);
    larch_yield(c, within, "held", out);
}

void larch_spend_step(compiler *c, const instance *node, spot suspended, exits out) {
    label allowed = larch_new_label(c);
    larch_emit(c, (op){OP_SPEND_STEP, .next = allowed});
    const char *message = larch_work_format("%s did not yield within %s, and was suspended", node->node->source->type,
                                            larch_step_limit(c));
    larch_emit(c, (op){OP_FAULT, .a = larch_fault_site(c, node->node->source->at, "step-budget", message)});
    larch_rest(c, suspended, out.to[LARCH_RUNNING]);
    larch_place_label(c, allowed);
}
