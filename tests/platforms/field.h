/* The game that every platform plays: two teams on an open field, as a host of the kit. */
#ifndef LARCH_TESTS_FIELD_H
#define LARCH_TESTS_FIELD_H

#include <larch/kit.h>
#include <larch/larch.h>

enum { FIGHTERS = 280 };

/* Every member is four bytes wide, so these bytes can be saved as they are. */
typedef struct fighter {
    larch_unit unit;
    larch_vector position, goal;
    float health;
    larch_order order, last_order;
    uint32_t victim; /* whom it has struck in this frame, or 0 */
} fighter;

typedef struct field {
    fighter fighters[FIGHTERS + 1]; /* by entity, from 1 */
    uint32_t strikes, casts;
} field;

larch_host host_of(field *game);

/* Where an entity starts. */
larch_vector starting_place(uint32_t entity);

/* Carries out the commands of the last step. */
void advance_field(field *game, larch_world *world);

#endif
