/* The game's side of the live debugger. All of this runs on the world's thread.
 *
 *   live.c         its life, and each frame's work
 *   outbox.c       gathering what is to be sent
 *   roster.c       the list of units
 *   breakpoints.c  watching, holding, pausing and stepping
 *   commands.c     what the browser asks for; editing.c has the writing of keys */
#ifndef LARCH_DEBUG_LIVE_DEBUGGER_H
#define LARCH_DEBUG_LIVE_DEBUGGER_H

#include "debug/live/server.h"
#include "debug/record/recorder.h"
#include "formats/json/json.h"

enum { MOST_LISTED = 500, MOST_WATCHED = MOST_LISTED, MOST_BREAKPOINTS = 256, LONGEST_SEARCH = 128 };

typedef struct outbox {
    parcel next;
    wire_writer recording, notes, opening, status;
    bool is_opening;      /* the recorder's bytes are for the opening */
    uint64_t last_status; /* a checksum of it */
    uint64_t due_ms;
} outbox;

typedef struct unit_list {
    uint32_t count;
    larch_unit units[MOST_LISTED];
} unit_list;

/* The units that match the search. A large world takes many frames to go through. */
typedef struct roster {
    char search[LONGEST_SEARCH + 1];
    larch_unit named; /* if the search is a handle */
    unit_list found, finding;
    bool is_complete; /* `found` is the outcome of a whole pass */
    uint32_t next_index;
    uint64_t next_pass_ms;
} roster;

typedef struct breakpoint {
    uint64_t serial; /* of the program */
    uint32_t brain, node;
    larch_unit unit; /* all zero for any that is watched */
    bool pauses;
} breakpoint;

/* What is to happen after a unit's next tick. */
typedef struct single_step {
    larch_unit unit;
    bool holds, pauses;
} single_step;

struct larch_live {
    tracer tracer; /* first, so that its callbacks lead back here. It watches the units that the recorder does. */
    bool has_browser, paused;
    uint_fast32_t requests_seen;
    uint64_t heard_ms;
    larch_live_def def;
    larch_allocator allocator;
    larch_recorder *recorder;

    breakpoint breakpoints[MOST_BREAKPOINTS];
    single_step steps[MOST_WATCHED];
    uint32_t breakpoint_count, step_count;

    roster roster;
    outbox outbox;
    server server;
};

static inline bool same_unit(larch_unit a, larch_unit b) {
    return a.index == b.index && a.generation == b.generation;
}

/* ---- outbox.c ---- */

void larch_open_outbox(outbox *box);
void larch_take_recorded_bytes(void *live, const char *bytes, size_t size);

/* Drops what has been recorded and what will be, until a parcel can start the stream afresh. */
void larch_break_stream(outbox *box);

void larch_notify(larch_live *live, note_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);
void larch_note_hit(larch_live *live, larch_unit unit, const breakpoint *hit);
void larch_send_parcel(larch_live *live);

/* ---- roster.c ---- */

/* Never null. It lasts until the next call. */
const char *larch_unit_name(void *live, larch_unit unit);

void larch_begin_search(roster *list, const char *text);
void larch_continue_search(larch_live *live, uint64_t now_ms);
void larch_put_roster(larch_live *live, wire_writer *out);

/* ---- breakpoints.c: a unit must exist, and a text that is returned says why nothing was done ---- */

tracer larch_breakpoint_tracer(void);

const char *larch_start_watching(larch_live *live, larch_unit unit);
void larch_stop_watching(larch_live *live, larch_unit unit);

/* These take its brain, node and unit to say which it is. The first fills in `serial`. */
const char *larch_set_breakpoint(larch_live *live, breakpoint wanted);
void larch_clear_breakpoint(larch_live *live, breakpoint unwanted);

/* Those of programs that the world no longer has, as after a restore. */
void larch_drop_stale_breakpoints(larch_live *live);

/* The unit must be watched. */
const char *larch_step_unit(larch_live *live, larch_unit unit);

void larch_release_unit(larch_live *live, larch_unit unit);
void larch_release_all(larch_live *live);

/* Leaves the world as if there had been no browser. Returns whether there was anything to undo. */
bool larch_forget_browser(larch_live *live);

/* ---- commands.c, editing.c ---- */

/* "INDEX.GENERATION"; for any other text, no unit. */
larch_unit larch_parse_handle(const char *text);

void larch_carry_out(larch_live *live, const char *command);

#define ANY_BRAIN UINT32_MAX

/* Inside a job. `key` is an index into the keys of that brain. Returns null, or why the key is unchanged. */
const char *larch_edit_key(larch_live *live, larch_unit unit, uint32_t brain_number, uint32_t key, const json *value);

#endif
