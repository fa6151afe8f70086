#include "view.h"

static void draw_player(FILE *screen, const game *g, int seat) {
    const player *p = &g->players[seat];
    (void)fprintf(screen, "%c %d %-10s %-9s %d/%d %-7s", seat == g->turn ? '>' : ' ', seat, p->character->name,
                  role_names[p->role], p->life, p->max_life,
                  p->out          ? "out"
                  : p->gear.count ? "cutlass"
                                  : "");
    for (int i = 0; i < p->hand.count; i++) {
        card c = p->hand.cards[i];
        (void)fprintf(screen, " %s:%c%d", kind_names[c.kind], suit_names[c.suit][0], c.rank);
    }
    (void)fputc('\n', screen);
}

void draw_table(FILE *screen, const game *g) {
    static const char *const outcomes[ROLE_COUNT] = {[SECRET] = "Nobody wins.",
                                                     [CAPTAIN] = "The captain and the mate win.",
                                                     [MUTINEER] = "The mutineers win.",
                                                     [STOWAWAY] = "The stowaway wins."};
    (void)fprintf(screen, "Round %d, %d cards in the deck\n\n", g->round, g->deck.count);
    for (int seat = 0; seat < SEAT_COUNT; seat++) draw_player(screen, g, seat);
    if (is_over(g)) (void)fprintf(screen, "\n%s\n", outcomes[g->winner]);
}
