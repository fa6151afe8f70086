#include "monster_game.h"

#include <stdlib.h>

#define LEAVES(X)                             \
    X(ReturnHome, WL_RETURN_HOME, 3, wl_halt) \
    X(Flee, WL_FLEE, 3, wl_halt)              \
    X(Leash, WL_LEASH, 1, wl_halt)            \
    X(DropTarget, WL_DROP_TARGET, 1, wl_halt) \
    X(Acquire, WL_ACQUIRE, 1, wl_halt)        \
    X(Cast, WL_CAST, 1, wl_halt)              \
    X(Attack, WL_ATTACK, 1, wl_halt)          \
    X(Chase, WL_CHASE, 3, wl_halt)            \
    X(WalkHome, WL_WALK_HOME, 3, wl_halt)     \
    X(Patrol, WL_PATROL, 3, wl_halt)          \
    X(Idle, WL_IDLE, 3, wl_halt)

LEAVES(LEAF_CALLBACKS)

const leaf monster_leaves[] = {LEAVES(LEAF_ROW){0}};

monster_game open_monster_game(uint32_t units, larch_access access) {
    monster_game game = {strict_library(), .effects = calloc(units, sizeof(wl_effects)), .keys = find_sense_keys()};
    if (!game.effects) exit(1);
    for (uint32_t u = 0; u < units; u++)
        ((volatile wl_effects *)game.effects)[u].digest = 0; /* no page faults while timing */
    define_leaves(game.library, monster_leaves, access, game.effects);
    game.program = larch_load(game.library, BENCH_FOLDER "/monster.xml");
    return game;
}

void close_monster_game(monster_game *game) {
    larch_library_destroy(game->library);
    free(game->effects);
}

sense_keys find_sense_keys(void) {
    return (sense_keys){
        .hp = larch_key_named("hp"),
        .dist_home = larch_key_named("dist_home"),
        .dist_target = larch_key_named("dist_target"),
        .casting = larch_key_named("casting"),
        .stunned = larch_key_named("stunned"),
        .force_back = larch_key_named("force_back"),
        .has_target = larch_key_named("has_target"),
        .skill_ready = larch_key_named("skill_ready"),
    };
}

void write_senses(const sense_keys *keys, larch_world *world, larch_unit unit, const wl_senses *senses) {
    larch_set_float(world, unit, keys->hp, senses->hp);
    larch_set_float(world, unit, keys->dist_home, senses->dist_home);
    larch_set_float(world, unit, keys->dist_target, senses->dist_target);
    larch_set_bool(world, unit, keys->casting, senses->casting);
    larch_set_bool(world, unit, keys->stunned, senses->stunned);
    larch_set_bool(world, unit, keys->force_back, senses->force_back);
    larch_set_bool(world, unit, keys->has_target, senses->has_target);
    larch_set_bool(world, unit, keys->skill_ready, senses->skill_ready);
}

uint32_t monster_checksum(const monster_game *game, uint32_t units) {
    uint32_t checksum = 0;
    for (uint32_t u = 0; u < units; u++) checksum += wl_fold(&game->effects[u], u);
    return checksum;
}
