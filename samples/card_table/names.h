/* The enums that the rules, the trees and the data files share. Each list gives both the constants and their names. */
#ifndef CARD_TABLE_NAMES_H
#define CARD_TABLE_NAMES_H

/* clang-format off */
/* MEND and RIDDLE are skill cards: no deck has them, so they are used only by treating another card as one. */
#define KINDS(X) \
    X(ANY_KIND) X(STRIKE) X(PARRY) X(GROG) X(CUTLASS) X(WINDFALL) X(PLUNDER) X(MARKET) X(BROADSIDE) X(WAGER) X(FLARE) \
    X(MEND) X(RIDDLE)
#define SUITS(X) X(ANY_SUIT) X(ANCHORS) X(BELLS) X(COINS) X(DAGGERS)
#define ROLES(X) X(SECRET) X(CAPTAIN) X(MATE) X(MUTINEER) X(STOWAWAY)
#define SKILLS(X) X(FORAGE) X(PICKPOCKET) X(NIGHT_WATCH) X(RIPOSTE) X(SPITE) X(LARGESSE) X(SALVAGE)
#define OPTIONS(X) X(DRAW) X(HEAL) X(DISCARD) X(BLEED)
/* clang-format on */

#define AS_CONSTANT(name) name,
typedef enum card_kind { KINDS(AS_CONSTANT) KIND_COUNT } card_kind;
typedef enum card_suit { SUITS(AS_CONSTANT) SUIT_COUNT } card_suit;
typedef enum player_role { ROLES(AS_CONSTANT) ROLE_COUNT } player_role;
typedef enum skill { SKILLS(AS_CONSTANT) SKILL_COUNT } skill;
typedef enum option { OPTIONS(AS_CONSTANT) OPTION_COUNT } option;

/* Each ends with null. */
extern const char *const kind_names[], *const suit_names[], *const role_names[], *const skill_names[],
                                                                                     *const option_names[];

#endif
