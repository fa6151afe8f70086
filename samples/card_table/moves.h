/* What a player may do with the cards in hand, counting those that a skill treats as others. */
#ifndef CARD_TABLE_MOVES_H
#define CARD_TABLE_MOVES_H

#include "game.h"

enum { MAX_MOVES = MAX_HAND * (1 + MAX_CONVERSIONS) * SEAT_COUNT };

/* The record Move. */
typedef struct move {
    int id;   /* its index in its list */
    int card; /* an index into the hand */
    card_kind kind;
    int target;
    bool converted; /* the card is not of that kind */
} move;

typedef struct move_list {
    move moves[MAX_MOVES];
    int count;
} move_list;

/* The hand as it counts for its holder: after locked conversions. */
pile hand_as_held(const player *p);

/* Every way to use a card as `kind` on `target`, when the game calls for one. */
move_list moves_of_kind(const game *g, int seat, card_kind kind, int target);

/* Every legal move in the play phase. */
move_list moves_on_turn(const game *g, int seat);

bool has_cards(const player *p);

#endif
