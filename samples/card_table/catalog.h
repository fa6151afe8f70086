/* What the game offers to trees. It needs no leaves: the brains read records and answer questions. */
#ifndef CARD_TABLE_CATALOG_H
#define CARD_TABLE_CATALOG_H

#include "names.h"

#include <larch/larch.h>

/* The record Seat: what one player can see of another. */
typedef struct seat_view {
    player_role role;
    int life, max_life, cards, taunt;
    card_suit liked_suit;
    card_kind liked_kind;
} seat_view;

bool define_card_table(larch_library *library);

#endif
