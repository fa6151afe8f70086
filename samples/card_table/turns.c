/* A turn: draw, use cards, then discard down to one card for each life. */
#include "rules.h"

#include <string.h>

enum { CARDS_A_TURN = 2, MAX_USES_A_TURN = 40 };

/* The cap ends a turn that two conversions would otherwise keep going. */
void play_phase(game *g, int seat) {
    for (int uses = 0; uses < MAX_USES_A_TURN && !g->players[seat].out; uses++) {
        move_list moves = moves_on_turn(g, seat);
        if (!offer_moves(g, seat, "turn", &moves)) return;
    }
}

static void discard_phase(game *g, int seat) {
    const player *p = &g->players[seat];
    while (p->hand.count > p->life) {
        card spent = discard(g, seat, ask_discard(g, seat, "hand_limit", ANY_SUIT));
        LOG_EVENT(g->events, "discard", NUMBER("player", seat), TEXT("card", kind_names[spent.kind]));
    }
}

static void pass_turn(game *g) {
    int next = everyone_but(g, g->turn).seats[0];
    if (next < g->turn) g->round++;
    g->turn = next;
}

void play_turn(game *g) {
    int seat = g->turn;
    LOG_EVENT(g->events, "turn", NUMBER("player", seat), NUMBER("round", g->round));
    memset(g->used_this_turn, 0, sizeof g->used_this_turn);
    draw(g, seat, CARDS_A_TURN - skills_before_drawing(g, seat));
    play_phase(g, seat);
    if (!is_over(g) && !g->players[seat].out) {
        discard_phase(g, seat);
        skills_after_turn(g, seat);
    }
    if (!is_over(g)) pass_turn(g);
    if (is_over(g)) LOG_EVENT(g->events, "end", TEXT("winner", g->winner == SECRET ? "none" : role_names[g->winner]));
}
