/* What a player can do. An order that breaks the rules changes nothing and gives false. */
#ifndef HEX_TACTICS_ORDERS_H
#define HEX_TACTICS_ORDERS_H

#include "combat.h"

#include <stdio.h>

/* `events` may be null. A move to the troop's own hex makes it stand. */
bool order_move(battle *b, int side, int id, hex to, FILE *events);
bool order_strike(battle *b, int side, strike s, FILE *events);

#endif
