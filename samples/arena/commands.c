/* Carrying out what the brains have asked for. */
#include "game.h"

#include <math.h>
#include <string.h>

const char *const state_names[STATE_COUNT] = {"IDLE", "PATROL", "CHASE", "ATTACK", "FLEE", "EVADE", "RETURN", "DEAD"};

static void enter_state(arena *a, actor *who, state to) {
    if (to == IDLE && who->state == RETURN) who->claim = (claim){0}; /* the fight is over, so it is nobody's again */
    who->state = to;
    a->counters.entered[to]++;
    ANNOUNCE(a, who, "state", TEXT("to", state_names[to]));
}

static void hear_report(arena *a, actor *who, const char *what) {
    for (state s = IDLE; s < STATE_COUNT; s++)
        if (strcmp(what, state_names[s]) == 0) {
            enter_state(a, who, s);
            return;
        }
    a->counters.stuck += strcmp(what, "stuck") == 0;
    a->counters.no_target += strcmp(what, "no_target") == 0;
    ANNOUNCE(a, who, "remark", TEXT("what", what));
}

static void teleport(arena *a, actor *who, cell to) {
    if (!is_walkable(&a->rules->map, to)) return;
    who->order = 0;
    place_actor(a, who, to);
    ANNOUNCE(a, who, "teleport", NUMBER("x", to.x), NUMBER("y", to.y));
}

/* An earlier command of this frame may have killed either party. */
static void carry_out(arena *a, const command *c) {
    actor *who = find_actor(a, c->self), *target = find_actor(a, c->target);
    if (!who || (c->kind != REPORT && !is_active(who))) return;
    switch (c->kind) {
    case MOVE: start_walking(who, c->order, c->place); break;
    case STOP:
        if (!c->order || c->order == who->order) who->order = 0;
        break;
    case STRIKE:
        if (is_active(target)) strike(a, who, target, 0);
        break;
    case CAST:
        if (is_active(target)) start_casting(a, who, c->skill, target);
        break;
    case FACE: who->facing = c->place; break;
    case MEND:
        if (c->health > 0) restore_health(who, llroundf(fmaxf(c->health * (float)who->full_hp, 1)));
        break;
    case TELEPORT: teleport(a, who, c->place); break;
    case REPORT: hear_report(a, who, c->remark); break;
    }
}

static int compare_commands(const void *first, const void *second) {
    const command *a = first, *b = second;
    if (a->self != b->self) return a->self < b->self ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

/* Larch keeps each unit's calls in order but may interleave units, so the queue is first sorted by unit. */
void carry_out_commands(arena *a) {
    if (!a->commands.count) return;
    qsort(a->commands.items, a->commands.count, sizeof(command), compare_commands);
    for (size_t i = 0; i < a->commands.count; i++) carry_out(a, &a->commands.items[i]);
    a->commands.count = 0;
}
