/* The monster workload through Larch's public API. docs/performance.md has the method. */
#define _POSIX_C_SOURCE 200809L
#include "monster_game.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char usage[] = "usage: monster UNITS ROUNDS CHURN ordered|isolated|batch [ring|file RECORDED_UNITS]\n";

/* The units are spread evenly, so that each is in a block of its own. */
static larch_recorder *record_some(larch_world *world, const larch_unit *units, uint32_t count, char **words) {
    char path[] = "/tmp/larch-bench-XXXXXX";
    bool to_file = strcmp(words[0], "file") == 0;
    if (to_file && close(mkstemp(path)) != 0) exit(1);
    larch_recorder *recorder =
        larch_recorder_create(world, &(larch_recorder_def){to_file ? path : NULL, .ring_bytes = to_file ? 0 : 1 << 20});
    if (!recorder || (to_file && remove(path) != 0)) exit(1);
    uint64_t wanted = number_argument(words[1], usage);
    for (uint64_t i = 0; i < wanted; i++) larch_record_unit(recorder, units[i * count / wanted], true);
    return recorder;
}

int main(int argc, char **argv) {
    if ((argc != 5 && argc != 7) || find_access(argv[4]) < 0) return (void)fputs(usage, stderr), 2;
    uint32_t count = number_argument(argv[1], usage), rounds = number_argument(argv[2], usage);
    uint32_t churn = number_argument(argv[3], usage);
    if (!count || !rounds) return (void)fputs(usage, stderr), 2;

    monster_game game = open_monster_game(count, (larch_access)find_access(argv[4]));
    size_t heap = 0;
    larch_world *world =
        larch_world_create(&(larch_world_def){.allocator = measured_heap(&heap), .simd = chosen_simd()});
    larch_unit *units = calloc(count, sizeof *units);
    if (!units) return 1;
    for (uint32_t u = 0; u < count; u++)
        units[u] = larch_spawn(world, &(larch_unit_def){.program = game.program, .every_frames = 1, .user = u});

    larch_recorder *recorder = argc == 7 ? record_some(world, units, count, argv + 5) : NULL;
    double spent = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        wl_senses senses;
        for (uint32_t u = 0; u < count; u++)
            if (wl_sense(&senses, u, round, churn)) write_senses(&game.keys, world, units[u], &senses);
        double start = now_ns();
        larch_world_step(world, 16667);
        spent += now_ns() - start;
    }
    printf("{\"ns_per_tick\":%.2f,\"checksum\":%u,\"bytes_per_unit\":%.1f}\n", spent / count / rounds,
           monster_checksum(&game, count), (double)heap / count);
    bool recorded = larch_recorder_destroy(recorder);
    larch_world_destroy(world);
    close_monster_game(&game);
    free(units);
    return !recorded;
}
