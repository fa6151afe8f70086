/* Recording changes nothing, whichever units are chosen and however the world runs them. */
#include "sandbox.h"

enum { SEEDS = 60, UNITS = 700, FRAMES = 20, MOST_NODES = 512 };

static struct {
    const larch_world *world;
    uint32_t one_in;
    uint64_t bytes, halts;
    bool running[MOST_UNITS][MOST_NODES];
} trial;

static bool choose_some(void *context, larch_unit unit) {
    (void)context;
    return larch_unit_user(trial.world, unit) % trial.one_in == 0;
}

static void count_bytes(void *context, const char *bytes, size_t size) {
    (void)context;
    (void)bytes;
    trial.bytes += size;
}

START_TEST(a_recorded_world_goes_as_an_unrecorded_one) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        sandbox_def def = {(larch_access)(seed % 3), .workers = seed % 2 ? 3 : 0, .upheaval = seed % 4 < 2};
        sandbox *recorded = open_sandbox(seed, def), *plain = open_sandbox(seed, def);
        trial.world = recorded->world;
        trial.one_in = seed % 5 ? 1 + seed * 7 : 1;
        larch_recorder *ring =
            larch_recorder_create(recorded->world, &(larch_recorder_def){.ring_bytes = 20000, .choose = choose_some});
        populate(recorded, UNITS);
        populate(plain, UNITS);
        larch_recorder *stream =
            larch_recorder_create(recorded->world, &(larch_recorder_def){.write = count_bytes, .choose = choose_some});
        for (int frame = 0; frame < FRAMES; frame++) {
            play_frame(recorded);
            play_frame(plain);
            if (frame == FRAMES / 2) ck_assert(larch_recorder_destroy(stream));
        }
        assert_same_games(recorded, plain, seed);
        ck_assert_uint_eq(recorded->fault_digest, plain->fault_digest);
        close_sandbox(recorded);
        close_sandbox(plain);
        ck_assert(larch_write_recording(ring, count_bytes, NULL));
        ck_assert(larch_recorder_destroy(ring));
    }
    ck_assert_uint_gt(trial.bytes, (uint64_t)SEEDS * 10000);
}
END_TEST

static void note_result(void *context, larch_unit unit, uint32_t node, larch_status result) {
    (void)context;
    ck_assert_uint_lt(node, MOST_NODES);
    trial.running[unit.index][node] = result == LARCH_RUNNING;
}

static void note_halt(void *seed, larch_unit unit, uint32_t node) {
    larch_node_info described = larch_describe_node(larch_unit_program(trial.world, unit), node);
    if (!trial.running[unit.index][node])
        ck_abort_msg("seed %u: the %s of line %u was halted, but was not running", *(uint32_t *)seed, described.type,
                     described.line);
    trial.running[unit.index][node] = false;
    trial.halts++;
}

START_TEST(each_node_that_runs_on_ends_or_is_halted_once) {
    for (uint32_t seed = 0; seed < 5 * SEEDS; seed++) {
        sandbox *game = open_sandbox(seed, (sandbox_def){LARCH_ORDERED});
        larch_observer *observer = larch_observer_create(
            game->world, &(larch_observer_def){larch_every_unit, NULL, note_result, note_halt, &seed});
        trial.world = game->world;
        populate(game, 16);
        for (int frame = 0; frame < FRAMES; frame++) play_frame(game);
        close_sandbox(game);
        larch_observer_destroy(observer);
        for (uint32_t node = 0; node < 17 * MOST_NODES; node++)
            if (trial.running[node / MOST_NODES][node % MOST_NODES])
                ck_abort_msg("seed %u: node %u was left running", seed, node % MOST_NODES);
    }
    ck_assert_uint_gt(trial.halts, 1000);
}
END_TEST

START_TEST(running_out_of_memory_ends_only_the_recording) {
    for (size_t spare = 1;; spare++) {
        counting_heap heap = {0};
        sandbox *game = open_sandbox(7, (sandbox_def){LARCH_ORDERED, .heap = &heap});
        populate(game, 8);
        heap.fail_at = heap.allocations + spare;
        larch_recorder *recorder =
            larch_recorder_create(game->world, &(larch_recorder_def){.ring_bytes = 4096, .choose = larch_every_unit});
        larch_record_figures(recorder, &(larch_figure){1}, 1);
        for (int frame = 0; frame < 4; frame++) play_frame(game);
        bool refused = heap.allocations >= heap.fail_at;
        heap.fail_at = 0;
        larch_recorder_destroy(recorder);
        close_sandbox(game);
        ck_assert_uint_eq(heap.live_bytes, 0);
        if (refused) continue;
        ck_assert_uint_gt(spare, 20);
        break;
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_recorded_world_goes_as_an_unrecorded_one);
    tcase_add_test(tests, each_node_that_runs_on_ends_or_is_halted_once);
    tcase_add_test(tests, running_out_of_memory_ends_only_the_recording);
}
