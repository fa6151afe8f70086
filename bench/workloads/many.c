/* A world of 100 species, each with its own brain and an equal share of the units. */
#include "many.h"

#include "harness.h"

#include <stdio.h>

/* The game keeps the units of a species together. */
static uint32_t first_of(const game *g, uint32_t kind) {
    return (uint32_t)((uint64_t)g->count * kind / SPECIES);
}

static void species_think(game *g) {
    monster *all = g->records;
    for (uint32_t kind = 0; kind < SPECIES; kind++)
        all_species[kind].think(all + first_of(g, kind), all + first_of(g, kind + 1));
}

static void churn_species(game *g) {
    CHURN_RECORDS(g, monster);
}

static void open_species(game *g) {
    open_world(g, monster_leaves, NULL);
    for (uint32_t kind = 0; kind < SPECIES; kind++) {
        char path[sizeof BENCH_FOLDER + 32];
        (void)snprintf(path, sizeof path, "%s/workloads/species_%u.json", BENCH_FOLDER, kind);
        const char *brain = all_species[kind].brain;
        const larch_program *program = larch_load_from(g->library, &(larch_load_def){path, {brain, strlen(brain)}});
        spawn_units(g, first_of(g, kind), first_of(g, kind + 1), (larch_unit_def){program, .every_frames = 1});
    }
}

const workload many_workload = {
    "many",
    .by_hand = {sizeof(monster), NULL, churn_species, species_think},
    .larch = {sizeof(wl_effects), open_species, churn_keys, step_world},
};
