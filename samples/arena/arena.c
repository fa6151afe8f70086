/* Opening and closing an arena, and the order of things in a frame. */
#include "game.h"

enum { FRAME_US = 16667 };

void report_error(const arena *a, const char *file, const char *message) {
    a->def.report(a->def.context, &(larch_diagnostic){LARCH_ERROR, file, .code = "arena", .message = message});
}

/* The game's own stream, a linear congruential one. Each brain has another. */
uint32_t random_below(arena *a, uint32_t bound) {
    a->random = a->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((a->random >> 32) * bound >> 32);
}

rules *read_watched_rules(arena *a) {
    watch_forget(&a->watch);
    return read_rules(&(rules_source){a->def.scene, a->def.trees, watch_resolver(&a->watch), a->library, a->def.report,
                                      a->def.context});
}

static bool set_up(arena *a) {
    a->host = host_for(a);
    a->library = larch_library_create(&(larch_library_def){.report = a->def.report, .context = a->def.context});
    a->world =
        larch_world_create(&(larch_world_def){.seed = a->def.seed, .report = a->def.report, .context = a->def.context});
    if (!a->library || !a->world || !larch_define_kit(a->library, &a->host)) return false;
    a->rules = read_watched_rules(a);
    if (!a->rules) return false;

    a->grid = grid_create(&a->rules->map);
    a->pathfinder = pathfinder_create();
    a->actors.items = make_room(NULL, &a->actors.capacity, a->rules->players.count, sizeof(actor));
    if (a->def.saved.data) return resume(a);

    a->random = a->def.seed;
    count_populations(a);
    add_players(a);
    arena_tidy(a);
    return true;
}

arena *arena_open(const arena_def *def) {
    arena *a = allocate(1, sizeof *a);
    a->def = *def;
    if (!def->scene) a->def.scene = ARENA_DEFAULT_SCENE;
    if (!def->trees) a->def.trees = ARENA_STOCK_TREES;
    if (!def->save_name) a->def.save_name = "";
    a->watch.source = def->files.open ? def->files : disk_files();
    if (set_up(a)) return a;
    arena_close(a);
    return NULL;
}

void arena_close(arena *a) {
    if (!a) return;
    larch_world_destroy(a->world); /* first, because its halts and `remove` handlers still call the host */
    free_rules(a->rules);
    larch_library_destroy(a->library);
    watch_forget(&a->watch);
    grid_destroy(&a->grid);
    free(a->actors.items);
    free(a->news.items);
    free(a->commands.items);
    free(a->population);
    free(a->pathfinder);
    free(a);
}

uint64_t arena_fault_count(const arena *a) {
    return larch_world_fault_count(a->world);
}

/* ---- A frame ---- */

void arena_think(arena *a) {
    a->frame++;
    larch_world_step(a->world, FRAME_US);
}

void arena_act(arena *a) {
    carry_out_commands(a);
    play_scripts(a);
    EACH_ACTOR (who, a) {
        if (who->order) walk_on(a, who);
        if (who->casting) cast_on(a, who);
    }
}

void arena_notify(arena *a) {
    for (size_t i = 0; i < a->news.count; i++) {
        const news *n = &a->news.items[i];
        const actor *hearer = find_actor(a, n->to);
        if (!is_active(hearer)) continue;
        switch (n->kind) {
        case PROVOKED: larch_provoke(a->world, hearer->unit, n->by, (float)n->amount); break;
        case TAUNTED: larch_taunt(a->world, hearer->unit, n->by); break;
        case HEALING_SEEN: larch_witness_healing(a->world, hearer->unit, n->by, n->patient, (float)n->amount); break;
        }
    }
    a->news.count = 0;
}

void arena_tidy(arena *a) {
    carry_out_commands(a);
    EACH_ACTOR (who, a) {
        if (who->presence == VACANT || who->rank == RANK_PLAYER) continue;
        if (who->claim.owner) review_claim(a, who);
        if (who->hp == 0) age_corpse(a, who);
    }
    fill_spawn_points(a);
    carry_out_commands(a); /* those of `add` handlers */
}

void arena_step(arena *a) {
    arena_think(a);
    arena_act(a);
    arena_notify(a);
    arena_tidy(a);
}
