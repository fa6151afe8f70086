/* Drawing the battle as text. */
#ifndef HEX_TACTICS_VIEW_H
#define HEX_TACTICS_VIEW_H

#include "match.h"

void draw_match(const match *m, FILE *screen);

#endif
