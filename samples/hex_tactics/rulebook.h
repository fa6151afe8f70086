/* What the data tables say. It does not change during a battle. */
#ifndef HEX_TACTICS_RULEBOOK_H
#define HEX_TACTICS_RULEBOOK_H

#include <larch/larch.h>

enum {
    NAME_SIZE = 24,
    MOST_WEAPONS = 4,
    MOST_KINDS = 16,
    MOST_TERRAINS = 8,
    MOST_COLUMNS = 24,
    MOST_ROWS = 16,
    LARGEST_ARMY = 8,
    MOST_MOVES = 5,
};

typedef struct weapon {
    char name[NAME_SIZE];
    int32_t damage, blows;
    int32_t min_range, max_range;
    float attack_weight;  /* 0 forbids attacking with it */
    float defence_weight; /* the defender answers with the highest damage times this; 0 forbids answering */
    bool slows;           /* whom it hits deals half damage until the end of their own turn */
    bool backstabs;       /* double damage in an attack, with an ally on the far side of the target */
} weapon;

typedef struct troop_kind {
    char name[NAME_SIZE];
    int32_t hp, moves, worth;
    weapon weapons[MOST_WEAPONS];
    int weapon_count;
} troop_kind;

typedef struct terrain {
    char symbol;
    int32_t move_cost;
    int32_t cover;        /* percent of each blow that it takes away */
    int32_t healing;      /* hit points at the start of a turn */
    char name[NAME_SIZE]; /* the start of its description, or its symbol */
} terrain;

typedef struct rulebook {
    troop_kind kinds[MOST_KINDS];
    terrain terrains[MOST_TERRAINS];
    int kind_count, terrain_count;
    int columns, rows;
    uint8_t map[MOST_ROWS][MOST_COLUMNS]; /* indices into `terrains` */
    int army_size;
    int rounds; /* after so many, the battle is a draw */
} rulebook;

/* Reads troops.json and battlefield.json in TREES/hex_tactics. Returns false, having reported each problem. */
bool read_rulebook(rulebook *rules, const char *trees, larch_report_fn *report, void *context);

#endif
