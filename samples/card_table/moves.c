#include "moves.h"

static bool applies_to(const conversion *rule, card c) {
    return (rule->suit == ANY_SUIT || rule->suit == c.suit) && (rule->kind == ANY_KIND || rule->kind == c.kind);
}

/* The locked conversion that the card falls under, or null. */
static const conversion *lock_on(const character *who, card c) {
    for (int i = 0; i < who->conversion_count; i++)
        if (who->conversions[i].locked && applies_to(&who->conversions[i], c)) return &who->conversions[i];
    return NULL;
}

static card_kind kind_as_held(const character *who, card c) {
    const conversion *lock = lock_on(who, c);
    return lock ? lock->as : c.kind;
}

static bool converts_to(const character *who, card c, card_kind kind) {
    if (lock_on(who, c)) return false;
    for (int i = 0; i < who->conversion_count; i++)
        if (who->conversions[i].as == kind && applies_to(&who->conversions[i], c)) return true;
    return false;
}

pile hand_as_held(const player *p) {
    pile held = p->hand;
    for (int i = 0; i < held.count; i++) held.cards[i].kind = kind_as_held(p->character, held.cards[i]);
    return held;
}

bool has_cards(const player *p) {
    return p->hand.count + p->gear.count > 0;
}

static void add_moves(move_list *list, const player *p, card_kind kind, int target) {
    for (int i = 0; i < p->hand.count; i++) {
        bool is_that_kind = kind_as_held(p->character, p->hand.cards[i]) == kind;
        if (!is_that_kind && !converts_to(p->character, p->hand.cards[i], kind)) continue;
        list->moves[list->count] = (move){list->count, i, kind, target, !is_that_kind};
        list->count++;
    }
}

move_list moves_of_kind(const game *g, int seat, card_kind kind, int target) {
    move_list list = {0};
    add_moves(&list, &g->players[seat], kind, target);
    return list;
}

/* A card that aims at nobody in particular has its user as its target. */
static bool is_legal_on_turn(const game *g, int seat, card_kind kind, int target) {
    const player *user = &g->players[seat], *other = &g->players[target];
    bool on_self = seat == target, is_first = !g->used_this_turn[kind], is_hurt = other->life < other->max_life;
    switch (kind) {
    case STRIKE: return !on_self && (is_first || user->gear.count > 0);
    case GROG: return on_self && is_hurt;
    case CUTLASS: return on_self && user->gear.count == 0;
    case WINDFALL:
    case MARKET: return on_self && is_first; /* or a skill that makes them from other cards would draw for ever */
    case BROADSIDE: return on_self;
    case PLUNDER: return !on_self && has_cards(other);
    case WAGER: return !on_self && other->hand.count > 0 && user->hand.count > 1;
    case FLARE: return !on_self && other->hand.count > 0;
    case MEND: return is_first && !on_self && is_hurt;
    case RIDDLE: return is_first && !on_self;
    default: return false;
    }
}

move_list moves_on_turn(const game *g, int seat) {
    move_list list = {0};
    seat_list targets = everyone_from(g, seat);
    for (card_kind kind = STRIKE; kind < KIND_COUNT; kind++)
        for (int i = 0; i < targets.count; i++)
            if (is_legal_on_turn(g, seat, kind, targets.seats[i]))
                add_moves(&list, &g->players[seat], kind, targets.seats[i]);
    return list;
}
