/* What waits on the game's side until the server has room for it. */
#include "debug/live/debugger.h"

enum { MOST_RECORDED = 4 << 20, MOST_NOTES = 1 << 18, LONGEST_NOTICE = 1024, MS_BETWEEN_PARCELS = 33 };

static void begin(wire_writer *out, larch_snapshot *target) {
    larch_allocator allocator = shared_allocator();
    larch_begin_writing(out, target, &allocator, 0);
}

static void begin_parcel(outbox *box) {
    begin(&box->recording, &box->next.recording);
    begin(&box->notes, &box->next.notes);
}

void larch_open_outbox(outbox *box) {
    begin_parcel(box);
    larch_break_stream(box);
}

void larch_break_stream(outbox *box) {
    box->next.follows_gap = true;
    begin(&box->recording, &box->next.recording);
}

void larch_take_recorded_bytes(void *live, const char *bytes, size_t size) {
    outbox *box = &((larch_live *)live)->outbox;
    if (box->is_opening)
        larch_put_bytes(&box->opening, bytes, size);
    else if (written_size(&box->recording) + size > MOST_RECORDED)
        larch_break_stream(box);
    else if (!box->next.follows_gap)
        larch_put_bytes(&box->recording, bytes, size);
}

/* ---- Notes ---- */

/* Null if too many are waiting. */
static wire_writer *begin_note(larch_live *live, note_kind kind) {
    outbox *box = &live->outbox;
    if (written_size(&box->notes) > MOST_NOTES) return NULL;
    put_8(&box->notes, kind);
    put_number(&box->notes, written_size(&box->recording));
    return &box->notes;
}

void larch_notify(larch_live *live, note_kind kind, const char *format, ...) {
    char text[LONGEST_NOTICE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    wire_writer *out = begin_note(live, kind);
    if (out) larch_put_text(out, text);
}

void larch_note_hit(larch_live *live, larch_unit unit, const breakpoint *hit) {
    larch_flush_output(live->recorder);
    wire_writer *out = begin_note(live, NOTE_HIT);
    if (!out) return;
    put_handle(out, unit);
    put_number(out, hit->brain);
    put_number(out, hit->node);
}

/* ---- Parcels ---- */

static void put_status(larch_live *live, wire_writer *out) {
    const larch_world *world = live->tracer.world;
    put_number(out, world->frame);
    put_number(out, (uint64_t)world->now);
    put_8(out, live->paused);
    put_8(out, live->def.reload != NULL);
    put_number(out, world->unit_count);
    larch_put_roster(live, out);
    put_number(out, live->breakpoint_count);
    for (const breakpoint *each = live->breakpoints; each < live->breakpoints + live->breakpoint_count; each++) {
        put_number(out, each->brain);
        put_number(out, each->node);
        put_handle(out, each->unit);
        put_8(out, each->pauses);
    }
}

/* Returns whether it differs from the last. */
static bool write_status(larch_live *live) {
    outbox *box = &live->outbox;
    begin(&box->status, &box->next.status);
    put_status(live, &box->status);
    larch_end_writing(&box->status);
    uint64_t before = box->last_status;
    box->last_status = larch_checksum(0, box->next.status.bytes.data, box->next.status.bytes.size);
    return box->last_status != before;
}

/* Returns whether there is one. */
static bool write_opening(larch_live *live, bool wanted) {
    outbox *box = &live->outbox;
    begin(&box->opening, &box->next.opening);
    box->is_opening = true;
    if (wanted) larch_restart_recording(live->recorder);
    box->is_opening = false;
    return larch_end_writing(&box->opening) && wanted;
}

static bool pack(void *context, parcel *tray, bool wants_opening) {
    larch_live *live = context;
    outbox *box = &live->outbox;
    box->due_ms = larch_milliseconds() + MS_BETWEEN_PARCELS;
    larch_drop_stale_breakpoints(live);
    larch_refresh_recording(live->recorder);
    box->next.follows_gap |= !larch_end_writing(&box->recording);
    bool has_news = write_opening(live, wants_opening || box->next.follows_gap);
    has_news |= write_status(live);
    has_news |= !larch_end_writing(&box->notes) || box->next.notes.bytes.size || box->next.recording.bytes.size;
    if (!has_news) return false;

    parcel emptied = *tray;
    *tray = box->next;
    box->next = emptied;
    box->next.follows_gap = false;
    begin_parcel(box);
    return true;
}

void larch_send_parcel(larch_live *live) {
    larch_offer_parcel(&live->server.exchange, pack, live);
}
