/* Halting what was running in a saved branch that the brain has since lost. Its program is gone, so the game's callback
 * is found in the catalog. */
#include "runtime/library.h"
#include "runtime/machine.h"
#include "runtime/save/migration.h"

const larch_node_def *larch_halting_def(const migration *plan, uint32_t node) {
    const catalog_entry *entry =
        catalog_find(&plan->program->library->catalog, CATALOG_NODES, plan->old.nodes[node].type);
    return entry && entry->as.node.halt ? &entry->as.node : NULL;
}

static bool adopt(const migration *plan, const track_plan *way, const point *place, uint32_t at, uint32_t lane,
                  uint32_t unit_index, orphanage *found) {
    const larch_node_def *def = place->halt == HALT_CALL ? larch_halting_def(plan, place->node) : NULL;
    if (!def) return true;
    unsigned char *states = way->columns[at] == NO_COLUMN ? NULL : plan->columns[way->columns[at]].orphan_states;
    unsigned char *state =
        states ? states + lane * def->state_size : larch_arena_allocate(found->memory, def->state_size);
    larch_port_ *ports = larch_arena_allocate(found->memory, count_ports(def->ports) * sizeof *ports);
    if (!state || !ports ||
        !larch_reserve(&found->memory->allocator, &found->list, &found->capacity, (size_t)found->count + 1,
                       sizeof(orphan)))
        return false;
    /* Children before their parent, and otherwise first to last. */
    rank order = {unit_index, (uint64_t)plan->old_families[place->node].last << 32 | (uint32_t)~place->node};
    found->list[found->count++] = (orphan){order, unit_index, def, state, ports};
    return true;
}

bool larch_find_orphans(const migration *plan, const block *home, uint32_t first, uint32_t count, orphanage *found) {
    for (uint32_t i = 0; i < plan->old.track_count; i++) {
        const track_plan *way = &plan->tracks[i];
        const point *points = plan->old.tracks[i].points;
        for (uint32_t lane = 0; lane < count; lane++) {
            if (way->points[way->cursors[lane]]) continue;
            for (uint32_t at = way->cursors[lane]; at; at = points[at].holder)
                if (!adopt(plan, way, &points[at], at, lane, home->head.index[first + lane], found)) return false;
        }
    }
    return true;
}

static void halt(machine *m, const orphan *lost) {
    larch_port_ *ports = lost->ports;
    static const uint64_t zeroes[2] = {0};
    uint32_t count = count_ports(lost->def->ports), none = make_operand(LARCH_CONSTANT_SPACE_, 0);
    for (uint32_t i = 0; i < count; i++) {
        const larch_port_def *port = &lost->def->ports[i];
        ports[i] = (larch_port_){none, none, ALWAYS_PLANE, 0,
                                 (uint8_t)(port->list   ? LARCH_LIST
                                           : port->type ? port->type
                                                        : LARCH_STRING)};
    }
    call_site site = {.head = {lost->def->context, ports, count, make_operand(LARCH_SCRATCH_SPACE_, 0)},
                      .name = lost->def->name,
                      .node = NO_NODE};
    larch_call own = m->call;
    m->call.site_ = &site.head;
    m->call.starting = 0;
    place_space(m, LARCH_SCRATCH_SPACE_, lost->state);
    place_space(m, LARCH_CONSTANT_SPACE_, zeroes);
    lost->def->halt(&m->call);
    m->call = own;
}

void larch_halt_orphans(larch_world *world, orphanage *found) {
    larch_sort(found->list, found->count, sizeof *found->list);
    for (const orphan *lost = found->list; found->count && lost < found->list + found->count; lost++) {
        larch_unit unit = {lost->unit_index, world->head.handles[lost->unit_index].generation};
        machine *m = larch_begin_run(world, seat_of(world, unit));
        if (!m) continue;
        halt(m, lost);
        larch_end_run(m);
    }
}
