/* The rules. They never decide for a player: wherever there is a choice, they ask. */
#ifndef CARD_TABLE_RULES_H
#define CARD_TABLE_RULES_H

#include "questions.h"

/* ---- turns.c ---- */

/* Plays one turn and passes it on. */
void play_turn(game *g);
void play_phase(game *g, int seat);

/* ---- effects.c ---- */

/* Offers the moves, and carries out the one that is picked. Returns false if they are all refused. */
bool offer_moves(game *g, int seat, const char *topic, const move_list *moves);
void steal_card(game *g, int thief, int victim, const char *topic);

/* ---- life.c ---- */

/* Takes one life. `source` may be NOBODY. */
void hurt(game *g, int victim, int source);
void heal(game *g, int seat);

/* ---- skills.c: the moments at which skills trigger ---- */

/* Returns how many of the turn's cards the skills have stood in for. */
int skills_before_drawing(game *g, int seat);
void skills_after_turn(game *g, int seat);
void skills_after_parry(game *g, int seat, int attacker);
void skills_after_harm(game *g, int seat, int source);
void skills_after_fall(game *g, int fallen);

#endif
