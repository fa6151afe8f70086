/* All that the game's thread and the server's share. The game only ever tries the lock, and if that fails it comes back
 * on the next frame. */
#ifndef LARCH_DEBUG_LIVE_EXCHANGE_H
#define LARCH_DEBUG_LIVE_EXCHANGE_H

#include "debug/live/backlog.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MOST_WAITING_COMMANDS = 256 };

/* Each text is from malloc. */
typedef struct command_queue {
    uint32_t count;
    char *texts[MOST_WAITING_COMMANDS];
} command_queue;

typedef struct exchange {
    atomic_uint_fast32_t requests; /* changes whenever a browser is heard from */
    atomic_bool has_commands;
    uint32_t longest_poll_ms;

    pthread_mutex_t lock; /* for the rest */
    pthread_cond_t changed;
    command_queue commands;
    parcel tray;
    bool tray_is_full, wants_opening, closing;
    backlog log;
} exchange;

uint64_t larch_milliseconds(void);

/* False if the system lacks the means. */
bool larch_open_exchange(exchange *x, uint64_t first_session, uint32_t longest_poll_ms);

/* Ends the polls that are waiting, and any that come later. */
void larch_close_exchange(exchange *x);
void larch_free_exchange(exchange *x);

/* ---- The server's side ---- */

/* Takes the text over, unless it returns false because too many are waiting. */
bool larch_post_command(exchange *x, char *text);

/* Waits for something new, or for the longest that a poll takes. */
void larch_answer_poll(exchange *x, bookmark from, FILE *answer);

/* ---- The game's side ---- */

/* False if there are none to be had just now. */
bool larch_take_commands(exchange *x, command_queue *taken);

/* If the tray is free, calls `pack`, which fills it and returns true, or has nothing to send. */
void larch_offer_parcel(exchange *x, bool (*pack)(void *context, parcel *tray, bool wants_opening), void *context);

#endif
