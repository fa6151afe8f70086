/* What a world needs in order to run a program: its constants with this world's strings, a pristine block, and a
 * machine. */
#include "runtime/machine.h"

static size_t binding_size(const larch_world *world, const larch_program *program) {
    return align_up(sizeof(binding), 16) + world->def.jobs.workers * sizeof(uint64_t) +
           align_up(program->constant_size, 8) + program->text_count * sizeof(larch_string);
}

static machine *make_machine(larch_world *world, binding *bound, worker *owner) {
    const larch_program *program = bound->program;
    size_t scratch_at = align_up(sizeof(machine), 64), reach_at = scratch_at + align_up(program->scratch_size, 64);
    uint32_t stretch_count = program->plain.op_count / STRETCH + 1;
    size_t stretches_at = reach_at + (size_t)stretch_count * STRETCH * sizeof(larch_lanes);
    size_t steps_at = stretches_at + align_up(stretch_count * sizeof(bool), 8);
    size_t size = steps_at + (program->loop_steps ? LARCH_LANE_COUNT * sizeof(uint32_t) : 0);
    size = align_up(size, 64);
    unsigned char *bytes = world->def.allocator.allocate(world->def.allocator.context, size, 64);
    if (!bytes) return NULL;
    machine *m = memset(bytes, 0, size);
    m->call.world = world;
    place_space(m, LARCH_SCRATCH_SPACE_, bytes + scratch_at);
    place_space(m, LARCH_CONSTANT_SPACE_, bound->constants);
    m->ops = program->plain.ops;
    m->points = program->plain.points;
    m->sites = program->sites;
    m->binding = bound;
    m->worker = owner;
    m->reach = (void *)(bytes + reach_at);
    m->stretches = (void *)(bytes + stretches_at);
    m->stretch_count = stretch_count;
    m->steps = program->loop_steps ? (void *)(bytes + steps_at) : NULL;
    m->size = size;
    machine **link = &bound->machines;
    while (*link) link = &(*link)->next;
    *link = m;
    return m;
}

machine *larch_idle_machine(larch_world *world, binding *bound, worker *owner) {
    for (machine *m = bound->machines; m; m = m->next)
        if (m->worker == owner && !m->busy) return m;
    return make_machine(world, bound, owner);
}

static void renumber(void *texts, larch_string *string) {
    *string = ((const larch_string *)texts)[*string];
}

static bool intern_constants(larch_world *world, binding *bound) {
    const larch_program *program = bound->program;
    for (uint32_t i = 0; i < program->text_count; i++)
        if (!larch_pool_intern(&world->strings, &world->def.allocator, program->texts[i], "", &bound->texts[i]))
            return false;
    memcpy(bound->constants, program->constants, program->constant_size);
    for (const constant_info *k = program->constant_infos; k < program->constant_infos + program->constant_count; k++)
        larch_each_string(k->type, bound->constants + k->offset, renumber, bound->texts);
    /* A sweep makes room, which a tick cannot do for itself. */
    world->strings.crowded |= program->makes_strings;
    return true;
}

static block *make_pristine(larch_world *world, binding *bound) {
    const larch_program *program = bound->program;
    block *home = world->def.allocator.allocate(world->def.allocator.context, program->block_size, 64);
    if (!home) return NULL;
    memset(home, 0, program->block_size);
    home->head.always = home->head.touched = ~(larch_lanes)0;
    home->head.slots = program->slots;
    home->head.slot_mask = program->slot_mask;
    home->binding = bound;
    for (const column *c = program->columns; c < program->columns + program->column_count; c++) {
        if (!c->initial) continue;
        const unsigned char *initial = bound->constants + operand_offset(c->initial);
        if (!c->size) memcpy(column_of(home, c->offset), initial, sizeof(larch_lanes));
        for (size_t lane = 0; lane < LARCH_LANE_COUNT; lane++)
            memcpy(column_of(home, c->offset) + lane * c->size, initial, c->size);
    }
    return home;
}

static void free_binding(larch_world *world, binding *bound) {
    const larch_allocator *allocator = &world->def.allocator;
    for (machine *m = bound->machines, *next; m; m = next) {
        next = m->next;
        larch_release(allocator, m, m->size);
    }
    larch_release(allocator, bound->pristine, bound->block_size);
    larch_release(allocator, bound->spare, bound->block_size);
    larch_release(allocator, bound, bound->size);
}

static bool make_machines(larch_world *world, binding *bound) {
    bool made = make_machine(world, bound, &world->main);
    for (uint32_t i = 0; made && !bound->in_order && i < world->def.jobs.workers; i++)
        made = (bound->by_worker[i] = make_machine(world, bound, &world->workers[i])) != NULL;
    return made;
}

static binding *make_binding(larch_world *world, const larch_program *program) {
    binding *bound = larch_allocate(&world->def.allocator, binding_size(world, program));
    if (!bound) return NULL;
    *bound = (binding){.program = program,
                       .serial = program->serial,
                       .by_worker = (void *)((unsigned char *)bound + align_up(sizeof *bound, 16)),
                       .size = binding_size(world, program),
                       .block_size = program->block_size,
                       .text_count = program->text_count,
                       .first_fault = world->fault_numbers,
                       .fault_count = program->fault_count,
                       .in_order = program->info.ordered_by != NULL};
    bound->constants = (unsigned char *)bound->by_worker + world->def.jobs.workers * sizeof(uint64_t);
    bound->texts = (void *)(bound->constants + align_up(program->constant_size, 8));
    if (intern_constants(world, bound)) bound->pristine = make_pristine(world, bound);
    if (bound->pristine && make_machines(world, bound) && larch_reserve_faults(world, program->fault_count))
        return bound;
    free_binding(world, bound);
    return NULL;
}

/* Where that program's binding is, or would go. */
static uint32_t position_of(const larch_world *world, const larch_program *program, uint64_t serial) {
    uint32_t low = 0, high = world->binding_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const binding *bound = world->bindings[middle];
        if (bound->program == program ? bound->serial < serial : (uintptr_t)bound->program < (uintptr_t)program)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

binding *larch_find_binding(const larch_world *world, const larch_program *program) {
    uint32_t at = position_of(world, program, program->serial);
    binding *bound = at < world->binding_count ? world->bindings[at] : NULL;
    return bound && bound->program == program && bound->serial == program->serial ? bound : NULL;
}

binding *larch_bind(larch_world *world, const larch_program *program) {
    binding *bound = larch_find_binding(world, program);
    if (bound) return bound;
    if (!larch_reserve(&world->def.allocator, &world->bindings, &world->binding_capacity, world->binding_count + 1,
                       sizeof(binding *)))
        return NULL;
    bound = make_binding(world, program);
    if (!bound) return NULL;
    uint32_t at = position_of(world, program, program->serial);
    memmove(&world->bindings[at + 1], &world->bindings[at], (world->binding_count++ - at) * sizeof(binding *));
    return world->bindings[at] = bound;
}

void larch_unbind(larch_world *world, binding *bound) {
    uint32_t at = position_of(world, bound->program, bound->serial);
    memmove(&world->bindings[at], &world->bindings[at + 1], (--world->binding_count - at) * sizeof(binding *));
    for (uint32_t i = 0; i < world->binding_count; i++)
        if (world->bindings[i]->first_fault > bound->first_fault) world->bindings[i]->first_fault -= bound->fault_count;
    larch_release_faults(world, bound->first_fault, bound->fault_count);
    free_binding(world, bound);
}

static void keep_string(void *pool, larch_string *string) { /* NOLINT(readability-non-const-parameter) */
    larch_pool_mark(pool, *string);
}

void larch_collect_strings(larch_world *world) {
    size_t effort = 0;
    for (uint32_t i = 0; i < world->binding_count; i++) {
        const binding *bound = world->bindings[i];
        for (uint32_t text = 0; text < bound->text_count; text++) keep_string(&world->strings, &bound->texts[text]);
    }
    for (block *home = NULL; (home = larch_next_block(world, home));) {
        const larch_program *program = home->binding->program;
        effort += program->column_count;
        for (const column *c = program->columns; c < program->columns + program->column_count; c++) {
            if (!c->type || !larch_holds_strings(c->type)) continue;
            for (size_t lane = 0; lane < home->count; lane++)
                larch_each_string(c->type, column_of(home, c->offset) + lane * c->size, keep_string, &world->strings);
            effort += home->count;
        }
    }
    larch_mark_requested_strings(world);
    larch_pool_sweep(&world->strings, &world->def.allocator, effort);
}
