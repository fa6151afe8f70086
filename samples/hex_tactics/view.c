#include "view.h"

#include <ctype.h>

/* Six characters wide: the terrain, then a troop's initial and hit points. */
static void draw_hex(const battle *b, hex at, FILE *screen) {
    int id = troop_at(b, at);
    (void)fputc(terrain_at(b, at)->symbol, screen);
    if (id == NOBODY) {
        (void)fputs("     ", screen);
        return;
    }
    int initial = (unsigned char)kind_of(b, id)->name[0];
    (void)fprintf(screen, "%c%-4d", b->troops[id].side == WEST ? toupper(initial) : tolower(initial), b->troops[id].hp);
}

static void draw_status(const match *m, FILE *screen) {
    (void)fprintf(screen, "Round %d. WEST has %d troops, east has %d. ", m->round, count_living(&m->battle, WEST),
                  count_living(&m->battle, EAST));
    if (!m->is_over)
        (void)fprintf(screen, "The %s plays.\n", side_name(m->side));
    else if (m->winner == NOBODY)
        (void)fputs("It is a draw.\n", screen);
    else
        (void)fprintf(screen, "The %s wins.\n", side_name(m->winner));
}

void draw_match(const match *m, FILE *screen) {
    const battle *b = &m->battle;
    for (int row = 0; row < b->rules->rows; row++) {
        if (row % 2) (void)fputs("   ", screen);
        for (int column = 0; column < b->rules->columns; column++) draw_hex(b, (hex){column, row}, screen);
        (void)fputs("\n\n", screen);
    }
    draw_status(m, screen);
}
