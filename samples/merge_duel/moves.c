/* The actions that a player may take, one at a time. */
#include "camp.h"

bool can_merge(const camp *c, int from, int onto) {
    return from != onto && holds_piece(c, from) && holds_piece(c, onto) && c->at[from].kind == c->at[onto].kind &&
           c->at[from].level == c->at[onto].level && !is_maxed(c, onto);
}

bool can_move(const camp *c, int from, int onto) {
    if (from == onto || !holds_piece(c, from)) return false;
    return is_on_board(onto) ? is_free_tile(c, onto) || holds_piece(c, onto) : can_merge(c, from, onto);
}

static const char *name_of_move(const camp *c, int from, int onto) {
    if (can_merge(c, from, onto)) return "merge";
    return is_free_tile(c, onto) ? "place" : "swap";
}

bool move_piece(camp *c, int from, int onto, const char *reason) {
    if (!can_move(c, from, onto)) return false;
    LOG_CAMP(c, "action", TEXT("action", name_of_move(c, from, onto)), TEXT("reason", reason),
             TEXT("piece", row_of(c, from)->name), NUMBER("level", c->at[from].level), NUMBER("from", from),
             NUMBER("onto", onto));
    if (can_merge(c, from, onto)) {
        c->at[onto].level++;
        c->at[from] = (piece){0};
    } else {
        piece moved = c->at[from];
        c->at[from] = c->at[onto];
        put_piece(c, onto, moved);
    }
    return true;
}

bool dig(camp *c, int spot, const char *reason) {
    int shovel = first_spot(c, holds_shovel);
    if (shovel == NO_SPOT || !is_dig_site(c, spot)) return false;
    LOG_CAMP(c, "action", TEXT("action", "dig"), TEXT("reason", reason), NUMBER("from", shovel), NUMBER("onto", spot));
    c->at[shovel] = (piece){0};
    c->ground[tile_of(spot)] = OPEN;
    return true;
}

bool refresh_bag(camp *c, const char *reason) {
    if (!can_refresh(c)) return false;
    LOG_CAMP(c, "action", TEXT("action", "refresh"), TEXT("reason", reason));
    buy_bag(c);
    return true;
}
