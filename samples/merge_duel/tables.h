/* The designers' data: the files in trees/merge_duel/tables/. */
#ifndef MERGE_DUEL_TABLES_H
#define MERGE_DUEL_TABLES_H

#include <larch/larch.h>

enum { MAX_TILES = 64, MAX_ROWS = 32, MAX_OFFSETS = 16, MAX_ACTIVES = 8, NAME_SIZE = 24, NO_ROW = -1 };
enum { QUALITIES = 5, LEVELS = 5, POOLS = 3, DIG_STYLES = 3, POLICIES = 2, CERTAIN = 10000 };

/* Each list gives an enum and its names, for the tables and for the trees. */
/* clang-format off */
#define SKILLS(X)            \
    X(PROMOTE, "Promote")    \
    X(BLESS, "Bless")        \
    X(RECYCLE, "Recycle")    \
    X(REWRITE, "Rewrite")    \
    X(HASTE, "Haste")        \
    X(FAR_SIGHT, "FarSight") \
    X(BOSS, "Boss")          \
    X(NET, "Net")            \
    X(FIRE, "Fire")          \
    X(MIRROR, "Mirror")      \
    X(STEAL, "Steal")        \
    X(TRANSFORM, "Transform")
#define PASSIVES(X)            \
    X(THICK_GATE, "ThickGate") \
    X(SAVINGS, "Savings")      \
    X(DISCOUNT, "Discount")    \
    X(MUD, "Mud")              \
    X(DRUMS, "Drums")          \
    X(WHETSTONE, "Whetstone")  \
    X(BOUNTY, "Bounty")        \
    X(LUCK, "Luck")
/* clang-format on */
#define AS_CONSTANT(constant, name) constant,

typedef enum effect { SKILLS(AS_CONSTANT) PASSIVES(AS_CONSTANT) EFFECTS, FIRST_PASSIVE = THICK_GATE } effect;
extern const char *const effect_names[];

typedef enum role { FIGHTER, BANNER, SHOVEL } role;
typedef enum ground { ROCK, PATH, BURIED, OPEN } ground;

typedef struct weapon_row {
    char name[NAME_SIZE];
    int32_t type, quality, attack_percent;
} weapon_row;

typedef struct piece_row {
    char name[NAME_SIZE];
    role role;
    int32_t quality, weight, copies[POOLS], max_level;
    int32_t attack; /* of a fighter, damage at level 1; of a banner, the percent that each level adds to its camp's */
    float range;
    int32_t weapon_type, own_weapon, start_weapon; /* the weapons are rows, or NO_ROW */
} piece_row;

typedef struct rank_row {
    char name[NAME_SIZE];
    int32_t from_stars, to_stars;
    int32_t pools[POOLS], pool_count; /* one is picked for each game */
    int32_t dig_weights[DIG_STYLES], policy_weights[POLICIES], weapon_weights[QUALITIES], drop_weights[QUALITIES];
    int32_t advert_chance, drop_chance; /* out of CERTAIN */
} rank_row;

/* There is one for each effect. A weight of 0 keeps it out of the draw. */
typedef struct buff_row {
    int32_t weight, amount, cooldown_ms;
} buff_row;

/* Weights for the offsets `lowest`, `lowest` + 1 and so on. */
typedef struct offsets {
    int32_t lowest, count, weights[MAX_OFFSETS];
} offsets;

typedef struct buff_count_rule {
    offsets offsets;
    int32_t most, win_bonus, loss_bonus;
} buff_count_rule;

/* What the player brings to matchmaking. A streak of losses is negative. */
typedef struct standing {
    int32_t stars, actives, passives, streak;
} standing;

typedef struct match_rules {
    offsets stars;
    buff_count_rule actives, passives;
    int32_t streak_from;
    standing player;
} match_rules;

typedef struct battlefield {
    int width, tile_count;
    ground ground[MAX_TILES];
    int path[MAX_TILES], path_length; /* tiles, from the entrance to the gate */
    int32_t peaches, refresh_cost, refresh_cost_step, gate_health, attack_percent[LEVELS];
    int32_t first_wave_ms, wave_ms, wave_size, spawn_gap_ms, monster_health, growth_percent, step_ms;
} battlefield;

typedef struct tables {
    weapon_row weapons[MAX_ROWS];
    piece_row pieces[MAX_ROWS];
    rank_row ranks[MAX_ROWS];
    int weapon_count, piece_count, rank_count;
    int shovel; /* its row in `pieces` */
    buff_row buffs[EFFECTS];
    match_rules match;
    battlefield level;
} tables;

/* Where problems go: those of tables and rules, and Larch's own. */
typedef struct reporter {
    larch_report_fn *report;
    void *context;
} reporter;

/* `trees` holds the folder merge_duel/; null is the stock one. Returns false, having reported every problem. */
bool read_tables(tables *data, const char *trees, reporter problems);

/* Reports what shows only once a game is under way, blaming a table. Returns false. */
bool report_table(reporter problems, larch_severity severity, const char *file, const char *message);

#endif
