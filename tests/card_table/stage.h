/* Sets up a position at the table. Seats 0 to 4 are the captain, the mate, two mutineers and the stowaway. */
#ifndef CARD_TABLE_TESTS_STAGE_H
#define CARD_TABLE_TESTS_STAGE_H

#include "card_table/rules.h"
#include "support/rig.h"

enum { THE_CAPTAIN, THE_MATE, A_MUTINEER, OTHER_MUTINEER, THE_STOWAWAY };

extern box stock_box;
extern game *const g;

/* Opens the stock box once for all tests, and checks after each that its game had no fault. */
void use_stage(TCase *tests);

/* Empty hands and 3 of 4 lives. `name` sits at `seat`; the others have no skills, or all do if it is null. */
void stage(int seat, const char *name);

#define CARDS(...) \
    { {__VA_ARGS__}, (int)(sizeof((card[]){__VA_ARGS__}) / sizeof(card)) }
#define HOLD(seat, ...) (g->players[seat].hand = (pile)CARDS(__VA_ARGS__))
#define C(kind) \
    { kind, ANCHORS, 5 }

/* The events called `what` so far, as their values of `field` with spaces between. */
const char *logged(const char *what, const char *field);

#define assert_life(seat, expected) ck_assert_int_eq(g->players[seat].life, expected)
#define assert_hand_size(seat, expected) ck_assert_int_eq(g->players[seat].hand.count, expected)
#define assert_answer(asked, expected, by)      \
    do {                                        \
        ck_assert_int_eq(asked, expected);      \
        ck_assert_int_eq(g->last_answerer, by); \
    } while (0)

#endif
