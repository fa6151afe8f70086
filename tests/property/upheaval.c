/* Callbacks that despawn, swap, disable, spawn, send and reload, on one thread or several. The sandbox checks that each
 * start still gets one finish or one halt. */
#include "sandbox.h"

#include <pthread.h>

START_TEST(ordered_callbacks_may_do_anything) {
    for (uint32_t seed = 0; seed < 80; seed++) {
        sandbox *a = open_sandbox(seed, (sandbox_def){LARCH_ORDERED, LARCH_PATH_SINGLE, .upheaval = true});
        sandbox *b = open_sandbox(seed, (sandbox_def){LARCH_ORDERED, LARCH_PATH_WIDE, .upheaval = true});
        populate(a, 120);
        populate(b, 120);
        for (int frame = 0; frame < 20; frame++) {
            play_frame(a);
            play_frame(b);
            assert_same_games(a, b, seed);
        }
        close_sandbox(a);
        close_sandbox(b);
    }
}
END_TEST

START_TEST(any_number_of_workers_gives_the_same_hash) {
    static const sandbox_def ways[] = {{LARCH_ISOLATED, LARCH_PATH_SINGLE, 1, true},
                                       {LARCH_BATCH, LARCH_PATH_AUTO, 2, true},
                                       {LARCH_ISOLATED, LARCH_PATH_WIDE, 4, true}};
    uint32_t jobs[3] = {0};
    for (uint32_t seed = 0; seed < 16; seed++) {
        sandbox *games[3];
        for (int i = 0; i < 3; i++) populate(games[i] = open_sandbox(seed, ways[i]), 1000);
        for (int frame = 0; frame < 10; frame++) {
            for (int i = 0; i < 3; i++) play_frame(games[i]);
            for (int i = 1; i < 3; i++) assert_same_games(games[0], games[i], seed);
        }
        for (int i = 1; i < 3; i++) ck_assert_uint_eq(games[0]->fault_digest, games[i]->fault_digest);
        for (int i = 0; i < 3; i++) {
            jobs[i] += games[i]->jobs_run;
            close_sandbox(games[i]);
        }
    }
    ck_assert_uint_eq(jobs[0], 0);
    ck_assert_uint_gt(jobs[1], 100);
    ck_assert_uint_gt(jobs[2], jobs[1]);
}
END_TEST

static void *play_on(void *game) {
    for (int frame = 0; frame < 20; frame++) play_frame(game);
    return NULL;
}

START_TEST(worlds_run_side_by_side) {
    sandbox *games[3];
    pthread_t threads[2];
    for (int i = 0; i < 3; i++)
        populate(games[i] = open_sandbox(5, (sandbox_def){LARCH_ORDERED, .upheaval = true}), 200);
    for (int i = 0; i < 2; i++) ck_assert_int_eq(pthread_create(&threads[i], NULL, play_on, games[i]), 0);
    play_on(games[2]);
    for (int i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
        assert_same_games(games[i], games[2], 5);
    }
    for (int i = 0; i < 3; i++) close_sandbox(games[i]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, ordered_callbacks_may_do_anything);
    tcase_add_test(tests, any_number_of_workers_gives_the_same_hash);
    tcase_add_test(tests, worlds_run_side_by_side);
}
