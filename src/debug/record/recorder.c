/* A recorder's life, and what it does at each thing that happens in its world. */
#include "debug/record/recorder.h"

/* A unit that does not run has its keys looked at this often. */
enum { FRAMES_BETWEEN_LOOKS = 32 };

/* Within a step, output waits until there is this much. */
enum { FLUSH_SIZE = 1 << 16 };

void larch_fail_recording(larch_recorder *r, const char *code, const char *message) {
    larch_world *world = r->tracer.world;
    bool first = !r->failed;
    r->failed = true;
    if (!first || !world) return;
    enter_world(world);
    larch_report(world, NULL, &(larch_diagnostic){LARCH_ERROR, "", .code = code, .message = message});
    world->depth--;
}

void larch_recorder_out_of_memory(larch_recorder *r) {
    larch_fail_recording(r, "out-of-memory", "out of memory while recording; the recording ends here");
}

void larch_note_frame(larch_recorder *r) {
    const larch_world *world = r->tracer.world;
    if (r->frame_is_written && r->frame == world->frame && r->time == world->now) return;
    r->frame_is_written = true;
    put_8(&r->out, RECORD_FRAME);
    put_number(&r->out, r->frame = world->frame);
    put_number(&r->out, (uint64_t)(r->time = world->now));
}

void larch_begin_record(larch_recorder *r, record_tag tag) {
    larch_note_frame(r);
    put_8(&r->out, tag);
}

static void describe_everything(larch_recorder *r) {
    r->frame_is_written = false;
    larch_repeat_map(r);
    for (uint32_t i = 0; i < r->unit_count; i++) {
        r->units[i]->brain = NULL;
        larch_look_at_unit(r, r->units[i], true);
    }
    r->opening_size = written_size(&r->out);
}

void larch_settle_recording(larch_recorder *r) {
    if (r->out.failed) larch_recorder_out_of_memory(r);
    if (r->failed) return;
    if (!r->def.ring_bytes) {
        if (!r->tracer.world->tracing->stepping || written_size(&r->out) >= FLUSH_SIZE) larch_flush_output(r);
    } else if (larch_segment_is_full(r)) {
        larch_next_segment(r);
        describe_everything(r);
    }
}

void larch_refresh_recording(larch_recorder *r) {
    if (!r->tracer.world) return;
    for (uint32_t i = 0; i < r->unit_count; i++) larch_look_at_unit(r, r->units[i], true);
    larch_settle_recording(r);
}

void larch_restart_recording(larch_recorder *r) {
    larch_flush_output(r);
    if (r->failed || !r->tracer.world) return;
    larch_write_recording_header(r->title.bytes, r->def.write, r->write_context);
    for (recorded_brain *each = r->brains; each; each = each->next) each->written = false;
    describe_everything(r);
    larch_note_frame(r);
    larch_flush_output(r);
}

/* ---- The tracer ---- */

static bool start_recording(larch_recorder *r, larch_unit unit) {
    if (is_watching(&r->tracer, unit.index)) return true;
    if (!larch_add_recorded_unit(r, unit)) return larch_out_of_memory(r->tracer.world, unit);
    if (larch_watch(&r->tracer, unit, true)) return true;
    larch_drop_recorded_unit(r, unit, false);
    return false;
}

static void meet_unit(tracer *self, larch_unit unit) {
    larch_recorder *r = (larch_recorder *)self;
    if (r->def.choose && !r->failed && r->def.choose(r->def.context, unit)) start_recording(r, unit);
}

static void before_run(tracer *self, seat place) {
    larch_recorder *r = (larch_recorder *)self;
    larch_look_at_unit(r, r->by_index[place.home->head.index[place.lane]], true);
}

static void after_run(tracer *self, const run_trace *run) {
    larch_record_run((larch_recorder *)self, run);
    larch_settle_recording((larch_recorder *)self);
}

static void lose_unit(tracer *self, larch_unit unit) {
    larch_drop_recorded_unit((larch_recorder *)self, unit, true);
}

static void after_step(tracer *self) {
    larch_recorder *r = (larch_recorder *)self;
    for (uint32_t i = 0; i < r->unit_count; i++)
        larch_look_at_unit(r, r->units[i], self->world->frame - r->units[i]->looked_at >= FRAMES_BETWEEN_LOOKS);
    larch_settle_recording(r);
}

static void after_world(tracer *self) {
    larch_flush_output((larch_recorder *)self);
}

/* ---- larch/record.h ---- */

static void free_recorder(larch_recorder *r) {
    larch_free_recorded_units(r);
    larch_free_brains(r);
    larch_free_map(r);
    larch_allocator allocator = r->allocator;
    larch_release(&allocator, r, sizeof *r);
}

larch_recorder *larch_recorder_create(larch_world *world, const larch_recorder_def *def) {
    if (larch_refuse_in_callback(world, "larch_recorder_create")) return NULL;
    if ((def->path != NULL) + (def->write != NULL) + (def->ring_bytes != 0) != 1) {
        larch_note_misuse(world, MISUSE_BAD_ARGUMENT, (larch_unit){0},
                          "a recorder needs exactly one of `path`, `write` and `ring_bytes`", NULL);
        return NULL;
    }
    larch_recorder *r = larch_allocate(&world->def.allocator, sizeof *r);
    if (!r) {
        larch_out_of_memory(world, (larch_unit){0});
        return NULL;
    }
    r->def = *def;
    r->allocator = world->def.allocator;
    r->tracer =
        (tracer){meet_unit,    before_run, after_run, lose_unit, after_step, after_world, .clock_ns = def->clock_ns,
                 def->context, world};
    if (larch_open_output(r) && larch_add_tracer(world, &r->tracer)) {
        larch_note_frame(r);
        larch_refresh_recording(r);
        return r;
    }
    larch_close_output(r);
    free_recorder(r);
    return NULL;
}

bool larch_recorder_destroy(larch_recorder *r) {
    if (!r) return true;
    if (r->tracer.world) {
        if (larch_refuse_in_callback(r->tracer.world, "larch_recorder_destroy")) return false;
        larch_note_frame(r);
        larch_refresh_recording(r);
    }
    larch_close_output(r);
    larch_remove_tracer(&r->tracer);
    bool whole = !r->failed;
    free_recorder(r);
    return whole;
}

bool larch_record_unit(larch_recorder *r, larch_unit unit, bool recorded) {
    larch_world *world = r ? r->tracer.world : NULL;
    if (!world || !larch_may_change_tracers(world, "larch_record_unit") || !larch_expect_unit(world, unit))
        return false;
    if (recorded && !start_recording(r, unit)) return false;
    if (recorded) {
        larch_look_at_unit(r, r->by_index[unit.index], true);
    } else if (is_watching(&r->tracer, unit.index)) {
        larch_drop_recorded_unit(r, unit, false);
        larch_watch(&r->tracer, unit, false);
    }
    larch_settle_recording(r);
    return true;
}
