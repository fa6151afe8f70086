/* --live: the arena under the live debugger. */
#ifndef ARENA_LIVE_H
#define ARENA_LIVE_H

#include "arena.h"

#include <larch/live.h>

typedef struct debugging {
    larch_live *live; /* null without --live, and then the calls below do nothing */
    arena *game;
    larch_recorder *other_recorder; /* may be null; it gets the map after a reload too */
} debugging;

/* `d` has all but `live`. Prints the address to open. Returns false, having reported why, if it cannot listen. */
bool start_debugging(debugging *d, uint16_t port, FILE *address_to);

/* Once a frame. False while the game should stand still. */
bool update_debugging(const debugging *d);

void stop_debugging(debugging *d);

/* Gives the map to both recorders. */
void show_scene(const debugging *d);

#endif
