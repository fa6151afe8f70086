/* The twelve questions that the rules put to a player. `topic` names the skill or card that asks, and `other` is the
 * seat of the other player concerned.
 *
 * Whatever a brain says, the result is legal: an answer that is not is reported, and marks the game as broken. With
 * nothing to choose from, or once the game is over, a question that can be refused is. */
#ifndef CARD_TABLE_QUESTIONS_H
#define CARD_TABLE_QUESTIONS_H

#include "moves.h"

enum { REFUSED = -1, NO_PRESET = -1 };

bool ask_invoke_skill(game *g, int seat, const char *topic, int other, bool frequent);
option ask_choose_option(game *g, int seat, const char *topic, option first, option second, int preset);
int ask_choose_player(game *g, int seat, const char *topic, const seat_list *candidates);
card_suit ask_name_suit(game *g, int seat, const char *topic, int other);

/* These give an index into `moves`, or REFUSED. */
int ask_use_card(game *g, int seat, const char *topic, const move_list *moves);
int ask_play_card(game *g, int seat, const char *topic, int other, const move_list *moves);

/* These give an index into `cards`, or REFUSED where that is allowed. */
int ask_choose_card(game *g, int seat, const char *topic, int other, const pile *cards);
int ask_pick_from_spread(game *g, int seat, const char *topic, const pile *cards, bool refusable);
int ask_give_card(game *g, int seat, const char *topic, const pile *cards, int *receiver);

/* These give an index into the hand. A discard that must be of one suit can be REFUSED; ANY_SUIT cannot. */
int ask_show_card(game *g, int seat, const char *topic, int other);
int ask_point_duel(game *g, int seat, const char *topic, int other);
int ask_discard(game *g, int seat, const char *topic, card_suit suit);

/* Lets every player see what one did to another. */
void announce_deed(game *g, int actor, int target, card_kind kind);

#endif
