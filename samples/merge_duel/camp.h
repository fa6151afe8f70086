/* The rules of the game, which are the same for both camps. Nothing here knows who is playing. */
#ifndef MERGE_DUEL_CAMP_H
#define MERGE_DUEL_CAMP_H

#include "common/json_lines.h"
#include "matchmaking.h"

/* A spot is where a piece can be: the bag's slots, then the board's tiles. */
enum { BAG_SLOTS = 5, MAX_SPOTS = BAG_SLOTS + MAX_TILES, NO_SPOT = -1 };
enum { FRAME_MS = 100, MAX_MONSTERS = 64 };

static inline bool is_on_board(int spot) {
    return spot >= BAG_SLOTS;
}

static inline int tile_of(int spot) {
    return spot - BAG_SLOTS;
}

static inline int spot_of(int tile) {
    return tile + BAG_SLOTS;
}

typedef struct piece {
    int32_t kind;  /* its row in the table */
    int32_t level; /* 0 where there is no piece */
    int32_t charge;
    bool blessed, hasted, far_sighted;
} piece;

typedef struct monster {
    int64_t health, full_health;
    int32_t walked_ms, held_until_ms;
    int number; /* counted from 1 in its camp */
} monster;

typedef struct skill_slot {
    effect own, acts_as; /* they differ for Transform */
    int32_t ready_ms;
} skill_slot;

typedef struct camp {
    const tables *data;
    reporter problems;
    FILE *events; /* may be null */
    struct camp *rival;
    int player;
    profile profile;
    random_stream random;
    int32_t time_ms;

    int32_t peaches, refreshes, pool[MAX_ROWS];
    ground ground[MAX_TILES];
    piece at[MAX_SPOTS];
    bool weapon_rolled[MAX_ROWS];
    int32_t weapon[MAX_ROWS]; /* by kind of piece: a row of the table, or NO_ROW */
    skill_slot skills[MAX_ACTIVES];
    int skill_count;

    monster monsters[MAX_MONSTERS];
    int monster_count, spawned, kills, gate_health;
    int last_monster_number;
    bool has_shield;
    int drops[QUALITIES];
} camp;

#define LOG_CAMP(camp, what, ...) \
    LOG_EVENT((camp)->events, what, NUMBER("player", (camp)->player), NUMBER("time_ms", (camp)->time_ms), __VA_ARGS__)

/* ---- camp.c: setting up, and what the other rules ask ---- */

/* Fills in the rest from the fields up to `random`, and pays for the first bag. Returns false if that was reported as
 * impossible. */
bool open_camp(camp *c);

const piece_row *row_of(const camp *c, int spot);
bool holds_piece(const camp *c, int spot); /* a shovel is none */
bool holds_fighter(const camp *c, int spot);
bool holds_shovel(const camp *c, int spot);
bool has_ground(const camp *c, int spot, ground wanted);
bool is_free_tile(const camp *c, int spot);
bool is_free_slot(const camp *c, int spot);
bool is_dig_site(const camp *c, int spot);
bool is_maxed(const camp *c, int spot);
float range_of(const camp *c, int spot);
int32_t passive_amount(const camp *c, effect passive); /* 0 without it */

typedef bool spot_test(const camp *c, int spot);
int first_spot(const camp *c, spot_test *test); /* or NO_SPOT */
int count_spots(const camp *c, spot_test *test);

/* ---- moves.c: the actions. One that is not legal returns false and changes nothing. `reason` goes to the log. ---- */

bool can_merge(const camp *c, int from, int onto);
bool can_move(const camp *c, int from, int onto);
/* As by dragging: it merges with what is there, or else they change places. */
bool move_piece(camp *c, int from, int onto, const char *reason);
bool dig(camp *c, int spot, const char *reason);
bool refresh_bag(camp *c, const char *reason);

/* ---- bag.c ---- */

int32_t refresh_cost(const camp *c);
bool can_refresh(const camp *c);
bool fill_pool(camp *c);
void buy_bag(camp *c); /* only if it can_refresh */
void gain_shovels(camp *c, int count);

/* ---- weapons.c ---- */

/* Puts a piece on a spot. The first fighter of a kind to reach the board rolls the weapon of them all. */
void put_piece(camp *c, int spot, piece p);
void roll_drop(camp *c);

/* ---- skills.c ---- */

void equip_skills(camp *c);
bool is_ready(const camp *c, const skill_slot *slot);
/* The camp whose spots the skill aims at. */
const camp *aimed_at(const camp *c, effect skill);
bool is_target(const camp *c, effect skill, int spot);
/* Returns false, and the skill stays as it was, unless it is ready and the target is legal. */
bool use_skill(camp *c, effect skill, int spot);

/* ---- combat.c ---- */

/* One frame: monsters come and walk, and pieces strike. */
void fight(camp *c);
void spawn_monster(camp *c, int32_t health_percent);
int step_of(const camp *c, const monster *m);
int foremost_step(const camp *c); /* or -1 */
void gain_shield(camp *c);

#endif
