/* ForEach and PickBest, over a list of records that a leaf fills. */
#include "game/game.h"

#define DEALT(nodes) SEQUENCE("<Deal cards='{hand}'/>" nodes)
#define PICK(ports) DEALT("<PickBest list='{hand}' item='{best}' index='{at}' " ports "/>")

START_TEST(for_each_visits_every_item_in_one_tick) {
    rig *r = game_open();
    rig_run(r, DEALT(DO("trail := ''") "<ForEach list='{hand}' item='{card}' index='{i}'>" DO(
                   "trail := trail .. i .. '=' .. card.level .. ' '") "</ForEach>"));
    assert_tick(r, "S");
    ck_assert_str_eq(rig_get(r, "trail").as.string, "0=1 1=3 2=3 3=3 4=9 ");
    rig_close(r);
}
END_TEST

START_TEST(for_each_stops_at_a_failure) {
    rig *r = game_open();
    rig_run(r, DEALT("<ForEach list='{hand}' item='{card}'>" IF("card.cost != 2") "</ForEach>"));
    assert_tick(r, "F");
    ck_assert_uint_eq(((const card *)rig_get(r, "card").as.record.fields)->owner, 12);
    rig_close(r);
}
END_TEST

START_TEST(for_each_resumes_at_a_running_item_and_rewinds_after_a_halt) {
    rig *r = game_open();
    rig_run(
        r, SEQUENCE(
               DO("names := ['a', 'b']") "<ForEach list='{names}' item='{it}'><Act what='{it}' ticks='2'/></ForEach>"));
    assert_tick(r, "R a:1");
    assert_tick(r, "R a:2 b:1");
    larch_set_enabled(r->world, r->unit, false);
    larch_set_enabled(r->world, r->unit, true);
    assert_tick(r, "R a:1");
    assert_tick(r, "R a:2 b:1");
    assert_tick(r, "S b:2");
    rig_close(r);
}
END_TEST

START_TEST(for_each_ends_when_its_list_is_emptied) {
    rig *r = game_open();
    rig_run(r, DEALT("<ForEach list='{hand}' item='{card}'>" SEQUENCE(NOTE("x") DO(
                   "clear(hand)")) "</ForEach><ForEach list='{hand}' item='{card}'>" NOTE("never") "</ForEach>"));
    assert_tick(r, "S x");
    assert_quiet(r);
    rig_close(r);
}
END_TEST

static const struct {
    const char *nodes;
    int best;
} picks[] = {
    {PICK(""), 0},
    {PICK("scores='it.level'"), 4},
    {PICK("filter='it.level == 3'"), 1},
    {PICK("filter='it.cost &lt; 10' scores='it.level'"), 1},
    {PICK("filter='it.cost &lt; 10' scores='it.level; -it.cost'"), 2},
    {PICK("scores='-it.cost; it.level'"), 0},
    {PICK("scores='-1.0 / 0'"), 0},
    {SEQUENCE(DO("gold := 4.5") PICK("filter='it.cost &lt;= gold' scores='it.cost'")), 2},
};

START_TEST(pick_best_filters_then_compares_in_order_and_is_stable) {
    rig *r = game_open();
    rig_run(r, picks[_i].nodes);
    assert_tick(r, "S");
    ck_assert_int_eq(rig_get(r, "at").as.integer, picks[_i].best);
    ck_assert_uint_eq(((const card *)rig_get(r, "best").as.record.fields)->owner, game_deck[picks[_i].best].owner);
    rig_close(r);
}
END_TEST

START_TEST(pick_best_fails_when_nothing_counts) {
    rig *r = game_open();
    rig_run(r, PICK("filter='it.level > 9'"));
    assert_tick(r, "F");
    ck_assert_int_eq(rig_get(r, "best").type, LARCH_NONE);
    assert_quiet(r);
    rig_close(r);
}
END_TEST

START_TEST(a_score_that_is_no_number_is_a_fault) {
    rig *r = game_open();
    rig_run(r, PICK("scores='sqrt(2 - it.level)'"));
    assert_tick(r, "F");
    assert_contains(r->messages, "bad-score");
    rig_close(r);
}
END_TEST

START_TEST(each_unit_of_a_block_gets_its_own_pick) {
    rig *r = game_open();
    game_new_world(r, (larch_world_def){.path = (larch_path)_i});
    game_load(r, PICK("filter='it.cost &lt;= gold' scores='it.cost'"));
    larch_unit units[64];
    for (int i = 0; i < COUNT(units); i++) {
        larch_setting gold = setting("gold", larch_float_value((float)i + 1));
        units[i] = game_spawn(r, (larch_unit_def){.every_frames = 1, .values = &gold, .value_count = 1});
    }
    larch_world_step(r->world, FRAME);
    for (int i = 0; i < COUNT(units); i++)
        ck_assert_int_eq(larch_get_int(r->world, units[i], larch_key_named("at")), i < 1    ? 0
                                                                                   : i < 4  ? 2
                                                                                   : i < 49 ? 1
                                                                                            : 4);
    rig_close(r);
}
END_TEST

static const char *const refused[] = {
    PICK("scores='it.levle'"),
    PICK("scores='it.owner'"),
    SEQUENCE(DO("hand := 1.5") "<PickBest list='{hand}' item='{best}'/>"),
    SEQUENCE(DO("hand := 1.5") "<ForEach list='{hand}' item='{card}'>" NOTE("x") "</ForEach>"),
    DEALT("<ForEach list='{hand}' item='{text}'><Note text='{text}'/></ForEach>"),
    DEALT("<ForEach list='{hand}' item='card'>" NOTE("x") "</ForEach>"),
};

START_TEST(a_mistake_in_the_file_is_a_load_error) {
    rig *r = game_open();
    ck_assert_msg(!rig_load_nodes(r, refused[_i]), "%s", refused[_i]);
    assert_contains(r->messages, "tree.xml:2:");
    rig_close(r);
}
END_TEST

START_TEST(for_any_stops_at_the_first_item_that_succeeds) {
    rig *r = game_open();
    rig_run(r, SEQUENCE(DO("l := [1, 5, 7]") "<ForAny list='{l}' item='{x}'>" IF("x > least") "</ForAny>"));
    rig_set(r, "least", larch_float_value(2));
    assert_tick(r, "S");
    ck_assert_float_eq(float_of(r, r->unit, "x"), 5);
    rig_set(r, "least", larch_float_value(7));
    assert_tick(r, "F");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, for_any_stops_at_the_first_item_that_succeeds);
    tcase_add_test(tests, for_each_visits_every_item_in_one_tick);
    tcase_add_test(tests, for_each_stops_at_a_failure);
    tcase_add_test(tests, for_each_resumes_at_a_running_item_and_rewinds_after_a_halt);
    tcase_add_test(tests, for_each_ends_when_its_list_is_emptied);
    tcase_add_loop_test(tests, pick_best_filters_then_compares_in_order_and_is_stable, 0, COUNT(picks));
    tcase_add_test(tests, pick_best_fails_when_nothing_counts);
    tcase_add_test(tests, a_score_that_is_no_number_is_a_fault);
    tcase_add_loop_test(tests, each_unit_of_a_block_gets_its_own_pick, 0, 3);
    tcase_add_loop_test(tests, a_mistake_in_the_file_is_a_load_error, 0, COUNT(refused));
}
