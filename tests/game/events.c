/* Handlers: add and remove, swapping, named events, Interrupt and WaitForEvent. */
#include "game/game.h"

#define BRAIN(name) ACT(name) END_MAIN ON("add", NOTE(name "+")) ON("remove", NOTE(name "-"))

static bool hit(rig *r, float damage) {
    larch_setting payload[] = {setting("attacker", larch_entity_value(7)),
                               setting("damage", larch_float_value(damage))};
    return larch_send(r->world, r->unit, "hit", payload, 2);
}

START_TEST(add_and_remove_run_once_around_the_tree) {
    rig *r = game_open();
    rig_run(r, BRAIN("a"));
    assert_calls(r, "a+");
    assert_tick(r, "R a:1");
    larch_despawn(r->world, r->unit);
    assert_calls(r, "a:1 a:halt a-");
    ck_assert(!larch_despawn(r->world, r->unit));
    assert_calls(r, "");
    rig_close(r);
}
END_TEST

START_TEST(a_disabled_unit_gets_add_and_a_closing_world_remove) {
    rig *r = game_open();
    game_load(r, BRAIN("a"));
    game_spawn(r, (larch_unit_def){.disabled = true});
    larch_world_destroy(r->world);
    r->world = NULL;
    assert_calls(r, "a+ a-");
    rig_close(r);
}
END_TEST

START_TEST(the_game_cannot_send_add_or_remove) {
    rig *r = game_open();
    rig_run(r, BRAIN("a"));
    ck_assert(!larch_send(r->world, r->unit, "add", NULL, 0));
    ck_assert(!larch_send(r->world, r->unit, "remove", NULL, 0));
    assert_calls(r, "a+");
    rig_close(r);
}
END_TEST

START_TEST(add_sees_the_values_of_the_spawn) {
    rig *r = game_open();
    game_load(r, IF("hp > 0") END_MAIN ON("add", DO("full := hp * 2.0")));
    larch_setting hp = setting("hp", larch_float_value(21));
    ck_assert_float_eq(float_of(r, game_spawn(r, (larch_unit_def){.values = &hp, .value_count = 1}), "full"), 42);
    rig_close(r);
}
END_TEST

START_TEST(a_swap_halts_then_removes_then_adds) {
    rig *r = game_open();
    const larch_program *other = game_load(r, BRAIN("b"));
    rig_run(r, BRAIN("a"));
    assert_tick(r, "R a:1");
    ck_assert(larch_swap(r->world, r->unit, _i ? other : r->program, NULL, 0));
    assert_calls(r, _i ? "a:1 a:halt a- b+" : "a:1 a:halt a- a+");
    assert_tick(r, _i ? "R b:1" : "R a:1");
    rig_close(r);
}
END_TEST

START_TEST(a_swap_keeps_keys_but_for_own_defaults_and_values) {
    rig *r = game_open();
    const larch_program *calm = game_load_file(
        r, "calm.json",
        "{\"keys\": {\"hp\": \"float\", \"gold\": \"float\", \"rage\": \"float\"}, \"tree\": \"AlwaysSuccess\"}");
    const larch_program *wild =
        game_load_file(r, "wild.json",
                       "{\"keys\": {\"hp\": \"float\", \"gold\": \"float\", \"rage\": {\"type\": \"float\", "
                       "\"default\": 9}}, \"tree\": \"AlwaysSuccess\", \"every_frames\": 1}");
    larch_setting values[] = {setting("hp", larch_float_value(1)), setting("rage", larch_float_value(2)),
                              setting("gold", larch_float_value(3))};
    larch_unit pack = game_spawn(r, (larch_unit_def){calm, .on_demand = true});
    larch_unit unit =
        game_spawn(r, (larch_unit_def){calm, .user = 5, .group = pack, .values = values, .value_count = 3});
    larch_setting gold = setting("gold", larch_float_value(30));
    ck_assert(larch_swap(r->world, unit, wild, &gold, 1));
    ck_assert_float_eq(float_of(r, unit, "hp"), 1);
    ck_assert_float_eq(float_of(r, unit, "rage"), 9);
    ck_assert_float_eq(float_of(r, unit, "gold"), 30);
    ck_assert_uint_eq(larch_unit_user(r->world, unit), 5);
    ck_assert(same_unit(larch_unit_group(r->world, unit), pack));
    for (int i = 0; i < 3; i++) ck_assert_uint_eq(larch_world_step(r->world, FRAME), 1);
    rig_close(r);
}
END_TEST

START_TEST(a_refused_swap_changes_nothing) {
    rig *r = game_open();
    const larch_program *other = game_load(r, BRAIN("b"));
    rig_run(r, BRAIN("a"));
    assert_tick(r, "R a:1");
    larch_setting unknown = setting("nothing", larch_float_value(1));
    ck_assert(!larch_swap(r->world, r->unit, other, &unknown, 1));
    ck_assert(!larch_swap(r->world, r->unit, NULL, NULL, 0));
    assert_calls(r, "a:1");
    assert_tick(r, "R a:2");
    rig_close(r);
}
END_TEST

START_TEST(a_handler_gets_its_payload_while_disabled) {
    rig *r = game_open();
    game_load(r, ACT("idle") END_MAIN ON("hit", DO("target := attacker; hurt := damage")));
    larch_unit unit = game_spawn(r, (larch_unit_def){.disabled = true});
    ck_assert(hit(r, 2.5F));
    ck_assert_uint_eq(rig_get(r, "target").as.entity, 7);
    ck_assert_float_eq(float_of(r, unit, "hurt"), 2.5F);
    ck_assert(larch_send(r->world, unit, "hit", NULL, 0));
    ck_assert_int_eq(rig_get(r, "target").type, LARCH_NONE);
    ck_assert_float_eq(float_of(r, unit, "hurt"), 1);
    assert_quiet(r);
    rig_close(r);
}
END_TEST

START_TEST(the_ports_of_a_handlers_tree_declare_its_payload) {
    rig *r = game_open();
    rig_run(r, ACT("idle") END_MAIN ON(
                   "told", "<Note text='{news}'/>") "<TreeNodesModel><SubTree ID='On_told'><input_port name='news' "
                                                    "type='std::string'/></SubTree></TreeNodesModel>");
    larch_setting news = setting("news", larch_string_value("wolves"));
    ck_assert(larch_send(r->world, r->unit, "told", &news, 1));
    assert_calls(r, "wolves");
    rig_close(r);
}
END_TEST

START_TEST(an_event_may_be_ignored_but_not_unknown) {
    rig *r = game_open();
    rig_run(r, ACT("idle"));
    ck_assert(hit(r, 1));
    assert_quiet(r);
    ck_assert(!larch_send(r->world, r->unit, "hti", NULL, 0));
    assert_contains(r->messages, "unknown-message");
    assert_contains(r->messages, "event or question: hti");
    rig_close(r);
}
END_TEST

START_TEST(a_bad_payload_is_refused_before_the_handler_runs) {
    rig *r = game_open();
    rig_run(r, ACT("idle") END_MAIN ON("hit", NOTE("ouch")));
    larch_setting bad = _i ? setting("damage", larch_string_value("lots")) : setting("harm", larch_float_value(1));
    ck_assert(!larch_send(r->world, r->unit, "hit", &bad, 1));
    assert_contains(r->messages, "bad-field");
    assert_calls(r, "");
    rig_close(r);
}
END_TEST

START_TEST(a_handler_leaves_the_main_tree_running) {
    rig *r = game_open();
    rig_run(r, ACT("walk") END_MAIN ON("hit", "<Act what='flinch' ticks='1'/>"));
    assert_tick(r, "R walk:1");
    hit(r, 1);
    assert_calls(r, "walk:1 flinch:1");
    assert_tick(r, "R walk:2");
    rig_close(r);
}
END_TEST

START_TEST(running_in_a_handler_is_a_fault_and_is_halted) {
    rig *r = game_open();
    rig_run(r, ACT("walk") END_MAIN ON("hit", ACT("flinch")));
    hit(r, 1);
    hit(r, 1);
    assert_calls(r, "flinch:1 flinch:halt flinch:1 flinch:halt");
    assert_contains(r->messages, "still-running");
    ck_assert_uint_eq(larch_world_fault_count(r->world), 2);
    rig_close(r);
}
END_TEST

START_TEST(interrupt_halts_the_main_tree_and_wakes_the_unit) {
    rig *r = game_open();
    rig_run(r, SEQUENCE(NOTE("top") "<Parallel>" ACT("a") ACT("b") "</Parallel>")
                   END_MAIN ON("hit", SEQUENCE("<Interrupt wake='{=damage > 1}'/>" NOTE("after"))));
    assert_tick(r, "R top a:1 b:1");
    hit(r, 2);
    assert_calls(r, "top a:1 b:1 a:halt b:halt after");
    assert_step(r, 1, "top a:1 b:1");
    hit(r, 1);
    assert_step(r, 1, "a:halt b:halt after");
    rig_close(r);
}
END_TEST

START_TEST(a_wait_hears_only_what_comes_after_it_starts) {
    rig *r = game_open();
    rig_run(r, "<WaitForEvent event='hit' then='hurt := damage'/>");
    hit(r, 1);
    assert_tick(r, "R");
    assert_tick(r, "R");
    hit(r, 2);
    ck_assert_uint_eq(larch_world_step(r->world, FRAME), 0);
    assert_tick(r, "S");
    ck_assert_float_eq(float_of(r, r->unit, "hurt"), 2);
    assert_tick(r, "R");
    rig_close(r);
}
END_TEST

START_TEST(a_wait_is_told_before_the_handlers_and_can_wake) {
    rig *r = game_open();
    rig_run(r, SEQUENCE("<WaitForEvent event='hit' then='hurt := damage' wake='true'/>" NOTE("heard"))
                   END_MAIN ON("hit", DO("seen := hurt")));
    assert_tick(r, "R");
    hit(r, 3);
    ck_assert_float_eq(float_of(r, r->unit, "seen"), 3);
    assert_step(r, 1, "heard");
    rig_close(r);
}
END_TEST

START_TEST(a_halted_wait_forgets_what_it_heard) {
    rig *r = game_open();
    rig_run(r, "<Parallel><WaitForEvent event='hit'/><WaitForEvent event='bell'/></Parallel>");
    assert_tick(r, "R");
    hit(r, 1);
    larch_set_enabled(r->world, r->unit, false);
    larch_set_enabled(r->world, r->unit, true);
    assert_tick(r, "R");
    larch_send(r->world, r->unit, "bell", NULL, 0);
    assert_tick(r, "R");
    hit(r, 1);
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

static const char *const misplaced[] = {
    "<Interrupt/>",
    ACT("a") END_MAIN ON("hit", "<WaitForEvent event='bell'/>"),
    SEQUENCE("<OnEvent event='hit'>" NOTE("x") "</OnEvent>"),
    SEQUENCE("<Answer question='bid'>" NOTE("x") "</Answer>"),
    "<WaitForEvent event='{which}'/>",
    "<WaitForEvent event='two words'/>",
    ACT("a") END_MAIN TREE("H", "<OnEvent>" NOTE("x") "</OnEvent>"),
    ACT("a") END_MAIN TREE("H", "<OnEvent event=''>" NOTE("x") "</OnEvent>"),
    ACT("a") END_MAIN TREE("H", "<OnEvent event='{which}'>" NOTE("x") "</OnEvent>"),
    ACT("a") END_MAIN TREE("H", "<Answer>" NOTE("x") "</Answer>"),
    ACT("a") END_MAIN TREE("H", "<Answer question='' topic=''>" NOTE("x") "</Answer>"),
};

START_TEST(a_misused_event_node_is_a_load_error) {
    rig *r = game_open();
    ck_assert_msg(!rig_load_nodes(r, misplaced[_i]), "%s", misplaced[_i]);
    assert_contains(r->messages, "tree.xml:2:");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, add_and_remove_run_once_around_the_tree);
    tcase_add_test(tests, a_disabled_unit_gets_add_and_a_closing_world_remove);
    tcase_add_test(tests, the_game_cannot_send_add_or_remove);
    tcase_add_test(tests, add_sees_the_values_of_the_spawn);
    tcase_add_loop_test(tests, a_swap_halts_then_removes_then_adds, 0, 2);
    tcase_add_test(tests, a_swap_keeps_keys_but_for_own_defaults_and_values);
    tcase_add_test(tests, a_refused_swap_changes_nothing);
    tcase_add_test(tests, a_handler_gets_its_payload_while_disabled);
    tcase_add_test(tests, the_ports_of_a_handlers_tree_declare_its_payload);
    tcase_add_test(tests, an_event_may_be_ignored_but_not_unknown);
    tcase_add_loop_test(tests, a_bad_payload_is_refused_before_the_handler_runs, 0, 2);
    tcase_add_test(tests, a_handler_leaves_the_main_tree_running);
    tcase_add_test(tests, running_in_a_handler_is_a_fault_and_is_halted);
    tcase_add_test(tests, interrupt_halts_the_main_tree_and_wakes_the_unit);
    tcase_add_test(tests, a_wait_hears_only_what_comes_after_it_starts);
    tcase_add_test(tests, a_wait_is_told_before_the_handlers_and_can_wake);
    tcase_add_test(tests, a_halted_wait_forgets_what_it_heard);
    tcase_add_loop_test(tests, a_misused_event_node_is_a_load_error, 0, COUNT(misplaced));
}
