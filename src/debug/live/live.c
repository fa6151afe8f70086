/* larch/live.h */
#include "debug/live/debugger.h"

#include <stdlib.h>

enum { DEFAULT_PATIENCE_MS = 5000 };

static uint64_t read_game_clock(void *context) {
    const larch_live_def *def = &((larch_live *)context)->def;
    return def->clock_ns(def->context);
}

/* The recorder comes first, so that it has written a run down by the time that a breakpoint sees it. */
static bool join_world(larch_live *live, larch_world *world) {
    live->recorder =
        larch_recorder_create(world, &(larch_recorder_def){.write = larch_take_recorded_bytes,
                                                           .name = larch_unit_name,
                                                           .clock_ns = live->def.clock_ns ? read_game_clock : NULL,
                                                           .context = live,
                                                           .title = live->def.title});
    if (live->recorder) live->recorder->skips_figures = true;
    return live->recorder && larch_add_tracer(world, &live->tracer);
}

static void free_debugger(larch_live *live) {
    larch_remove_tracer(&live->tracer);
    larch_recorder_destroy(live->recorder);
    free_parcel(&live->outbox.next);
    larch_allocator allocator = live->allocator;
    larch_release(&allocator, live, sizeof *live);
}

static bool start_serving(larch_live *live) {
    char problem[PROBLEM_SIZE], message[PROBLEM_SIZE + 64];
    if (larch_start_server(&live->server, &live->def, problem)) return true;
    (void)snprintf(message, sizeof message, "the live debugger cannot start: %s", problem);
    larch_report(live->tracer.world, NULL,
                 &(larch_diagnostic){LARCH_ERROR, "", .code = "cannot-debug", .message = message});
    return false;
}

larch_live *larch_live_start(larch_world *world, const larch_live_def *def) {
    if (larch_refuse_in_callback(world, "larch_live_start")) return NULL;
    larch_live *live = larch_allocate(&world->def.allocator, sizeof *live);
    if (!live) {
        larch_out_of_memory(world, (larch_unit){0});
        return NULL;
    }
    live->tracer = larch_breakpoint_tracer();
    live->allocator = world->def.allocator;
    if (def) live->def = *def;
    if (!live->def.patience_ms) live->def.patience_ms = DEFAULT_PATIENCE_MS;
    larch_open_outbox(&live->outbox);
    if (join_world(live, world) && start_serving(live)) return live;
    free_debugger(live);
    return NULL;
}

void larch_live_stop(larch_live *live) {
    if (!live || (live->tracer.world && larch_refuse_in_callback(live->tracer.world, "larch_live_stop"))) return;
    larch_stop_server(&live->server);
    if (live->tracer.world) larch_forget_browser(live);
    free_debugger(live);
}

/* ---- Each frame ---- */

static void set_browser(larch_live *live, bool present) {
    live->has_browser = present;
    live->recorder->skips_figures = !present;
}

static void lose_browser(larch_live *live) {
    larch_break_stream(&live->outbox);
    larch_begin_search(&live->roster, "");
    if (larch_forget_browser(live))
        larch_notify(live, NOTE_NOTICE, "No browser was heard from for a while, so every unit was let go.");
    set_browser(live, false);
}

static void carry_out_commands(larch_live *live) {
    command_queue taken;
    if (!larch_take_commands(&live->server.exchange, &taken)) return;
    for (uint32_t i = 0; i < taken.count; i++) {
        if (live->tracer.world) larch_carry_out(live, taken.texts[i]);
        free(taken.texts[i]);
    }
    live->outbox.due_ms = 0;
}

static NEVER_INLINE bool attend_to_browser(larch_live *live, uint_fast32_t requests) {
    if (!live->tracer.world) return true;
    if (larch_refuse_in_callback(live->tracer.world, "larch_live_update")) return !live->paused;
    uint64_t now_ms = larch_milliseconds();
    if (requests != live->requests_seen) live->heard_ms = now_ms;
    live->requests_seen = requests;
    if (now_ms - live->heard_ms > live->def.patience_ms) {
        lose_browser(live);
        return true;
    }
    set_browser(live, true);
    carry_out_commands(live);
    if (!live->tracer.world) return true; /* the game's reload has destroyed it */
    larch_continue_search(live, now_ms);
    if (now_ms >= live->outbox.due_ms) larch_send_parcel(live);
    return !live->paused;
}

bool larch_live_update(larch_live *live) {
    if (!live) return true;
    uint_fast32_t requests = atomic_load_explicit(&live->server.exchange.requests, memory_order_relaxed);
    return (!live->has_browser && requests == live->requests_seen) || attend_to_browser(live, requests);
}

/* ---- The rest ---- */

const char *larch_live_url(const larch_live *live) {
    return live ? live->server.url : "";
}

bool larch_live_has_browser(const larch_live *live) {
    return live && live->has_browser;
}

larch_recorder *larch_live_recorder(larch_live *live) {
    return live ? live->recorder : NULL;
}

void larch_live_report(larch_live *live, const larch_diagnostic *diagnostic) {
    if (!larch_live_has_browser(live)) return;
    char line[16] = "";
    if (diagnostic->line) (void)snprintf(line, sizeof line, ":%u", diagnostic->line);
    larch_notify(live, diagnostic->severity == LARCH_WARNING ? NOTE_NOTICE : NOTE_ERROR, "%s%s%s%s", diagnostic->file,
                 line, *diagnostic->file ? ": " : "", diagnostic->message);
}
