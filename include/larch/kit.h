/* The kit: stock leaves for combat AI, over one interface that the game implements. The brains in `trees/` use only
 * these. docs/kit.md is the guide. It needs only the runtime.
 *
 * A unit's `user` is its entity. Distances are in the game's own unit. */
#ifndef LARCH_KIT_H
#define LARCH_KIT_H

#include "larch/library.h"

/* Trees know these as the constants of the enum Trait, without the prefix. */
enum {
    LARCH_ENEMY = 1 << 0,  /* of the viewer */
    LARCH_HIDDEN = 1 << 1, /* from the viewer; an entity that looks at itself sees whether it is hiding */
    LARCH_DEAD = 1 << 2,
    LARCH_INVULNERABLE = 1 << 3,
    LARCH_STUNNED = 1 << 4, /* it can do nothing */
    LARCH_ROOTED = 1 << 5,  /* it cannot move */
    LARCH_CASTING = 1 << 6,
    LARCH_MOVING = 1 << 7,
    LARCH_FIRST_GAME_TRAIT = 1 << 8 /* see `traits` in larch_host */
};

typedef uint32_t larch_order; /* the game's number for one move order; 0 is none */

/* What the game knows of an entity. It comes zeroed. */
typedef struct larch_body {
    larch_vector position;
    float health;      /* from 0 to 1 */
    uint32_t traits;   /* LARCH_ENEMY and so on */
    uint32_t type;     /* hero, soldier, critter...: an index into a search's priorities */
    uint32_t scene;    /* an entity in another scene is as good as gone */
    larch_order order; /* the move order that it is carrying out; 0 once that has ended in any way */
    bool has_target;
    larch_entity target; /* what it is attacking */
} larch_body;

typedef struct larch_skill {
    int32_t id;
    float probability; /* from 0 to 1: that it is chosen when it could be */
    float range;
    int32_t phase; /* the first boss phase in which it may be used; 0 for any */
    bool ready;    /* off cooldown */
} larch_skill;

typedef void larch_neighbour_fn(void *search, larch_entity neighbour);

/* Each callback gets `context` first. They must not step or destroy the world. */
typedef struct larch_host {
    void *context;
    /* The game only queues its commands during a step, and they are safe on threads if it has jobs. What it answers
     * then does not change within a step, so the leaves are isolated. */
    bool defers_commands;
    const char *const *traits; /* optional, ends with null: names for up to 23 bits from LARCH_FIRST_GAME_TRAIT on */

    /* ---- Questions ---- */
    bool (*look)(void *context, larch_entity viewer, larch_entity entity, larch_body *body); /* false if it is gone */
    /* Calls `found` for each entity within `range` of `self`, in any order. A few further ones do no harm. */
    void (*neighbours)(void *context, larch_entity self, float range, larch_neighbour_fn *found, void *search);
    /* Optional: the entity's skill with that index, from 0; false past the last. */
    bool (*skill)(void *context, larch_entity self, uint32_t index, larch_skill *skill);
    float (*distance)(void *context, larch_vector a, larch_vector b); /* optional; by default a straight line */
    /* Optional: moves `point` to a place nearby where `self` can stand, or returns false. The kit's random points
     * differ from their centre in x and y, or with `y_is_up` in x and z. */
    bool (*find_footing)(void *context, larch_entity self, larch_vector *point);
    bool y_is_up;

    /* ---- Commands ---- */
    larch_order (*move)(void *context, larch_entity self, larch_vector to); /* replaces its order; 0 if it cannot */
    /* Cancels `order` if that is still the entity's order, or with 0 whichever is. */
    void (*stop)(void *context, larch_entity self, larch_order order);
    void (*attack)(void *context, larch_entity self, larch_entity target);
    bool (*cast)(void *context, larch_entity self, int32_t skill, larch_entity target); /* needed with `skill` */
    void (*face)(void *context, larch_entity self, larch_vector point);                 /* optional, as are the rest */
    void (*heal)(void *context, larch_entity self, float health);                       /* a share of its full health */
    void (*teleport)(void *context, larch_entity self, larch_vector to);                /* without it, Teleport fails */
    /* A change of state ("CHASE") or a remark ("stuck"), for animation, logs and counters. */
    void (*report)(void *context, larch_entity self, const char *what);
} larch_host;

/* Defines the kit's leaves, functions, events and types. The host is borrowed for as long as the library lasts. Returns
 * false, having reported why, if a callback is missing, a name is taken or memory runs out.
 *
 * With a null host it only declares them, as for writing a catalog. */
LARCH_API bool larch_define_kit(larch_library *library, const larch_host *host);

/* The game tells units what happens to them with these events, which are larch_send with the fields filled in. */
LARCH_API bool larch_provoke(larch_world *world, larch_unit victim, larch_entity attacker, float damage);
LARCH_API bool larch_taunt(larch_world *world, larch_unit victim, larch_entity taunter);

/* Send it to the units that could notice; each looks in its own threat table for the patient. */
LARCH_API bool larch_witness_healing(larch_world *world, larch_unit witness, larch_entity healer, larch_entity patient,
                                     float amount);

#endif
