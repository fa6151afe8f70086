/* Cooldown, Chance, Limit, WaitUntil and Service. */
#include "game/game.h"

static const struct {
    larch_unit_def def;
    larch_time frame, between_ticks;
} paces[] = {
    {{.every_frames = 1}, 1000, 1000},    {{.every_frames = 1}, FRAME, FRAME}, {{.every_frames = 15}, FRAME, 250005},
    {{.every_frames = 7}, 33333, 233331}, {{.every_ms = 300}, 10000, 300000},  {{.every_frames = 1}, 3000000, 3000000},
};

START_TEST(a_cooldown_lasts_its_time_to_the_next_tick) {
    rig *r = game_open();
    game_load(r, "<Cooldown msec='1000'>" NOTE("cast") "</Cooldown>");
    game_spawn(r, paces[_i].def);
    larch_time casts[4];
    for (int count = 0, frames = 0; count < COUNT(casts); frames++) {
        if (frames == 5000) ck_abort_msg("it cast only %d times", count);
        larch_world_step(r->world, paces[_i].frame);
        if (*game_calls(r)) casts[count++] = larch_world_time(r->world);
    }
    for (int i = 1; i < COUNT(casts); i++)
        assert_between(casts[i] - casts[i - 1], 1000000, 999999 + paces[_i].between_ticks);
    rig_close(r);
}
END_TEST

START_TEST(a_cooldown_stands_still_with_game_time) {
    rig *r = game_open();
    rig_run(r, "<Cooldown msec='1000'>" NOTE("cast") "</Cooldown>");
    assert_tick(r, "S cast");
    for (int i = 0; i < 200; i++) assert_tick(r, "F");
    ck_assert_str_eq(rig_tick_after(r, 999), "F");
    ck_assert_str_eq(rig_tick_after(r, 1), "S cast");
    rig_close(r);
}
END_TEST

START_TEST(only_a_success_starts_a_cooldown_and_a_halt_does_not_end_it) {
    rig *r = game_open();
    rig_action(r, "Cast", "FRRSS");
    rig_run(r, "<Cooldown msec='1000'><Cast/></Cooldown>");
    assert_tick(r, "F Cast:F");
    assert_tick(r, "R Cast:R");
    larch_set_enabled(r->world, r->unit, false);
    larch_set_enabled(r->world, r->unit, true);
    assert_tick(r, "R Cast:R");
    ck_assert_str_eq(rig_tick_after(r, 700), "S Cast:S");
    larch_set_enabled(r->world, r->unit, false);
    larch_set_enabled(r->world, r->unit, true);
    ck_assert_str_eq(rig_tick_after(r, 999), "F");
    ck_assert_str_eq(rig_tick_after(r, 1), "S Cast:S");
    rig_close(r);
}
END_TEST

START_TEST(a_limit_counts_successes_for_each_unit) {
    rig *r = game_open();
    rig_action(r, "Drink", "SFRS");
    rig_run(r, "<Limit uses='2'><Drink/></Limit>");
    assert_tick(r, "S Drink:S");
    assert_tick(r, "F Drink:F");
    assert_tick(r, "R Drink:R");
    assert_tick(r, "S Drink:S");
    assert_tick(r, "F");
    rig_start(r);
    assert_tick(r, "S Drink:S");
    rig_close(r);
}
END_TEST

static const struct {
    float probability;
    int least, most;
} odds[] = {{0, 0, 0}, {0.01F, 60, 140}, {0.3F, 2800, 3200}, {1, 10000, 10000}};

START_TEST(chance_has_its_probability) {
    rig *r = game_open();
    rig_run(r, "<Chance probability='{p}'><AlwaysSuccess/></Chance>");
    rig_set(r, "p", larch_float_value(odds[_i].probability));
    int successes = 0;
    for (int i = 0; i < 10000; i++) successes += larch_tick(r->world, r->unit) == LARCH_SUCCESS;
    assert_between(successes, odds[_i].least, odds[_i].most);
    rig_close(r);
}
END_TEST

START_TEST(chance_does_not_roll_while_its_child_runs) {
    rig *r = game_open();
    rig_run(r, "<Chance probability='{p}'><Act what='a' ticks='2'/></Chance>");
    rig_set(r, "p", larch_float_value(1));
    assert_tick(r, "R a:1");
    rig_set(r, "p", larch_float_value(0));
    assert_tick(r, "S a:2");
    assert_tick(r, "F");
    rig_close(r);
}
END_TEST

START_TEST(wait_until_runs_until_its_script_is_true) {
    rig *r = game_open();
    rig_run(r, "<WaitUntil if='now() >= 50'/>");
    ck_assert_str_eq(rig_tick_after(r, 49), "R");
    ck_assert_str_eq(rig_tick_after(r, 1), "S");
    rig_close(r);
}
END_TEST

START_TEST(a_service_repeats_while_its_branch_runs) {
    rig *r = game_open();
    rig_run(r, "<Service msec='100'><Inverter>" NOTE("scan") "</Inverter><Act what='go' ticks='5'/></Service>");
    assert_tick(r, "R scan go:1");
    ck_assert_str_eq(rig_tick_after(r, 99), "R go:2");
    ck_assert_str_eq(rig_tick_after(r, 1), "R scan go:3");
    ck_assert_str_eq(rig_tick_after(r, 950), "R scan go:4");
    ck_assert_str_eq(rig_tick_after(r, 1), "S go:5");
    assert_tick(r, "R scan go:1");
    rig_close(r);
}
END_TEST

START_TEST(a_running_service_ends_with_its_branch) {
    rig *r = game_open();
    rig_run(r, "<Service msec='100'>" ACT("scan") "<Act what='go' ticks='2'/></Service>");
    assert_tick(r, "R scan:1 go:1");
    assert_tick(r, "S scan:2 go:2 scan:halt");
    rig_close(r);
}
END_TEST

#define CHILD "<AlwaysSuccess/>"

static const struct {
    const char *nodes, *code;
} faults[] = {
    {SEQUENCE(DO("x := 1.5") "<Chance probability='{x}'>" CHILD "</Chance>"), "impossible-chance"},
    {SEQUENCE(DO("x := 0.0 / 0") "<Chance probability='{x}'>" CHILD "</Chance>"), "impossible-chance"},
    {SEQUENCE(DO("x := -1") "<Limit uses='{x}'>" CHILD "</Limit>"), "impossible-threshold"},
    {SEQUENCE(DO("x := -1") "<Cooldown msec='{x}'>" CHILD "</Cooldown>"), "bad-time"},
    {"<Cooldown msec='{unset}'>" CHILD "</Cooldown>", "no-value"},
    {SEQUENCE(DO("x := -1") "<Service msec='{x}'>" CHILD NOTE("go") "</Service>"), "bad-time"},
    {"<WaitUntil if='unset > 1'/>", "no-value"},
};

START_TEST(a_bad_value_fails_the_node) {
    rig *r = game_open();
    rig_run(r, faults[_i].nodes);
    assert_tick(r, "F");
    assert_contains(r->messages, faults[_i].code);
    ck_assert_int_eq(r->faults, 1);
    rig_close(r);
}
END_TEST

static const char *const refused[] = {
    "<Chance probability='30'>" CHILD "</Chance>",
    "<Chance>" CHILD "</Chance>",
    "<Limit uses='-1'>" CHILD "</Limit>",
    "<Cooldown msec='-1'>" CHILD "</Cooldown>",
    "<Cooldown msec='5'/>",
    "<Service msec='5'>" CHILD "</Service>",
    "<WaitUntil/>",
};

START_TEST(a_mistake_in_the_file_is_a_load_error) {
    rig *r = game_open();
    ck_assert_msg(!rig_load_nodes(r, refused[_i]), "%s", refused[_i]);
    assert_contains(r->messages, "tree.xml:2:");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_cooldown_lasts_its_time_to_the_next_tick, 0, COUNT(paces));
    tcase_add_test(tests, a_cooldown_stands_still_with_game_time);
    tcase_add_test(tests, only_a_success_starts_a_cooldown_and_a_halt_does_not_end_it);
    tcase_add_test(tests, a_limit_counts_successes_for_each_unit);
    tcase_add_loop_test(tests, chance_has_its_probability, 0, COUNT(odds));
    tcase_add_test(tests, chance_does_not_roll_while_its_child_runs);
    tcase_add_test(tests, wait_until_runs_until_its_script_is_true);
    tcase_add_test(tests, a_service_repeats_while_its_branch_runs);
    tcase_add_test(tests, a_running_service_ends_with_its_branch);
    tcase_add_loop_test(tests, a_bad_value_fails_the_node, 0, COUNT(faults));
    tcase_add_loop_test(tests, a_mistake_in_the_file_is_a_load_error, 0, COUNT(refused));
}
