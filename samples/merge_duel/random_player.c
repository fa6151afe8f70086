/* The yardstick for the AI: a player for whom every legal action is equally likely. */
#include "duel.h"

/* Of `seen` candidates, this keeps each with the same chance. */
static bool replaces_choice(camp *c, uint32_t *seen) {
    return random_draw(&c->random, ++*seen) == 0;
}

void act_at_random(camp *c) {
    uint32_t seen = can_refresh(c) ? 1 : 0;
    int chosen_from = NO_SPOT, chosen_onto = NO_SPOT;
    for (int from = 0; from < MAX_SPOTS; from++) {
        bool digs = holds_shovel(c, from);
        if (!digs && !holds_piece(c, from)) continue;
        for (int onto = 0; onto < MAX_SPOTS; onto++) {
            if (!(digs ? is_dig_site(c, onto) : can_move(c, from, onto)) || !replaces_choice(c, &seen)) continue;
            chosen_from = from;
            chosen_onto = onto;
        }
    }
    if (chosen_from == NO_SPOT)
        refresh_bag(c, "random");
    else if (holds_shovel(c, chosen_from))
        dig(c, chosen_onto, "random");
    else
        move_piece(c, chosen_from, chosen_onto, "random");
}
