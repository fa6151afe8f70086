/* Plays a scene that is written in the test, and keeps a log of its events. Times are milliseconds of game time.
 *
 * A line of the log reads "wolf hit target=ann damage=10", and patterns are those of the shell: "wolf hit *". When a
 * test ends, the stage checks that there was no fault, and no message that the test did not take. */
#ifndef LARCH_TESTS_STAGE_H
#define LARCH_TESTS_STAGE_H

#include "arena/game.h"
#include "support/rig.h"

enum { NEVER = -1, TICK = 250 };

/* Unless a test says otherwise, all have 100 hp and 10 attack, take 4 steps a second and strike once a second. */
#define MONSTER(id, name, attributes, content) \
    "<monster id='" #id "' name='" name "' " attributes ">" content "</monster>"
#define SPAWN(id, x, y, attributes) "<spawn id='" #id "' monster_id='" #id "' x='" #x "' y='" #y "' " attributes "/>"
#define PLAYER(name, x, y, attributes, script) \
    "<player name='" name "' x='" #x "' y='" #y "' " attributes ">" script "</player>"
#define KEYS(attributes) "<keys " attributes "/>"

/* NOLINTBEGIN(bugprone-macro-parentheses): these join string literals */
#define TOUGH "hp='10000' "
#define HERO(name, x, y, script) PLAYER(name, x, y, TOUGH, script)
#define ARCHER(name, x, y, script) PLAYER(name, x, y, TOUGH "attack_range='32'", script)
#define WOLF(attributes, content) MONSTER(1, "wolf", attributes, KEYS("patrol_range='0'") content)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Most scenes have one monster, which starts here. */
#define DEN SPAWN(1, 10, 10, "")
#define DEN_CELL ((cell){10, 10})

/* Walls round 16,10, two cells from it. */
#define TOWER                                                                                      \
    "<wall x='14' y='8' width='5'/><wall x='14' y='12' width='5'/><wall x='14' y='8' height='5'/>" \
    "<wall x='18' y='8' height='5'/>"

extern arena *game;

void use_stage(TCase *tests);

/* A file in memory, which hides one of that name on the disk. The stage's are "scene.xml" and "monsters.xml". */
void put_file(const char *path, const char *text);
void put_tables(const char *monsters, const char *scene); /* their content; the map is 60 by 30 */

/* Closes the last arena and opens another, null on errors. The log carries on if `def` has a save. */
arena *open_stage(arena_def def);
void stage(const char *monsters, const char *scene);

void play_until(int ms);
int now(void);

/* Plays until then, and gives the farthest that the actor got from that cell. */
int farthest(const char *name, cell from, int until_ms);

/* Plays until the actor is at that cell, and gives the time; NEVER if that is not by `limit_ms`. */
int arrival(const char *name, cell at, int limit_ms);

/* The first actor of that name that is on the map, else the first that is not. */
actor *the(const char *name);
int gap(const char *name, const char *other);
larch_value key_of(const char *name, const char *key);
const char *target_of(const char *name); /* by its brain's key; "" for none */

int when(const char *pattern);
int when_after(int ms, const char *pattern);
int count(const char *pattern);
int count_between(int from_ms, int to_ms, const char *pattern);
const char *states(const char *name); /* "IDLE CHASE ATTACK" */
const char *log_text(void);

/* Takes the messages so far, each as "file:line: message\n". */
const char *take_messages(void);

#define assert_about(value, low, high)                                                                              \
    do {                                                                                                            \
        int actual = (value);                                                                                       \
        ck_assert_msg(actual >= (low) && actual <= (high), "%s is %d, not from %d to %d:\n%.1500s", #value, actual, \
                      (int)(low), (int)(high), log_text());                                                         \
    } while (0)

#define assert_count(pattern, expected) assert_about(count(pattern), expected, expected)
#define assert_happens(pattern) assert_about(count(pattern), 1, INT32_MAX)
#define assert_never(pattern) assert_count(pattern, 0)
#define assert_at(name, x, y) assert_about(cells_between(the(name)->at, (cell){x, y}), 0, 0)
#define assert_unset(name, key) ck_assert_int_eq(key_of(name, key).type, LARCH_NONE)

#endif
