/* The table as text, with every role and hand laid open. */
#ifndef CARD_TABLE_VIEW_H
#define CARD_TABLE_VIEW_H

#include "game.h"

void draw_table(FILE *screen, const game *g);

#endif
