#define _DEFAULT_SOURCE
#include "recording.h"

#include <time.h>

enum { MIB = 1 << 20, LARGEST_RING_MIB = 1024 };

bool read_recording_option(arguments *args, recording_options *chosen) {
    if (argument_is(args, "--record"))
        chosen->path = text_after(args);
    else if (argument_is(args, "--record-last"))
        chosen->last_mib = number_after(args, LARGEST_RING_MIB);
    else
        return false;
    return true;
}

void check_recording_options(const arguments *args, const recording_options *chosen) {
    if (chosen->last_mib && !chosen->path) refuse_argument(args, "--record-last", "needs --record");
}

uint64_t read_clock_ns(void *context) {
    (void)context;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static bool dump_any_ring(const recording *r) {
    return !r->recorder || !r->options.last_mib || larch_dump_recording(r->recorder, r->options.path);
}

bool start_recording(recording *r, recording_options options, larch_world *world, larch_recorder_def def) {
    *r = (recording){options};
    if (!options.path) return true;
    def.clock_ns = read_clock_ns;
    def.ring_bytes = (size_t)options.last_mib * MIB;
    def.path = options.last_mib ? NULL : options.path;
    r->recorder = larch_recorder_create(world, &def);
    /* A ring is dumped now too, so that a bad path shows before the game is played. */
    if (r->recorder && dump_any_ring(r)) return true;
    larch_recorder_destroy(r->recorder);
    r->recorder = NULL;
    return false;
}

bool finish_recording(recording *r) {
    bool dumped = dump_any_ring(r);
    return larch_recorder_destroy(r->recorder) && dumped;
}
