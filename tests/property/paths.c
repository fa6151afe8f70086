/* However a block is run, each unit gets the same calls and the same blackboard. */
#include "sandbox.h"

enum { SEEDS = 180, UNITS = 150, FRAMES = 24 };

static void assert_same_keys(const sandbox *a, const sandbox *b) {
    static const char *const names[] = {"a", "b", "n", "total", "x", "y", "u"};
    for (uint32_t i = 0; i < a->count; i++) {
        for (size_t k = 0; k < sizeof names / sizeof *names; k++) {
            larch_value x = larch_get(a->world, a->creatures[i].unit, larch_key_named(names[k]));
            larch_value y = larch_get(b->world, b->creatures[i].unit, larch_key_named(names[k]));
            bool same = x.type == LARCH_BOOL ? x.as.boolean == y.as.boolean
                                             : x.type == LARCH_NONE || x.as.integer == y.as.integer;
            if (x.type != y.type || !same) ck_abort_msg("unit %u has another '%s'", i, names[k]);
        }
    }
}

static void compare(uint32_t seed, sandbox_def first, sandbox_def second) {
    sandbox *a = open_sandbox(seed, first), *b = open_sandbox(seed, second);
    populate(a, UNITS);
    populate(b, UNITS);
    for (int frame = 0; frame < FRAMES; frame++) {
        play_frame(a);
        play_frame(b);
        assert_same_games(a, b, seed);
    }
    assert_same_keys(a, b);
    ck_assert_uint_eq(a->fault_digest, b->fault_digest);
    ck_assert_uint_eq(larch_world_fault_count(a->world), larch_world_fault_count(b->world));
    close_sandbox(a);
    close_sandbox(b);
}

START_TEST(wide_equals_single) {
    for (uint32_t seed = 0; seed < SEEDS; seed++)
        compare(seed, (sandbox_def){LARCH_ISOLATED, LARCH_PATH_SINGLE},
                (sandbox_def){seed % 2 ? LARCH_BATCH : LARCH_ISOLATED, LARCH_PATH_WIDE, .simd = seed % 3});
}
END_TEST

START_TEST(settling_ahead_changes_nothing) {
    for (uint32_t seed = SEEDS; seed < 2 * SEEDS; seed++)
        compare(seed, (sandbox_def){LARCH_ORDERED, LARCH_PATH_SINGLE},
                (sandbox_def){LARCH_ORDERED, LARCH_PATH_WIDE, .simd = seed % 3});
}
END_TEST

/* Otherwise the tests above would compare lanes that all do the same. */
START_TEST(lanes_are_in_different_states) {
    uint32_t varied = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        sandbox *game = open_sandbox(seed, (sandbox_def){LARCH_ISOLATED});
        populate(game, 32);
        for (int frame = 0; frame < 8; frame++) play_frame(game);
        bool some_run = false, some_rest = false;
        for (uint32_t i = 0; i < 32; i++)
            if (i % 8 != 7) *(game->creatures[i].running ? &some_run : &some_rest) = true;
        varied += some_run && some_rest;
        close_sandbox(game);
    }
    ck_assert_uint_gt(varied, SEEDS / 3);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, wide_equals_single);
    tcase_add_test(tests, settling_ahead_changes_nothing);
    tcase_add_test(tests, lanes_are_in_different_states);
}
