/* The weapons that fighters carry, and those that monsters drop. */
#include "camp.h"

static bool fits(const weapon_row *weapon, const piece_row *fighter, int quality) {
    return weapon->type == fighter->weapon_type && weapon->quality == quality;
}

/* The fighter's own weapon if that has the quality, else the first in the table that does. */
static int32_t roll_weapon(camp *c, const piece_row *fighter) {
    const weapon_row *weapons = c->data->weapons;
    int quality = random_weighted(&c->random, c->profile.rank->weapon_weights, QUALITIES);
    if (fighter->own_weapon != NO_ROW && fits(&weapons[fighter->own_weapon], fighter, quality))
        return fighter->own_weapon;
    for (int i = 0; i < c->data->weapon_count; i++)
        if (fits(&weapons[i], fighter, quality)) return i;

    char message[128];
    (void)snprintf(message, sizeof message, "%s has no weapon of quality %d, and %s", fighter->name, quality,
                   fighter->start_weapon == NO_ROW ? "fights without one" : "takes its start weapon");
    report_table(c->problems, LARCH_WARNING, "weapons.json", message);
    return fighter->start_weapon;
}

void put_piece(camp *c, int spot, piece p) {
    c->at[spot] = p;
    if (!is_on_board(spot) || !holds_fighter(c, spot) || c->weapon_rolled[p.kind]) return;
    int32_t weapon = roll_weapon(c, row_of(c, spot));
    c->weapon_rolled[p.kind] = true;
    c->weapon[p.kind] = weapon;
    if (weapon != NO_ROW)
        LOG_CAMP(c, "weapon", TEXT("piece", row_of(c, spot)->name), TEXT("weapon", c->data->weapons[weapon].name));
}

/* A drop is for after the game, so it is only counted. */
void roll_drop(camp *c) {
    const rank_row *rank = c->profile.rank;
    if ((int32_t)random_draw(&c->random, CERTAIN) >= rank->drop_chance + passive_amount(c, LUCK)) return;
    int quality = random_weighted(&c->random, rank->drop_weights, QUALITIES);
    c->drops[quality]++;
    LOG_CAMP(c, "drop", NUMBER("quality", quality));
}
