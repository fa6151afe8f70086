#include "cards.h"

#include <string.h>

void put_card(pile *to, card added) {
    to->cards[to->count++] = added;
}

card take_card(pile *from, int index) {
    card taken = from->cards[index];
    from->count--;
    memmove(&from->cards[index], &from->cards[index + 1], (size_t)(from->count - index) * sizeof(card));
    return taken;
}

void move_all_cards(pile *from, pile *to) {
    while (from->count) put_card(to, take_card(from, from->count - 1));
}

void shuffle(pile *cards, random_stream *random) {
    for (int left = cards->count; left > 1; left--)
        put_card(cards, take_card(cards, (int)random_draw(random, (uint32_t)left)));
}
