/* Snapshots of random brains in random states. */
#include "sandbox.h"

enum { SEEDS = 100, UNITS = 90 };

static bool restore(sandbox *game, larch_bytes snapshot, size_t version) {
    const larch_program *programs[] = {game->programs[version], game->programs[2], game->squad,
                                       game->programs[1 - version]};
    return larch_restore_world(game->world, &(larch_restore_def){snapshot, programs, game->def.upheaval ? 4 : 3});
}

static sandbox *played(uint32_t seed, sandbox_def def) {
    sandbox *game = open_sandbox(seed, def);
    populate(game, UNITS);
    if (seed % 3 == 0) larch_world_set_budget(game->world, (larch_budget){.ticks = 50});
    for (uint32_t frame = scramble(seed, 1) % 12; frame-- > 0;) play_frame(game);
    return game;
}

/* The game's own records go in a section of its own. */
static sandbox *copy_of(sandbox *original, uint32_t seed, size_t version) {
    larch_snapshot snapshot = {0};
    larch_section own = {"creatures", {original->creatures, sizeof original->creatures}};
    ck_assert(larch_save_world(original->world, &own, 1, &snapshot));
    sandbox *copy = open_sandbox(seed, original->def);
    ck_assert(larch_find_section(snapshot.bytes, "creatures", &own.bytes));
    memcpy(copy->creatures, own.bytes.data, own.bytes.size);
    copy->count = original->count;
    if (seed % 3 == 0) larch_world_set_budget(copy->world, (larch_budget){.ticks = 50});
    ck_assert_msg(restore(copy, snapshot.bytes, version), "seed %u: %s", seed, copy->error);
    larch_snapshot_free(&snapshot);
    return copy;
}

static void play_both(sandbox *a, sandbox *b, uint32_t seed) {
    for (int frame = 0; frame < 12; frame++) {
        assert_same_games(a, b, seed);
        play_frame(a);
        play_frame(b);
    }
    close_sandbox(a);
    close_sandbox(b);
}

START_TEST(a_restored_world_carries_on_alike) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        sandbox *original = played(seed, (sandbox_def){(larch_access)(seed % 4 % 3), .upheaval = seed % 2});
        play_both(original, copy_of(original, seed, 0), seed);
    }
}
END_TEST

/* Either way the lost branches are halted once, and the same ones. */
START_TEST(an_old_snapshot_loads_as_a_reload_would) {
    uint32_t kept = 0, halted = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        sandbox *original = played(seed, (sandbox_def){LARCH_ISOLATED}), *copy = copy_of(original, seed, 1);
        for (uint32_t i = 0; i < UNITS; i++)
            halted += (uint32_t)(original->creatures[i].running - copy->creatures[i].running);
        ck_assert(larch_replace_program(original->world, original->programs[0], original->programs[1]));
        for (uint32_t i = 0; i < UNITS; i++) {
            if (original->creatures[i].running != copy->creatures[i].running)
                ck_abort_msg("seed %u: unit %u runs other leaves", seed, i);
            kept += i % 8 != 7 && copy->creatures[i].running;
        }
        for (int frame = 0; frame < 8; frame++) {
            play_frame(original);
            play_frame(copy);
        }
        close_sandbox(original);
        close_sandbox(copy);
    }
    ck_assert_uint_gt(kept, 200);
    ck_assert_uint_gt(halted, 200);
}
END_TEST

START_TEST(damage_is_refused_and_changes_nothing) {
    sandbox *game = played(4, (sandbox_def){LARCH_ISOLATED});
    larch_snapshot snapshot = {0};
    ck_assert(larch_save_world(game->world, NULL, 0, &snapshot));
    play_frame(game);
    uint64_t hash = larch_world_hash(game->world);
    unsigned char *bytes = (unsigned char *)snapshot.bytes.data;
    for (uint32_t attempt = 0; attempt < 400; attempt++) {
        size_t at = scramble(attempt, 0) % snapshot.bytes.size;
        unsigned char flip = (unsigned char)(1U << attempt % 8);
        bytes[at] ^= flip;
        ck_assert(!restore(game, snapshot.bytes, 0));
        bytes[at] ^= flip;
        ck_assert(!restore(game, (larch_bytes){bytes, at}, 0));
    }
    assert_contains(game->error, "bad-snapshot");
    *game->error = 0;
    ck_assert_uint_eq(larch_world_hash(game->world), hash);
    larch_snapshot_free(&snapshot);
    close_sandbox(game);
}
END_TEST

static void use_everything(sandbox *game) {
    populate(game, 20);
    play_frame(game);
    play_frame(game);
    larch_replace_program(game->world, game->programs[0], game->programs[1]);
    play_frame(game);
    larch_snapshot snapshot = {0};
    if (larch_save_world(game->world, NULL, 0, &snapshot)) {
        game->def.upheaval = false;
        const larch_program *programs[] = {game->programs[0], game->programs[1], game->programs[2], game->squad};
        uint64_t hash = larch_world_hash(game->world);
        static creature saved[MOST_UNITS];
        memcpy(saved, game->creatures, sizeof saved);
        if (larch_restore_world(game->world, &(larch_restore_def){snapshot.bytes, programs, 4}))
            memcpy(game->creatures, saved, sizeof saved);
        ck_assert_uint_eq(larch_world_hash(game->world), hash);
    }
    larch_unit unit = game->creatures[0].unit;
    if (larch_exists(game->world, unit) && larch_save_unit(game->world, unit, NULL, 0, &snapshot)) {
        const larch_program *program = larch_unit_program(game->world, unit);
        if (larch_restore_unit(game->world, &(larch_restore_def){snapshot.bytes, &program, 1}).generation)
            larch_hand_over(game->world, unit);
    }
    larch_snapshot_free(&snapshot);
    play_frame(game);
}

START_TEST(each_allocation_may_fail) {
    uint32_t seed = (uint32_t)_i, errors = 0;
    for (counting_heap heap = {.fail_at = 1};; heap = (counting_heap){.fail_at = heap.fail_at + 1}) {
        sandbox *game = open_sandbox(
            seed, (sandbox_def){seed % 2 ? LARCH_ISOLATED : LARCH_ORDERED, .upheaval = true, .heap = &heap});
        bool ready = game->world && game->squad && game->programs[0] && game->programs[1] && game->programs[2];
        if (ready) use_everything(game);
        bool failed = heap.allocations >= heap.fail_at;
        errors += !ready || strstr(game->error, "memory");
        close_sandbox(game);
        ck_assert_uint_eq(heap.live_bytes, 0);
        if (!failed) break;
    }
    ck_assert_uint_gt(errors, 200);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_restored_world_carries_on_alike);
    tcase_add_test(tests, an_old_snapshot_loads_as_a_reload_would);
    tcase_add_test(tests, damage_is_refused_and_changes_nothing);
    tcase_add_loop_test(tests, each_allocation_may_fail, 1, 3);
}
