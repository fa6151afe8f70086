/* Planning a migration: pairing columns and points, once the nodes are paired. */
#include "runtime/save/migration.h"

#include "base/hash.h"

#include <stdio.h>

/* Finds a column or a point by its node, role and name. */
typedef struct directory {
    rank *entries; /* `major` is the identity, `minor` what it leads to */
    size_t count;
} directory;

enum { ROLE_POINT = COLUMN_LEAF + 1 };

static uint64_t identity(uint32_t node, uint32_t role, const char *name) {
    return hash_join(hash_text(name), (uint64_t)node << 8 | role);
}

static bool list_contents(directory *contents, const schema *source, arena *memory) {
    size_t count = source->column_count;
    for (uint32_t i = 0; i < source->track_count; i++) count += source->tracks[i].point_count - 1;
    rank *entry = contents->entries = larch_arena_allocate(memory, count * sizeof *entry);
    if (!entry) return false;
    for (uint32_t i = 0; i < source->column_count; i++)
        *entry++ = (rank){identity(source->columns[i].node, source->columns[i].role, source->columns[i].name), i};
    for (uint64_t i = 0; i < source->track_count; i++) {
        const schema_track *t = &source->tracks[i];
        for (uint32_t k = 1; k < t->point_count; k++)
            *entry++ = (rank){identity(t->points[k].node, ROLE_POINT, t->points[k].name), i << 32 | k};
    }
    larch_sort(contents->entries, contents->count = count, sizeof *entry);
    return true;
}

static bool look_up(const directory *contents, uint32_t node, uint32_t role, const char *name, uint64_t *found) {
    uint64_t wanted = identity(node, role, name);
    size_t low = 0, high = contents->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (contents->entries[middle].major < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == contents->count || contents->entries[low].major != wanted) return false;
    *found = contents->entries[low].minor;
    return true;
}

typedef struct planner {
    migration *plan;
    schema fresh;
    directory old_contents, new_contents;
    bool *restarts; /* by old node: what runs in it cannot carry on */
} planner;

/* What a part of an old node is in the new program. Root keys have no node. */
static bool counterpart(const planner *p, uint32_t node, uint32_t role, const char *name, uint64_t *found) {
    uint32_t partner = node == NO_NODE ? NO_NODE : p->plan->partners[node];
    return (node == NO_NODE || partner != NO_NODE) && look_up(&p->new_contents, partner, role, name, found);
}

static void plan_column(const planner *p, const column *saved, column_plan *result) {
    const larch_program *program = p->plan->program;
    uint64_t found;
    *result = (column_plan){.present = NO_COLUMN, .to_present = ALWAYS_PLANE};
    if (saved->role == COLUMN_KEY && look_up(&p->old_contents, saved->node, COLUMN_PRESENT, saved->name, &found))
        result->present = (uint32_t)found;
    if (saved->role == COLUMN_PRESENT || !counterpart(p, saved->node, saved->role, saved->name, &found)) return;
    const column *to = &program->columns[found];
    result->lost = saved->type && !larch_can_convert(saved->type, to->type);
    if (result->lost) return;
    result->to = to;
    result->same = saved->type && larch_types_match(saved->type, to->type);
    if (saved->role == COLUMN_KEY && counterpart(p, saved->node, COLUMN_PRESENT, saved->name, &found))
        result->to_present = program->columns[found].offset;
}

/* The point's number in the new program, if it is on the counterpart of its track; else 0. */
static uint32_t find_point(const planner *p, uint32_t track_index, const point *saved) {
    const column *cursor = p->plan->columns[p->plan->old.tracks[track_index].column].to;
    uint64_t found;
    if (!cursor || !counterpart(p, saved->node, ROLE_POINT, saved->name, &found)) return 0;
    const track *own = &p->plan->program->tracks[found >> 32];
    if (own->cursor != cursor->offset) return 0;
    p->plan->tracks[track_index].to = own;
    return (uint32_t)found;
}

/* Whether the node is still there, under the same parent. */
static bool stays_put(const planner *p, uint32_t node) {
    const uint32_t *partners = p->plan->partners;
    uint32_t parent = p->plan->old.nodes[node].parent;
    if (partners[node] == NO_NODE) return false;
    uint32_t new_parent = p->fresh.nodes[partners[node]].parent;
    return parent == NO_NODE || new_parent == NO_NODE ? parent == new_parent : partners[parent] == new_parent;
}

/* A node that runs its children side by side counts or numbers them, so they must be the same ones in the same order.
 */
static bool keeps_its_children(const planner *p, uint32_t node) {
    const migration *plan = p->plan;
    const family *families = plan->old_families;
    for (uint32_t child = families[node].first_child; child != NO_NODE; child = families[child].next_sibling)
        if (!stays_put(p, child) || plan->new_families[plan->partners[child]].rank != families[child].rank)
            return false;
    return true;
}

static void find_restarts(const planner *p) {
    const migration *plan = p->plan;
    for (uint32_t i = 0; i < plan->old.track_count; i++) {
        const schema_track *t = &plan->old.tracks[i];
        for (const point *saved = t->points + 1; saved < t->points + t->point_count; saved++) {
            bool owns_tracks = saved->halt == HALT_ROUTINE && strcmp(saved->name, "_onHalted") != 0;
            bool counts = strcmp(saved->name, "children") == 0;
            if (owns_tracks && (!find_point(p, i, saved) || (counts && !keeps_its_children(p, saved->node))))
                p->restarts[saved->node] = true;
        }
    }
    for (uint32_t i = 0; i < plan->old.node_count; i++)
        if (plan->old.nodes[i].parent != NO_NODE)
            p->restarts[i] |= p->restarts[plan->old.nodes[i].parent] || !stays_put(p, i);
}

static bool plan_track(const planner *p, uint32_t index, arena *memory) {
    migration *plan = p->plan;
    const schema_track *saved = &plan->old.tracks[index];
    track_plan *result = &plan->tracks[index];
    result->points = larch_arena_allocate(memory, 2 * sizeof(uint32_t) * saved->point_count);
    if (!result->points) return false;
    result->columns = result->points + saved->point_count;
    for (uint32_t k = 1; k < saved->point_count; k++) {
        const point *place = &saved->points[k];
        uint64_t found;
        result->points[k] = p->restarts[place->node] ? 0 : find_point(p, index, place);
        plan->drops_points |= !result->points[k];
        result->columns[k] = NO_COLUMN;
        if (place->halt != HALT_CALL || !look_up(&p->old_contents, place->node, COLUMN_LEAF, "state", &found)) continue;
        result->columns[k] = (uint32_t)found;
        plan->columns[found].track = index;
        plan->columns[found].point = k;
    }
    return true;
}

bool larch_plan_migration(migration *plan, arena *memory) {
    const schema *old = &plan->old;
    planner p = {plan};
    if (!larch_schema_of(plan->program, memory, &p.fresh)) return false;
    plan->partners = larch_match_nodes(old, &p.fresh, memory);
    plan->old_families = larch_find_families(old, memory);
    plan->new_families = larch_find_families(&p.fresh, memory);
    plan->columns = larch_arena_allocate(memory, old->column_count * sizeof *plan->columns);
    plan->tracks = larch_arena_allocate(memory, old->track_count * sizeof *plan->tracks);
    p.restarts = larch_arena_allocate(memory, old->node_count * sizeof *p.restarts);
    if (memory->failed || !list_contents(&p.old_contents, old, memory) ||
        !list_contents(&p.new_contents, &p.fresh, memory))
        return false;
    for (uint32_t i = 0; i < old->column_count; i++) plan_column(&p, &old->columns[i], &plan->columns[i]);
    find_restarts(&p);
    for (uint32_t i = 0; i < old->track_count; i++)
        if (!plan_track(&p, i, memory)) return false;
    return true;
}

void larch_report_losses(const larch_world *world, const migration *plan) {
    for (uint32_t i = 0; i < plan->old.column_count; i++) {
        const column *saved = &plan->old.columns[i];
        if (saved->role != COLUMN_KEY || !plan->columns[i].lost) continue;
        char text[320];
        (void)snprintf(text, sizeof text,
                       plan->columns[i].to ? "some values of the %s key '%.100s' do not fit its new type, and were "
                                             "rounded, cut short or kept as numbers"
                                           : "the %s key '%.100s' now has another type, so it starts afresh",
                       saved->type->name, saved->name);
        larch_report(world, plan->program,
                     &(larch_diagnostic){LARCH_WARNING, plan->program->info.file, 0, 0, "changed-key", text});
    }
}
