/* Once the call that reloads has ended, nothing is left on the old program, whatever the callbacks asked for. */
#include "game/game.h"

enum { ROUNDS = 8, QUARREL = 100 };

static rig *r;
static const larch_program *old, *fresh, *wanted;
static larch_unit veteran, other;
static int hook_calls, asking_call;
static void (*ask)(larch_world *world);

static void reload(larch_world *world) {
    ck_assert(larch_replace_program(world, old, fresh));
}

static void swap(larch_world *world) {
    ck_assert(larch_swap(world, other, wanted, NULL, 0));
}

static void spawn(larch_world *world) {
    larch_spawn(world, &(larch_unit_def){wanted, .handle = &other});
}

static void (*const ways_in[])(larch_world *world) = {swap, spawn};

static void ask_once(larch_call *call) {
    if (++hook_calls == asking_call) ask(call->world);
}

static larch_status stay(larch_call *call) {
    (void)call;
    return LARCH_RUNNING;
}

static void halt(larch_call *call) {
    game_hook(call);
}

/* `veteran` runs an action that the reload halts. `other` has another brain. */
static void begin(void (*what)(larch_world *world), int call_that_asks) {
    r = game_open();
    ask = what;
    asking_call = call_that_asks;
    hook_calls = 0;
    game_hook = ask_once;
    ck_assert(larch_define_leaf(r->library, &(larch_leaf_def){"Stay", .tick = stay, .halt = halt}));
    fresh = game_load(r, "<AlwaysSuccess/>" END_MAIN ON("hit", "<Hook/>"));
    wanted = old = game_load(r, "<Stay/>" END_MAIN ON("hit", "<Hook/>"));
    veteran = game_spawn(r, (larch_unit_def){.on_demand = true});
    larch_tick(r->world, veteran);
    game_load_file(r, "other.json",
                   "{\"on\": {\"hit\": \"Hit\"}, \"main\": \"Main\","
                   " \"trees\": {\"Main\": \"AlwaysSuccess\", \"Hit\": \"Hook\"}}");
    other = game_spawn(r, (larch_unit_def){.on_demand = true});
}

static void unload_and_go_on(larch_unit moved) {
    larch_unload(r->library, old);
    for (int i = 0; i < QUARREL / ROUNDS; i++) game_step(r, 1);
    ck_assert_ptr_eq(larch_unit_program(r->world, moved), fresh);
    rig_close(r);
}

static void hit_self_and_ask(larch_call *call) {
    ask_once(call);
    if (hook_calls < QUARREL) larch_send(call->world, larch_self(call), "hit", NULL, 0);
}

/* A third unit sends itself events, so each call into the world goes through all its rounds. */
static void quarrel(void) {
    larch_unit quarreller = game_spawn(r, (larch_unit_def){.on_demand = true});
    game_hook = hit_self_and_ask;
    larch_send(r->world, quarreller, "hit", NULL, 0);
}

START_TEST(a_reload_from_any_round_is_done_when_the_call_ends) {
    begin(reload, _i);
    quarrel();
    ck_assert_ptr_eq(larch_unit_program(r->world, veteran), fresh);
    unload_and_go_on(veteran);
}
END_TEST

/* From the round before the reload, which waits, to the last round of the reload's own call. */
START_TEST(a_swap_or_spawn_from_any_round_follows_the_reload) {
    begin(ways_in[_i % 2], 1 + ROUNDS + _i / 2);
    larch_despawn(r->world, veteran);
    hook_calls = 0;
    quarrel();
    reload(r->world);
    ck_assert_int_ge(hook_calls, asking_call);
    unload_and_go_on(other);
}
END_TEST

static void (*way_in)(larch_world *world);

static void reload_and_use_the_old(larch_world *world) {
    reload(world);
    way_in(world);
}

START_TEST(a_swap_or_spawn_behind_the_reload_follows_it) {
    begin(reload_and_use_the_old, 1);
    way_in = ways_in[_i % 2];
    game_load(r, _i / 2 ? "<IsolatedHook/>" : "<Hook/>");
    game_spawn(r, (larch_unit_def){.every_frames = 1});
    game_step(r, 1);
    unload_and_go_on(other);
}
END_TEST

static void hit_other_then_ask(larch_call *call) {
    if (!hook_calls) larch_send(call->world, other, "hit", NULL, 0);
    ask_once(call);
}

START_TEST(a_swap_or_spawn_that_a_halt_leads_to_follows_the_reload) {
    begin(ways_in[_i % 2], 1 + _i / 2);
    game_hook = hit_other_then_ask;
    reload(r->world);
    unload_and_go_on(other);
}
END_TEST

static void reload_and_go_back(larch_world *world) {
    reload(world);
    ck_assert(larch_replace_program(world, fresh, old));
}

START_TEST(a_reload_can_be_undone_in_the_same_call) {
    begin(reload_and_go_back, _i);
    quarrel();
    ck_assert_ptr_eq(larch_unit_program(r->world, veteran), old);
    hook_calls = QUARREL;
    rig_close(r);
}
END_TEST

START_TEST(a_swap_to_the_base_follows_the_reload_of_a_variant) {
    begin(swap, 1 + ROUNDS + _i);
    larch_despawn(r->world, veteran);
    hook_calls = 0;
    rig_file(r, "base.json", "{\"tree\": \"AlwaysSuccess\"}");
    const larch_program *bystander = r->program, *variant = game_load_file(r, "a.json", "{\"extends\": \"base.json\"}");
    wanted = larch_unit_program(r->world, game_spawn(r, (larch_unit_def){0}));
    rig_file(r, "next.json", "{\"tree\": \"AlwaysFailure\"}");
    const larch_program *next = game_load_file(r, "b.json", "{\"extends\": \"next.json\"}");
    fresh = larch_unit_program(r->world, game_spawn(r, (larch_unit_def){0}));
    r->program = bystander;
    quarrel();
    ck_assert(larch_replace_program(r->world, old = variant, next));
    unload_and_go_on(other);
}
END_TEST

START_TEST(a_reload_from_a_halt_of_a_restore_moves_the_restored_units) {
    begin(reload, 1);
    larch_snapshot saved = {0};
    ck_assert(larch_save_world(r->world, NULL, 0, &saved));
    ck_assert(larch_restore_world(r->world,
                                  &(larch_restore_def){saved.bytes, (const larch_program *[]){old, r->program}, 2}));
    larch_snapshot_free(&saved);
    unload_and_go_on(veteran);
}
END_TEST

static void reload_on_report(void *context, const larch_diagnostic *problem) {
    (void)context;
    ck_assert_int_eq(problem->severity, LARCH_ERROR);
    reload(r->world);
}

START_TEST(a_reload_from_the_report_of_a_refused_restore_does_not_wait) {
    begin(reload, 0);
    game_new_world(r, (larch_world_def){.report = reload_on_report});
    veteran = game_spawn(r, (larch_unit_def){old});
    ck_assert(!larch_restore_world(r->world, &(larch_restore_def){{"junk", 4}, &old, 1}));
    ck_assert_ptr_eq(larch_unit_program(r->world, veteran), fresh);
    unload_and_go_on(veteran);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_reload_from_any_round_is_done_when_the_call_ends, 1, 2 + ROUNDS);
    tcase_add_loop_test(tests, a_swap_or_spawn_from_any_round_follows_the_reload, 0, 2 * (1 + ROUNDS));
    tcase_add_loop_test(tests, a_swap_or_spawn_behind_the_reload_follows_it, 0, 4);
    tcase_add_loop_test(tests, a_swap_or_spawn_that_a_halt_leads_to_follows_the_reload, 0, 4);
    tcase_add_loop_test(tests, a_reload_can_be_undone_in_the_same_call, 1, 2 + ROUNDS);
    tcase_add_loop_test(tests, a_swap_to_the_base_follows_the_reload_of_a_variant, 0, 1 + ROUNDS);
    tcase_add_test(tests, a_reload_from_a_halt_of_a_restore_moves_the_restored_units);
    tcase_add_test(tests, a_reload_from_the_report_of_a_refused_restore_does_not_wait);
}
