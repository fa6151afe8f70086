/* The parts of larch/call.h that are not inline. */
#include "larch/blackboard.h"
#include "runtime/machine.h"

static machine *machine_of(larch_call *call) {
    return (machine *)call;
}

static const call_site *site_of(const larch_call *call) {
    return (const call_site *)call->site_;
}

larch_status larch_tick_batch_of_one(larch_call *call) {
    uint32_t lane = call->lane;
    call->lanes = lane_bit(lane);
    larch_results results = site_of(call)->tick_batch(call);
    return (larch_status)((results.success >> lane & 1) | (results.running >> lane & 1) << 1);
}

void larch_wrong_status(machine *m, const call_site *site) {
    larch_note_fault(m, site->fault,
                     "an action gives SUCCESS, FAILURE or RUNNING, and a condition one of the first two");
}

larch_status larch_fail(larch_call *call, const char *message) {
    if (site_of(call)->node == NO_NODE)
        larch_note_misuse(call->world, MISUSE_BAD_ARGUMENT, larch_self(call), message, NULL);
    else
        larch_note_fault(machine_of(call), site_of(call)->fault, message);
    return LARCH_FAILURE;
}

larch_call_info larch_describe_call(const larch_call *call) {
    const call_site *site = site_of(call);
    if (site->node == NO_NODE) return (larch_call_info){"", "", "", 0, 0};
    const node_info *node = &((const machine *)call)->binding->program->nodes[site->node];
    return (larch_call_info){site->name, node->label, node->at.file, node->at.line, node->at.column};
}

/* ---- Chance ---- */

uint32_t larch_random(larch_call *call) {
    return next_random(machine_of(call));
}

float larch_random_float(larch_call *call) {
    return (float)(larch_random(call) >> 8) * 0x1p-24F;
}

uint32_t larch_random_below(larch_call *call, uint32_t bound) {
    /* Lemire's method: scale, and draw again for the few values that would make some results likelier. */
    for (;;) {
        uint64_t scaled = (uint64_t)larch_random(call) * bound;
        if ((uint32_t)scaled >= bound || (uint32_t)scaled >= (0 - bound) % bound) return (uint32_t)(scaled >> 32);
    }
}

/* ---- Ports ---- */

void larch_port_fault_(larch_call *call) {
    larch_fail(call, "the callback used a port with the wrong index, type or direction");
}

void *larch_spare_column_(larch_call *call) {
    worker *w = machine_of(call)->worker;
    return memset(w->spare_column, 0, sizeof w->spare_column);
}

static const larch_port_ *find_port(const larch_call *call, int port) {
    return (uint32_t)port < call->site_->port_count ? &call->site_->ports[port] : NULL;
}

const larch_type_info *larch_port_type(const larch_call *call, int port) {
    const larch_port_ *found = find_port(call, port);
    return found ? found->info : NULL;
}

larch_value larch_in(larch_call *call, int port) {
    const larch_port_ *input = find_port(call, port);
    if (input && input->reads) return larch_read_cell(call->world, larch_port_cell(call, input));
    larch_port_fault_(call);
    return larch_none_value();
}

const char *larch_in_string(larch_call *call, int port) {
    const larch_port_ *input = larch_input_(call, port, LARCH_STRING);
    return input ? larch_text(call->world, *(larch_string *)(void *)larch_port_cell(call, input).value) : "";
}

static bool write_port(larch_call *call, int port, larch_value value,
                       const char *(*write)(larch_world *, cell, larch_value)) {
    const larch_port_ *output = find_port(call, port);
    if (!output || !output->writes) {
        larch_port_fault_(call);
        return false;
    }
    const char *problem = write(call->world, larch_port_cell(call, output), value);
    if (problem)
        larch_fail(call, problem);
    else
        *plane_at(machine_of(call), output->written) |= larch_lane_bit(call);
    return !problem;
}

bool larch_out(larch_call *call, int port, larch_value value) {
    return write_port(call, port, value, larch_write_cell);
}

bool larch_out_append(larch_call *call, int port, larch_value item) {
    return write_port(call, port, item, larch_append_to_cell);
}
