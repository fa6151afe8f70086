/* A game under the live debugger, which a test plays through standard input: each line is a word and a number, and gets
 * one line back. It updates the debugger all the while, but steps only when it is told to.
 *
 * Usage: live_game BRAIN UNITS PATIENCE_MS PORT [TOKEN [ADDRESS]]. With a patience of 0 there is no debugger. */
#define _POSIX_C_SOURCE 200809L
#include <larch/larch.h>

#include <inttypes.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct game {
    const char *path;
    larch_library *library;
    const larch_program *program;
    larch_world *world;
    larch_live *live;
    larch_unit *units;
    uint32_t unit_count;
    larch_snapshot saved;
    uint64_t moves;
    bool frozen, untraced;
    pthread_t thread;
    char name[96];
} game;

/* ---- Callbacks, all of which must come on the game's thread ---- */

static game *own(void *context) {
    game *g = context;
    if (!pthread_equal(g->thread, pthread_self())) abort();
    return g;
}

static void *allocate(void *context, size_t size, size_t alignment) {
    own(context);
    return aligned_alloc(alignment, (size / alignment + 1) * alignment);
}

static void release(void *context, void *memory, size_t size) {
    (void)size;
    own(context);
    free(memory);
}

static void report(void *context, const larch_diagnostic *problem) {
    (void)fprintf(stderr, "%s: %s\n", problem->code, problem->message);
    larch_live_report(own(context)->live, problem);
}

static const char *name_unit(void *context, larch_unit unit) {
    game *g = own(context);
    uint64_t number = larch_unit_user(g->world, unit);
    (void)snprintf(g->name, sizeof g->name, number == 2 ? "</script>\"狼\"\n%" PRIu64 : "Orc %" PRIu64, number);
    return g->name;
}

static bool reload(void *context) {
    game *g = own(context);
    const larch_program *fresh = larch_load_from(g->library, &(larch_load_def){g->path, .untraced = g->untraced});
    if (!fresh || !larch_replace_program(g->world, g->program, fresh)) return false;
    larch_unload(g->library, g->program);
    g->program = fresh;
    return true;
}

/* ---- Orders ---- */

static uint64_t step(game *g, uint64_t frames) {
    uint64_t played = 0;
    for (; played < frames && larch_live_update(g->live); played++) larch_world_step(g->world, 10000);
    return played;
}

static bool move_figures(game *g, size_t count) {
    larch_figure *figures = calloc(count + 1, sizeof *figures);
    if (!figures) return false;
    g->moves++;
    for (size_t i = 0; i < count; i++) figures[i] = (larch_figure){i, .x = (float)g->moves, .y = (float)i};
    larch_record_figures(larch_live_recorder(g->live), figures, count);
    free(figures);
    return true;
}

/* With `reloaded`, into the brain as its file now is. */
static bool restore(game *g, bool reloaded) {
    if (reloaded) g->program = larch_load(g->library, g->path);
    return larch_restore_world(g->world, &(larch_restore_def){g->saved.bytes, &g->program, 1});
}

static uint64_t obey(game *g, const char *word, uint64_t number) {
    larch_unit unit = number < g->unit_count ? g->units[number] : (larch_unit){0};
    if (strcmp(word, "step") == 0) return step(g, number);
    if (strcmp(word, "hash") == 0) return larch_world_hash(g->world);
    if (strcmp(word, "faults") == 0) return larch_world_fault_count(g->world);
    if (strcmp(word, "ticks") == 0) return (uint64_t)larch_get_int(g->world, unit, larch_key_named("ticks"));
    if (strcmp(word, "despawn") == 0) return larch_despawn(g->world, unit);
    if (strcmp(word, "disable") == 0) return larch_set_enabled(g->world, unit, false);
    if (strcmp(word, "save") == 0) return larch_save_world(g->world, NULL, 0, &g->saved);
    if (strcmp(word, "restore") == 0) return restore(g, number);
    if (strcmp(word, "figures") == 0) return move_figures(g, number);
    if (strcmp(word, "browser") == 0) return larch_live_has_browser(g->live);
    if (strcmp(word, "untraced") == 0) {
        g->untraced = true;
        return reload(g);
    }
    if (strcmp(word, "freeze") == 0) return g->frozen = number;
    if (strcmp(word, "destroy") == 0) {
        larch_world_destroy(g->world);
        g->world = NULL;
    } else if (strcmp(word, "stop") == 0) {
        larch_live_stop(g->live);
        g->live = NULL;
    } else {
        abort();
    }
    return 0;
}

static void play(game *g) {
    for (char line[64];;) {
        if (!g->frozen) larch_live_update(g->live);
        if (poll(&(struct pollfd){0, POLLIN}, 1, 2) <= 0) continue;
        char *space = fgets(line, sizeof line, stdin) ? strchr(line, ' ') : NULL;
        if (!space) return;
        *space = 0;
        printf("%" PRIu64 "\n", obey(g, line, strtoull(space + 1, NULL, 10)));
        (void)fflush(stdout);
    }
}

static bool start_debugger(game *g, int argc, char **argv) {
    larch_live_def def = {(uint16_t)strtoul(argv[4], NULL, 10),
                          .address = argc > 6 ? argv[6] : NULL,
                          .token = argc > 5 ? argv[5] : NULL,
                          .title = "Orcs",
                          .patience_ms = (uint32_t)strtoul(argv[3], NULL, 10),
                          .name = name_unit,
                          .reload = reload,
                          .context = g};
    if (def.patience_ms) g->live = larch_live_start(g->world, &def);
    larch_record_map(larch_live_recorder(g->live), &(larch_map){0, 0, 40, 30});
    puts(larch_live_url(g->live));
    (void)fflush(stdout);
    return g->live || !def.patience_ms;
}

int main(int argc, char **argv) {
    if (argc < 5) return 2;
    game g = {argv[1], .unit_count = (uint32_t)strtoul(argv[2], NULL, 10), .thread = pthread_self()};
    larch_allocator allocator = {allocate, release, &g};
    g.library = larch_library_create(&(larch_library_def){.report = report, .context = &g, .allocator = allocator});
    g.world = larch_world_create(&(larch_world_def){.report = report, .context = &g, .allocator = allocator});
    g.program = larch_load(g.library, g.path);
    g.units = calloc(g.unit_count, sizeof *g.units);
    bool ready = g.program && g.units;
    for (uint32_t i = 0; ready && i < g.unit_count; i++)
        g.units[i] = larch_spawn(g.world, &(larch_unit_def){g.program, .user = i});
    ready = ready && start_debugger(&g, argc, argv);
    if (ready) play(&g);
    larch_live_stop(g.live);
    g.live = NULL;
    larch_world_destroy(g.world);
    larch_library_destroy(g.library);
    larch_snapshot_free(&g.saved);
    free(g.units);
    return !ready;
}
