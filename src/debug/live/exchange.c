#define _POSIX_C_SOURCE 200809L
#include "debug/live/exchange.h"

#include <stdlib.h>
#include <time.h>

uint64_t larch_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static bool make_condition(pthread_cond_t *made) {
    pthread_condattr_t attributes;
    if (pthread_condattr_init(&attributes) != 0) return false;
    bool ready =
        pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC) == 0 && pthread_cond_init(made, &attributes) == 0;
    pthread_condattr_destroy(&attributes);
    return ready;
}

bool larch_open_exchange(exchange *x, uint64_t first_session, uint32_t longest_poll_ms) {
    x->longest_poll_ms = longest_poll_ms;
    if (pthread_mutex_init(&x->lock, NULL) != 0) return false;
    if (!make_condition(&x->changed)) {
        pthread_mutex_destroy(&x->lock);
        return false;
    }
    /* An empty parcel gives a status to answer with until the game sends one. */
    larch_open_backlog(&x->log, first_session);
    larch_add_parcel(&x->log, &x->tray);
    if (x->log.status) return true;
    larch_free_exchange(x);
    return false;
}

void larch_close_exchange(exchange *x) {
    pthread_mutex_lock(&x->lock);
    x->closing = true;
    pthread_cond_broadcast(&x->changed);
    pthread_mutex_unlock(&x->lock);
}

void larch_free_exchange(exchange *x) {
    for (uint32_t i = 0; i < x->commands.count; i++) free(x->commands.texts[i]);
    free_parcel(&x->tray);
    larch_free_backlog(&x->log);
    pthread_cond_destroy(&x->changed);
    pthread_mutex_destroy(&x->lock);
}

/* ---- The server's side ---- */

bool larch_post_command(exchange *x, char *text) {
    pthread_mutex_lock(&x->lock);
    bool fits = x->commands.count < MOST_WAITING_COMMANDS;
    if (fits) x->commands.texts[x->commands.count++] = text;
    x->has_commands = true;
    x->requests++;
    pthread_mutex_unlock(&x->lock);
    return fits;
}

static void empty_tray(exchange *x) {
    if (x->tray_is_full) larch_add_parcel(&x->log, &x->tray);
    x->tray_is_full = false;
}

static bool has_news(exchange *x, bookmark from, uint64_t arrived_at) {
    empty_tray(x);
    if (larch_can_resume(&x->log, from)) return from.place < x->log.end;
    bool can_start = larch_can_start(&x->log, arrived_at);
    x->wants_opening |= !can_start;
    return can_start;
}

void larch_answer_poll(exchange *x, bookmark from, FILE *answer) {
    uint64_t deadline_ms = larch_milliseconds() + x->longest_poll_ms;
    struct timespec deadline = {(time_t)(deadline_ms / 1000), (long)(deadline_ms % 1000 * 1000000)};
    pthread_mutex_lock(&x->lock);
    x->requests++;
    /* A browser that starts gets no history. What lies in the tray for a new one may be from long ago. */
    if (!from.session) empty_tray(x);
    uint64_t arrived_at = x->log.end + 1;
    for (bool waits = true; !has_news(x, from, arrived_at) && waits && !x->closing;)
        waits = pthread_cond_timedwait(&x->changed, &x->lock, &deadline) == 0;
    if (!larch_can_resume(&x->log, from) && larch_can_start(&x->log, arrived_at))
        larch_write_fresh_start(&x->log, answer);
    else
        larch_write_sequel(&x->log, from, answer);
    x->requests++;
    pthread_mutex_unlock(&x->lock);
}

/* ---- The game's side ---- */

bool larch_take_commands(exchange *x, command_queue *taken) {
    if (!x->has_commands || pthread_mutex_trylock(&x->lock) != 0) return false;
    *taken = x->commands;
    x->commands.count = 0;
    x->has_commands = false;
    pthread_mutex_unlock(&x->lock);
    return true;
}

void larch_offer_parcel(exchange *x, bool (*pack)(void *context, parcel *tray, bool wants_opening), void *context) {
    if (pthread_mutex_trylock(&x->lock) != 0) return;
    if (!x->tray_is_full && pack(context, &x->tray, x->wants_opening)) {
        x->tray_is_full = true;
        x->wants_opening = false;
        pthread_cond_broadcast(&x->changed);
    }
    pthread_mutex_unlock(&x->lock);
}
