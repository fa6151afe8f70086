#include "monster_game.h"

#include <stdlib.h>

typedef struct progress {
    uint8_t step;
} progress;

static const larch_state_def progress_fields[] = {LARCH_STATE(progress, step, LARCH_INT), {0}};

static inline wl_effects *effects_of(const larch_call *call) {
    return (wl_effects *)larch_context(call) + larch_user(call);
}

static inline larch_status instant(larch_call *call, uint32_t action) {
    wl_act(effects_of(call), action);
    return LARCH_SUCCESS;
}

static inline larch_results instant_batch(larch_call *call, uint32_t action) {
    wl_effects *effects = larch_context(call);
    const uint64_t *users = larch_user_column(call);
    for (larch_lanes rest = call->lanes; rest; rest &= rest - 1)
        wl_act(&effects[users[larch_lowest_lane(rest)]], action);
    return (larch_results){.success = call->lanes};
}

static inline larch_status lasting(larch_call *call, uint32_t action) {
    progress *state = larch_state(call);
    return wl_step(effects_of(call), action, state->step++) ? LARCH_SUCCESS : LARCH_RUNNING;
}

static inline larch_results lasting_batch(larch_call *call, uint32_t action) {
    progress *states = larch_state_column(call);
    wl_effects *effects = larch_context(call);
    const uint64_t *users = larch_user_column(call);
    larch_lanes done = 0;
    for (larch_lanes rest = call->lanes; rest; rest &= rest - 1) {
        size_t lane = larch_lowest_lane(rest);
        done |= (larch_lanes)wl_step(&effects[users[lane]], action, states[lane].step++) << lane;
    }
    return (larch_results){.success = done, .running = call->lanes & ~done};
}

/* Each leaf is a function of its own, as in a game. X(name, action, kind) */
#define LEAVES(X)                          \
    X(ReturnHome, WL_RETURN_HOME, lasting) \
    X(Flee, WL_FLEE, lasting)              \
    X(Leash, WL_LEASH, instant)            \
    X(DropTarget, WL_DROP_TARGET, instant) \
    X(Acquire, WL_ACQUIRE, instant)        \
    X(Cast, WL_CAST, instant)              \
    X(Attack, WL_ATTACK, instant)          \
    X(Chase, WL_CHASE, lasting)            \
    X(WalkHome, WL_WALK_HOME, lasting)     \
    X(Patrol, WL_PATROL, lasting)          \
    X(Idle, WL_IDLE, lasting)

#define CALLBACKS(name, action, kind)                          \
    static larch_status tick_##name(larch_call *call) {        \
        return kind(call, action);                             \
    }                                                          \
    static larch_results tick_batch_##name(larch_call *call) { \
        return kind##_batch(call, action);                     \
    }                                                          \
    static void halt_##name(larch_call *call) {                \
        wl_halt(effects_of(call), action);                     \
    }

LEAVES(CALLBACKS)

static void define_leaves(larch_library *library, larch_access access, wl_effects *effects) {
    enum { instant_lasts, lasting_lasts };
#define ROW(name, action, kind) {#name, tick_##name, tick_batch_##name, halt_##name, kind##_lasts},
    static const struct {
        const char *name;
        larch_status (*tick)(larch_call *call);
        larch_results (*tick_batch)(larch_call *call);
        void (*halt)(larch_call *call);
        bool lasts;
    } leaves[] = {LEAVES(ROW)};
    for (size_t i = 0; i < sizeof leaves / sizeof *leaves; i++) {
        larch_leaf_def def = {.name = leaves[i].name, .access = access, .context = effects};
        if (access == LARCH_BATCH)
            def.tick_batch = leaves[i].tick_batch;
        else
            def.tick = leaves[i].tick;
        if (leaves[i].lasts) {
            def.halt = leaves[i].halt;
            def.state = progress_fields;
            def.state_size = sizeof(progress);
        }
        larch_define_leaf(library, &def);
    }
}

monster_game open_monster_game(uint32_t units, larch_access access) {
    monster_game game = {.library = strict_library(), .effects = calloc(units, sizeof(wl_effects))};
    if (!game.effects) exit(1);
    for (uint32_t u = 0; u < units; u++)
        ((volatile wl_effects *)game.effects)[u].digest = 0; /* no page faults while timing */
    define_leaves(game.library, access, game.effects);
    game.program = larch_load(game.library, BENCH_FOLDER "/monster.xml");
    game.hp = larch_find_key(game.program, "hp");
    game.dist_home = larch_find_key(game.program, "dist_home");
    game.dist_target = larch_find_key(game.program, "dist_target");
    game.casting = larch_find_key(game.program, "casting");
    game.stunned = larch_find_key(game.program, "stunned");
    game.force_back = larch_find_key(game.program, "force_back");
    game.has_target = larch_find_key(game.program, "has_target");
    game.skill_ready = larch_find_key(game.program, "skill_ready");
    return game;
}

void close_monster_game(monster_game *game) {
    larch_library_destroy(game->library);
    free(game->effects);
}

void write_senses(const monster_game *game, larch_world *world, larch_unit unit, const wl_senses *senses) {
    larch_set_float(world, unit, game->hp, senses->hp);
    larch_set_float(world, unit, game->dist_home, senses->dist_home);
    larch_set_float(world, unit, game->dist_target, senses->dist_target);
    larch_set_bool(world, unit, game->casting, senses->casting);
    larch_set_bool(world, unit, game->stunned, senses->stunned);
    larch_set_bool(world, unit, game->force_back, senses->force_back);
    larch_set_bool(world, unit, game->has_target, senses->has_target);
    larch_set_bool(world, unit, game->skill_ready, senses->skill_ready);
}

uint32_t monster_checksum(const monster_game *game, uint32_t units) {
    uint32_t checksum = 0;
    for (uint32_t u = 0; u < units; u++) checksum += wl_fold(&game->effects[u], u);
    return checksum;
}
