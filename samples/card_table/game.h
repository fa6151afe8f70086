/* One game: who sits where, who holds what, and how cards get from one place to another. */
#ifndef CARD_TABLE_GAME_H
#define CARD_TABLE_GAME_H

#include "box.h"

#include "common/json_lines.h"

enum { CAPTAIN_SEAT = 0, NOBODY = -1, MAX_HAND = 16, MAX_ROUNDS = 60 };

typedef struct player {
    const character *character;
    larch_unit mind;
    player_role role;
    int life, max_life;
    bool out;
    pile hand, gear;
} player;

typedef struct game {
    const box *box;
    larch_world *world;
    random_stream random;
    FILE *events;
    player players[SEAT_COUNT];
    pile deck, discards;
    int round, turn;                 /* `turn` is a seat */
    bool used_this_turn[KIND_COUNT]; /* by the player whose turn it is */
    player_role winner;              /* CAPTAIN stands for the mate too; SECRET while nobody has won */
    larch_answerer last_answerer;
    bool broken; /* a brain gave an answer that the rules do not allow */
} game;

typedef struct game_def {
    const box *box;
    uint64_t seed;
    FILE *events; /* may be null */
    bool plays_at_random[SEAT_COUNT];
    const character *characters[SEAT_COUNT]; /* those left null are drawn by lot */
} game_def;

/* Deals roles, characters and hands. Returns false when out of memory. End the game either way. */
bool start_game(game *g, const game_def *def);
void end_game(game *g);

bool is_over(const game *g);
bool has_won(const game *g, int seat);
int count_in_play(const game *g, player_role role);
player_role role_as_seen_by(const game *g, int viewer, int seat);

typedef struct seat_list {
    int seats[SEAT_COUNT];
    int count;
} seat_list;

/* Those still in the game, going round the table: from `first`, or from the seat after `seat` and without it. */
seat_list everyone_from(const game *g, int first);
seat_list everyone_but(const game *g, int seat);

/* Turns up to `count` cards off the deck, which is refilled from the discards. */
pile turn_up(game *g, int count);
void draw(game *g, int seat, int count);

/* A card that does not fit in the hand is discarded. */
void receive(game *g, int seat, card gained);
card discard(game *g, int seat, int index);

#endif
