/* Calls that change units, made from callbacks. */
#include "game/game.h"

static larch_unit units[200], made;
static const larch_program *young;
static int hook_calls;

#define LIFE(nodes) nodes END_MAIN ON("add", NOTE("add")) ON("remove", NOTE("remove"))

static void spawn_units(rig *r, int count) {
    for (int i = 0; i < count; i++)
        units[i] = game_spawn(r, (larch_unit_def){.every_frames = 1, .user = (uint64_t)i + 1});
    game_calls(r);
    hook_calls = 0;
}

static void first_despawns_second(larch_call *call) {
    if (larch_user(call) != 1) return;
    ck_assert(larch_despawn(call->world, units[1]));
    ck_assert(larch_despawn(call->world, units[1]));
    ck_assert(larch_exists(call->world, units[1]));
}

START_TEST(an_ordered_despawn_takes_the_victims_tick_and_removes_once) {
    rig *r = game_open();
    game_hook = first_despawns_second;
    game_load(r, LIFE(SEQUENCE("<Hook/>" NOTE("t"))));
    spawn_units(r, 3);
    assert_step(r, 1, "t@1 t@3 remove@2");
    assert_quiet(r);
    rig_close(r);
}
END_TEST

START_TEST(an_isolated_despawn_leaves_the_victim_its_tick) {
    rig *r = game_open();
    game_hook = first_despawns_second;
    game_load(r, "<IsolatedHook/>");
    spawn_units(r, 3);
    ck_assert_uint_eq(larch_world_step(r->world, FRAME), 3);
    ck_assert(!larch_exists(r->world, units[1]));
    rig_close(r);
}
END_TEST

static void despawn_self(larch_call *call) {
    larch_despawn(call->world, larch_self(call));
}

START_TEST(a_unit_that_despawns_itself_finishes_its_tick) {
    rig *r = game_open();
    game_hook = despawn_self;
    game_load(r, SEQUENCE("<Hook/>" ACT("walk")) END_MAIN ON("remove", SEQUENCE("<Hook/>" NOTE("remove"))));
    spawn_units(r, 1);
    assert_step(r, 1, "walk:1 walk:halt remove@1");
    assert_quiet(r);
    rig_close(r);
}
END_TEST

static void spawn_young(larch_call *call) {
    larch_unit given = larch_spawn(call->world, &(larch_unit_def){young, 1, .user = 9, .handle = &made});
    game_note(larch_context(call), larch_exists(call->world, given) ? "exists" : "waits");
}

START_TEST(a_spawn_gives_its_handle_at_once_only_when_ordered) {
    rig *r = game_open();
    game_hook = spawn_young;
    young = game_load(r, LIFE(NOTE("t")));
    game_load(r, _i ? "<RunOnce><IsolatedHook/></RunOnce>" : "<RunOnce><Hook/></RunOnce>");
    spawn_units(r, 1);
    assert_step(r, 1, _i ? "waits add@9" : "exists add@9");
    ck_assert_uint_eq(larch_unit_user(r->world, made), 9);
    assert_step(r, 1, "t@9");
    rig_close(r);
}
END_TEST

static void spawn_and_despawn(larch_call *call) {
    hook_calls++;
    if (hook_calls < 1000) larch_despawn(call->world, larch_spawn(call->world, &(larch_unit_def){young, .user = 9}));
}

START_TEST(a_unit_that_is_despawned_at_once_gets_add_and_remove) {
    rig *r = game_open();
    game_hook = spawn_and_despawn;
    young = game_load(r, LIFE(NOTE("t")));
    rig_run(r, "<Hook/>");
    assert_tick(r, "S add@9 remove@9");
    rig_close(r);
}
END_TEST

START_TEST(a_remove_that_breeds_for_ever_does_not_hang_the_call) {
    rig *r = game_open();
    game_hook = spawn_and_despawn;
    young = game_load(r, "<AlwaysSuccess/>" END_MAIN ON("remove", "<Hook/>"));
    spawn_units(r, 1);
    larch_despawn(r->world, units[0]);
    ck_assert_int_le(hook_calls, 1 + 8);
    hook_calls = 1000;
    rig_close(r);
}
END_TEST

static void spawn_and_ask(larch_call *call) {
    larch_ask(call->world, larch_spawn(call->world, &(larch_unit_def){young}), &(larch_question){"ready"});
}

START_TEST(add_comes_before_an_answer) {
    rig *r = game_open();
    game_hook = spawn_and_ask;
    young = game_load(r, LIFE(NOTE("t")) TREE("Ready", "<Answer question='ready'>" NOTE("answer") "</Answer>"));
    rig_run(r, "<Hook/>");
    assert_tick(r, "S add answer");
    rig_close(r);
}
END_TEST

static void tell_listener(larch_call *call) {
    char text[] = {(char)('a' + larch_user(call) - 1), '!', 0};
    larch_setting news = setting("news", larch_string_value(text));
    larch_send(call->world, made, "told", &news, 1);
    text[0] = '?'; /* the payload has been copied */
}

START_TEST(requests_come_in_the_order_of_the_units_on_every_path) {
    rig *r = game_open();
    static const larch_field_def fields[] = {{"news", LARCH_STRING}, {0}};
    larch_define_event(r->library, &(larch_event_def){"told", fields});
    game_new_world(r, (larch_world_def){.path = (larch_path)_i});
    game_hook = tell_listener;
    rig_run(r, ACT("idle") END_MAIN ON("told", "<Note text='{news}'/>"));
    made = r->unit;
    game_load(r, SEQUENCE("<IsolatedHook/><IsolatedHook/>"));
    spawn_units(r, 5);
    assert_step(r, 1, "a! a! b! b! c! c! d! d! e! e!");
    rig_close(r);
}
END_TEST

static void hit_back(larch_call *call) {
    hook_calls++;
    larch_send(call->world, units[larch_user(call) % 2], "hit", NULL, 0);
}

START_TEST(events_that_answer_each_other_go_on_eight_rounds_a_call) {
    rig *r = game_open();
    game_hook = hit_back;
    game_load(r, "<AlwaysSuccess/>" END_MAIN ON("hit", "<Hook/>"));
    spawn_units(r, 2);
    larch_send(r->world, units[0], "hit", NULL, 0);
    ck_assert_int_eq(hook_calls, 1 + 8);
    larch_world_step(r->world, FRAME);
    ck_assert_int_eq(hook_calls, 1 + 16);
    rig_close(r);
}
END_TEST

static void despawn_next(larch_call *call) {
    if (larch_user(call) < 200) larch_despawn(call->world, units[larch_user(call)]);
}

START_TEST(a_chain_of_despawns_ends_within_the_call) {
    rig *r = game_open();
    game_hook = despawn_next;
    game_load(r, "<AlwaysSuccess/>" END_MAIN ON("remove", "<Hook/>"));
    spawn_units(r, 200);
    larch_despawn(r->world, units[0]);
    ck_assert_uint_eq(larch_world_unit_count(r->world), 0);
    rig_close(r);
}
END_TEST

static void swap_self(larch_call *call) {
    larch_swap(call->world, larch_self(call), young, NULL, 0);
}

START_TEST(a_swap_from_a_leaf_waits_for_the_step_to_end) {
    rig *r = game_open();
    game_hook = swap_self;
    young = game_load(r, LIFE(NOTE("young")));
    game_load(r, LIFE(SEQUENCE("<Hook/>" ACT("old"))));
    spawn_units(r, 2);
    assert_step(r, 1, "old:1 old:1 old:halt remove@1 add@1 old:halt remove@2 add@2");
    assert_step(r, 1, "young@1 young@2");
    rig_close(r);
}
END_TEST

static void overreach(larch_call *call) {
    larch_snapshot snapshot = {0};
    ck_assert_uint_eq(larch_world_step(call->world, FRAME), 0);
    ck_assert_int_eq(larch_tick(call->world, larch_self(call)), LARCH_FAILURE);
    ck_assert(!larch_save_world(call->world, NULL, 0, &snapshot));
    ck_assert(!larch_restore_world(call->world, &(larch_restore_def){{0}}));
    ck_assert(!larch_hand_over(call->world, larch_self(call)));
}

START_TEST(stepping_and_saving_from_a_callback_are_faults) {
    rig *r = game_open();
    game_hook = overreach;
    rig_run(r, "<Hook/>");
    assert_tick(r, "S");
    ck_assert_uint_eq(larch_world_fault_count(r->world), 5);
    assert_contains(r->messages, "in-callback");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_ordered_despawn_takes_the_victims_tick_and_removes_once);
    tcase_add_test(tests, an_isolated_despawn_leaves_the_victim_its_tick);
    tcase_add_test(tests, a_unit_that_despawns_itself_finishes_its_tick);
    tcase_add_loop_test(tests, a_spawn_gives_its_handle_at_once_only_when_ordered, 0, 2);
    tcase_add_test(tests, a_unit_that_is_despawned_at_once_gets_add_and_remove);
    tcase_add_test(tests, a_remove_that_breeds_for_ever_does_not_hang_the_call);
    tcase_add_test(tests, add_comes_before_an_answer);
    tcase_add_loop_test(tests, requests_come_in_the_order_of_the_units_on_every_path, 0, 3);
    tcase_add_test(tests, events_that_answer_each_other_go_on_eight_rounds_a_call);
    tcase_add_test(tests, a_chain_of_despawns_ends_within_the_call);
    tcase_add_test(tests, a_swap_from_a_leaf_waits_for_the_step_to_end);
    tcase_add_test(tests, stepping_and_saving_from_a_callback_are_faults);
}
