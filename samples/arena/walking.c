/* Following a move order. Actors walk round walls, and through each other. */
#include "game.h"

/* Progress toward the next step is kept, or a walker whose goal keeps changing would never take it. */
void start_walking(actor *who, larch_order order, cell goal) {
    who->order = order;
    who->walk.goal = goal;
    who->walk.path.length = 0;
}

static bool is_held(const arena *a, const actor *who) {
    return who->casting || a->frame < who->stunned_until || a->frame < who->rooted_until;
}

void walk_on(arena *a, actor *who) {
    walk *w = &who->walk;
    if (is_held(a, who)) return;
    if (!w->path.length) w->path = find_path(a->pathfinder, &a->rules->map, who->at, w->goal);
    if (!w->path.length) {
        who->order = 0; /* it can get no nearer */
        return;
    }
    w->progress += stats_of(a, who)->move_speed;
    if (w->progress < FRAMES_A_SECOND) return;
    w->progress -= FRAMES_A_SECOND;
    place_actor(a, who, step_from(who->at, w->path.directions[--w->path.length]));
    who->facing = w->goal;
    if (cells_between(who->at, w->goal) == 0) who->order = 0;
}
