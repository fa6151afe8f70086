#include "field.h"

#include <math.h>

static fighter *fighter_of(void *game, larch_entity entity) {
    return &((field *)game)->fighters[entity];
}

static bool look(void *game, larch_entity viewer, larch_entity entity, larch_body *body) {
    if (entity < 1 || entity > FIGHTERS) return false;
    const fighter *seen = fighter_of(game, entity);
    body->position = seen->position;
    body->health = seen->health;
    body->order = seen->order;
    body->traits = (entity % 3 == 0) != (viewer % 3 == 0) ? LARCH_ENEMY : 0;
    if (seen->health <= 0) body->traits |= LARCH_DEAD;
    if (seen->order) body->traits |= LARCH_MOVING;
    return true;
}

static void neighbours(void *game, larch_entity self, float range, larch_neighbour_fn *found, void *search) {
    larch_vector centre = fighter_of(game, self)->position;
    for (larch_entity other = 1; other <= FIGHTERS; other++)
        if (fabsf(fighter_of(game, other)->position.x - centre.x) <= range) found(search, other);
}

static bool skill(void *game, larch_entity self, uint32_t index, larch_skill *found) {
    *found = (larch_skill){.id = 7, .probability = 0.3F, .range = 4, .ready = fighter_of(game, self)->health > 0.5F};
    return index == 0;
}

static larch_order move(void *game, larch_entity self, larch_vector to) {
    fighter *walker = fighter_of(game, self);
    walker->goal = to;
    return walker->order = ++walker->last_order;
}

static void stop(void *game, larch_entity self, larch_order order) {
    fighter *walker = fighter_of(game, self);
    if (!order || order == walker->order) walker->order = 0;
}

static void attack(void *game, larch_entity self, larch_entity target) {
    fighter_of(game, self)->victim = (uint32_t)target;
    ((field *)game)->strikes++;
}

static bool cast(void *game, larch_entity self, int32_t id, larch_entity target) {
    (void)id;
    fighter_of(game, self)->victim = (uint32_t)target;
    ((field *)game)->casts++;
    return true;
}

larch_host host_of(field *game) {
    return (larch_host){.context = game,
                        .defers_commands = true,
                        .look = look,
                        .neighbours = neighbours,
                        .skill = skill,
                        .move = move,
                        .stop = stop,
                        .attack = attack,
                        .cast = cast};
}

larch_vector starting_place(uint32_t entity) {
    return (larch_vector){(float)(entity * 37 % 251) * 0.7F, (float)(entity * 59 % 97) * 0.7F, 0};
}

static void walk(fighter *walker) {
    const float stride = 0.12F;
    float across = walker->goal.x - walker->position.x, up = walker->goal.y - walker->position.y;
    float distance = sqrtf(across * across + up * up);
    if (distance <= stride) {
        walker->position = walker->goal;
        walker->order = 0;
    } else {
        walker->position.x += across * stride / distance;
        walker->position.y += up * stride / distance;
    }
}

void advance_field(field *game, larch_world *world) {
    const float damage = 0.07F;
    for (larch_entity entity = 1; entity <= FIGHTERS; entity++) {
        fighter *actor = &game->fighters[entity];
        if (actor->order) walk(actor);
        if (!actor->victim) continue;
        fighter *victim = &game->fighters[actor->victim];
        victim->health = victim->health > damage ? victim->health - damage : 0;
        larch_provoke(world, victim->unit, entity, damage * 100);
        actor->victim = 0;
    }
}
