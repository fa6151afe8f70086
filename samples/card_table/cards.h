/* Cards and piles of them. */
#ifndef CARD_TABLE_CARDS_H
#define CARD_TABLE_CARDS_H

#include "names.h"

#include "common/random.h"

enum { MAX_CARDS = 128, HIGHEST_RANK = 13 };

/* The record Card. One that lies face down is shown as all zero: it could be any kind and any suit. */
typedef struct card {
    card_kind kind;
    card_suit suit;
    int rank;
} card;

typedef struct pile {
    card cards[MAX_CARDS];
    int count;
} pile;

void put_card(pile *to, card added);
card take_card(pile *from, int index);
void move_all_cards(pile *from, pile *to);
void shuffle(pile *cards, random_stream *random);

#endif
