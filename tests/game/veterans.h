/* The files in fixtures/. */
#ifndef LARCH_TESTS_VETERANS_H
#define LARCH_TESTS_VETERANS_H

#include "game/game.h"

/* Makes the fixtures' brain the rig's program. */
void load_veteran(rig *r);

/* The bytes last until the next call. */
larch_bytes read_fixture(const char *name);

#endif
