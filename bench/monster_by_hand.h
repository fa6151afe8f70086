/* monster.xml written by hand as nested ifs with its actions inlined. */
#ifndef LARCH_BENCH_MONSTER_BY_HAND_H
#define LARCH_BENCH_MONSTER_BY_HAND_H

#include "workload.h"

typedef struct {
    wl_effects effects;
    wl_senses senses;
    uint8_t running; /* the lasting action in progress, or 0 */
    uint8_t step;
} monster;

static inline void interrupt(monster *m) {
    if (m->running) wl_halt(&m->effects, m->running);
    m->running = 0;
}

static inline void instant(monster *m, uint8_t action) {
    wl_act(&m->effects, action);
    interrupt(m);
}

static inline bool lasting(monster *m, uint8_t action) {
    if (m->running != action) {
        interrupt(m);
        m->step = 0;
    }
    bool done = wl_step(&m->effects, action, m->step++);
    m->running = done ? 0 : action;
    return done;
}

static inline void think(monster *m) {
    const wl_senses *s = &m->senses;
    if (s->casting || s->stunned)
        interrupt(m);
    else if (s->force_back)
        lasting(m, WL_RETURN_HOME);
    else if (s->has_target && s->hp < 0.125f)
        lasting(m, WL_FLEE);
    else if (s->dist_home > 30)
        instant(m, WL_LEASH);
    else if (s->has_target && s->dist_target > 18)
        instant(m, WL_DROP_TARGET);
    else if (!s->has_target && s->dist_target < 3)
        instant(m, WL_ACQUIRE);
    else if (s->has_target) {
        if (s->skill_ready && s->dist_target < 10)
            instant(m, WL_CAST);
        else if (s->dist_target < 6)
            instant(m, WL_ATTACK);
        else
            lasting(m, WL_CHASE);
    } else if (s->dist_home > 16)
        lasting(m, WL_WALK_HOME);
    else if (m->running == WL_IDLE || lasting(m, WL_PATROL))
        lasting(m, WL_IDLE);
}

#endif
