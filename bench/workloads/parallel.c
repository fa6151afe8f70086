/* parallel.json, and the same soldier with a step counter for each action. */
#include "harness.h"

enum { STAGGER = 1, STRAFE, AIM, FIRE, RELOAD, MARCH, SCAN, REST, EAT };
enum {
    STRAFE_TICKS = 4,
    AIM_TICKS = 2,
    RELOAD_TICKS = 5,
    MARCH_TICKS = 5,
    SCAN_TICKS = 3,
    REST_TICKS = 4,
    EAT_TICKS = 2
};

/* ---- By hand ---- */

typedef enum task { NO_TASK, FIGHTING, TRAVELLING, CAMPING } task;

/* An action of the task in hand whose step is 0 has finished. */
typedef struct soldier {
    wl_effects effects;
    wl_senses senses;
    uint8_t task, strafe, aim, reload, march, scan, rest, eat;
} soldier;

static inline void change_task(soldier *s, task next) {
    if (s->task == next) return;
    if (s->task == FIGHTING) {
        stop(&s->effects, STRAFE, &s->strafe);
        stop(&s->effects, AIM, &s->aim);
        stop(&s->effects, RELOAD, &s->reload);
    } else if (s->task == TRAVELLING) {
        stop(&s->effects, MARCH, &s->march);
        stop(&s->effects, SCAN, &s->scan);
    } else if (s->task == CAMPING) {
        stop(&s->effects, REST, &s->rest);
        stop(&s->effects, EAT, &s->eat);
    }
    s->task = next;
}

/* False if there is no fight to be had. */
static inline bool fight(soldier *s) {
    bool starting = s->task != FIGHTING, strafing = starting || s->strafe;
    if (!s->senses.has_target || (strafing && s->senses.dist_target >= 18)) {
        if (!starting) change_task(s, NO_TASK);
        return false;
    }
    if (strafing) carry_on(&s->effects, STRAFE, &s->strafe, STRAFE_TICKS);
    if ((starting || s->aim) && carry_on(&s->effects, AIM, &s->aim, AIM_TICKS)) wl_act(&s->effects, FIRE);
    if (starting || s->reload) {
        carry_on(&s->effects, RELOAD, &s->reload, RELOAD_TICKS);
        if (s->senses.skill_ready) stop(&s->effects, RELOAD, &s->reload);
    }
    change_task(s, s->strafe || s->aim || s->reload ? FIGHTING : NO_TASK);
    return true;
}

static inline void travel(soldier *s) {
    bool arrived = carry_on(&s->effects, MARCH, &s->march, MARCH_TICKS);
    if (!arrived) carry_on(&s->effects, SCAN, &s->scan, SCAN_TICKS);
    bool over = arrived || s->senses.hp < 0.25f;
    if (over) {
        stop(&s->effects, MARCH, &s->march);
        stop(&s->effects, SCAN, &s->scan);
    }
    change_task(s, over ? NO_TASK : TRAVELLING);
}

static inline void camp(soldier *s) {
    if (s->task == TRAVELLING) change_task(s, NO_TASK);
    bool starting = s->task != CAMPING;
    bool rested = carry_on(&s->effects, REST, &s->rest, REST_TICKS);
    if (starting || s->eat) carry_on(&s->effects, EAT, &s->eat, EAT_TICKS);
    s->task = rested ? NO_TASK : CAMPING;
}

static inline void think(soldier *s) {
    if (s->senses.stunned) {
        wl_act(&s->effects, STAGGER);
        change_task(s, NO_TASK);
    } else if (!fight(s)) {
        if (s->senses.dist_home > 4)
            travel(s);
        else
            camp(s);
    }
}

static void churn_soldiers(game *g) {
    CHURN_RECORDS(g, soldier);
}

static void soldiers_think(game *g) {
    for (soldier *each = g->records, *end = each + g->count; each < end; each++) think(each);
}

/* ---- Larch ---- */

#define LEAVES(X)                              \
    X(Stagger, STAGGER, 1, note_halt)          \
    X(Strafe, STRAFE, STRAFE_TICKS, note_halt) \
    X(Aim, AIM, AIM_TICKS, note_halt)          \
    X(Fire, FIRE, 1, note_halt)                \
    X(Reload, RELOAD, RELOAD_TICKS, note_halt) \
    X(March, MARCH, MARCH_TICKS, note_halt)    \
    X(Scan, SCAN, SCAN_TICKS, note_halt)       \
    X(Rest, REST, REST_TICKS, note_halt)       \
    X(Eat, EAT, EAT_TICKS, note_halt)

LEAVES(LEAF_CALLBACKS)

static void open_soldiers(game *g) {
    static const leaf leaves[] = {LEAVES(LEAF_ROW){0}};
    open_brain(g, leaves, BENCH_FOLDER "/workloads/parallel.json");
}

const workload parallel_workload = {
    "parallel",
    .by_hand = {sizeof(soldier), NULL, churn_soldiers, soldiers_think},
    .larch = {sizeof(wl_effects), open_soldiers, churn_keys, step_world},
};
