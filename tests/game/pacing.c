/* When units tick: intervals, delays, waking, disabling, budgets and spreading. */
#include "game/game.h"

enum { CROWD = 3000 };
static int ticks_of[CROWD], blocks_sensed;
static larch_unit crowd[CROWD];

static void count_tick(larch_call *call) {
    ticks_of[larch_user(call)]++;
}

static void spawn_crowd(rig *r, int count, larch_unit_def def) {
    game_hook = count_tick;
    game_load(r, "<IsolatedHook/>");
    for (int i = 0; i < count; i++) {
        def.user = (uint64_t)i;
        ticks_of[i] = 0;
        crowd[i] = game_spawn(r, def);
    }
}

/* Returns the most ticks in any one of the frames. */
static uint32_t run_frames(rig *r, int frames, larch_time each) {
    uint32_t most = 0;
    for (int i = 0; i < frames; i++) {
        uint32_t ticked = larch_world_step(r->world, each);
        if (ticked > most) most = ticked;
    }
    return most;
}

static void assert_each_ticked(int count, int least, int most) {
    for (int i = 0; i < count; i++)
        if (ticks_of[i] < least || ticks_of[i] > most) ck_abort_msg("unit %d ticked %d times", i, ticks_of[i]);
}

static const larch_time frame_lengths[] = {1000, 6944, FRAME, 33333, 100000};

START_TEST(an_interval_of_time_holds_at_any_frame_rate) {
    rig *r = game_open();
    spawn_crowd(r, 100, (larch_unit_def){.every_ms = 250});
    run_frames(r, (int)(5000000 / frame_lengths[_i]) + 1, frame_lengths[_i]);
    assert_each_ticked(100, 20, 21);
    rig_close(r);
}
END_TEST

START_TEST(an_interval_of_time_ticks_once_in_a_long_frame_and_not_in_a_pause) {
    rig *r = game_open();
    spawn_crowd(r, 100, (larch_unit_def){.every_ms = 250});
    ck_assert_uint_eq(run_frames(r, 50, 0), 0);
    ck_assert_uint_eq(larch_world_step(r->world, 60000000), 100);
    assert_each_ticked(100, 1, 1);
    rig_close(r);
}
END_TEST

START_TEST(the_interval_counts_from_the_end_of_a_delay) {
    rig *r = game_open();
    game_load(r, NOTE("t"));
    game_spawn(r, (larch_unit_def){.every_frames = 3, .start_after_ms = 100});
    for (int i = 0; i < 9; i++) assert_step(r, 11, "");
    assert_step(r, 1, "t");
    assert_step(r, 1, "");
    assert_step(r, 1, "");
    assert_step(r, 1, "t");
    rig_close(r);
}
END_TEST

START_TEST(a_delay_outlasts_disabling_and_a_new_interval) {
    rig *r = game_open();
    game_load(r, NOTE("t"));
    larch_unit unit = game_spawn(r, (larch_unit_def){.start_after_ms = 100, .disabled = true});
    assert_step(r, 50, "");
    larch_set_enabled(r->world, unit, true);
    larch_set_every_frames(r->world, unit, 1);
    assert_step(r, 49, "");
    assert_step(r, 1, "t");
    assert_step(r, 1, "t");
    rig_close(r);
}
END_TEST

START_TEST(waking_adds_one_tick_and_leaves_the_usual_ones) {
    rig *r = game_open();
    game_load(r, NOTE("t"));
    larch_unit unit = game_spawn(r, (larch_unit_def){.every_frames = 4});
    assert_step(r, 1, "t");
    larch_wake(r->world, unit);
    larch_wake(r->world, unit);
    assert_step(r, 1, "t");
    assert_step(r, 1, "");
    assert_step(r, 1, "");
    larch_wake(r->world, unit);
    assert_step(r, 1, "t");
    assert_step(r, 1, "");
    rig_close(r);
}
END_TEST

START_TEST(an_interval_of_zero_is_on_demand) {
    rig *r = game_open();
    spawn_crowd(r, 2, (larch_unit_def){.every_frames = 1});
    larch_set_every_frames(r->world, crowd[0], 0);
    larch_set_every_ms(r->world, crowd[1], 0);
    ck_assert_uint_eq(run_frames(r, 40, FRAME), 0);
    larch_wake(r->world, crowd[1]);
    run_frames(r, 40, FRAME);
    ck_assert_int_eq(ticks_of[0], 0);
    ck_assert_int_eq(ticks_of[1], 1);
    rig_close(r);
}
END_TEST

START_TEST(disabling_halts_and_enabling_starts_afresh) {
    rig *r = game_open();
    game_load(r, ACT("walk"));
    larch_unit unit = game_spawn(r, (larch_unit_def){.every_frames = 1});
    assert_step(r, 1, "walk:1");
    larch_wake(r->world, unit);
    larch_set_enabled(r->world, unit, false);
    larch_set_enabled(r->world, unit, false);
    assert_calls(r, "walk:halt");
    ck_assert(!larch_is_enabled(r->world, unit));
    larch_wake(r->world, unit);
    assert_step(r, 1, "");
    ck_assert_int_eq(larch_tick(r->world, unit), LARCH_SKIPPED);
    larch_set_enabled(r->world, unit, true);
    assert_step(r, 1, "walk:1");
    rig_close(r);
}
END_TEST

START_TEST(a_new_interval_keeps_what_is_running) {
    rig *r = game_open();
    game_load(r, ACT("walk"));
    larch_unit unit = game_spawn(r, (larch_unit_def){.every_frames = 1});
    assert_step(r, 1, "walk:1");
    larch_set_every_ms(r->world, unit, 100);
    assert_step(r, 100, "walk:2");
    assert_step(r, 0, "");
    rig_close(r);
}
END_TEST

START_TEST(changing_the_interval_every_frame_starves_nobody) {
    rig *r = game_open();
    spawn_crowd(r, 200, (larch_unit_def){.every_frames = 10});
    for (uint32_t frame = 0; frame < 60; frame++) {
        for (int i = 0; i < 200; i++) larch_set_every_frames(r->world, crowd[i], 20 + frame % 2);
        larch_world_step(r->world, FRAME);
    }
    assert_each_ticked(200, 2, 60);
    rig_close(r);
}
END_TEST

START_TEST(a_step_ticks_in_the_stated_order) {
    rig *r = game_open();
    game_load(r, NOTE("t"));
    game_spawn(r, (larch_unit_def){.every_ms = 10, .user = 1});
    game_spawn(r, (larch_unit_def){.every_frames = 2, .user = 2});
    larch_unit leaver = game_spawn(r, (larch_unit_def){.every_frames = 1, .user = 3});
    game_spawn(r, (larch_unit_def){.every_frames = 1, .user = 4});
    game_spawn(r, (larch_unit_def){.every_frames = 1, .user = 5});
    larch_wake(r->world, game_spawn(r, (larch_unit_def){.on_demand = true, .user = 6}));
    assert_step(r, 10, "t@6 t@3 t@4 t@5 t@2 t@1");
    larch_despawn(r->world, leaver);
    assert_step(r, 10, "t@5 t@4 t@1");
    rig_close(r);
}
END_TEST

static const uint32_t budgets[] = {1, 7, 63, 64, 65, 199};

START_TEST(a_budget_is_kept_and_shared_evenly) {
    rig *r = game_open();
    spawn_crowd(r, 200, (larch_unit_def){.every_frames = 1});
    larch_world_set_budget(r->world, (larch_budget){.ticks = budgets[_i]});
    ck_assert_uint_eq(run_frames(r, 600, FRAME), budgets[_i]);
    int fair = (int)budgets[_i] * 3;
    assert_each_ticked(200, fair - fair / 10 - 1, fair + fair / 10 + 1);
    rig_close(r);
}
END_TEST

START_TEST(a_budget_starves_nobody_beside_busy_and_woken_units) {
    rig *r = game_open();
    spawn_crowd(r, 300, (larch_unit_def){.every_frames = 1});
    for (int i = 200; i < 300; i++) larch_set_every_ms(r->world, crowd[i], 100);
    larch_world_set_budget(r->world, (larch_budget){.ticks = budgets[_i]});
    for (uint32_t frame = 0; frame < 600 / budgets[_i] + 10; frame++) {
        for (int i = 0; i < 70; i++) larch_wake(r->world, crowd[i]);
        larch_world_step(r->world, FRAME);
    }
    assert_each_ticked(300, 1, 1000);
    rig_close(r);
}
END_TEST

START_TEST(what_a_budget_leaves_goes_first_and_ticks_once) {
    rig *r = game_open();
    game_load(r, NOTE("t"));
    for (uint64_t user = 1; user <= 3; user++) game_spawn(r, (larch_unit_def){.every_frames = 1, .user = user});
    larch_world_set_budget(r->world, (larch_budget){.ticks = 2});
    assert_step(r, 1, "t@1 t@2");
    assert_step(r, 1, "t@3 t@1");
    larch_world_set_budget(r->world, (larch_budget){0});
    assert_step(r, 1, "t@2 t@3 t@1");
    rig_close(r);
}
END_TEST

static uint64_t slow_clock(void *context) {
    return *(uint64_t *)context += 1000;
}

START_TEST(a_budget_of_time_always_makes_progress) {
    rig *r = game_open();
    uint64_t real_time = 0;
    game_new_world(r, (larch_world_def){.context = &real_time});
    spawn_crowd(r, 256, (larch_unit_def){.every_frames = 1});
    ck_assert(!larch_world_set_budget(r->world, (larch_budget){.microseconds = 1}));
    ck_assert(larch_world_set_budget(r->world, (larch_budget){.microseconds = 1, .clock_us = slow_clock}));
    ck_assert_uint_eq(run_frames(r, 8, FRAME), 64);
    assert_each_ticked(256, 2, 2);
    rig_close(r);
}
END_TEST

START_TEST(frames_even_out_after_despawns) {
    rig *r = game_open();
    spawn_crowd(r, CROWD, (larch_unit_def){.every_frames = 10});
    ck_assert_uint_eq(larch_world_step(r->world, FRAME), CROWD / 10);
    for (int i = 0; i < CROWD; i++)
        if (!ticks_of[i]) larch_despawn(r->world, crowd[i]);
    run_frames(r, 20, FRAME);
    ck_assert_uint_le(run_frames(r, 10, FRAME), 30 + 1 + 4);
    rig_close(r);
}
END_TEST

START_TEST(a_shared_delay_evens_out_and_makes_no_tick_late) {
    rig *r = game_open();
    spawn_crowd(r, CROWD, (larch_unit_def){.every_frames = 10, .start_after_ms = 1});
    ck_assert_uint_eq(larch_world_step(r->world, FRAME), CROWD);
    run_frames(r, 10, FRAME);
    assert_each_ticked(CROWD, 2, 2);
    run_frames(r, 30, FRAME);
    ck_assert_uint_le(run_frames(r, 10, FRAME), 300 + 9 + 4);
    rig_close(r);
}
END_TEST

static void count_block(larch_call *units) {
    (void)units;
    blocks_sensed++;
}

START_TEST(units_stay_packed_under_churn) {
    rig *r = game_open();
    game_new_world(r, (larch_world_def){.sense = count_block});
    spawn_crowd(r, 1280, (larch_unit_def){.every_frames = 5});
    for (uint32_t i = 0; i < 12800; i++) {
        uint32_t victim = i * 2654435761U % 1280;
        larch_despawn(r->world, crowd[victim]);
        crowd[victim] = game_spawn(r, (larch_unit_def){.every_frames = 5, .user = victim});
    }
    blocks_sensed = 0;
    ck_assert_uint_eq(run_frames(r, 5, FRAME), 256);
    ck_assert_int_eq(blocks_sensed, 20);
    assert_each_ticked(1280, 1, 1);
    rig_close(r);
}
END_TEST

START_TEST(impossible_intervals_are_refused) {
    rig *r = game_open();
    spawn_crowd(r, 1, (larch_unit_def){.every_frames = 1});
    ck_assert(!larch_set_every_frames(r->world, crowd[0], 65536));
    ck_assert_uint_eq(larch_spawn(r->world, &(larch_unit_def){r->program, 2, 2}).generation, 0);
    ck_assert_uint_eq(larch_world_fault_count(r->world), 2);
    ck_assert_uint_eq(larch_world_step(r->world, FRAME), 1);
    rig_close(r);
}
END_TEST

START_TEST(a_tick_on_demand_uses_up_a_wake) {
    rig *r = game_open();
    rig_run(r, ACT("a"));
    larch_wake(r->world, r->unit);
    ck_assert_int_eq(larch_tick(r->world, r->unit), LARCH_RUNNING);
    assert_calls(r, "a:1");
    larch_world_step(r->world, 1000);
    assert_calls(r, "");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_tick_on_demand_uses_up_a_wake);
    tcase_add_loop_test(tests, an_interval_of_time_holds_at_any_frame_rate, 0, COUNT(frame_lengths));
    tcase_add_test(tests, an_interval_of_time_ticks_once_in_a_long_frame_and_not_in_a_pause);
    tcase_add_test(tests, the_interval_counts_from_the_end_of_a_delay);
    tcase_add_test(tests, a_delay_outlasts_disabling_and_a_new_interval);
    tcase_add_test(tests, waking_adds_one_tick_and_leaves_the_usual_ones);
    tcase_add_test(tests, an_interval_of_zero_is_on_demand);
    tcase_add_test(tests, disabling_halts_and_enabling_starts_afresh);
    tcase_add_test(tests, a_new_interval_keeps_what_is_running);
    tcase_add_test(tests, changing_the_interval_every_frame_starves_nobody);
    tcase_add_test(tests, a_step_ticks_in_the_stated_order);
    tcase_add_loop_test(tests, a_budget_is_kept_and_shared_evenly, 0, COUNT(budgets));
    tcase_add_loop_test(tests, a_budget_starves_nobody_beside_busy_and_woken_units, 0, COUNT(budgets));
    tcase_add_test(tests, what_a_budget_leaves_goes_first_and_ticks_once);
    tcase_add_test(tests, a_budget_of_time_always_makes_progress);
    tcase_add_test(tests, frames_even_out_after_despawns);
    tcase_add_test(tests, a_shared_delay_evens_out_and_makes_no_tick_late);
    tcase_add_test(tests, units_stay_packed_under_churn);
    tcase_add_test(tests, impossible_intervals_are_refused);
}
