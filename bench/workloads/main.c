/* Times one workload, by hand or through Larch's public API. docs/performance.md has the method. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

static const char usage[] = "usage: workload NAME by_hand|ordered|isolated|batch UNITS ROUNDS\n";

static const workload *const workloads[] = {&deep_workload, &utility_workload, &ports_workload,     &parallel_workload,
                                            &many_workload, &sparse_workload,  &on_demand_workload, &send_workload,
                                            &ask_workload,  &set_workload,     &columns_workload,   NULL};

static _Noreturn void wrong_usage(void) {
    (void)fprintf(stderr, "%s\nNames:", usage);
    for (const workload *const *each = workloads; *each; each++) (void)fprintf(stderr, " %s", (*each)->name);
    (void)fputs("\n", stderr);
    exit(2);
}

static const workload *find_workload(const char *name) {
    for (const workload *const *each = workloads; *each; each++)
        if (strcmp((*each)->name, name) == 0) return *each;
    wrong_usage();
}

/* Every page is touched, so that none faults while timing. */
static void *zeroed(size_t count, size_t size) {
    if (!size) return NULL;
    char *memory = calloc(count, size);
    if (!memory) exit(1);
    for (size_t i = 0; i < count; i++) ((volatile char *)memory)[i * size] = 0;
    return memory;
}

static double time_rounds(const side *way, game *g, uint32_t rounds) {
    double spent = 0;
    for (g->round = 0; g->round < rounds; g->round++) {
        if (way->before) way->before(g);
        double start = now_ns();
        way->timed(g);
        spent += now_ns() - start;
        if (way->after) way->after(g);
    }
    return spent;
}

static uint32_t checksum(const game *g, size_t record_size) {
    uint32_t sum = 0;
    for (uint32_t u = 0; u < g->count; u++) sum += wl_fold((void *)((char *)g->records + u * record_size), u);
    return sum;
}

int main(int argc, char **argv) {
    if (argc != 5) wrong_usage();
    const workload *work = find_workload(argv[1]);
    bool by_hand = strcmp(argv[2], "by_hand") == 0;
    int access = by_hand ? LARCH_ORDERED : find_access(argv[2]);
    uint32_t count = number_argument(argv[3], usage), rounds = number_argument(argv[4], usage);
    if (access < 0 || !count || !rounds) wrong_usage();

    const side *way = by_hand ? &work->by_hand : &work->larch;
    game g = {count, .records = zeroed(count, way->record_size), .inputs = zeroed(count, work->input_size),
              .access = (larch_access)access};
    if (way->open) way->open(&g);
    double spent = time_rounds(way, &g, rounds);
    printf("{\"ns_each\":%.2f,\"checksum\":%u", spent / count / rounds, checksum(&g, way->record_size));
    if (!by_hand) printf(",\"bytes_per_unit\":%.1f", (double)g.heap / count);
    printf("}\n");

    larch_world_destroy(g.world);
    larch_library_destroy(g.library);
    free(g.units);
    free(g.inputs);
    free(g.records);
    return 0;
}
