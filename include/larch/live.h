/* The live debugger: a web page that attaches to a running game. docs/live.md is the guide. This is the only part of
 * Larch that needs civetweb and threads.
 *
 * A debugger belongs to one world, whose thread rules apply to every call here. Its callbacks run on that thread. The
 * server has threads of its own, which touch neither the world nor its allocator. They make the process ignore SIGPIPE.
 *
 * larch_live_update reads the browser's commands with cJSON, so as load.h says, no other thread may be reading JSON. */
#ifndef LARCH_LIVE_H
#define LARCH_LIVE_H

#include "larch/record.h"

typedef struct larch_live larch_live;

typedef struct larch_live_def {
    uint16_t port;        /* by default, any that is free */
    const char *address;  /* one IPv4 address of this machine; by default 127.0.0.1, which no other machine can reach */
    const char *token;    /* 16 to 64 letters, digits, `-` and `_`; by default 128 random bits from the system */
    const char *title;    /* optional: of the page */
    uint32_t patience_ms; /* after so long with no word from a browser, all that it asked for ends; default 5000 */

    /* Optional, and as for a recorder. */
    const char *(*name)(void *context, larch_unit unit);
    uint64_t (*clock_ns)(void *context);

    /* Optional: loads the trees again, and says whether that worked. It is called by larch_live_update and is no
     * callback of the world, so it may use all of Larch but larch_live_update and larch_live_stop. */
    bool (*reload)(void *context);
    void *context; /* for the callbacks */
} larch_live_def;

/* Starts to listen. `def` may be null. Not from a callback. On a problem, such as a port that is taken or a Larch that
 * was built without the debugger, it reports an error to the world's `report` and returns null.
 *
 * The other calls take null, so a game needs no test of whether it is being debugged. */
LARCH_API larch_live *larch_live_start(larch_world *world, const larch_live_def *def);

/* Lets go of every unit, ends the server's threads and frees the debugger. Before or after the world is destroyed, but
 * not from a callback. */
LARCH_API void larch_live_stop(larch_live *live);

/* What to open in a browser, until the debugger is stopped. It has the token, which lets its holder change units. */
LARCH_API const char *larch_live_url(const larch_live *live);

/* Call it once a frame between steps, also while paused. It carries out the browser's commands and hands over what has
 * been recorded, and never waits. It returns false while the debugger asks the game to pause; the game may go on. */
LARCH_API bool larch_live_update(larch_live *live);

/* Whether a browser was there at the last update. Without one, there is no need to gather figures. */
LARCH_API bool larch_live_has_browser(const larch_live *live);

/* For larch_record_map and larch_record_figures only. The debugger owns it. The map is kept for browsers that come
 * later, and figures are not, so give them also while paused. */
LARCH_API larch_recorder *larch_live_recorder(larch_live *live);

/* Shows a diagnostic in the browser, such as why a reload failed. For the game's own `report` callback to call. */
LARCH_API void larch_live_report(larch_live *live, const larch_diagnostic *diagnostic);

#endif
