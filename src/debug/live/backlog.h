/* The stream as lines of JSON, kept for a while so that each browser can go through it at its own pace. A place in it
 * is a number of parcels. Browsers only read it, so none can disturb another. */
#ifndef LARCH_DEBUG_LIVE_BACKLOG_H
#define LARCH_DEBUG_LIVE_BACKLOG_H

#include "debug/live/parcel.h"
#include "debug/read/reader.h"

#include <stdio.h>

/* A session is a stretch of the stream with nothing missing. None is 0. */
typedef struct bookmark {
    uint64_t session, place;
} bookmark;

typedef struct passage {
    struct passage *next;
    uint64_t end; /* the place after it */
    size_t size;
    char lines[];
} passage;

typedef struct backlog {
    recording_reader reader;
    uint64_t session, start, end;
    passage *oldest, *newest;
    size_t size;
    passage *opening, *status; /* the latest of each, or null */
    bool broken;               /* parcels are of no use until one has an opening */
} backlog;

void larch_open_backlog(backlog *log, uint64_t first_session);
void larch_free_backlog(backlog *log);
void larch_add_parcel(backlog *log, const parcel *added);

/* Whether all that comes after the bookmark is still here. */
bool larch_can_resume(const backlog *log, bookmark from);

/* Whether a browser can start at that place or a later one. */
bool larch_can_start(const backlog *log, uint64_t earliest);

/* Each writes the answer to a poll. The first is for any bookmark, and has no lines if it cannot be resumed. */
void larch_write_sequel(const backlog *log, bookmark from, FILE *answer);
void larch_write_fresh_start(const backlog *log, FILE *answer);

#endif
