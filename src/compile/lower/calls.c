/* The game's leaves, composites and decorators. */
#include "compile/lower/nodes.h"

/* ---- Ports ---- */

/* A halt may read a port long after the registers have been reused. */
static value keep_for_halt(compiler *c, value given, const char *name, bool only_for_halt) {
    if (!given.type || given.known || operand_space(given.operand) != LARCH_SCRATCH_SPACE_) return given;
    size_t first_column = arrlenu(c->out->columns);
    value kept = larch_state_field(c, name, given.type, COLUMN_RUNNING);
    if (given.present != ALWAYS_PLANE)
        kept.present =
            larch_state_field(c, larch_keep_text(c, larch_work_format("%s set", name)), PLAIN(BOOL), COLUMN_RUNNING)
                .operand;
    for (size_t i = first_column; i < arrlenu(c->out->columns); i++) c->out->columns[i].only_for_halt = only_for_halt;
    given.optional = true;
    larch_assign(c, kept, given);
    return kept;
}

/* An output that the tree does not connect still needs somewhere to go. */
static value unconnected_output(compiler *c, const port_use *use, const char *name) {
    const larch_type_info *type = larch_declared_type(c, use->def, use->at);
    if (!type) type = PLAIN(STRING);
    if (use->def->direction == LARCH_OUT && type->type != LARCH_LIST) {
        value sink = larch_register(c, type);
        sink.present = larch_new_register(c, 0);
        return sink;
    }
    variable *own = WORK_NEW(variable);
    scope *where = WORK_NEW(scope);
    *where = (scope){.caller = c->out->here.scope, .node = c->out->here.node};
    *own = (variable){.name = name, .scope = where, .type = type, .assigned = true, .optional = use->def->optional};
    if (use->form == PORT_LITERAL) own->initial = use->text;
    own->initial_at = use->at;
    return larch_key_value(c, own, use->at);
}

static value as_output(compiler *c, const port_use *use, const char *name) {
    value key = use->form == PORT_CODE ? larch_evaluate(c, use->code) : unconnected_output(c, use, name);
    const larch_type_info *type = larch_declared_type(c, use->def, use->at);
    if (key.type && type && !larch_same_type(key.type, type))
        return larch_type_error(c, use->at, "the port '%s' writes a value of type %s, but is given %s", name,
                                type->name, larch_describe_value(key));
    if (use->def->direction == LARCH_INOUT && !use->def->optional) larch_require(c, key);
    return key;
}

/* ---- Nodes ---- */

static const larch_node_def *bind_node(compiler *c, const instance *node) {
    const larch_node_def *def = larch_bound_node(c, node->node->game);
    if (!c->cooking && (node->child_count ? !def->steer : !def->tick && !def->tick_batch))
        larch_error(c->found, node->node->source->at, "unimplemented",
                    "'%s' is declared, but the game has not defined it; expected %s before loading", def->name,
                    node->child_count ? "larch_define_control" : "larch_define_leaf");
    return def;
}

static const larch_type_info *state_type(compiler *c, const larch_node_def *def) {
    const char *name = larch_work_format("state of %s", def->name);
    const larch_type_info *type = larch_names_get(&c->types, name);
    if (!type && !(type = larch_state_type(&c->program->memory, def))) larch_work_out_of_memory();
    work_put(&c->types, name, (void *)type);
    return type;
}

static void add_state(compiler *c, const instance *node, const larch_node_def *def, call_site *site) {
    column state = {.size = site->head.state_size, .role = COLUMN_LEAF, .node = node->index, .name = "state"};
    if (c->cooking && def->kind != LARCH_CONDITION && !c->out->serving) {
        state.size = 1; /* it only keeps the column's place in the list */
        arrput(c->out->columns, state);
    } else if (!c->cooking && state.size) {
        state.type = state_type(c, def);
        site->head.state = larch_new_column(c, state);
    }
}

static halt_kind halt_at(const compiler *c, uint32_t site) {
    return c->cooking ? HALT_CALL : halt_of(&c->out->sites[site]);
}

/* Works out the ports, and returns the call site. */
static uint32_t prepare_call(compiler *c, const instance *node, const larch_node_def *def) {
    uint32_t count = node->node->port_count;
    larch_port_ *ports = larch_keep(c, NULL, count * sizeof *ports);
    bool ports_must_last = node->child_count || c->out->here.rivals;
    bool may_halt = c->cooking ? def->kind != LARCH_CONDITION : def->halt != NULL;
    for (uint32_t i = 0; i < count; i++) {
        const larch_port_def *port = &def->ports[i];
        value place = port->direction == LARCH_IN ? larch_as_input(c, larch_shown_port(c, node, i), port)
                                                  : as_output(c, &node->ports[i], port->name);
        if (port->direction == LARCH_IN && (may_halt || ports_must_last))
            place = keep_for_halt(c, place, port->name, c->cooking && !ports_must_last);
        ports[i] = larch_port_for(c, place, port->direction);
    }
    call_site site = {.head = {.ports = ports, .port_count = count, .child_count = node->child_count},
                      .name = def->name,
                      .kind = def->kind,
                      .declared = def->ports};
    larch_bind_node_site(&site, def);
    add_state(c, node, def, &site);
    return larch_add_site(c, site, node->node->source->at, def->access);
}

/* Before an action starts it may decline, and only if it does not are its rivals halted. */
static void clear_the_way(compiler *c, const instance *node, const larch_node_def *def, op call) {
    bool may_decline = def->can_start || c->cooking;
    if (!may_decline && !c->out->here.rivals) return;
    label ready = larch_new_label(c);
    larch_if_at(c, call.b, call.b, ready, NEXT);
    if (may_decline) {
        label willing = larch_new_label(c);
        larch_emit(c, (op){OP_CAN_START, .c = call.c, .next = willing});
        larch_remark(c, "the game said that it could not start");
        larch_jump(c, call.alt);
        larch_place_label(c, willing);
    }
    larch_halt_rivals(c);
    for (uint32_t i = 0; c->out->here.rivals && i < node->node->port_count; i++) {
        const port_use *use = &node->ports[i]; /* those halts may have made a key none */
        if (use->code && use->code->kind == EXPR_KEY && use->def->direction != LARCH_OUT && !use->def->optional)
            larch_require(c, larch_evaluate(c, use->code));
    }
    larch_place_label(c, ready);
}

void larch_lower_game_leaf(compiler *c, const instance *node, spot self, exits out) {
    const larch_node_def *def = bind_node(c, node);
    op call = {OP_CONDITION, .c = prepare_call(c, node, def), .next = out.to[LARCH_SUCCESS],
               .alt = out.to[LARCH_FAILURE]};
    if (def->kind == LARCH_ACTION) {
        call.code = OP_ACTION;
        call.b = larch_new_point(c, self, "running", halt_at(c, call.c), call.c);
        call.other = out.to[LARCH_RUNNING];
        clear_the_way(c, node, def, call);
    }
    larch_emit(c, call);
}

static void lower_moves(compiler *c, const instance *node, branching branches, const label *moves, value child,
                        value result, label again) {
    for (uint32_t i = 0; i < node->child_count; i++) {
        const label *own = &moves[LARCH_FIRST_CHILD_MOVE_ + 2 * i];
        exits ticked = {{larch_new_label(c), larch_new_label(c), larch_new_label(c), larch_new_label(c)}};
        larch_place_label(c, own[0]);
        larch_lower_contained(c, &node->children[i], branches.tracks[i], ticked);
        larch_place_label(c, own[1]);
        larch_leave(c, branches.tracks[i], branches.tracks[i]);
        for (int status = LARCH_SKIPPED; status >= LARCH_FAILURE; status--) {
            larch_place_label(c, ticked.to[status]);
            larch_assign(c, child, known_number(i));
            larch_assign(c, result, known_number(status));
            larch_jump(c, again);
        }
    }
}

/* It has two points, one inside the other, so that a halt reaches the children first and then the node. */
void larch_lower_game_control(compiler *c, const instance *node, spot self, exits out) {
    const larch_node_def *def = bind_node(c, node);
    uint32_t site = prepare_call(c, node, def), move_count = LARCH_FIRST_CHILD_MOVE_ + 2 * node->child_count;
    spot own = larch_new_point(c, self, "running", halt_at(c, site), site);
    branching branches = larch_branch_out(c, node->child_count, own);
    value child = larch_register(c, PLAIN(INT)), move = larch_register(c, PLAIN(INT));
    label *moves = WORK_ARRAY(label, move_count);
    for (uint32_t i = 0; i < move_count; i++) moves[i] = larch_new_label(c);
    label top = larch_new_label(c), again = larch_new_label(c);

    larch_assign(c, move, known_number(LARCH_SKIPPED));
    larch_assign(c, child, known_number(STEER_RESUMING));
    larch_if_at(c, self, self, top, NEXT);
    larch_assign(c, child, known_number(STEER_STARTING));
    larch_place_label(c, top);
    origin outer = c->out->here;
    c->out->here.on_fault = moves[LARCH_FAILURE];
    larch_emit_checked(c, (op){OP_STEER, .a = child.operand, .b = move.operand, .c = site}, node->node->source->at,
                       "callback", larch_work_format("%s named a child that it does not have", def->name));
    c->out->here = outer;
    /* A suspension drops a move, which `steer` can ask for again, and never a child's result. */
    label free_move = larch_new_label(c);
    larch_branch_compare(c, child, OPERATOR_LESS, known_number(0), free_move, NEXT);
    larch_branch_compare(c, move, OPERATOR_LESS, known_number(LARCH_FIRST_CHILD_MOVE_), free_move, NEXT);
    larch_spend_step(c, node, branches.point, out);
    larch_place_label(c, free_move);
    larch_dispatch(c, move, moves, 0, move_count);
    c->out->here.ticked_once = false; /* it may tick a child again */
    lower_moves(c, node, branches, moves, child, move, again);
    larch_place_label(c, again);
    larch_emit(c, (op){OP_LOOP, .next = top});

    for (int status = LARCH_FAILURE; status <= LARCH_SKIPPED; status++) {
        larch_place_label(c, moves[status]);
        if (status == LARCH_RUNNING) {
            larch_rest(c, branches.point, out.to[status]);
            continue;
        }
        larch_halt_branches(c, branches);
        larch_finish(c, own);
        larch_jump(c, out.to[status]);
    }
}
