/* A cooked brain does what its own files do, and no change to its bytes can take the game down. */
#include "sandbox.h"

#include "runtime/save/wire.h"

#include <stdlib.h>

enum { SEEDS = 150, UNITS = 150, FRAMES = 20 };

static void assert_same_snapshots(sandbox *a, sandbox *b, uint32_t seed) {
    larch_snapshot first = {0}, second = {0};
    ck_assert(larch_save_world(a->world, NULL, 0, &first) && larch_save_world(b->world, NULL, 0, &second));
    ck_assert_msg(first.bytes.size == second.bytes.size &&
                      !memcmp(first.bytes.data, second.bytes.data, first.bytes.size),
                  "seed %u: the snapshots differ", seed);
    larch_snapshot_free(&first);
    larch_snapshot_free(&second);
}

static void count_result(void *count, larch_unit unit, uint32_t node, larch_status result) {
    *(uint64_t *)count = *(uint64_t *)count * 31 + unit.index + (uint64_t)node * 4 + result;
}

START_TEST(a_cooked_brain_goes_as_its_files_do) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        sandbox_def def = {(larch_access)(seed % 3), .workers = seed % 2 ? 3 : 0};
        sandbox *games[2] = {open_sandbox(seed, def)};
        def.cooked = true;
        games[1] = open_sandbox(seed, def);
        ck_assert(!larch_describe(games[0]->programs[0])->ordered_by ==
                  !larch_describe(games[1]->programs[0])->ordered_by);
        uint64_t traces[2] = {0};
        larch_observer *observers[2];
        for (int i = 0; i < 2; i++) {
            populate(games[i], UNITS);
            observers[i] = larch_observer_create(games[i]->world,
                                                 &(larch_observer_def){.leave = count_result, .context = &traces[i]});
            larch_observe_unit(observers[i], games[i]->creatures[0].unit, true);
            for (int frame = 0; frame < FRAMES; frame++) play_frame(games[i]);
            larch_replace_program(games[i]->world, games[i]->programs[0], games[i]->programs[1]);
            for (int frame = 0; frame < FRAMES / 4; frame++) play_frame(games[i]);
            larch_observer_destroy(observers[i]);
        }
        assert_same_games(games[0], games[1], seed);
        assert_same_snapshots(games[0], games[1], seed);
        ck_assert(traces[0] && traces[0] == traces[1]);
        ck_assert_uint_eq(larch_world_fault_count(games[0]->world), larch_world_fault_count(games[1]->world));
        close_sandbox(games[0]);
        close_sandbox(games[1]);
    }
}
END_TEST

static void keep_bytes(void *kept, const char *bytes, size_t size) {
    *(larch_bytes *)kept = (larch_bytes){memcpy(malloc(size), bytes, size), size};
}

static void ignore(void *context, const larch_diagnostic *fault) {
    (void)context;
    (void)fault;
}

/* The game's own counts of starts and halts are not looked at, since a changed program need not keep them. */
static void play_alone(const larch_program *program, larch_path path) {
    larch_world *world = larch_world_create(&(larch_world_def){.report = ignore, .path = path});
    larch_recorder *ring = larch_recorder_create(world, &(larch_recorder_def){.ring_bytes = 1 << 14});
    larch_unit unit = {0};
    for (uint64_t i = 0; i < 9; i++) unit = larch_spawn(world, &(larch_unit_def){program, 1, .user = i});
    larch_record_unit(ring, unit, true);
    for (int frame = 0; frame < 4; frame++) larch_world_step(world, 20000);
    larch_send(world, unit, "poke", NULL, 0);
    larch_ask(world, unit, &(larch_question){"rate"});
    larch_snapshot saved = {0};
    ck_assert(larch_save_world(world, NULL, 0, &saved));
    larch_restore_world(world, &(larch_restore_def){saved.bytes, &program, 1});
    larch_snapshot_free(&saved);
    larch_recorder_destroy(ring);
    larch_world_destroy(world);
}

START_TEST(a_changed_program_is_refused_or_runs_within_its_memory) {
    uint32_t loaded = 0, refused = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        sandbox *game = open_sandbox(seed, (sandbox_def){LARCH_ISOLATED});
        const char *text = random_brain(seed, 0);
        larch_bytes cooked;
        ck_assert(larch_cook(game->library, &(larch_load_def){"b.xml", {text, strlen(text)}, .untraced = seed % 2},
                             keep_bytes, &cooked));
        unsigned char *bytes = (unsigned char *)cooked.data;
        for (uint32_t round = 0; round < 400; round++) {
            size_t at = 16 + scramble(seed, round) % (cooked.size - 24);
            unsigned char was = bytes[at];
            bytes[at] = (unsigned char)(round % 2 ? was + 1 - round % 4 / 2 * 2 : scramble(round, seed));
            store_64(bytes + cooked.size - 8, larch_checksum(0, bytes, cooked.size - 8));
            const larch_program *program = larch_load_cooked_bytes(game->library, "changed", cooked);
            if (program) play_alone(program, round % 3);
            larch_unload(game->library, program);
            ++*(program ? &loaded : &refused);
            bytes[at] = was;
        }
        free(bytes);
        memset(game->creatures, 0, sizeof game->creatures);
        *game->error = 0;
        close_sandbox(game);
    }
    ck_assert(loaded > 1000 && refused > 1000);
}
END_TEST

START_TEST(running_out_of_memory_is_an_error_and_leaks_nothing) {
    counting_heap heap = {0};
    sandbox *game = open_sandbox(5, (sandbox_def){LARCH_ORDERED, .heap = &heap});
    const char *text = random_brain(6, 0);
    larch_bytes cooked = {0};
    size_t before = heap.live_bytes, spare = 0;
    do heap.fail_at = heap.allocations + ++spare;
    while (!larch_cook(game->library, &(larch_load_def){"b.xml", {text, strlen(text)}}, keep_bytes, &cooked));
    ck_assert_uint_lt(heap.allocations, heap.fail_at);
    const larch_program *program = NULL;
    for (spare = 1; !program; spare++) {
        ck_assert_uint_eq(heap.live_bytes, before);
        heap.fail_at = heap.allocations + spare;
        if (!(program = larch_load_cooked_bytes(game->library, "b", cooked)))
            assert_contains(game->error, "out of memory");
    }
    ck_assert_uint_gt(spare, 5);
    free((void *)cooked.data);
    heap.fail_at = 0;
    close_sandbox(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_cooked_brain_goes_as_its_files_do);
    tcase_add_test(tests, a_changed_program_is_refused_or_runs_within_its_memory);
    tcase_add_test(tests, running_out_of_memory_is_an_error_and_leaks_nothing);
}
