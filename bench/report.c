/* Runs the benchmark programs beside this one and prints their tables. docs/performance.md has the method.
 *
 * To add a benchmark, write a program that prints one line of JSON, and give it an entry in `tables`. */
#include "child.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { RUNS = 7, MOST_ROWS = 8 };

typedef struct row {
    const char *label;
    const char *command;
    double target;     /* the highest ratio allowed or, without a yardstick, the highest figure; 0 for none */
    double most_bytes; /* for the program's "bytes_per_unit"; 0 for no limit */
} row;

typedef struct table {
    const char *section; /* its name on the command line; tables of one section stand together */
    const char *title;
    const char *figure; /* the member of the JSON line to show; lower is better */
    bool has_yardstick; /* the others are shown as multiples of the first row, and must print its "checksum" */
    bool has_baseline;  /* the same for other work, so with no checksum */
    int runs;           /* if not the usual number */
    row rows[MOST_ROWS];
} table;

/* clang-format off */
#define MONSTER(title, arguments, ordered, isolated, batch, bytes)                 \
    {"monster", title, "ns_per_tick", .has_yardstick = true,                       \
     .rows = {{"by hand", "by_hand " arguments},                                   \
              {"ordered", "monster " arguments " ordered", ordered, bytes},        \
              {"isolated", "monster " arguments " isolated", isolated, bytes},     \
              {"batch", "monster " arguments " batch", batch, bytes}}}

#define WORKLOAD(section, title, name, size, ordered, isolated, batch)             \
    {section, title, "ns_each", .has_yardstick = true,                             \
     .rows = {{"by hand", "workload " name " by_hand " size},                      \
              {"ordered", "workload " name " ordered " size, ordered},             \
              {"isolated", "workload " name " isolated " size, isolated},          \
              {"batch", "workload " name " batch " size, batch}}}
#define FULL_BLOCKS(section, title, name, size) WORKLOAD(section, title ", 10,000 units", name, size, 3, 1.5, 1)
#define SPARSE(section, title, name, size) WORKLOAD(section, title, name, size, 5, 5, 5)

#define RECORDING(access)                                                          \
    {"recording", "10,000 " access " units", "ns_per_tick", .has_yardstick = true, \
     .rows = {{"no recorder", "monster 10000 2000 25 " access},                    \
              {"no unit", "monster 10000 2000 25 " access " ring 0", 1.02},        \
              {"10, ring", "monster 10000 2000 25 " access " ring 10", 1.1},       \
              {"10, file", "monster 10000 2000 25 " access " file 10", 1.1}}}

#define SIZES(section, title, figure, target)                                      \
    {section, title, figure,                                                       \
     .rows = {{"10,000", "horde 10000 2 0 1", target}, {"1,000,000", "horde 1000000 2 0 1", target}}}

#define LOADING(format)                                                            \
    {"load", format ", a node against one of 10,000", "ns_per_node",               \
     .has_baseline = true, .runs = 3,                                              \
     .rows = {{"10,000", "load " format " 10000"}, {"100,000", "load " format " 100000", 2}}}

static const table tables[] = {
    MONSTER("10,000 units, 400 rounds, churn 25", "10000 400 25", 2.2, 1.0, 0.6, 64),
    MONSTER("200 units, 20,000 rounds, churn 25", "200 20000 25", 0, 0, 0, 0),
    MONSTER("1,000,000 units, 10 rounds, churn 25", "1000000 10 25", 2.5, 1.3, 0.8, 64),
    FULL_BLOCKS("deep", "memory composites and timers", "deep", "10000 400"),
    FULL_BLOCKS("utility", "six scores", "utility", "10000 200"),
    FULL_BLOCKS("ports", "leaves with several ports", "ports", "10000 400"),
    FULL_BLOCKS("parallel", "parallel branches", "parallel", "10000 400"),
    SPARSE("many", "100 brains of 20 units each", "many", "2000 2000"),
    SPARSE("sparse", "200 units at every 15 frames", "sparse", "200 20000"),
    SPARSE("on_demand", "larch_tick, among 10,000 units", "on_demand", "10000 300"),
    SPARSE("events", "larch_send, among 10,000 units", "events_send", "10000 150"),
    {"events", "larch_ask, among 10,000 units", "ns_each", .has_yardstick = true,
     .rows = {{"by hand", "workload events_ask by_hand 10000 200"},
              {"no leaves", "workload events_ask ordered 10000 200", 5}}},
    FULL_BLOCKS("senses", "larch_set_* and a tick", "senses_set", "10000 400"),
    FULL_BLOCKS("senses", "columns in the sense callback and a tick", "senses_columns", "10000 600"),
    RECORDING("ordered"),
    RECORDING("isolated"),
    {"horde", "a tick at every 15 frames, against 10,000 units", "ns_per_tick", .has_baseline = true,
     .rows = {{"10,000", "horde 10000 300 0 1"},
              {"1,000,000", "horde 1000000 8 0 1", 1.5},
              {"replaced", "horde 1000000 8 10 1", 1.5}}},
    {"horde", "the busiest frame, as a multiple of the mean", "busiest_frame", .runs = 1,
     .rows = {{"1,000,000", "horde 1000000 2 0 1", 1.05}, {"replaced", "horde 1000000 2 10 1", 1.05}}},
    {"threads", "1,000,000 units; 0.588 is 1.7 times as fast", "ns_per_tick", .has_yardstick = true,
     .rows = {{"one worker", "horde 1000000 8 0 1"}, {"two workers", "horde 1000000 8 0 2", 1 / 1.7}}},
    SIZES("spawn", "spawning a unit", "ns_per_spawn", 60),
    SIZES("save", "a snapshot, for each unit", "ns_to_save", 100),
    SIZES("save", "restoring, for each unit", "ns_to_restore", 100),
    {"load", "reading and compiling", "us_per_load", .rows = {{"monster.xml", "load monster", 100}}},
    LOADING("groot"),
    LOADING("behavior3"),
    LOADING("b3-workspace"),
    LOADING("larch"),
    {"check", "`larch check` on 1,000 trees of 200 nodes", "ms", .runs = 3, .rows = {{"1,000", "check 1000 200", 1000}}},
    {"check", "a node, against 250 trees of 200 nodes", "ns_per_node", .has_baseline = true, .runs = 3,
     .rows = {{"250 x 200", "check 250 200"},
              {"4,000 x 200", "check 4000 200", 1.5},
              {"25 x 2,000", "check 25 2000", 2},
              {"1 x 100,000", "check 1 100000", 2}}},
    {"arena", "the monsters' AI in a frame; 16.67 is 0.1% of one at 60 Hz", "us_per_frame",
     .rows = {{"200", "arena 200 12000", 16.67}}},
    {"arena", "the same for each monster, against 200", "ns_a_monster", .has_baseline = true,
     .rows = {{"200", "arena 200 12000"}, {"20,000", "arena 20000 1200", 2}}},
    {0},
};
/* clang-format on */

typedef struct result {
    double figure, bytes, checksum; /* NaN for what the program does not print */
} result;

static int count_rows(const table *t) {
    int count = 0;
    while (count < MOST_ROWS && t->rows[count].label) count++;
    return count;
}

static bool refuse(const row *r, const char *problem, const char *member) {
    (void)fprintf(stderr, "report: '%s' %s%s\n", r->command, problem, member);
    return false;
}

/* The rows take turns, so that a noisy spell on the machine does not fall on one of them alone. */
static bool measure(const char *self, const table *t, result best[MOST_ROWS]) {
    for (int run = 0; run < (t->runs ? t->runs : RUNS); run++)
        for (int i = 0; i < count_rows(t); i++) {
            const row *r = &t->rows[i];
            json_line line;
            if (!run_child(self, r->command, &line)) return refuse(r, "failed", "");
            result got = {number_in(&line, t->figure), number_in(&line, "bytes_per_unit"),
                          number_in(&line, "checksum")};
            if (isnan(got.figure)) return refuse(r, "printed no ", t->figure);
            if (run == 0 || got.figure < best[i].figure) best[i] = got;
            if (t->has_yardstick && got.checksum != best[0].checksum)
                return refuse(r, "did not print the checksum of ", t->rows[0].command);
        }
    return true;
}

/* A dash stands for NaN. */
static void print_cell(int width, int decimals, double number) {
    if (isnan(number))
        printf("%*s", width, "-");
    else
        printf("%*.*f", width, decimals, number);
}

static void print_target(int decimals, double number, double target) {
    print_cell(8, decimals, target > 0 ? target : NAN);
    printf("%8s", target <= 0 ? "-" : number <= target ? "met" : "missed");
}

static void print_table(const table *t, const result best[MOST_ROWS]) {
    printf("\n%s: %s\n%-14s%14s%8s%8s%8s%14s%8s%8s\n", t->section, t->title, "", t->figure, "ratio", "target", "result",
           "bytes a unit", "target", "result");
    for (int i = 0; i < count_rows(t); i++) {
        bool relative = t->has_yardstick || t->has_baseline;
        double ratio = relative ? best[i].figure / best[0].figure : NAN;
        printf("  %-12s", t->rows[i].label);
        print_cell(14, 2, best[i].figure);
        print_cell(8, 3, ratio);
        print_target(2, relative ? ratio : best[i].figure, t->rows[i].target);
        print_cell(14, 1, best[i].bytes);
        print_target(0, best[i].bytes, t->rows[i].most_bytes);
        printf("\n");
    }
    (void)fflush(stdout);
}

static void print_usage(FILE *stream) {
    (void)fprintf(stream,
                  "Usage: report [SECTION]\n\n"
                  "Runs every benchmark, or one section, and shows the best of %d interleaved runs.\n"
                  "The exit status is 1 if a program fails or its checksum is wrong, but 0 for a missed target.\n\n"
                  "Sections:",
                  RUNS);
    for (const table *t = tables; t->section; t++)
        if (t == tables || strcmp(t->section, t[-1].section) != 0) (void)fprintf(stream, " %s", t->section);
    (void)fputs("\n", stream);
}

static bool is_section(const char *name) {
    for (const table *t = tables; t->section; t++)
        if (strcmp(t->section, name) == 0) return true;
    return false;
}

int main(int argc, char **argv) {
    const char *only = argc > 1 ? argv[1] : NULL;
    if (only && strcmp(only, "--help") == 0) return print_usage(stdout), 0;
    if (argc > 2 || (only && !is_section(only))) return print_usage(stderr), 2;

    printf("Best of %d interleaved runs. Lower is better.\n", RUNS);
    for (const table *t = tables; t->section; t++) {
        if (only && strcmp(t->section, only) != 0) continue;
        result best[MOST_ROWS] = {0};
        if (!measure(argv[0], t, best)) return 1;
        print_table(t, best);
    }
    return 0;
}
