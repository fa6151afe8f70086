/* What larch_live_update costs a game to which no browser is attached. */
#include "support.h"

#include <stdio.h>

enum { CALLS = 100000000 };

int main(void) {
    larch_world *world = larch_world_create(NULL);
    larch_live *live = world ? larch_live_start(world, NULL) : NULL;
    if (!live) return fputs("live: the live debugger cannot start\n", stderr), 1;
    double began = now_ns();
    for (int i = 0; i < CALLS; i++) larch_live_update(live);
    printf("%.1f ns a call\n", (now_ns() - began) / CALLS);
    larch_live_stop(live);
    larch_world_destroy(world);
    return 0;
}
