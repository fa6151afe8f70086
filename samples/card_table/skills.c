/* The triggered skills. Each asks under its own name, so a brain can answer for it. */
#include "rules.h"

enum { LARGESSE_CARDS = 2 };

static bool has(const game *g, int seat, skill wanted) {
    return g->players[seat].character->has[wanted];
}

/* When hurt: one more card, or one life back. */
static void forage(game *g, int seat) {
    if (g->players[seat].life == g->players[seat].max_life) return;
    if (ask_choose_option(g, seat, "forage", DRAW, HEAL, DRAW) == HEAL)
        heal(g, seat);
    else
        draw(g, seat, 1);
}

/* Takes a card from a player in place of one from the deck. */
static bool pickpocket(game *g, int seat) {
    seat_list others = everyone_but(g, seat), marks = {0};
    for (int i = 0; i < others.count; i++)
        if (has_cards(&g->players[others.seats[i]])) marks.seats[marks.count++] = others.seats[i];
    if (!marks.count || !ask_invoke_skill(g, seat, "pickpocket", seat, false)) return false;
    int mark = ask_choose_player(g, seat, "pickpocket", &marks);
    announce_deed(g, seat, mark, PLUNDER);
    steal_card(g, seat, mark, "pickpocket");
    return true;
}

/* Whoever did the harm gives up a card or a life. */
static void spite(game *g, int seat, int source) {
    if (source == NOBODY || !ask_invoke_skill(g, seat, "spite", source, false)) return;
    if (g->players[source].hand.count && ask_choose_option(g, source, "spite", DISCARD, BLEED, NO_PRESET) == DISCARD)
        discard(g, source, ask_discard(g, source, "spite", ANY_SUIT));
    else
        hurt(g, source, NOBODY);
}

/* Draws cards, and may give any of them away. */
static void largesse(game *g, int seat) {
    if (!ask_invoke_skill(g, seat, "largesse", seat, true)) return;
    pile gifts = turn_up(g, LARGESSE_CARDS);
    while (gifts.count) {
        int receiver = seat, pick = ask_give_card(g, seat, "largesse", &gifts, &receiver);
        if (pick == REFUSED) break;
        announce_deed(g, seat, receiver, WINDFALL);
        receive(g, receiver, take_card(&gifts, pick));
    }
    while (gifts.count) receive(g, seat, take_card(&gifts, 0));
}

/* May take one card from the hand of a player who is out. */
static void salvage(game *g, int seat, pile *left_behind) {
    int pick = ask_pick_from_spread(g, seat, "salvage", left_behind, true);
    if (pick != REFUSED) receive(g, seat, take_card(left_behind, pick));
}

int skills_before_drawing(game *g, int seat) {
    if (has(g, seat, FORAGE)) forage(g, seat);
    return has(g, seat, PICKPOCKET) && pickpocket(g, seat) ? 1 : 0;
}

void skills_after_turn(game *g, int seat) {
    if (has(g, seat, NIGHT_WATCH) && ask_invoke_skill(g, seat, "night_watch", seat, true)) draw(g, seat, 1);
}

void skills_after_parry(game *g, int seat, int attacker) {
    if (!has(g, seat, RIPOSTE) || g->players[attacker].out) return;
    move_list strikes = moves_of_kind(g, seat, STRIKE, attacker);
    offer_moves(g, seat, "riposte", &strikes);
}

void skills_after_harm(game *g, int seat, int source) {
    if (has(g, seat, LARGESSE)) largesse(g, seat);
    if (has(g, seat, SPITE)) spite(g, seat, source);
}

void skills_after_fall(game *g, int fallen) {
    seat_list others = everyone_but(g, fallen);
    for (int i = 0; i < others.count; i++)
        if (has(g, others.seats[i], SALVAGE)) salvage(g, others.seats[i], &g->players[fallen].hand);
}
