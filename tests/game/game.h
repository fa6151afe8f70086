/* A small game on top of the rig. Its leaves:
 *
 *   Act    what="walk" ticks="2" can="{flag}"   Succeeds on that tick, by default never. Notes "walk:1", "walk:2" from
 *                                               its state, and "walk:halt". `can` is its answer to can_start.
 *   Note   text="hello"                         Notes the text, with "@7" after it for a unit whose user is 7.
 *   Hook, IsolatedHook                          Call `game_hook` and succeed.
 *   Deal   cards="{hand}"                       Fills a list with `game_deck`.
 *
 * It also declares the enum Mood, the record Card, and the event `hit` with `attacker` and `damage`. */
#ifndef LARCH_TESTS_GAME_H
#define LARCH_TESTS_GAME_H

#include "support/rig.h"

enum { MS = 1000, FRAME = 16667 };
enum { CALM, ANGRY };

typedef struct card {
    int32_t level;
    float cost;
    larch_entity owner;
} card;

enum { DECK_SIZE = 5 };
extern const card game_deck[DECK_SIZE];
extern void (*game_hook)(larch_call *call);

rig *game_open(void);

/* Replaces the rig's world. */
void game_new_world(rig *r, larch_world_def def);

/* Loads, and insists that it worked. */
const larch_program *game_load(rig *r, const char *nodes);
const larch_program *game_load_file(rig *r, const char *path, const char *text);

/* Of the last program, unless `def` names one. */
larch_unit game_spawn(rig *r, larch_unit_def def);

void game_note(rig *r, const char *text);

/* These give the calls since the last time that either was used. */
const char *game_calls(rig *r);
const char *game_step(rig *r, int ms);

larch_setting setting(const char *name, larch_value value);
float float_of(rig *r, larch_unit unit, const char *key);
bool same_unit(larch_unit a, larch_unit b);

/* For the text that rig_load_nodes takes. */
#define END_MAIN "</BehaviorTree>"
#define TREE(name, nodes) "<BehaviorTree ID='" name "'>" nodes "</BehaviorTree>"
#define ON(event, nodes) TREE("On_" event, "<OnEvent event='" event "'>" nodes "</OnEvent>")
#define ACT(what) "<Act what='" what "'/>"
#define NOTE(text) "<Note text='" text "'/>"
#define DO(code) "<Do code=\"" code "\"/>"
#define IF(code) "<Test if=\"" code "\"/>"
#define SEQUENCE(nodes) "<Sequence>" nodes "</Sequence>"
#define ROW(test, nodes) "<ReactiveSequence>" IF(test) nodes "</ReactiveSequence>"
#define CHAIN(rows) "<PriorityChain>" rows "</PriorityChain>"

#define assert_calls(r, expected) ck_assert_str_eq(game_calls(r), expected)
#define assert_step(r, ms, expected) ck_assert_str_eq(game_step(r, ms), expected)
#define assert_quiet(r) ck_assert_msg(!*(r)->messages, "%.1500s", (r)->messages)
#define assert_between(value, low, high) \
    ck_assert_msg((value) >= (low) && (value) <= (high), "%s is %g", #value, (double)(value))

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

#endif
