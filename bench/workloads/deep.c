/* deep.json, and the same guard as a state machine. */
#include "harness.h"

enum { CALL_FOR_HELP = 1, FLEE, DRINK, CHASE, CAST, SWING, GIVE_UP, WALK_HOME, TELEPORT, PATROL, LOOK_AROUND, SIT };
enum { WALK_TICKS = 3, SWING_TICKS = 2, LOOK_TICKS = 2 };

/* ---- By hand ---- */

typedef enum activity {
    DECIDING,
    FLEEING,
    HIDING,
    OPENING_POTION,
    ENGAGING,
    CHASING,
    ATTACKING,
    WINDING_UP,
    CATCHING_BREATH,
    SWINGING,
    RECOVERING,
    WALKING_HOME,
    NEARING_HOME,
    PATROLLING,
    LOOKING,
    PAUSING,
    SITTING
} activity;

typedef struct guard {
    wl_effects effects;
    wl_senses senses;
    larch_time deadline, help_ready, cast_ready, sit_ready;
    uint8_t doing, step, rounds;
} guard;

/* These end in a change of activity. They return whether the new one gets this tick too. */
static inline bool go(guard *g, activity next) {
    g->doing = next;
    return true;
}

static inline bool go_until(guard *g, activity next, larch_time deadline) {
    g->deadline = deadline;
    return go(g, next);
}

static inline bool finish(guard *g) {
    g->doing = DECIDING;
    return false;
}

static inline bool finish_with(guard *g, uint32_t action) {
    wl_act(&g->effects, action);
    return finish(g);
}

static inline bool decide(guard *g, larch_time now) {
    if (!g->senses.has_target) {
        g->rounds = 0;
        return g->senses.dist_home > 16 ? go_until(g, WALKING_HOME, now + 800 * MS) : go(g, PATROLLING);
    }
    if (g->senses.hp >= 0.25f) return go(g, ENGAGING);
    if (now >= g->help_ready) {
        wl_act(&g->effects, CALL_FOR_HELP);
        g->help_ready = now + 5000 * MS;
    }
    return go_until(g, FLEEING, now + 600 * MS);
}

static inline bool next_swing(guard *g) {
    return g->senses.has_target ? go(g, SWINGING) : finish_with(g, GIVE_UP);
}

static inline bool next_waypoint(guard *g, larch_time now) {
    if (g->senses.has_target) return finish(g);
    if (++g->rounds < 2) return go(g, PATROLLING);
    if (now < g->sit_ready) return finish(g);
    wl_act(&g->effects, SIT);
    return go_until(g, SITTING, now + 500 * MS);
}

static inline bool advance(guard *g, larch_time now) {
    wl_effects *effects = &g->effects;
    const wl_senses *s = &g->senses;
    bool due = now >= g->deadline;
    switch ((activity)g->doing) {
    case DECIDING: return decide(g, now);
    case FLEEING: return carry_on(effects, FLEE, &g->step, WALK_TICKS) && go(g, HIDING);
    case HIDING: return due ? go(g, ENGAGING) : s->dist_target > 12 && go_until(g, OPENING_POTION, now + 200 * MS);
    case OPENING_POTION: return due && finish_with(g, DRINK);
    case ENGAGING: return s->dist_target < 6 ? go(g, ATTACKING) : go_until(g, CHASING, now + 700 * MS);
    case CHASING:
        if (!due)
            return carry_on(effects, CHASE, &g->step, WALK_TICKS) && go(g, s->dist_target < 6 ? ATTACKING : CHASING);
        stop(effects, CHASE, &g->step);
        return finish_with(g, GIVE_UP);
    case ATTACKING:
        if (now >= g->cast_ready && s->skill_ready) return go_until(g, WINDING_UP, now + 200 * MS);
        g->rounds = 0;
        return next_swing(g);
    case WINDING_UP:
        if (!due) return false;
        wl_act(effects, CAST);
        return go_until(g, CATCHING_BREATH, now + 300 * MS);
    case CATCHING_BREATH:
        if (!due) return false;
        g->cast_ready = now + 2000 * MS;
        return finish(g);
    case SWINGING: return carry_on(effects, SWING, &g->step, SWING_TICKS) && go_until(g, RECOVERING, now + 100 * MS);
    case RECOVERING: return due && (++g->rounds < 3 ? next_swing(g) : finish(g));
    case WALKING_HOME: return carry_on(effects, WALK_HOME, &g->step, WALK_TICKS) && go(g, NEARING_HOME);
    case NEARING_HOME: return due ? finish_with(g, TELEPORT) : s->dist_home <= 16 && finish(g);
    case PATROLLING:
        if (!carry_on(effects, PATROL, &g->step, WALK_TICKS)) return false;
        return s->dist_target < 8 ? go(g, LOOKING) : go_until(g, PAUSING, now + 200 * MS);
    case LOOKING: return carry_on(effects, LOOK_AROUND, &g->step, LOOK_TICKS) && next_waypoint(g, now);
    case PAUSING: return due && next_waypoint(g, now);
    case SITTING:
        if (!due) return false;
        g->sit_ready = now + 3000 * MS;
        return finish(g);
    }
    return false;
}

static void churn_guards(game *g) {
    CHURN_RECORDS(g, guard);
}

static void guards_think(game *g) {
    larch_time now = (larch_time)(g->round + 1) * ROUND_US;
    for (guard *each = g->records, *end = each + g->count; each < end; each++)
        while (advance(each, now)) continue;
}

/* ---- Larch ---- */

#define LEAVES(X)                                     \
    X(CallForHelp, CALL_FOR_HELP, 1, note_halt)       \
    X(Flee, FLEE, WALK_TICKS, note_halt)              \
    X(Drink, DRINK, 1, note_halt)                     \
    X(Chase, CHASE, WALK_TICKS, note_halt)            \
    X(Cast, CAST, 1, note_halt)                       \
    X(Swing, SWING, SWING_TICKS, note_halt)           \
    X(GiveUp, GIVE_UP, 1, note_halt)                  \
    X(WalkHome, WALK_HOME, WALK_TICKS, note_halt)     \
    X(Teleport, TELEPORT, 1, note_halt)               \
    X(Patrol, PATROL, WALK_TICKS, note_halt)          \
    X(LookAround, LOOK_AROUND, LOOK_TICKS, note_halt) \
    X(Sit, SIT, 1, note_halt)

LEAVES(LEAF_CALLBACKS)

static void open_guards(game *g) {
    static const leaf leaves[] = {LEAVES(LEAF_ROW){0}};
    open_brain(g, leaves, BENCH_FOLDER "/workloads/deep.json");
}

const workload deep_workload = {
    "deep",
    .by_hand = {sizeof(guard), NULL, churn_guards, guards_think},
    .larch = {sizeof(wl_effects), open_guards, churn_keys, step_world},
};
