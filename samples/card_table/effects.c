/* What each kind of card does. */
#include "rules.h"

enum { WINDFALL_CARDS = 2 };

static void attack(game *g, int attacker, int target, const char *topic) {
    move_list parries = moves_of_kind(g, target, PARRY, target);
    int pick = ask_play_card(g, target, topic, attacker, &parries);
    if (pick == REFUSED) {
        hurt(g, target, attacker);
        return;
    }
    discard(g, target, parries.moves[pick].card);
    LOG_EVENT(g->events, "parry", NUMBER("player", target));
    skills_after_parry(g, target, attacker);
}

static void fire_broadside(game *g, int user) {
    seat_list targets = everyone_but(g, user);
    for (int i = 0; i < targets.count && !is_over(g); i++)
        if (!g->players[targets.seats[i]].out) attack(g, user, targets.seats[i], "broadside");
}

void steal_card(game *g, int thief, int victim, const char *topic) {
    pile *gear = &g->players[victim].gear, *hand = &g->players[victim].hand;
    pile visible = *gear;
    for (int i = 0; i < hand->count; i++) put_card(&visible, (card){0});
    int pick = ask_choose_card(g, thief, topic, victim, &visible);
    card stolen = pick < gear->count ? take_card(gear, pick) : take_card(hand, pick - gear->count);
    receive(g, thief, stolen);
    LOG_EVENT(g->events, "steal", NUMBER("player", thief), NUMBER("from", victim),
              TEXT("card", kind_names[stolen.kind]));
}

static void hold_market(game *g, int user) {
    seat_list buyers = everyone_from(g, user);
    pile stalls = turn_up(g, buyers.count);
    for (int i = 0; stalls.count > 0; i++) {
        int buyer = buyers.seats[i];
        receive(g, buyer, take_card(&stalls, ask_pick_from_spread(g, buyer, "market", &stalls, false)));
    }
}

/* Each stakes a card, and the lower rank loses a life. */
static void settle_wager(game *g, int user, int target) {
    int own_pick = ask_point_duel(g, user, "wager", target), their_pick = ask_point_duel(g, target, "wager", user);
    int own = discard(g, user, own_pick).rank, theirs = discard(g, target, their_pick).rank;
    if (own > theirs) hurt(g, target, user);
    if (own < theirs) hurt(g, user, target);
}

/* The target shows a card, and is hurt if the user throws away one of the same suit. */
static void light_flare(game *g, int user, int target) {
    card shown = g->players[target].hand.cards[ask_show_card(g, target, "flare", user)];
    int fuel = ask_discard(g, user, "flare", shown.suit);
    if (fuel == REFUSED) return;
    discard(g, user, fuel);
    hurt(g, target, user);
}

/* The target gets the card, and is hurt unless it guesses the suit. */
static void pose_riddle(game *g, int user, int target, card hidden) {
    card_suit guess = ask_name_suit(g, target, "riddle", user);
    receive(g, target, hidden);
    if (guess != hidden.suit) hurt(g, target, user);
}

static void make_move(game *g, int user, move m) {
    LOG_EVENT(g->events, "use", NUMBER("player", user), TEXT("card", kind_names[m.kind]), NUMBER("target", m.target),
              NUMBER("converted", m.converted));
    card used = take_card(&g->players[user].hand, m.card);
    if (user == g->turn) g->used_this_turn[m.kind] = true;
    announce_deed(g, user, m.target, m.kind);
    switch (m.kind) {
    case CUTLASS: put_card(&g->players[user].gear, used); return;
    case RIDDLE: pose_riddle(g, user, m.target, used); return;
    case STRIKE: attack(g, user, m.target, "strike"); break;
    case GROG:
    case MEND: heal(g, m.target); break;
    case WINDFALL: draw(g, user, WINDFALL_CARDS); break;
    case PLUNDER: steal_card(g, user, m.target, "plunder"); break;
    case MARKET: hold_market(g, user); break;
    case BROADSIDE: fire_broadside(g, user); break;
    case WAGER: settle_wager(g, user, m.target); break;
    case FLARE: light_flare(g, user, m.target); break;
    default: break;
    }
    put_card(&g->discards, used);
}

bool offer_moves(game *g, int seat, const char *topic, const move_list *moves) {
    int pick = ask_use_card(g, seat, topic, moves);
    if (pick != REFUSED) make_move(g, seat, moves->moves[pick]);
    return pick != REFUSED;
}
