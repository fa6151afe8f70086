/* What the scene and the monster table say. README.md describes the files. Times are in milliseconds. */
#ifndef ARENA_RULES_H
#define ARENA_RULES_H

#include "map.h"
#include "memory.h"

#include <larch/larch.h>

enum { MOST_SKILLS = 8, MOST_PLAYERS = 4096, MOST_MONSTERS = 200000, LARGEST_MAP = 4096 };

/* The start of every record that has an id. Tables of them are sorted by it. */
typedef struct row {
    int32_t id;
    uint32_t line;
} row;

/* Null if there is none. */
const void *find_row(const void *rows, size_t count, size_t size, int32_t id);

#define FIND_ROW(table, id) find_row((table).rows, (table).count, sizeof *(table).rows, id)

#define TABLE_OF(type) \
    struct {           \
        type *rows;    \
        size_t count;  \
    }

/* ---- The monster table ---- */

/* The kit's `type`, so a brain's `type_priorities` are in this order. */
typedef enum rank { RANK_PLAYER, RANK_SUMMON, RANK_NORMAL, RANK_ELITE, RANK_BOSS, RANK_COUNT } rank;

extern const char *const rank_names[RANK_COUNT + 1];

typedef struct stats {
    int32_t level, hp, attack, defense;
    int32_t move_speed; /* cells a second */
} stats;

typedef struct skill {
    row row;
    const char *name;
    int32_t range, damage, cooldown, cast_time, stun_time;
} skill;

typedef struct known_skill {
    const skill *skill;
    float probability;
    int32_t phase;
} known_skill;

typedef struct item {
    const char *name;
    float probability;
} item;

typedef struct drop_group {
    row row;
    TABLE_OF(item) items;
} drop_group;

typedef struct brain {
    const char *path;
    const larch_program *program;
} brain;

/* Values for a brain's keys. */
typedef TABLE_OF(larch_setting) settings;

typedef struct monster_type {
    row row;
    const char *name;
    rank rank;
    stats stats;
    const brain *brain;
    settings keys;
    known_skill skills[MOST_SKILLS];
    size_t skill_count;
    const drop_group *drops; /* may be null */
    int32_t exp, gold, corpse_time, loot_owner_time;
} monster_type;

/* ---- The scene ---- */

typedef struct spawn_point {
    row row;
    cell at;
    const monster_type *type;
    int32_t radius, count, respawn_ms;
    settings keys; /* after those of the type */
    const char *channel;
    bool outlasts_restart;
} spawn_point;

typedef enum verb {
    /* Tasks last until they are done, or another task begins. */
    VERB_STOP,
    VERB_MOVE,
    VERB_ATTACK,
    VERB_LOOT,
    /* These happen at once. */
    VERB_HEAL,
    VERB_TAUNT,
    VERB_STUN,
    VERB_ROOT,
    VERB_HIDE,
    VERB_LEAVE,
    VERB_SUMMON,
    VERB_DISMISS,
    VERB_COUNT
} verb;

typedef struct script_step {
    verb verb;
    int32_t at, duration;
    cell place;
    int32_t monster_id; /* 0 for any */
    size_t patient;     /* an index into the players */
    int32_t amount, blows, threat;
    bool loots, offline;
} script_step;

typedef struct player_def {
    const char *name;
    cell start;
    stats stats;
    int32_t attack_range, attack_interval;
    int32_t party;  /* 0 for none */
    int32_t repeat; /* the script starts over after this long; 0 for never */
    TABLE_OF(script_step) script;
} player_def;

typedef struct rules {
    TABLE_OF(skill) skills;
    TABLE_OF(drop_group) drop_groups;
    TABLE_OF(monster_type) monsters;
    TABLE_OF(brain) brains;
    map map;
    TABLE_OF(area) walls; /* as the scene gives them */
    TABLE_OF(spawn_point) spawn_points;
    TABLE_OF(player_def) players;
    larch_library *library;
    pool *memory;
} rules;

typedef struct rules_source {
    const char *scene;
    const char *trees; /* the folder of the stock brains */
    larch_resolver files;
    larch_library *library;
    larch_report_fn *report;
    void *context;
} rules_source;

/* Reads a scene, its monster table and their brains. Null, having reported every error, if there are any. */
rules *read_rules(const rules_source *source);

/* No unit may be running its brains, unless other rules have them too. Takes null. */
void free_rules(rules *r);

#endif
