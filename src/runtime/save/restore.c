/* Reading a world or a unit. A world is built beside the one that it replaces, so a failure changes nothing. */
#include "runtime/machine.h"
#include "runtime/save/container.h"
#include "runtime/save/migration.h"
#include "runtime/save/waiting.h"

#include <stdio.h>

typedef struct restoring {
    larch_world *world;
    const larch_restore_def *def;
    arena memory;
    migration *plans;
    uint32_t plan_count;
    value_reader source;
    orphanage orphans;
    const char *code, *problem, *brain; /* of a failure; `brain` may be null */
} restoring;

static bool refuse(restoring *job, const char *code, const char *problem, const char *brain) {
    if (!job->problem) {
        job->code = code;
        job->problem = problem;
        job->brain = brain;
    }
    return false;
}

static bool still_good(restoring *job) {
    if (job->memory.failed || job->source.out_of_memory)
        return refuse(job, "out-of-memory", "out of memory while restoring", NULL);
    if (job->source.in.failed)
        return refuse(job, "bad-snapshot", "the snapshot is damaged: its content does not add up", NULL);
    return !job->problem;
}

static bool allocated(restoring *job, bool succeeded) {
    job->source.out_of_memory |= !succeeded;
    return still_good(job);
}

static bool lacks_brain(restoring *job, const char *brain) {
    return refuse(job, "unknown-brain", "the snapshot needs a brain that is not among `programs`", brain);
}

/* ---- Brains ---- */

/* Where several have the name, the one that has not changed. */
static bool choose_program(restoring *job, migration *plan) {
    const larch_program *other = NULL;
    for (size_t i = 0; i < job->def->program_count; i++) {
        const larch_program *candidate = job->def->programs[i] ? job->def->programs[i]->base : NULL;
        if (!candidate || candidate == plan->program || strcmp(candidate->info.brain, plan->old.brain) != 0) continue;
        other = plan->program;
        plan->program = candidate;
    }
    if (!other) return plan->program || lacks_brain(job, plan->old.brain);
    for (size_t i = 0; i < job->def->program_count; i++) {
        schema current;
        plan->program = job->def->programs[i] ? job->def->programs[i]->base : NULL;
        if (!plan->program || strcmp(plan->program->info.brain, plan->old.brain) != 0) continue;
        if (!allocated(job, larch_schema_of(plan->program, &job->memory, &current))) return false;
        if (current.fingerprint == plan->old.fingerprint) return true;
    }
    return refuse(job, "unknown-brain", "several of `programs` have one name; give each brain its own \"name\"",
                  plan->old.brain);
}

static bool open_section(restoring *job, const char *tag) {
    larch_bytes section;
    if (!larch_locate_section(job->def->snapshot, tag, &section))
        return refuse(
            job, "bad-snapshot",
            strcmp(tag, SECTION_UNIT) == 0 ? "the snapshot is not of a unit" : "the snapshot is not of a world", NULL);
    job->source.in = read_from(section);
    return true;
}

static bool begin(restoring *job, const char *tag) {
    job->memory.allocator = job->world->def.allocator;
    job->orphans.memory = &job->memory;
    job->source = (value_reader){.world = job->world, .remap = job->def->remap, .context = job->def->context};
    const char *problem = larch_check_snapshot(job->def->snapshot);
    if (problem) return refuse(job, "bad-snapshot", problem, NULL);
    if (!open_section(job, tag) || !open_section(job, SECTION_BRAINS)) return false;
    job->plan_count = get_count(&job->source.in, 17);
    job->plans = larch_arena_allocate(&job->memory, job->plan_count * sizeof *job->plans);
    for (uint32_t i = 0; still_good(job) && i < job->plan_count; i++) {
        migration *plan = &job->plans[i];
        if (larch_get_schema(&job->source.in, &job->memory, &plan->old) && choose_program(job, plan))
            allocated(job, larch_plan_migration(plan, &job->memory));
    }
    return still_good(job) && open_section(job, tag);
}

static bool finish(restoring *job) {
    larch_world *world = job->world;
    enter_world(world);
    if (job->problem) {
        char text[320];
        (void)snprintf(text, sizeof text, "%s%s%.100s%s", job->problem, job->brain ? ": '" : "",
                       job->brain ? job->brain : "", job->brain ? "'" : "");
        larch_report(world, job->def->program_count ? job->def->programs[0] : NULL,
                     &(larch_diagnostic){LARCH_ERROR, "", 0, 0, job->code, text});
    } else {
        for (uint32_t i = 0; i < job->plan_count; i++) larch_report_losses(world, &job->plans[i]);
        larch_halt_orphans(world, &job->orphans);
    }
    /* The saved requests wait for the next call, as they would have. */
    if (job->orphans.count && !job->problem)
        leave_world(world);
    else
        leave_world_unsettled(world);
    larch_release(&job->memory.allocator, job->orphans.list, job->orphans.capacity * sizeof(orphan));
    larch_arena_free(&job->memory);
    return !job->problem;
}

static pace get_pace(wire_reader *in) {
    pace rate;
    rate.kind = (uint8_t)get_8(in);
    rate.state = (uint8_t)get_8(in);
    rate.period = get_32(in);
    bool valid = rate.kind == PACE_ON_DEMAND ? !rate.period
                                             : rate.period && (rate.kind == PACE_TIME ||
                                                               (rate.kind == PACE_FRAMES && rate.period <= MAX_FRAMES));
    return expect(in, valid && rate.state < PACE_STATE_COUNT) ? rate : (pace){PACE_ON_DEMAND};
}

static larch_time get_moment(wire_reader *in) {
    uint64_t moment = get_64(in);
    return expect(in, moment <= INT64_MAX) ? (larch_time)moment : 0;
}

static bool get_requests(restoring *job, larch_unit only) {
    enter_world(job->source.world);
    const char *missing = larch_get_requests(&job->source, job->def, &job->memory, only);
    job->source.world->depth--;
    return still_good(job) && (!missing || lacks_brain(job, missing));
}

/* ---- A world ---- */

#define UNPLACED UINT32_MAX

/* Returns how many units the blocks must hold. */
static uint32_t get_handles(restoring *job, larch_world *world) {
    wire_reader *in = &job->source.in;
    uint32_t count = get_count(in, 4), live = 0;
    if (!allocated(job, larch_reserve(&world->def.allocator, &world->head.handles, &world->handle_capacity, count,
                                      sizeof(larch_handle_))))
        return 0;
    larch_handle_ *handles = world->head.handles;
    for (uint32_t i = 0; i < count; i++) {
        handles[i] = (larch_handle_){get_32(in), UNPLACED};
        live += handles[i].generation & 1;
    }
    world->head.handle_count = count;
    for (uint32_t *link = &world->free_handle; (*link = get_below(in, count + 1)); link = &handles[*link - 1].place) {
        if (expect(in, !(handles[*link - 1].generation & 1) && handles[*link - 1].place == UNPLACED &&
                           link != &handles[*link - 1].place))
            continue;
        *link = 0;
        break;
    }
    return live;
}

static bool get_block(restoring *job, larch_world *world, uint32_t count) {
    wire_reader *in = &job->source.in;
    uint32_t brain = get_below(in, job->plan_count);
    pace rate = get_pace(in);
    uint32_t phase_index = get_below(in, larch_phase_count(rate));
    if (!expect(in, count <= LARCH_LANE_COUNT)) return false;
    binding *bound = larch_bind(world, job->plans[brain].program);
    block *home = bound ? larch_take_block(world, bound, rate, phase_index, count) : NULL;
    if (!allocated(job, home != NULL)) return false;
    home->moved = get_64(in) & first_lanes(count);
    home->owed_add = get_64(in) & first_lanes(count);
    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t index = home->head.index[lane] = get_below(in, world->head.handle_count);
        if (in->failed ||
            !expect(in, world->head.handles[index].generation & 1 && world->head.handles[index].place == UNPLACED))
            return false;
        world->head.handles[index].place = home->id * LARCH_LANE_COUNT + lane;
        if (rate.state == PACE_DELAYED && !allocated(job, larch_reserve_extras(world, index))) return false;
    }
    world->unit_count += count;
    larch_get_units(&job->source, &job->plans[brain], home, 0, count, &job->orphans);
    return still_good(job);
}

static larch_unit get_unit(wire_reader *in, const larch_world *world) {
    uint32_t next = get_below(in, world->head.handle_count + 1);
    larch_unit unit = next ? (larch_unit){next - 1, world->head.handles[next - 1].generation} : (larch_unit){0};
    return expect(in, !next || unit.generation & 1) ? unit : (larch_unit){0};
}

static void get_extras(restoring *job, larch_world *world) {
    wire_reader *in = &job->source.in;
    for (larch_unit unit;
         (unit = get_unit(in, world)).generation && allocated(job, larch_reserve_extras(world, unit.index));) {
        unit_extras *extras = &world->extras[unit.index];
        extras->group.index = get_32(in);
        extras->group.generation = get_32(in);
        extras->start = get_moment(in);
        extras->leads = get_8(in);
        larch_note_leader(world, unit);
    }
    world->next_start = 0; /* the next step works it out */
}

static void get_queue(wire_reader *in, larch_world *world) {
    for (larch_unit unit; (unit = get_unit(in, world)).generation;) {
        block *home = seat_of(world, unit).home;
        larch_set_due(world, home, get_64(in) & first_lanes(home->count));
    }
    world->resume_lane = get_below(in, LARCH_LANE_COUNT);
}

static bool get_world(restoring *job, larch_world *world) {
    wire_reader *in = &job->source.in;
    job->source.world = world;
    world->def.seed = get_64(in);
    world->now = get_moment(in);
    world->frame = get_64(in);
    world->spawned = get_64(in);
    uint32_t live = get_handles(job, world);
    for (uint32_t count; still_good(job) && (count = get_8(in));) get_block(job, world, count);
    expect(in, world->unit_count == live);
    if (!still_good(job)) return false;
    get_extras(job, world);
    get_queue(in, world);
    return still_good(job) && get_requests(job, (larch_unit){0});
}

/* The game holds on to the address of its world, so the two exchange their contents. */
static void take_over(larch_world *world, larch_world *staged) {
    larch_despawn_all(world);
    larch_world old = *world;
    *world = *staged;
    *staged = old;
    staged->reloads = world->reloads;
    world->reloads = old.reloads; /* a halt may have asked for one, which holds for the restored units too */
    world->main.has_notes |= old.reloads.count > 0;
    world->budget = old.budget;
    world->tracing = old.tracing;
    world->library_report = world->binding_count ? world->bindings[0]->program->report : old.library_report;
    world->library_context = world->binding_count ? world->bindings[0]->program->report_context : old.library_context;
    world->main.fault_count = old.main.fault_count;
    for (uint32_t i = 0; i < world->binding_count; i++) {
        for (machine *m = world->bindings[i]->machines; m; m = m->next) {
            m->call.world = world;
            if (m->worker == &staged->main) m->worker = &world->main;
        }
    }
    if (world->tracing) larch_introduce_units(world);
}

bool larch_restore_world(larch_world *world, const larch_restore_def *def) {
    if (larch_refuse_in_callback(world, "larch_restore_world")) return false;
    restoring job = {world, def};
    larch_world *staged = begin(&job, SECTION_WORLD) ? larch_world_create(&world->def) : NULL;
    if (allocated(&job, staged || job.problem) && get_world(&job, staged)) take_over(world, staged);
    if (staged) larch_free_world(staged);
    return finish(&job);
}

/* ---- A unit ---- */

static bool fill_unit(restoring *job, larch_unit unit, larch_time start) {
    larch_world *world = job->world;
    wire_reader *in = &job->source.in;
    seat place = seat_of(world, unit);
    if (start || pace_of(place.home).state == PACE_DELAYED) {
        if (!allocated(job, larch_reserve_extras(world, unit.index))) return false;
        start = shifted(&job->source, start);
        larch_delay_until(world, unit.index, start > 0 ? start : 1);
    }
    if (get_8(in)) larch_wake_now(world, place);
    larch_put_bit_(&place.home->owed_add, place.lane, get_8(in));
    larch_get_units(&job->source, job->plans, place.home, place.lane, 1, &job->orphans);
    return still_good(job) && get_requests(job, unit);
}

static larch_unit add_unit(restoring *job) {
    larch_world *world = job->world;
    wire_reader *in = &job->source.in;
    job->source.shift = world->now - get_moment(in);
    pace rate = get_pace(in);
    larch_time start = get_moment(in);
    expect(in, job->plan_count == 1);
    binding *bound = still_good(job) && larch_reserve_handle(world) ? larch_bind(world, job->plans->program) : NULL;
    seat place = bound ? larch_take_lane(world, bound, rate, LIGHTEST_PHASE) : (seat){NULL, 0};
    if (!allocated(job, place.home || job->problem)) return (larch_unit){0};
    larch_unit unit = larch_take_handle(world, place);
    request_queue *waiting = &world->main.requests;
    uint32_t count = waiting->count, used = waiting->used;
    if (fill_unit(job, unit, start)) {
        if (world->tracing) larch_introduce_unit(world, unit);
        return unit;
    }
    waiting->count = count;
    waiting->used = used;
    larch_retract_unit(world, unit);
    return (larch_unit){0};
}

larch_unit larch_restore_unit(larch_world *world, const larch_restore_def *def) {
    if (larch_refuse_in_callback(world, "larch_restore_unit")) return (larch_unit){0};
    restoring job = {world, def};
    larch_unit unit = begin(&job, SECTION_UNIT) ? add_unit(&job) : (larch_unit){0};
    finish(&job);
    return unit;
}
