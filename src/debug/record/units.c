/* What recorded units are, what their keys hold, and what they do. */
#include "base/hash.h"
#include "debug/record/recorder.h"
#include "larch/blackboard.h"
#include "runtime/save/values.h"

/* A loop can leave a million in one tick, which nobody will read. */
enum { MOST_MARKS_A_RUN = 20000 };

/* ---- The list ---- */

bool larch_add_recorded_unit(larch_recorder *r, larch_unit unit) {
    recorded_unit *own = NULL;
    if (larch_reserve(&r->allocator, &r->by_index, &r->index_capacity, (size_t)unit.index + 1, sizeof own) &&
        larch_reserve(&r->allocator, &r->units, &r->unit_capacity, r->unit_count + 1, sizeof own))
        own = larch_allocate(&r->allocator, sizeof *own);
    if (!own) return false;
    *own = (recorded_unit){unit, r->unit_count};
    r->by_index[unit.index] = r->units[r->unit_count++] = own;
    return true;
}

static void free_unit(larch_recorder *r, recorded_unit *own) {
    larch_release(&r->allocator, own->keys, own->key_capacity * sizeof *own->keys);
    larch_release(&r->allocator, own, sizeof *own);
}

void larch_drop_recorded_unit(larch_recorder *r, larch_unit unit, bool despawned) {
    recorded_unit *own = r->by_index[unit.index];
    if (own->brain && !r->failed) {
        larch_begin_record(r, RECORD_GONE);
        put_handle(&r->out, unit);
        put_8(&r->out, despawned);
    }
    r->units[own->place_in_list] = r->units[--r->unit_count];
    r->units[own->place_in_list]->place_in_list = own->place_in_list;
    r->by_index[unit.index] = NULL;
    free_unit(r, own);
}

void larch_free_recorded_units(larch_recorder *r) {
    for (uint32_t i = 0; i < r->unit_count; i++) free_unit(r, r->units[i]);
    larch_release(&r->allocator, r->units, r->unit_capacity * sizeof(recorded_unit *));
    larch_release(&r->allocator, r->by_index, r->index_capacity * sizeof(recorded_unit *));
}

static void begin_about(larch_recorder *r, record_tag tag, const recorded_unit *own) {
    larch_begin_record(r, tag);
    put_handle(&r->out, own->unit);
    put_number(&r->out, own->brain->number);
    own->brain->last_segment = r->segment;
}

/* ---- Keys ---- */

typedef struct hashing {
    const larch_world *world;
    uint64_t hash;
} hashing;

/* By its text, since a string's number can be given to another. */
static void hash_string(void *context, larch_string *string) { /* NOLINT(readability-non-const-parameter) */
    hashing *job = context;
    job->hash = hash_join(job->hash, hash_text(larch_text(job->world, *string)));
}

static NEVER_INLINE uint64_t hash_value(const larch_world *world, const larch_type_info *type, unsigned char *value) {
    size_t size = type->item ? LIST_HEADER + (size_t)list_count(value, type->count) * type->item->size : type->size;
    hashing job = {world, larch_checksum(0, value, size)};
    if (larch_holds_strings(type)) larch_each_string(type, value, hash_string, &job);
    return job.hash;
}

static ALWAYS_INLINE key_memory read_key(const larch_world *world, const recorded_key *key, seat place) {
    const column *c = key->value;
    key_memory now = {0, !(*larch_plane_(place.home, c->present) >> place.lane & 1)};
    unsigned char *value = column_of(place.home, c->offset) + (size_t)place.lane * c->size;
    if (!c->size)
        now.bits = *larch_plane_(place.home, c->offset) >> place.lane & 1;
    else if (!key->is_word)
        now.bits = hash_value(world, c->type, value);
    else if (c->size == sizeof(uint32_t))
        memcpy(&now.bits, value, sizeof(uint32_t));
    else
        memcpy(&now.bits, value, c->size);
    return now;
}

/* The first key from `first` on that has changed, or the number of keys. */
static uint32_t next_change(const larch_world *world, const recorded_unit *own, seat place, uint32_t first) {
    for (; first < own->brain->key_count; first++) {
        key_memory now = read_key(world, &own->brain->keys[first], place);
        if (now.bits != own->keys[first].bits || now.none != own->keys[first].none) break;
    }
    return first;
}

static void put_changes(larch_recorder *r, recorded_unit *own, seat place, uint32_t first, bool all) {
    const larch_world *world = r->tracer.world;
    for (uint32_t i = first; i < own->brain->key_count; i = all ? i + 1 : next_change(world, own, place, i + 1)) {
        const column *c = own->brain->keys[i].value;
        key_memory now = own->keys[i] = read_key(world, &own->brain->keys[i], place);
        put_number(&r->out, ((uint64_t)i + 1) * 2 + now.none);
        if (!now.none && !c->size) put_8(&r->out, (uint32_t)now.bits);
        if (!now.none && c->size)
            larch_put_values(&r->out, world, c->type, column_of(place.home, c->offset) + (size_t)place.lane * c->size,
                             1);
    }
    put_number(&r->out, 0);
    own->looked_at = world->frame;
}

/* ---- Units ---- */

static void put_running(void *out, uint32_t node) {
    put_number(out, (uint64_t)node + 1);
}

static pace shown_pace(const larch_world *world, const recorded_unit *own, seat place) {
    pace rate = pace_of(place.home);
    if (extras_of(world, own->unit.index).held) rate.state = STATE_HELD;
    return rate;
}

static void describe_unit(larch_recorder *r, recorded_unit *own, seat place, pace rate) {
    const char *name = r->def.name ? r->def.name(r->def.context, own->unit) : NULL;
    begin_about(r, RECORD_UNIT, own);
    larch_put_text(&r->out, name ? name : "");
    put_number(&r->out, place.home->head.user[place.lane]);
    put_8(&r->out, rate.state);
    put_8(&r->out, rate.kind);
    put_number(&r->out, rate.period);
    larch_each_resting_node(place, put_running, &r->out);
    put_number(&r->out, 0);
    own->described_as = pace_order(rate);
}

static bool adopt_brain(larch_recorder *r, recorded_unit *own, const larch_program *program) {
    recorded_brain *brain = larch_recorded_brain(r, program);
    bool adopted =
        brain && larch_reserve(&r->allocator, &own->keys, &own->key_capacity, brain->key_count, sizeof *own->keys);
    if (adopted) own->brain = brain;
    return adopted;
}

void larch_look_at_unit(larch_recorder *r, recorded_unit *own, bool keys) {
    if (r->failed) return;
    const larch_world *world = r->tracer.world;
    seat place = seat_of(world, own->unit);
    bool afresh = !own->brain || own->brain->serial != place.home->binding->serial;
    if (afresh && !adopt_brain(r, own, place.home->binding->program)) {
        larch_recorder_out_of_memory(r);
        return;
    }
    pace rate = shown_pace(world, own, place);
    if (afresh || pace_order(rate) != own->described_as) describe_unit(r, own, place, rate);
    if (!afresh && !keys) return;
    uint32_t first = afresh ? 0 : next_change(world, own, place, 0);
    own->looked_at = world->frame;
    if (first == own->brain->key_count) return;
    begin_about(r, RECORD_KEYS, own);
    put_changes(r, own, place, first, afresh);
}

/* ---- Runs ---- */

static NEVER_INLINE void put_fault(wire_writer *out, const pending_fault *fault) {
    char text[FAULT_TEXT_SIZE];
    larch_diagnostic described = larch_describe_fault(fault, text);
    put_number(out, MARK_FAULT);
    larch_put_text(out, described.code);
    larch_put_text(out, described.message);
    larch_put_path(out, described.file);
    put_number(out, described.line);
}

static NEVER_INLINE void put_value_or_fault(larch_recorder *r, const run_trace *run, const mark *each) {
    wire_writer *out = &r->out;
    if (each->kind == MARK_FAULT) {
        put_fault(out, &run->faults[each->index]);
        return;
    }
    put_number(out, (uint64_t)each->index << MARK_KIND_BITS | (each->none ? MARK_NO_VALUE : MARK_VALUE));
    const larch_type_info *type = run->place.home->binding->program->probes[each->index].type;
    if (!each->none) larch_put_values(out, r->tracer.world, type, marked_value(each, type), 1);
}

static void put_marks(larch_recorder *r, const run_trace *run, const mark *end) {
    wire_writer *out = &r->out;
    bool timed = r->def.clock_ns != NULL;
    for (const mark *each = run->marks; each != end; each++) {
        uint32_t kind = each->kind;
        if (kind == MARK_FAULT || kind == MARK_VALUE)
            put_value_or_fault(r, run, each);
        else
            put_number(out, (uint64_t)each->index << MARK_KIND_BITS | kind);
        if (UNLIKELY(timed) && kind <= LARCH_SKIPPED) put_number(out, each->as.ns << MARK_KIND_BITS | MARK_TIME);
    }
    put_number(out, MARK_END);
}

void larch_record_run(larch_recorder *r, const run_trace *run) {
    recorded_unit *own = r->by_index[run->unit.index];
    if (!own->brain) larch_look_at_unit(r, own, true); /* it was chosen in the middle of this run */
    if (r->failed || !own->brain || (run->cause == CAUSE_HALT && !run->mark_count)) return;
    uint32_t count = run->mark_count < MOST_MARKS_A_RUN ? run->mark_count : MOST_MARKS_A_RUN;
    begin_about(r, RECORD_RUN, own);
    put_8(&r->out, run->cause);
    put_8(&r->out, run->result);
    put_8(&r->out, run->cut || count < run->mark_count);
    if (run->name) larch_put_text(&r->out, run->name);
    if (run->cause == CAUSE_QUESTION) larch_put_text(&r->out, run->topic ? run->topic : "");
    put_marks(r, run, count ? run->marks + count : run->marks);
    put_changes(r, own, run->place, next_change(r->tracer.world, own, run->place, 0), false);
}
