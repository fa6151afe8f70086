/* The game's side of the monster workload: its leaves, and the writing of its senses. */
#ifndef LARCH_BENCH_MONSTER_GAME_H
#define LARCH_BENCH_MONSTER_GAME_H

#include "leaves.h"
#include "support.h"

typedef struct sense_keys {
    larch_key hp, dist_home, dist_target, casting, stunned, force_back, has_target, skill_ready;
} sense_keys;

typedef struct monster_game {
    larch_library *library;
    const larch_program *program;
    wl_effects *effects; /* by the unit's `user` */
    sense_keys keys;
} monster_game;

extern const leaf monster_leaves[];

monster_game open_monster_game(uint32_t units, larch_access access);
void close_monster_game(monster_game *game);

sense_keys find_sense_keys(void);
void write_senses(const sense_keys *keys, larch_world *world, larch_unit unit, const wl_senses *senses);
uint32_t monster_checksum(const monster_game *game, uint32_t units);

#endif
