/* Draws both camps as text. A piece is the start of its name and its level, and a monster is an @. */
#include "duel.h"

static int monsters_on(const camp *c, int tile) {
    int count = 0;
    for (const monster *m = c->monsters; m < c->monsters + c->monster_count; m++)
        count += c->data->level.path[step_of(c, m)] == tile;
    return count;
}

static void draw_spot(const camp *c, int spot, FILE *screen) {
    static const char *const grounds[] = {[ROCK] = "^^^", [PATH] = "   ", [BURIED] = "###", [OPEN] = " . "};
    static const char *const crowds[] = {NULL, " @ ", "@@ ", "@@@"};
    int monsters = is_on_board(spot) ? monsters_on(c, tile_of(spot)) : 0;
    if (holds_piece(c, spot))
        (void)fprintf(screen, " %-2.2s%d", row_of(c, spot)->name, c->at[spot].level);
    else if (holds_shovel(c, spot))
        (void)fputs(" --D", screen);
    else if (monsters > 0)
        (void)fprintf(screen, " %s", crowds[monsters < 3 ? monsters : 3]);
    else
        (void)fprintf(screen, " %s", grounds[is_on_board(spot) ? c->ground[tile_of(spot)] : OPEN]);
}

static void draw_camp(const camp *c, FILE *screen) {
    const battlefield *map = &c->data->level;
    (void)fprintf(screen, "\nplayer %d, %s   gate %d%s   peaches %d   kills %d\n", c->player, c->profile.rank->name,
                  c->gate_health, c->has_shield ? " and a shield" : "", c->peaches, c->kills);
    for (int tile = 0; tile < map->tile_count; tile++) {
        draw_spot(c, spot_of(tile), screen);
        if ((tile + 1) % map->width == 0) (void)fputc('\n', screen);
    }
    (void)fputs(" bag", screen);
    for (int slot = 0; slot < BAG_SLOTS; slot++) draw_spot(c, slot, screen);
    (void)fputc('\n', screen);
}

void draw_duel(const duel *game, FILE *screen) {
    (void)fprintf(screen, "%d s\n", game->camps[0].time_ms / 1000);
    for (int player = 0; player < PLAYERS; player++) draw_camp(&game->camps[player], screen);
}
