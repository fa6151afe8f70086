/* The units of a block on the wire, column by column: planes, then cursors, then the rest. The order lets the reader
 * know which keys are set and which leaves are running before it meets their values. */
#include "runtime/save/migration.h"

static uint32_t cursor_at(const unsigned char *cursors, size_t size, size_t lane) {
    return size == 1 ? cursors[lane] : ((const uint32_t *)(const void *)cursors)[lane];
}

static void put_words(wire_writer *out, const uint64_t *words, uint32_t count) {
    unsigned char *at = take_room(out, (size_t)count * 8);
    for (size_t i = 0; i < count; i++) store_64(at + 8 * i, words[i]);
}

void larch_put_units(wire_writer *out, const larch_world *world, block *home, uint32_t first, uint32_t count) {
    const larch_program *program = home->binding->program;
    if (out->target) put_words(out, home->head.user + first, count);
    put_words(out, home->random + first, count);
    const column *c = program->columns;
    for (; c < program->columns + program->plane_count; c++)
        put_64(out, *larch_plane_(home, c->offset) >> first & first_lanes(count));
    for (const track *t = program->tracks; t < program->tracks + program->track_count; t++) {
        if (!t->big) memcpy(take_room(out, count), column_of(home, t->cursor) + first, count);
        for (size_t i = 0; t->big && i < count; i++) put_32(out, cursor_at(column_of(home, t->cursor), 4, first + i));
    }
    for (; c < program->columns + program->column_count; c++)
        if (c->type) larch_put_values(out, world, c->type, column_of(home, c->offset) + (size_t)first * c->size, count);
}

/* The lanes that are being filled. Masks count from the first of them. */
typedef struct arrival {
    value_reader *source;
    migration *plan;
    block *home;
    uint32_t first, count;
    orphanage *found;
} arrival;

static void put_bits(const arrival *a, uint32_t offset, larch_lanes lanes, larch_lanes bits) {
    larch_lanes *plane = larch_plane_(a->home, offset);
    *plane = (*plane & ~(lanes << a->first)) | (bits & lanes) << a->first;
}

static void get_cursors(const arrival *a, const schema_track *saved, track_plan *way) {
    size_t size = a->plan->old.columns[saved->column].size;
    const unsigned char *at = take_bytes(&a->source->in, size * a->count);
    for (size_t i = 0; i < a->count; i++) {
        uint32_t cursor = size == 1 ? at[i] : load_32(at + 4 * i);
        way->cursors[i] = expect(&a->source->in, cursor < saved->point_count) ? cursor : 0;
    }
    if (!way->to) return;
    unsigned char *cursors = column_of(a->home, way->to->cursor);
    for (size_t i = 0; i < a->count; i++) {
        if (way->to->big)
            ((uint32_t *)(void *)cursors)[a->first + i] = way->points[way->cursors[i]];
        else
            cursors[a->first + i] = (unsigned char)way->points[way->cursors[i]];
    }
}

/* A key that was none stays none if it still can be, and otherwise keeps its default. Returns the lanes that were set.
 */
static larch_lanes settle_presence(const arrival *a, const column_plan *way) {
    larch_lanes all = first_lanes(a->count),
                set = way->present == NO_COLUMN ? all : a->plan->columns[way->present].bits & all;
    if (way->to_present == ALWAYS_PLANE) return set;
    put_bits(a, way->to_present, all, set);
    if (!way->to->size) put_bits(a, way->to->offset, all & ~set, 0);
    if (way->to->size && way->to->initial)
        LARCH_EACH_LANE (lane, all & ~set)
            memset(column_of(a->home, way->to->offset) + (a->first + lane) * way->to->size, 0, way->to->size);
    return set;
}

/* Returns the lanes where the leaf carries on. Where it was running and does not, its state is read for its halt. */
static larch_lanes sort_out_state(const arrival *a, const column *saved, column_plan *way) {
    way->orphan_states = NULL;
    if (!way->point) return 0;
    const track_plan *own = &a->plan->tracks[way->track];
    uint32_t span = a->plan->old.tracks[way->track].points[way->point].last - way->point;
    larch_lanes running = 0, kept = 0;
    for (size_t i = 0; i < a->count; i++) {
        running |= (larch_lanes)(own->cursors[i] - way->point <= span) << i;
        kept |= (larch_lanes)(own->points[own->cursors[i]] != 0) << i;
    }
    const larch_node_def *def = running & ~kept && a->found ? larch_halting_def(a->plan, saved->node) : NULL;
    if (def && def->state_size) {
        const larch_type_info *type = larch_state_type(a->found->memory, def);
        way->orphan_states = larch_arena_allocate(a->found->memory, a->count * def->state_size);
        value_reader ahead = *a->source;
        if (type && way->orphan_states && larch_can_convert(saved->type, type))
            larch_get_values(&ahead, saved->type, type, false, way->orphan_states, a->count, running & ~kept);
        a->source->out_of_memory |= a->found->memory->failed;
    }
    return running & kept;
}

static void renumber_children(const arrival *a, const column *saved, int32_t *numbers) {
    const migration *plan = a->plan;
    for (uint32_t i = 0; i < a->count; i++) {
        uint32_t child = numbers[i] > 0 ? plan->old_families[saved->node].first_child : NO_NODE;
        for (int32_t k = 1; k < numbers[i] && child != NO_NODE; k++) child = plan->old_families[child].next_sibling;
        uint32_t partner = child == NO_NODE ? NO_NODE : plan->partners[child];
        numbers[i] = partner == NO_NODE ? 0 : (int32_t)plan->new_families[partner].rank + 1;
    }
}

static void get_column(const arrival *a, const column *saved, column_plan *way) {
    const column *to = way->to;
    larch_lanes wanted = saved->role == COLUMN_LEAF ? sort_out_state(a, saved, way) : to ? settle_presence(a, way) : 0;
    if (!saved->size) {
        if (to) put_bits(a, to->offset, wanted, way->bits);
        return;
    }
    unsigned char *values = to ? column_of(a->home, to->offset) + (size_t)a->first * to->size : NULL;
    a->source->lost = false;
    larch_get_values(a->source, saved->type, to ? to->type : NULL, way->same, values, a->count, to ? wanted : 0);
    way->lost |= a->source->lost;
    if (to && saved->role == COLUMN_CHILD) renumber_children(a, saved, (int32_t *)(void *)values);
}

void larch_get_units(value_reader *source, migration *plan, block *home, uint32_t first, uint32_t count,
                     orphanage *found) {
    const schema *old = &plan->old;
    const unsigned char *users = take_bytes(&source->in, (size_t)count * 8),
                        *streams = take_bytes(&source->in, (size_t)count * 8);
    for (size_t i = 0; i < count; i++) {
        uint64_t user = load_64(users + 8 * i);
        home->head.user[first + i] = source->remap ? source->remap(source->context, user) : user;
        home->random[first + i] = load_64(streams + 8 * i);
    }
    arrival a = {source, plan, home, first, count, found};
    for (uint32_t i = 0; i < old->column_count; i++)
        if (!old->columns[i].size) plan->columns[i].bits = get_64(&source->in);
    for (uint32_t i = 0; i < old->track_count; i++) get_cursors(&a, &old->tracks[i], &plan->tracks[i]);
    for (uint32_t i = 0; i < old->column_count; i++)
        if (old->columns[i].type) get_column(&a, &old->columns[i], &plan->columns[i]);
    if (found && plan->drops_points) source->out_of_memory |= !larch_find_orphans(plan, home, first, count, found);
}
