/* Harm, rescue, leaving the game and winning it. */
#include "rules.h"

enum { BOUNTY_CARDS = 3 };

static void change_life(game *g, int seat, int change) {
    g->players[seat].life += change;
    LOG_EVENT(g->events, "life", NUMBER("player", seat), NUMBER("life", g->players[seat].life));
}

void heal(game *g, int seat) {
    change_life(g, seat, 1);
}

static bool is_rescued(game *g, int victim) {
    seat_list rescuers = everyone_from(g, victim);
    for (int i = 0; i < rescuers.count; i++) {
        move_list grog = moves_of_kind(g, rescuers.seats[i], GROG, victim);
        if (offer_moves(g, rescuers.seats[i], "rescue", &grog)) return true;
    }
    return false;
}

static player_role find_winner(const game *g) {
    int mutineers = count_in_play(g, MUTINEER), stowaways = count_in_play(g, STOWAWAY);
    if (count_in_play(g, CAPTAIN)) return mutineers + stowaways == 0 ? CAPTAIN : SECRET;
    return stowaways && mutineers + count_in_play(g, MATE) == 0 ? STOWAWAY : MUTINEER;
}

static void fall(game *g, int victim, int source) {
    player *p = &g->players[victim];
    p->out = true;
    LOG_EVENT(g->events, "out", NUMBER("player", victim), TEXT("role", role_names[p->role]));
    g->winner = find_winner(g);
    skills_after_fall(g, victim);
    move_all_cards(&p->hand, &g->discards);
    move_all_cards(&p->gear, &g->discards);
    if (p->role == MUTINEER && source != NOBODY) draw(g, source, BOUNTY_CARDS);
}

void hurt(game *g, int victim, int source) {
    /* A riposte or spite can put the user of a broadside out before it has reached everyone. */
    if (source != NOBODY && g->players[source].out) source = NOBODY;
    change_life(g, victim, -1);
    if (g->players[victim].life > 0 || is_rescued(g, victim))
        skills_after_harm(g, victim, source);
    else
        fall(g, victim, source);
}
