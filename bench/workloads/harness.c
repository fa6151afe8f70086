#include "harness.h"

#include <stdlib.h>

void open_world(game *g, const leaf *leaves, void (*sense)(larch_call *units)) {
    g->library = strict_library();
    g->world = larch_world_create(
        &(larch_world_def){.sense = sense, .context = g, .allocator = measured_heap(&g->heap), .simd = chosen_simd()});
    g->units = calloc(g->count, sizeof *g->units);
    if (!g->library || !g->world || !g->units) exit(1);
    if (leaves) define_leaves(g->library, leaves, g->access, g->records);
}

void spawn_units(game *g, uint32_t first, uint32_t end, larch_unit_def def) {
    for (def.user = first; def.user < end; def.user++) g->units[def.user] = larch_spawn(g->world, &def);
}

void open_brain(game *g, const leaf *leaves, const char *path) {
    open_world(g, leaves, NULL);
    spawn_units(g, 0, g->count, (larch_unit_def){larch_load(g->library, path), .every_frames = 1});
}

void step_world(game *g) {
    larch_world_step(g->world, ROUND_US);
}

void churn_keys(game *g) {
    sense_keys keys = find_sense_keys();
    wl_senses senses;
    for (uint32_t u = 0; u < g->count; u++)
        if (wl_sense(&senses, u, g->round, CHURN)) write_senses(&keys, g->world, g->units[u], &senses);
}
