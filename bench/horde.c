/* The monsters as a game runs them, every 15 frames: ticking, spawning and saving. docs/performance.md has the method.
 */
#include "jobs.h"
#include "monster_game.h"

#include <stdio.h>
#include <stdlib.h>

static const char usage[] = "usage: horde UNITS ROUNDS REPLACEMENTS WORKERS\n";

enum { FRAMES = 15, CHURN = 25 };

typedef struct horde {
    monster_game game;
    larch_world *world;
    larch_unit *units;
    uint32_t count;
} horde;

/* Units that are due together lie far apart in the game's own array, so the game asks for their records in one go. */
static void fetch_records(larch_call *units) {
    const wl_effects *effects = larch_context(units);
    for (larch_lanes rest = units->lanes; larch_next_unit(units, &rest);)
        __builtin_prefetch(&effects[larch_user(units)]);
}

static void spawn(horde *all, uint32_t u) {
    all->units[u] = larch_spawn(all->world, &(larch_unit_def){.program = all->game.program, .user = u});
}

/* Every unit once, in random order, a thousand at a time so that many places are vacant at once. */
static void replace_all(horde *all, uint32_t pass) {
    enum { AT_A_TIME = 1000 };
    uint32_t *order = calloc(all->count, sizeof *order);
    if (!order) exit(1);
    for (uint32_t i = 0; i < all->count; i++) {
        uint32_t other = wl_hash(i + pass * all->count) % (i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (uint32_t first = 0, end; first < all->count; first = end) {
        end = all->count - first < AT_A_TIME ? all->count : first + AT_A_TIME;
        for (uint32_t i = first; i < end; i++) larch_despawn(all->world, all->units[order[i]]);
        for (uint32_t i = first; i < end; i++) spawn(all, order[i]);
    }
    free(order);
}

/* Returns the time, and sets the most ticks of any frame. */
static double tick(horde *all, uint32_t rounds, uint32_t *busiest) {
    double spent = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        wl_senses senses;
        for (uint32_t u = 0; u < all->count; u++)
            if (wl_sense(&senses, u, round, CHURN)) write_senses(&all->game.keys, all->world, all->units[u], &senses);
        double start = now_ns();
        for (int frame = 0; frame < FRAMES; frame++) {
            uint32_t ticked = larch_world_step(all->world, 16667);
            if (ticked > *busiest) *busiest = ticked;
        }
        spent += now_ns() - start;
    }
    return spent;
}

/* Into new memory and a new world, as a first save and a load are. */
static void save_and_restore(const horde *all, double *saving, double *restoring, size_t *size) {
    larch_snapshot snapshot = {0};
    larch_world *copy = larch_world_create(NULL);
    double start = now_ns();
    if (!larch_save_world(all->world, NULL, 0, &snapshot)) exit(1);
    *saving = now_ns() - start;
    start = now_ns();
    if (!larch_restore_world(copy, &(larch_restore_def){snapshot.bytes, &all->game.program, 1})) exit(1);
    *restoring = now_ns() - start;
    if (larch_world_hash(copy) != larch_world_hash(all->world)) exit(1);
    *size = snapshot.bytes.size;
    larch_snapshot_free(&snapshot);
    larch_world_destroy(copy);
}

int main(int argc, char **argv) {
    if (argc != 5) return (void)fputs(usage, stderr), 2;
    uint32_t count = number_argument(argv[1], usage), rounds = number_argument(argv[2], usage);
    uint32_t replacements = number_argument(argv[3], usage), workers = number_argument(argv[4], usage), busiest = 0;
    if (!count || !rounds) return (void)fputs(usage, stderr), 2;

    size_t heap = 0, size = 0;
    horde all = {open_monster_game(count, LARCH_ISOLATED), NULL, calloc(count, sizeof(larch_unit)), count};
    if (!all.units) return 1;
    all.world = larch_world_create(&(larch_world_def){.sense = fetch_records,
                                                      .context = all.game.effects,
                                                      .allocator = measured_heap(&heap),
                                                      .jobs = start_jobs(workers)});
    double start = now_ns(), saving = 0, restoring = 0;
    for (uint32_t u = 0; u < count; u++) spawn(&all, u);
    double spawning = now_ns() - start;
    for (uint32_t pass = 0; pass < replacements; pass++) replace_all(&all, pass);
    double ticking = tick(&all, rounds, &busiest), bytes = (double)heap;
    uint32_t checksum = monster_checksum(&all.game, count);
    stop_jobs();
    save_and_restore(&all, &saving, &restoring, &size);
    printf("{\"ns_per_tick\":%.2f,\"checksum\":%u,\"bytes_per_unit\":%.1f,\"busiest_frame\":%.4f,\"ns_per_spawn\":%.1f,"
           "\"ns_to_save\":%.1f,\"ns_to_restore\":%.1f,\"saved_bytes\":%.1f}\n",
           ticking / count / rounds, checksum, bytes / count, (double)busiest * FRAMES / count, spawning / count,
           saving / count, restoring / count, (double)size / count);
    larch_world_destroy(all.world);
    close_monster_game(&all.game);
    free(all.units);
    return 0;
}
