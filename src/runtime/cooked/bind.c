/* Fitting a cooked program to the game's nodes: their callbacks, state and promises. Its tables are still the loader's
 * own here, so they are changed in place. */
#include "runtime/cooked/cooked.h"

#include <stdio.h>

typedef struct binder {
    larch_program *program;
    call_site **by_node; /* the site of each node that is the game's */
    name_table state_types;
    arena *scratch;
} binder;

static void require_order(larch_program *program, const call_site *site) {
    char reason[160];
    if (program->info.ordered_by || site->in_handler) return;
    (void)snprintf(reason, sizeof reason, "the %s %.120s", larch_site_noun(site), site->name);
    program->info.ordered_by = larch_arena_text(&program->memory, reason);
}

/* Returns false if the space is full. */
static bool place_state(larch_program *program, call_site *site) {
    uint32_t *end = site->in_handler ? &program->scratch_size : &program->block_size;
    uint32_t size = site->head.state_size * LARCH_LANE_COUNT;
    if (size > LARCH_OFFSET_MASK_ - *end) return false;
    if (size) site->head.state = make_operand(site->in_handler ? LARCH_SCRATCH_SPACE_ : LARCH_BLOCK_SPACE_, *end);
    *end += size;
    return true;
}

static bool bind_site(const binder *b, call_site *site) {
    const catalog_entry *entry = definition_of(b->program, site);
    bool is_function = site->kind == SITE_FUNCTION;
    if ((is_function ? entry->as.function.access : entry->as.node.access) == LARCH_ORDERED)
        require_order(b->program, site);
    if (is_function) {
        site->function = entry->as.function.call;
        site->head.context = entry->as.function.context;
        return true;
    }
    larch_bind_node_site(site, &entry->as.node);
    b->by_node[site->node] = site;
    return place_state(b->program, site);
}

static const larch_type_info *state_type(binder *b, const call_site *site) {
    const larch_type_info *type = larch_names_get(&b->state_types, site->name);
    if (!type && (type = larch_state_type(&b->program->memory, &definition_of(b->program, site)->as.node)))
        (void)larch_names_put(&b->state_types, &b->scratch->allocator, site->name, (void *)type);
    return type;
}

/* The list becomes what compiling against the game would have made, so that snapshots and hashes agree. */
static void bind_columns(binder *b) {
    larch_program *program = b->program;
    column *kept = (column *)program->columns;
    for (const column *c = program->columns; c < program->columns + program->column_count; c++) {
        const call_site *site = c->node == NO_NODE ? NULL : b->by_node[c->node];
        column own = *c;
        if (own.only_for_halt && !(site && site->halt)) continue;
        if (own.role == COLUMN_LEAF) {
            if (!site || !site->head.state_size || site->in_handler) continue;
            own.offset = site->head.state;
            own.size = site->head.state_size;
            own.type = state_type(b, site);
        }
        program->plane_count += !own.size;
        *kept++ = own;
    }
    program->column_count = (uint32_t)(kept - program->columns);
}

/* Returns whether it has marks. */
static bool bind_draft(larch_program *program) {
    const listing *draft = &program->traced;
    for (point *place = (point *)draft->points; place < draft->points + program->point_count; place++)
        if (place->halt == HALT_CALL) place->halt = halt_of(&program->sites[place->target]);
    /* Between two steps, a unit goes through each list once at most, and makes each call a few times. */
    uint64_t rounds = draft->op_count;
    bool has_marks = false;
    for (op *o = (op *)draft->ops; o < draft->ops + draft->op_count; o++) {
        if (o->code == OP_CAN_START && !program->sites[o->c].can_start) o->code = OP_JUMP;
        if (o->code == OP_SPEND_STEP) program->loop_steps = program->library->def.limits.loop_steps;
        if (o->code == OP_LIST_ITEM) rounds += o->d;
        has_marks |= o->code == OP_MARK;
    }
    program->fuel = rounds * 4 * LARCH_LANE_COUNT;
    return has_marks;
}

const char *larch_bind_cooked(larch_program *program, arena *scratch) {
    binder b = {program, larch_arena_allocate(scratch, program->node_count * sizeof(call_site *)), .scratch = scratch};
    if (!b.by_node) return larch_no_memory;
    for (call_site *site = (call_site *)program->sites; site < program->sites + program->site_count; site++)
        if (site->kind != SITE_OTHER_UNIT && !bind_site(&b, site))
            return "the brain's keys and state need more than the limit of 16 MiB a unit";
    bind_columns(&b);
    larch_names_free(&b.state_types, &scratch->allocator);
    link_mode mode = bind_draft(program) ? LINK_TRACED : LINK_PLAIN;
    if (program->memory.failed || !larch_link(program, program->traced, mode, &scratch->allocator))
        return larch_no_memory;
    larch_finish_program(program);
    return NULL;
}
