/* Loading and compiling: monster.xml, or a generated tree of a given size in any format. */
#include "monster_game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "Usage: load monster\n       load groot|behavior3|b3-workspace|larch NODES\n";

enum { MOST_FILES = 8, ROWS_IN_GROUP = 20, NODES_IN_ROW = 5, KEYS = 50, BYTES_IN_ROW = 256 };

/* Files in memory, so that no disk is timed. */
typedef struct archive {
    struct {
        char *path, *text;
        size_t size;
    } files[MOST_FILES];
    size_t count;
} archive;

static char *copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    if (!copy) exit(1);
    return memcpy(copy, text, size);
}

static bool keep_files(void *context, const larch_text_file *files, size_t count) {
    archive *kept = context;
    for (; kept->count < count && kept->count < MOST_FILES; kept->count++) {
        kept->files[kept->count].path = copy_text(files[kept->count].path);
        kept->files[kept->count].text = copy_text(files[kept->count].text);
        kept->files[kept->count].size = strlen(files[kept->count].text);
    }
    return kept->count == count;
}

static bool open_file(void *context, const char *path, larch_bytes *bytes) {
    const archive *kept = context;
    for (size_t i = 0; i < kept->count; i++) {
        if (strcmp(kept->files[i].path, path) != 0) continue;
        *bytes = (larch_bytes){kept->files[i].text, kept->files[i].size};
        return true;
    }
    return false;
}

/* The best time. Each load is undone, or the next would only find its program again. */
static double time_loads(larch_library *library, const larch_load_def *def, int rounds) {
    double best = INFINITY;
    for (int round = 0; round < rounds; round++) {
        double start = now_ns();
        const larch_program *program = larch_load_from(library, def);
        double took = now_ns() - start;
        if (!program) exit(1);
        if (took < best) best = took;
        larch_unload(library, program);
    }
    return best;
}

static void load_monster(void) {
    monster_game game = open_monster_game(1, LARCH_ISOLATED);
    char *path = copy_text(larch_describe(game.program)->file);
    larch_unload(game.library, game.program);
    printf("{\"us_per_load\":%.2f}\n", time_loads(game.library, &(larch_load_def){.path = path}, 500) / 1000);
    free(path);
    close_monster_game(&game);
}

/* Groups of guarded rows, as in a monster's priority list. */
static char *generate_tree(uint32_t nodes) {
    uint32_t groups = nodes / (ROWS_IN_GROUP * NODES_IN_ROW + 1) + 1;
    char *text = malloc(((size_t)groups * (ROWS_IN_GROUP + 1) + 1) * BYTES_IN_ROW), *end = text;
    if (!text) exit(1);
    end += sprintf(end, "<root BTCPP_format='4'><BehaviorTree ID='Main'><Fallback>\n");
    for (uint32_t group = 0; group < groups; group++) {
        end += sprintf(end, "<Fallback>\n");
        for (uint32_t row = group * ROWS_IN_GROUP; row < (group + 1) * ROWS_IN_GROUP; row++)
            end += sprintf(end,
                           "<Sequence><ScriptCondition code='key%u &lt; %u'/><Act amount='%u'/>"
                           "<Inverter><Act amount='{key%u}'/></Inverter></Sequence>\n",
                           row % KEYS, row, row, row % KEYS);
        end += sprintf(end, "</Fallback>\n");
    }
    (void)sprintf(end, "</Fallback></BehaviorTree></root>\n");
    return text;
}

static larch_status act(larch_call *call) {
    (void)call;
    return LARCH_SUCCESS;
}

static void load_generated(larch_format format, uint32_t nodes) {
    static const larch_port_def ports[] = {{"amount", LARCH_FLOAT}, {0}};
    larch_library *library = strict_library();
    larch_define_leaf(library, &(larch_leaf_def){.name = "Act", .ports = ports, .tick = act});
    char *xml = generate_tree(nodes);
    archive kept = {0};
    larch_resolver resolver = {.open = open_file, .context = &kept};
    larch_convert_def conversion = {.source = {"source.xml", {xml, strlen(xml)}, resolver},
                                    .format = format,
                                    .path = format == LARCH_FORMAT_GROOT ? "Main.xml" : "Main.json",
                                    .save = keep_files,
                                    .context = &kept};
    if (!larch_convert_file(library, &conversion)) exit(1);
    double best = time_loads(library, &(larch_load_def){.path = conversion.path, .resolver = resolver}, 3);
    printf("{\"ns_per_node\":%.1f}\n", best / nodes);
    for (size_t i = 0; i < kept.count; i++) {
        free(kept.files[i].path);
        free(kept.files[i].text);
    }
    free(xml);
    larch_library_destroy(library);
}

int main(int argc, char **argv) {
    static const char *const formats[] = {[LARCH_FORMAT_LARCH] = "larch",
                                          [LARCH_FORMAT_GROOT] = "groot",
                                          [LARCH_FORMAT_BEHAVIOR3] = "behavior3",
                                          [LARCH_FORMAT_B3_WORKSPACE] = "b3-workspace"};
    if (argc == 2 && strcmp(argv[1], "monster") == 0) return load_monster(), 0;
    for (size_t i = 0; argc == 3 && i < sizeof formats / sizeof *formats; i++)
        if (strcmp(argv[1], formats[i]) == 0)
            return load_generated((larch_format)i, number_argument(argv[2], usage)), 0;
    (void)fputs(usage, stderr);
    return 2;
}
