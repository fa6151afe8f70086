/* What ticks leave for the end of the step: faults to report and requests to carry out. */
#include "runtime/machine.h"

#include <stdio.h>

static const fault_site misuses[MISUSE_COUNT] = {
    [MISUSE_STALE_UNIT] = {.code = "stale-unit", .message = "the handle names no unit of this world"},
    [MISUSE_UNKNOWN_KEY] = {.code = "unknown-key", .message = "the unit's program does not have that key"},
    [MISUSE_WRONG_TYPE] = {.code = "wrong-type", .message = "has another type"},
    [MISUSE_BAD_VALUE] = {.code = "bad-value", .message = "was not written"},
    [MISUSE_BAD_ARGUMENT] = {.code = "bad-call", .message = "the call was refused"},
    [MISUSE_IN_CALLBACK] = {.code = "in-callback", .message = "that cannot be done from a callback"},
    [MISUSE_OUT_OF_MEMORY] = {.code = "out-of-memory", .message = "out of memory"},
};

bool larch_reserve_faults(larch_world *world, uint32_t count) {
    const larch_allocator *allocator = &world->def.allocator;
    size_t total = (size_t)world->fault_numbers + count;
    worker *w = &world->main;
    if (!larch_reserve(allocator, &world->reported, &world->reported_capacity, total, sizeof *world->reported) ||
        !larch_reserve(allocator, &w->faults, &w->fault_capacity, total, sizeof *w->faults) ||
        !larch_reserve(allocator, &w->fault_places, &w->place_capacity, total, sizeof *w->fault_places))
        return false;
    world->fault_numbers = (uint32_t)total;
    return true;
}

void larch_free_notes(larch_world *world) {
    const larch_allocator *allocator = &world->def.allocator;
    worker *w = &world->main;
    larch_release(allocator, world->reported, world->reported_capacity * sizeof *world->reported);
    larch_release(allocator, w->faults, w->fault_capacity * sizeof *w->faults);
    larch_release(allocator, w->fault_places, w->place_capacity * sizeof *w->fault_places);
    larch_release(allocator, w->requests, w->request_capacity * sizeof *w->requests);
}

static rank next_rank(const larch_world *world, worker *w) {
    const machine *m = w->running;
    while (m && m->outer) m = m->outer;
    uint64_t turn = m ? m->turn * LARCH_LANE_COUNT + m->call.lane : (world->turns + 1) * LARCH_LANE_COUNT - 1;
    return (rank){turn, w->notes++};
}

/* Keeps the occurrence of each fault that would have come first had the units ticked one by one. */
static void keep_first(larch_world *world, worker *w, pending_fault fault) {
    w->fault_count++;
    if (world->reported[fault.number]) return;
    fault.rank = next_rank(world, w);
    uint32_t *place = &w->fault_places[fault.number];
    if (*place && w->faults[*place - 1].rank.major <= fault.rank.major) return;
    if (!*place) *place = ++w->pending_faults;
    w->faults[*place - 1] = fault;
    world->has_notes = true;
}

void larch_note_fault(machine *m, uint32_t site, const char *detail) {
    keep_first(m->call.world, m->worker,
               (pending_fault){.program = m->binding->program,
                               .detail = detail,
                               .unit = larch_self(&m->call),
                               .number = m->binding->first_fault + site,
                               .site = site});
}

void larch_note_misuse(larch_world *world, misuse kind, larch_unit unit, const char *detail, const char *subject) {
    const larch_program *program = larch_unit_program(world, unit);
    enter_world(world);
    keep_first(world, &world->main,
               (pending_fault){.program = program, .detail = detail, .subject = subject, .unit = unit, .number = kind});
    leave_world(world);
}

bool larch_note_request(larch_world *world, request wanted) {
    worker *w = &world->main;
    if (!larch_reserve(&world->def.allocator, &w->requests, &w->request_capacity, w->request_count + 1,
                       sizeof wanted)) {
        larch_note_misuse(world, MISUSE_OUT_OF_MEMORY, wanted.unit, NULL, NULL);
        return false;
    }
    wanted.rank = next_rank(world, w);
    w->requests[w->request_count++] = wanted;
    world->has_notes = true;
    return true;
}

static void report(const larch_world *world, const pending_fault *fault) {
    const fault_site *site =
        fault->number < MISUSE_COUNT ? &misuses[fault->number] : &fault->program->faults[fault->site];
    char subject[160] = "", message[640];
    if (fault->subject) {
        const larch_type_info *type = larch_key_type(fault->program, larch_key_named(fault->subject));
        (void)snprintf(subject, sizeof subject, "the %.40s key '%.100s' ", type ? type->name : "", fault->subject);
    }
    (void)snprintf(message, sizeof message, "%s%s%s%s", subject, site->message, fault->detail ? ": " : "",
                   fault->detail ? fault->detail : "");
    larch_diagnostic diagnostic = {
        LARCH_FAULT, site->at.file ? site->at.file : "", site->at.line, site->at.column, site->code, message,
        fault->unit};
    if (world->def.report)
        world->def.report(world->def.context, &diagnostic);
    else if (fault->program && fault->program->report)
        fault->program->report(fault->program->report_context, &diagnostic);
    else if (!fault->program && world->library_report)
        world->library_report(world->library_context, &diagnostic);
}

/* The callbacks that these two run may add to the arrays, which can then move. */

static void report_faults(larch_world *world, worker *w) {
    larch_sort(w->faults, w->pending_faults, sizeof *w->faults);
    for (uint32_t i = 0; i < w->pending_faults; i++) world->reported[w->faults[i].number] = true;
    for (uint32_t i = 0; i < w->pending_faults; i++) {
        pending_fault fault = w->faults[i];
        world->reported[fault.number] = true;
        w->fault_places[fault.number] = 0;
        report(world, &fault);
    }
    w->pending_faults = 0;
}

static void carry_out_requests(larch_world *world, worker *w) {
    larch_sort(w->requests, w->request_count, sizeof *w->requests);
    for (uint32_t i = 0; i < w->request_count; i++) {
        request wanted = w->requests[i];
        larch_carry_out(world, &wanted);
    }
    w->request_count = 0;
}

void larch_settle_notes(larch_world *world) {
    while (world->has_notes) {
        world->has_notes = false;
        report_faults(world, &world->main);
        carry_out_requests(world, &world->main);
    }
}
