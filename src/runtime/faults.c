/* Faults: noted where they happen, and each reported once, in order, when the outermost call ends. */
#include "runtime/machine.h"

#include <stdio.h>

static const fault_site misuses[MISUSE_COUNT] = {
    [MISUSE_STALE_UNIT] = {.code = "stale-unit", .message = "the handle names no unit of this world"},
    [MISUSE_UNKNOWN_KEY] = {.code = "unknown-key", .message = "the unit's program does not have that key"},
    [MISUSE_WRONG_TYPE] = {.code = "wrong-type", .message = "has another type"},
    [MISUSE_BAD_VALUE] = {.code = "bad-value", .message = "was not written"},
    [MISUSE_BAD_ARGUMENT] = {.code = "bad-call", .message = "the call was refused"},
    [MISUSE_IN_CALLBACK] = {.code = "in-callback", .message = "that cannot be done from a callback"},
    [MISUSE_UNKNOWN_MESSAGE] = {.code = "unknown-message",
                                .message = "neither the unit's brain nor the catalog declares that event or question"},
    [MISUSE_BAD_FIELD] = {.code = "bad-field", .message = "was refused"},
    [MISUSE_TOO_MANY_REQUESTS] = {.code = "limit",
                                  .message = "the requests that wait take more than the limit of 1 GiB"},
    [MISUSE_OUT_OF_MEMORY] = {.code = "out-of-memory", .message = "out of memory"},
    [MISUSE_RUNAWAY] = {.code = "bad-cooked",
                        .message = "the cooked program does not end, and was stopped; cook it again"},
};

static bool reserve_for(const larch_allocator *allocator, worker *w, size_t total) {
    return larch_reserve(allocator, &w->faults, &w->fault_capacity, total, sizeof *w->faults) &&
           larch_reserve(allocator, &w->fault_places, &w->place_capacity, total, sizeof *w->fault_places);
}

bool larch_reserve_faults(larch_world *world, uint32_t count) {
    const larch_allocator *allocator = &world->def.allocator;
    size_t total = (size_t)world->fault_numbers + count;
    bool reserved =
        larch_reserve(allocator, &world->reported, &world->reported_capacity, total, sizeof *world->reported) &&
        reserve_for(allocator, &world->main, total);
    for (uint32_t i = 0; reserved && i < world->def.jobs.workers; i++)
        reserved = reserve_for(allocator, &world->workers[i], total);
    if (reserved) world->fault_numbers = (uint32_t)total;
    return reserved;
}

/* None may be pending. */
void larch_release_faults(larch_world *world, uint32_t first, uint32_t count) {
    world->fault_numbers -= count;
    memmove(world->reported + first, world->reported + first + count, world->fault_numbers - first);
    memset(world->reported + world->fault_numbers, 0, count);
}

rank larch_next_rank(const larch_world *world, worker *w) {
    const machine *m = w->running;
    while (m && m->outer) m = m->outer;
    uint64_t turn = m ? m->turn * LARCH_LANE_COUNT + m->call.lane : (world->turns + 1) * LARCH_LANE_COUNT - 1;
    return (rank){turn, w->notes++};
}

/* Keeps the occurrence of each fault that would have come first had the units ticked one by one. */
static void keep_first(worker *w, pending_fault fault) {
    uint32_t *place = &w->fault_places[fault.number];
    if (*place && w->faults[*place - 1].rank.major <= fault.rank.major) return;
    if (!*place) *place = ++w->pending_faults;
    w->faults[*place - 1] = fault;
    w->has_notes = true;
}

static void note(const larch_world *world, worker *w, pending_fault fault) {
    w->fault_count++;
    if (w->running && w->running->traced) larch_mark_fault(w->running->call.world, &fault);
    if (world->reported[fault.number]) return;
    fault.rank = larch_next_rank(world, w);
    keep_first(w, fault);
}

void larch_note_fault(machine *m, uint32_t site, const char *detail) {
    note(m->call.world, m->worker,
         (pending_fault){.program = m->binding->program,
                         .detail = detail,
                         .unit = larch_self(&m->call),
                         .number = m->binding->first_fault + site,
                         .site = site});
}

bool larch_note_misuse(larch_world *world, misuse kind, larch_unit unit, const char *detail, const char *subject) {
    note(world, larch_current_worker(world),
         (pending_fault){.program = larch_unit_program(world, unit),
                         .detail = detail,
                         .subject = subject,
                         .unit = unit,
                         .number = kind});
    if (!world->depth) {
        enter_world(world);
        leave_world(world);
    }
    return false;
}

bool larch_out_of_memory(larch_world *world, larch_unit unit) {
    return larch_note_misuse(world, MISUSE_OUT_OF_MEMORY, unit, NULL, NULL);
}

void larch_gather_faults(larch_world *world, worker *from) {
    for (uint32_t i = 0; i < from->pending_faults; i++) {
        keep_first(&world->main, from->faults[i]);
        from->fault_places[from->faults[i].number] = 0;
    }
    world->main.fault_count += from->fault_count;
    from->fault_count = from->pending_faults = 0;
}

void larch_report(const larch_world *world, const larch_program *program, const larch_diagnostic *diagnostic) {
    if (world->def.report)
        world->def.report(world->def.context, diagnostic);
    else if (program && program->report)
        program->report(program->report_context, diagnostic);
    else if (!program && world->library_report)
        world->library_report(world->library_context, diagnostic);
}

larch_diagnostic larch_describe_fault(const pending_fault *fault, char text[FAULT_TEXT_SIZE]) {
    const fault_site *site =
        fault->number < MISUSE_COUNT ? &misuses[fault->number] : &fault->program->faults[fault->site];
    char subject[160] = "";
    const larch_type_info *type = larch_key_type(fault->program, larch_key_named(fault->subject));
    if (fault->subject && fault->number == MISUSE_BAD_FIELD)
        (void)snprintf(subject, sizeof subject, "a value for '%.100s' ", fault->subject);
    else if (fault->subject)
        (void)snprintf(subject, sizeof subject, "the %.40s key '%.100s' ", type ? type->name : "", fault->subject);
    (void)snprintf(text, FAULT_TEXT_SIZE, "%s%s%s%s", subject, site->message, fault->detail ? ": " : "",
                   fault->detail ? fault->detail : "");
    return (larch_diagnostic){
        LARCH_FAULT, site->at.file ? site->at.file : "", site->at.line, site->at.column, site->code, text, fault->unit};
}

/* The game's callback may add faults, and the array can then move. */
void larch_report_faults(larch_world *world) {
    worker *w = &world->main;
    if (!w->pending_faults) return;
    larch_sort(w->faults, w->pending_faults, sizeof *w->faults);
    for (uint32_t i = 0; i < w->pending_faults; i++) world->reported[w->faults[i].number] = true;
    enter_world(world);
    for (uint32_t i = 0; i < w->pending_faults; i++) {
        pending_fault fault = w->faults[i];
        world->reported[fault.number] = true;
        w->fault_places[fault.number] = 0;
        char text[FAULT_TEXT_SIZE];
        larch_diagnostic described = larch_describe_fault(&fault, text);
        larch_report(world, fault.program, &described);
    }
    world->depth--;
    w->pending_faults = 0;
}
