/* What comes in the box: the deck, the characters and their brains. One box serves any number of games. */
#ifndef CARD_TABLE_BOX_H
#define CARD_TABLE_BOX_H

#include "cards.h"

#include <larch/larch.h>

enum { SEAT_COUNT = 5, MAX_CHARACTERS = 32, MAX_CONVERSIONS = 2 };

/* The record Conversion: cards of that suit and kind may be used `as` another kind. If `locked`, they are that kind. */
typedef struct conversion {
    card_suit suit;
    card_kind kind, as;
    bool locked;
} conversion;

/* The rules' side of a character, which its brain file gives as defaults of keys. */
typedef struct character {
    char name[24];
    const larch_program *brain;
    int max_life, taunt;
    card_suit liked_suit;
    card_kind liked_kind;
    bool has[SKILL_COUNT];
    conversion conversions[MAX_CONVERSIONS];
    int conversion_count;
} character;

typedef struct box {
    larch_library *library;
    larch_report_fn *report;
    void *context;
    pile deck;
    character cast[MAX_CHARACTERS];
    int cast_count;
    const larch_program *random_brain;
} box;

/* Reads TREES/card_table/box.json and the brains that it names; null is the stock trees. Returns false, having
 * reported why, if anything is wrong. Close the box either way. */
bool open_box(box *b, const char *trees, larch_report_fn *report, void *context);
void close_box(box *b);

#endif
