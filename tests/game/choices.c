/* WeightedChoice, UtilitySelector and ChooseTree. */
#include "game/game.h"

#define WEIGHT(weight, nodes) "<Weight weight='" weight "'>" nodes "</Weight>"
#define SCORE(score, nodes) "<Score score='" score "'>" nodes "</Score>"
#define OPTIONS WEIGHT("1", NOTE("a")) WEIGHT("0", NOTE("b")) WEIGHT("{=1.5 * 2}", NOTE("c")) WEIGHT("0", NOTE("d"))

static void set(rig *r, const char *key, float number) {
    rig_set(r, key, larch_float_value(number));
}

static int next_pick(rig *r) {
    larch_tick(r->world, r->unit);
    return *game_calls(r) - 'a';
}

START_TEST(picks_follow_the_weights) {
    rig *r = game_open();
    int picks[4] = {0};
    rig_run(r, _i ? "<WeightedChoice keep='true'>" OPTIONS "</WeightedChoice>"
                  : "<WeightedChoice>" OPTIONS "</WeightedChoice>");
    for (int i = 0; i < 4000; i++) {
        if (_i) game_spawn(r, (larch_unit_def){.on_demand = true});
        picks[next_pick(r)]++;
    }
    assert_between(picks[0], 880, 1120);
    ck_assert_int_eq(picks[0] + picks[2], 4000);
    rig_close(r);
}
END_TEST

START_TEST(a_kept_choice_lasts_for_life) {
    rig *r = game_open();
    rig_run(r,
            "<WeightedChoice keep='true'>" WEIGHT("{a}", NOTE("a")) WEIGHT("{=1 - a}", NOTE("b")) "</WeightedChoice>");
    set(r, "a", 0);
    assert_tick(r, "S b");
    set(r, "a", 1);
    larch_set_enabled(r->world, r->unit, false);
    larch_set_enabled(r->world, r->unit, true);
    assert_tick(r, "S b");
    rig_close(r);
}
END_TEST

START_TEST(a_choice_holds_while_it_runs_and_gives_its_result) {
    rig *r = game_open();
    rig_run(r, "<WeightedChoice>" WEIGHT("{a}", "<Act what='a' ticks='2'/>")
                   WEIGHT("{=1 - a}", "<AlwaysFailure/>") "</WeightedChoice>");
    set(r, "a", 1);
    assert_tick(r, "R a:1");
    set(r, "a", 0);
    assert_tick(r, "S a:2");
    assert_tick(r, "F");
    assert_quiet(r);
    rig_close(r);
}
END_TEST

START_TEST(impossible_weights_are_a_fault_and_never_a_default) {
    rig *r = game_open();
    const float zero = 0, bad[] = {0, -1, 1 / zero, zero / zero};
    rig_run(r, "<WeightedChoice keep='true'>" WEIGHT("{a}", NOTE("a")) WEIGHT("{b}", NOTE("b")) "</WeightedChoice>");
    set(r, "a", bad[_i]);
    set(r, "b", _i ? 5 : 0);
    assert_tick(r, "F");
    assert_contains(r->messages, "impossible-weight");
    set(r, "a", 0);
    set(r, "b", 1);
    assert_tick(r, "S b");
    rig_close(r);
}
END_TEST

#define UTILITY(ports) "<UtilitySelector " ports ">" SCORE("a", ACT("a")) SCORE("b", ACT("b")) "</UtilitySelector>"

START_TEST(the_highest_score_runs_and_the_first_wins_a_tie) {
    rig *r = game_open();
    rig_run(r, UTILITY(""));
    set(r, "a", -2);
    set(r, "b", -1);
    assert_tick(r, "R b:1");
    set(r, "a", -1);
    assert_tick(r, "R b:halt a:1");
    set(r, "b", 0);
    assert_tick(r, "R a:halt b:1");
    rig_close(r);
}
END_TEST

START_TEST(a_margin_stops_flipping) {
    rig *r = game_open();
    rig_run(r, UTILITY("margin='2'"));
    set(r, "a", 5);
    set(r, "b", 6);
    assert_tick(r, "R b:1");
    set(r, "a", 7.5F);
    assert_tick(r, "R b:2");
    set(r, "a", 8.5F);
    assert_tick(r, "R b:halt a:1");
    set(r, "a", 4.5F);
    assert_tick(r, "R a:2");
    set(r, "a", 3.5F);
    assert_tick(r, "R a:halt b:1");
    rig_close(r);
}
END_TEST

START_TEST(a_margin_also_holds_between_children_that_end_at_once) {
    rig *r = game_open();
    rig_run(r, "<UtilitySelector margin='2'>" SCORE("a", NOTE("a")) SCORE("5", NOTE("b")) "</UtilitySelector>");
    set(r, "a", 4);
    assert_tick(r, "S b");
    set(r, "a", 6);
    assert_tick(r, "S b");
    rig_close(r);
}
END_TEST

START_TEST(the_next_best_follows_a_failure) {
    rig *r = game_open();
    rig_run(r, "<UtilitySelector>" SCORE("1", "<Inverter>" NOTE("low") "</Inverter>")
                   SCORE("3", "<Inverter>" NOTE("high") "</Inverter>")
                       SCORE("2", "<Inverter>" NOTE("middle") "</Inverter>") "</UtilitySelector>");
    assert_tick(r, "F high middle low");
    rig_close(r);
}
END_TEST

START_TEST(a_better_child_that_cannot_start_leaves_the_running_one) {
    rig *r = game_open();
    rig_run(r, "<UtilitySelector>" SCORE("1", ACT("walk"))
                   SCORE("2", "<Act what='cast' can='false'/>") "</UtilitySelector>");
    assert_tick(r, "R walk:1");
    assert_tick(r, "R walk:2");
    rig_close(r);
}
END_TEST

START_TEST(a_score_that_is_no_number_fails_and_halts) {
    rig *r = game_open();
    rig_run(r, "<UtilitySelector>" SCORE("a / a", ACT("walk")) "</UtilitySelector>");
    set(r, "a", 1);
    assert_tick(r, "R walk:1");
    set(r, "a", 0);
    assert_tick(r, "F walk:halt");
    assert_contains(r->messages, "bad-score");
    rig_close(r);
}
END_TEST

START_TEST(a_key_chooses_the_tree) {
    rig *r = game_open();
    rig_run(r, "<ChooseTree tree='{style}' among='Melee;Archer'/>" END_MAIN TREE("Melee", "<Act what='{weapon}'/>")
                   TREE("Archer", ACT("shoot")) TREE("Mage", ACT("cast")));
    rig_set(r, "weapon", larch_string_value("axe"));
    rig_set(r, "style", larch_string_value("Melee"));
    assert_tick(r, "R axe:1");
    assert_tick(r, "R axe:2");
    rig_set(r, "style", larch_string_value("Archer"));
    assert_tick(r, "R axe:halt shoot:1");
    assert_quiet(r);
    rig_set(r, "style", larch_string_value("Mage"));
    assert_tick(r, "F shoot:halt");
    assert_contains(r->messages, "unknown-tree");
    rig_close(r);
}
END_TEST

START_TEST(an_enum_chooses_the_tree) {
    rig *r = game_open();
    larch_define_key(r->library, &(larch_key_def){"mood", LARCH_ENUM, .type_name = "Mood", .default_value = "ANGRY"});
    rig_run(r, "<ChooseTree tree='{mood}' among='CALM;ANGRY'/>" END_MAIN TREE("CALM", NOTE("rest"))
                   TREE("ANGRY", NOTE("rage")));
    assert_tick(r, "S rage");
    rig_close(r);
}
END_TEST

static const char *const refused[] = {
    "<WeightedChoice>" NOTE("a") "</WeightedChoice>",
    "<WeightedChoice>" SCORE("1", NOTE("a")) "</WeightedChoice>",
    "<WeightedChoice>" WEIGHT("0", NOTE("a")) WEIGHT("0", NOTE("b")) "</WeightedChoice>",
    "<WeightedChoice>" WEIGHT("-1", NOTE("a")) WEIGHT("2", NOTE("b")) "</WeightedChoice>",
    "<WeightedChoice><Weight>" NOTE("a") "</Weight></WeightedChoice>",
    SEQUENCE(WEIGHT("1", NOTE("a"))),
    SEQUENCE(SCORE("1", NOTE("a"))),
    "<UtilitySelector>" NOTE("a") "</UtilitySelector>",
    "<UtilitySelector>" SCORE("vec(1, 2)", NOTE("a")) "</UtilitySelector>",
    UTILITY("margin='-1'"),
    "<ChooseTree tree='{style}' among='Missing'/>",
    "<ChooseTree tree='{style}' among='Main'/>",
    "<ChooseTree tree='{style}' among=''/>",
    "<ChooseTree tree='{style}' among='{trees}'/>",
    "<ChooseTree tree='{=1 + 1}' among='A'/>" END_MAIN TREE("A", NOTE("a")),
};

START_TEST(a_mistake_in_the_file_is_a_load_error) {
    rig *r = game_open();
    ck_assert_msg(!rig_load_nodes(r, refused[_i]), "%s", refused[_i]);
    assert_contains(r->messages, "tree.xml:2:");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, picks_follow_the_weights, 0, 2);
    tcase_add_test(tests, a_kept_choice_lasts_for_life);
    tcase_add_test(tests, a_choice_holds_while_it_runs_and_gives_its_result);
    tcase_add_loop_test(tests, impossible_weights_are_a_fault_and_never_a_default, 0, 4);
    tcase_add_test(tests, the_highest_score_runs_and_the_first_wins_a_tie);
    tcase_add_test(tests, a_margin_stops_flipping);
    tcase_add_test(tests, a_margin_also_holds_between_children_that_end_at_once);
    tcase_add_test(tests, the_next_best_follows_a_failure);
    tcase_add_test(tests, a_better_child_that_cannot_start_leaves_the_running_one);
    tcase_add_test(tests, a_score_that_is_no_number_fails_and_halts);
    tcase_add_test(tests, a_key_chooses_the_tree);
    tcase_add_test(tests, an_enum_chooses_the_tree);
    tcase_add_loop_test(tests, a_mistake_in_the_file_is_a_load_error, 0, COUNT(refused));
}
