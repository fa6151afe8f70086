/* A duel on a small board of its own, so that tuning the stock tables breaks no test of a rule:
 *
 *     x 0 1 2 3 4 5 6
 *   y 0 ^ ^ ^ ^ ^ ^ ^
 *     1 ^ ^ ^ ^ ^ ^ ^
 *     2 = = = = = = = gate
 *     3 ^ ^ ^ ^ ^ ^ ^
 *     4 ^ ^ ^ ^ ^ ^ ^
 *
 * A test calls prepare, may change `data`, calls begin, and then sets up its position. */
#ifndef MERGE_DUEL_TESTS_STAGE_H
#define MERGE_DUEL_TESTS_STAGE_H

#include "merge_duel/duel.h"
#include "support/rig.h"

#define AT(x, y) spot_of((y)*7 + (x))

/* Ranges 1.5, 2, 3 and 2; qualities 0, 0, 1 and 2. */
enum { BLADE, SPEAR, ARCHER, RIDER, FLAG, SPADE };

extern assets stock;
extern tables *const data;
extern rank_row *const only_rank;
extern duel game;
extern camp *const us, *const them;
extern char problems[1024]; /* the latest, as "file: message" */

/* The stock brains and tables, unchanged. */
void load_stock(void);
/* No buffs, monsters or adverts; digs OUTWARDS and favours the HIGHEST_LEVEL. */
void prepare(void);
bool try_to_begin(uint64_t seed);
/* With empty bags and no peaches. */
void begin_with_seed(uint64_t seed);
void begin(void);

void open_tile(int spot);
void bury_tile(int spot);
/* On the board it opens the tile too. */
void put(int spot, int kind, int level);
void give_ready_skill(effect skill);
void put_monster(int step);

void play_for(int ms);
/* How often the text is in our camp's events since the game began. */
int times_logged(const char *text);

/* Plays through the next decision, and gives it as "REASON FROM ONTO", "refresh" or "nothing". */
const char *decide(void);
const char *move_text(const char *reason, int from, int onto);
#define assert_decides(reason, from, onto) ck_assert_str_eq(decide(), move_text(reason, from, onto))
#define assert_waits() ck_assert_str_eq(decide(), "nothing")

/* Each count must be within four standard deviations of its weight's share. */
void assert_distributed(const int *counts, const int *weights, int size);
#define assert_shares(counts, ...) \
    assert_distributed(counts, (const int[]){__VA_ARGS__}, (int)(sizeof((const int[]){__VA_ARGS__}) / sizeof(int)))

#endif
