/* `larch check` on a folder of generated trees, from the start of the process to its end. */
#define _POSIX_C_SOURCE 200809L
#include "child.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char usage[] = "Usage: check TREES NODES\n";

enum { NODES_IN_ROW = 8, ROWS_IN_GROUP = 6, KEYS = 16, LONGEST_PATH = 64 };

static const char catalog[] = "{\"nodes\": {\"Sees\": \"condition\", \"Act\": {\"ports\": {\"amount\": \"float\"}}}}\n";

/* A guarded row of a priority list. No two have the same guard, and none deserves a warning. */
static void write_row(FILE *file, uint32_t row, uint32_t seed) {
    char key = (char)('a' + row % KEYS), other = (char)('a' + (row + 5) % KEYS);
    (void)fprintf(file,
                  "<Sequence name='row %u'>\n"
                  "  <ScriptCondition code='%c &lt; %u &amp;&amp; %c &gt; 1'/>\n"
                  "  <Inverter><Sees/></Inverter>\n"
                  "  <Act amount='%u'/>\n"
                  "  <Timeout msec='%u'><Act amount='{%c}'/></Timeout>\n"
                  "  <Script code='%c := %c + 1'/>\n"
                  "</Sequence>\n",
                  row, key, row + seed, other, row, 100 + seed, key, other, key);
}

/* It has at least that many nodes. */
static void write_tree(FILE *file, uint32_t nodes, uint32_t seed) {
    (void)fputs("<root BTCPP_format='4'><BehaviorTree ID='Main'><ReactiveFallback>\n", file);
    for (uint32_t written = 1, row = 0; written < nodes; written++) {
        (void)fputs("<Fallback>\n", file);
        for (uint32_t end = row + ROWS_IN_GROUP; row < end && written < nodes; written += NODES_IN_ROW)
            write_row(file, row++, seed);
        (void)fputs("</Fallback>\n", file);
    }
    (void)fputs("</ReactiveFallback></BehaviorTree></root>\n", file);
}

/* File 0 is the catalog. */
static void name_file(char path[LONGEST_PATH], const char *folder, uint32_t number) {
    (void)snprintf(path, LONGEST_PATH, number ? "%s/%u.xml" : "%s/larch.json", folder, number);
}

static bool write_file(const char *folder, uint32_t number, uint32_t nodes) {
    char path[LONGEST_PATH];
    name_file(path, folder, number);
    FILE *file = fopen(path, "w");
    if (!file) return false;
    if (number)
        write_tree(file, nodes, number);
    else
        (void)fputs(catalog, file);
    return fclose(file) == 0;
}

int main(int argc, char **argv) {
    if (argc != 3) return (void)fputs(usage, stderr), 2;
    uint32_t trees = number_argument(argv[1], usage), nodes = number_argument(argv[2], usage);
    char folder[] = "/tmp/larch-check-XXXXXX", command[2 * LONGEST_PATH], path[LONGEST_PATH];
    if (!mkdtemp(folder)) return perror(folder), 1;
    bool passed = true;
    for (uint32_t i = 0; i <= trees && passed; i++) passed = write_file(folder, i, nodes);

    (void)snprintf(command, sizeof command, "larch check --strict %s", folder);
    double start = now_ns();
    passed = passed && run_child(LARCH_PROGRAM, command, &(json_line){0});
    double took = now_ns() - start;
    if (passed) printf("{\"ms\":%.1f,\"ns_per_node\":%.1f}\n", took / 1e6, took / trees / nodes);

    for (uint32_t i = 0; i <= trees; i++) {
        name_file(path, folder, i);
        (void)unlink(path);
    }
    (void)rmdir(folder);
    return !passed;
}
