/* Hot reload. Each block is halted where it must be, written out, and read into a block of the new program. */
#include "runtime/machine.h"
#include "runtime/save/migration.h"

typedef struct reloading {
    larch_world *world;
    binding *old, *fresh;
    migration plan;
    larch_snapshot buffer;
} reloading;

/* An outer track comes first, and halting it halts those inside. */
static void halt_lost_branches(const reloading *job, seat place) {
    const larch_program *program = job->old->program;
    machine *m = larch_begin_run(job->world, place);
    if (!m) return;
    for (uint32_t i = 0; i < program->track_count; i++) {
        const track *t = &program->tracks[i];
        op leave = {OP_LEAVE, t->big ? OP_BIG_CURSOR : 0, .a = t->cursor, .b = 1, .d = t->first_point};
        uint32_t at = read_cursor(m, &leave, place.lane);
        if (!at || job->plan.tracks[i].points[at]) continue;
        if (!m->traced) begin_trace_if_watched(m, place);
        leave_points(m, &leave, at);
    }
    end_any_trace(m, CAUSE_HALT, NULL, LARCH_SUCCESS);
    larch_end_run(m);
}

static void take_place_of(larch_world *world, block *home, block *old) {
    home->moved = old->moved;
    home->owed_add = old->owed_add;
    home->watched = old->watched;
    for (uint32_t lane = 0; lane < old->count; lane++) {
        uint32_t index = home->head.index[lane] = old->head.index[lane];
        world->head.handles[index].place = home->id * LARCH_LANE_COUNT + lane;
        larch_note_leader(world, unit_in(world, home, lane));
    }
    if (old->due) {
        *(old->due_before ? &old->due_before->due_after : &world->first_due) = home;
        *(old->due_after ? &old->due_after->due_before : &world->last_due) = home;
        home->due_before = old->due_before;
        home->due_after = old->due_after;
        home->due = old->due;
        old->due = 0;
    }
    larch_vacate_block(world, old);
}

static bool move_block(reloading *job, block *old) {
    larch_world *world = job->world;
    for (uint32_t lane = 0; job->plan.drops_points && lane < old->count; lane++)
        halt_lost_branches(job, (seat){old, lane});
    wire_writer out;
    larch_begin_writing(&out, &job->buffer, &world->def.allocator, job->old->block_size);
    larch_put_units(&out, world, old, 0, old->count);
    block *home = larch_end_writing(&out)
                      ? larch_take_block(world, job->fresh, pace_of(old), old->cohort->phase, old->count)
                      : NULL;
    if (!home) return false;
    /* The world has each of its strings already, so this needs no memory. */
    value_reader source = {read_from(job->buffer.bytes), world};
    larch_get_units(&source, &job->plan, home, 0, old->count, NULL);
    take_place_of(world, home, old);
    return true;
}

static block *any_block(const troop *group) {
    uint32_t phase_index = 0;
    while (!group->cohorts[phase_index]) phase_index++;
    return group->cohorts[phase_index]->first;
}

/* The units that ticked as the old brain said now tick as the new one says. */
static bool follow_new_interval(const reloading *job) {
    pace was = larch_default_pace(job->old->program), is = larch_default_pace(job->fresh->program);
    for (was.state = 0; was.state < PACE_STATE_COUNT && (was.kind != is.kind || was.period != is.period);) {
        const troop *group = job->fresh->troops;
        while (group && pace_order(group->rhythm->pace) != pace_order(was)) group = group->next;
        if (!group) {
            was.state++;
            continue;
        }
        const block *last = any_block(group)->cohort->last;
        if (!larch_change_interval(job->world, unit_in(job->world, last, last->count - 1), is)) return false;
    }
    return true;
}

/* In the world's order, so that a restored world, whose lists of troops differ, does the same. */
static bool move_blocks(reloading *job) {
    while (job->old->troops) {
        block *kept = NULL, *home;
        while ((home = larch_next_block(job->world, kept))) {
            if (home->binding != job->old)
                kept = home;
            else if (!move_block(job, home))
                return false;
        }
    }
    return true;
}

static bool holds_an_answer(const binding *bound) {
    for (const machine *m = bound->machines; m; m = m->next)
        if (m->busy) return true;
    return false;
}

bool larch_replace_now(larch_world *world, const larch_program *old, const larch_program *fresh) {
    reloading job = {world, old->base == fresh->base ? NULL : larch_find_binding(world, old->base),
                     .plan = {.program = fresh->base}};
    if (!job.old) return true;
    arena memory = {.allocator = world->def.allocator};
    job.fresh = larch_bind(world, fresh->base);
    bool moved = job.fresh && larch_schema_of(old->base, &memory, &job.plan.old) &&
                 larch_plan_migration(&job.plan, &memory) && move_blocks(&job);
    enter_world(world);
    if (moved) larch_report_losses(world, &job.plan);
    if (moved && world->tracing) larch_tell_of_reload(world, old->base, fresh->base, job.plan.partners);
    world->depth--;
    larch_snapshot_free(&job.buffer);
    larch_arena_free(&memory);
    if (!moved) return larch_out_of_memory(world, (larch_unit){0});
    moved = follow_new_interval(&job);
    larch_report_faults(world); /* they may point into the old program */
    if (!job.old->troops && !holds_an_answer(job.old)) larch_unbind(world, job.old);
    return moved;
}

bool larch_replace_program(larch_world *world, const larch_program *old, const larch_program *fresh) {
    if (!old || !fresh)
        return larch_note_misuse(world, MISUSE_BAD_ARGUMENT, (larch_unit){0},
                                 "larch_replace_program needs two programs", NULL);
    return larch_request(world, &(request){REQUEST_REPLACE, .def = {fresh}, .replaced = old});
}
