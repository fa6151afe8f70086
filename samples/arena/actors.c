/* Actors' slots and places. The grid holds exactly those that are HERE. */
#include "game.h"

/* It takes the lowest free slot, which a resumed game then agrees on. */
actor *add_actor(arena *a, rank its_rank, cell at, int32_t hp) {
    size_t slot = a->first_vacancy;
    while (slot < a->actors.count && a->actors.items[slot].presence != VACANT) slot++;
    a->first_vacancy = slot;
    if (slot + 1 == SLOTS) return NULL;
    larch_entity id = slot < a->actors.count ? a->actors.items[slot].id + SLOTS : slot + 1;
    if (slot == a->actors.count) APPEND(a->actors, (actor){0});

    actor *fresh = &a->actors.items[slot];
    *fresh = (actor){.id = id, .at = at, .rank = its_rank, .hp = hp, .full_hp = hp, .facing = at};
    set_presence(a, fresh, HERE);
    return fresh;
}

void set_presence(arena *a, actor *who, presence now) {
    if (who->presence == HERE) grid_remove(&a->grid, who->id, who->at);
    if (now == HERE) grid_add(&a->grid, who->id, who->at);
    who->presence = now;
    who->order = 0;
    size_t slot = (size_t)(who - a->actors.items);
    if (now == VACANT && slot < a->first_vacancy) a->first_vacancy = slot;
}

void place_actor(arena *a, actor *who, cell at) {
    grid_remove(&a->grid, who->id, who->at);
    grid_add(&a->grid, who->id, at);
    who->at = at;
}
