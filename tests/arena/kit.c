/* The kit on a tiny host, for what the arena does not reach. Entity 1 has the brain. */
#include "support/rig.h"

#include <larch/kit.h>

#include <stdio.h>

enum { SELF = 1, ENTITIES = 16, FLYING = LARCH_FIRST_GAME_TRAIT };

typedef struct queued {
    bool is_move;
    larch_order order;
} queued;

static rig *r;
static larch_host host;

static struct {
    larch_body bodies[ENTITIES];
    bool present[ENTITIES], lists_backwards;
    larch_order last_order;
    queued queue[8];
    size_t queue_length;
} game;

static bool look(void *context, larch_entity viewer, larch_entity entity, larch_body *body) {
    (void)context, (void)viewer;
    if (entity >= ENTITIES || !game.present[entity]) return false;
    *body = game.bodies[entity];
    return true;
}

static void neighbours(void *context, larch_entity self, float range, larch_neighbour_fn *found, void *search) {
    (void)context, (void)self, (void)range;
    for (larch_entity i = 0; i < ENTITIES; i++) found(search, game.lists_backwards ? ENTITIES - 1 - i : i);
}

static void carry_out_queue(void) {
    larch_order *current = &game.bodies[SELF].order;
    for (const queued *q = game.queue; q < game.queue + game.queue_length; q++)
        if (q->is_move || !q->order || q->order == *current) *current = q->is_move ? q->order : 0;
    game.queue_length = 0;
}

static void command(queued q) {
    game.queue[game.queue_length++] = q;
    if (!host.defers_commands) carry_out_queue();
}

static larch_order move(void *context, larch_entity self, larch_vector to) {
    (void)context, (void)self, (void)to;
    command((queued){true, ++game.last_order});
    return game.last_order;
}

static void stop(void *context, larch_entity self, larch_order order) {
    (void)context, (void)self;
    command((queued){false, order});
}

static void attack(void *context, larch_entity self, larch_entity target) {
    (void)context;
    game.bodies[self].target = target;
}

static void put(larch_entity who, float x, uint32_t traits, uint32_t type) {
    game.present[who] = true;
    game.bodies[who] = (larch_body){{x, 0, 0}, 1, traits, type};
}

static void open_kit(void) {
    static const char *const traits[] = {"FLYING", NULL};
    memset(&game, 0, sizeof game);
    put(SELF, 0, 0, 0);
    host = (larch_host){
        .traits = traits, .look = look, .neighbours = neighbours, .move = move, .stop = stop, .attack = attack};
    r = rig_open(NULL);
}

static void close_kit(void) {
    ck_assert_str_eq(r->messages, "");
    rig_close(r);
}

static void start(const char *nodes) {
    static char tree[4096];
    (void)snprintf(tree, sizeof tree, "<root BTCPP_format='4'><BehaviorTree ID='Main'>%s</BehaviorTree></root>", nodes);
    rig_file(r, "tree.xml", tree);
    rig_file(r, "brain.json",
             "{\"include\": [\"tree.xml\"], \"keys\": {\"target\": {\"type\": \"entity\", \"optional\": true},"
             "\"threats\": {\"type\": \"list<Threat>\", \"capacity\": 3}, \"flag\": false,"
             "\"ignored\": {\"type\": \"list<Ignored>\", \"capacity\": 2}}}");
    ck_assert(larch_define_kit(r->library, &host));
    ck_assert_msg(rig_load(r, "brain.json"), "%.1500s", r->messages);
    r->unit = larch_spawn(r->world, &(larch_unit_def){.program = r->program, .on_demand = true, .user = SELF});
}

/* Ticks once, and gives the target; 0 for none. */
static int target_after(int ms) {
    rig_tick_after(r, ms);
    carry_out_queue();
    return (int)larch_get_entity(r->world, r->unit, larch_key_named("target")) *
           (rig_get(r, "target").type != LARCH_NONE);
}

/* ---- Searching ---- */

#define FIND(ports) \
    "<Sequence><Do code='target := none'/><FindTarget range='20' target='{target}' " ports "/></Sequence>"

static const struct {
    const char *tree;
    int target;
} filters[] = {
    {FIND(""), 6},
    {FIND("require='MOVING'"), 2},
    {FIND("allow='DEAD'"), 3},
    {FIND("allow='HIDDEN'"), 4},
    {FIND("allow='INVULNERABLE'"), 5},
    {FIND("require='ENEMY;HIDDEN'"), 4},
    {FIND("exclude='FLYING'"), 7},
    {FIND("allow='DEAD' exclude='DEAD'"), 6},
    {FIND("require='ENEMY;STUNNED'"), 0},
};

START_TEST(a_search_keeps_to_required_allowed_and_excluded_traits) {
    static const uint32_t traits[] = {LARCH_DEAD, LARCH_HIDDEN, LARCH_INVULNERABLE, FLYING, 0};
    put(2, 1, LARCH_MOVING, 0);
    for (uint32_t i = 0; i < 5; i++) put(3 + i, (float)(2 + i), LARCH_ENEMY | traits[i], 0);
    start(filters[_i].tree);
    ck_assert_int_eq(target_after(0), filters[_i].target);
}
END_TEST

START_TEST(a_search_goes_by_priority_then_distance) {
    put(2, 1, LARCH_ENEMY, 7); /* a type past the end of the list */
    put(3, 2, LARCH_ENEMY, 0);
    put(4, 9, LARCH_ENEMY, 1);
    put(5, 8, LARCH_ENEMY, 1);
    start(FIND("priorities='1;3'"));
    for (int expected = 5; expected >= 2; expected--) {
        ck_assert_int_eq(target_after(0), expected);
        game.present[expected] = false;
    }
}
END_TEST

START_TEST(a_tie_does_not_depend_on_the_order_of_neighbours) {
    game.lists_backwards = _i;
    put(4, 3, LARCH_ENEMY, 0);
    put(9, -3, LARCH_ENEMY, 0);
    start(FIND(""));
    ck_assert_int_eq(target_after(0), 4);
}
END_TEST

START_TEST(a_search_passes_over_what_is_out_of_range_or_in_another_scene) {
    put(2, 20.5f, LARCH_ENEMY, 0);
    put(3, 1, LARCH_ENEMY, 0);
    game.bodies[3].scene = 1;
    start(FIND(""));
    ck_assert_int_eq(target_after(0), 0);
    put(2, 20, LARCH_ENEMY, 0);
    ck_assert_int_eq(target_after(0), 2);
}
END_TEST

#define FIND_AND_IGNORE \
    "<Sequence>" FIND(  \
        "ignored='{ignored}'") "<IgnoreTarget target='{target}' msec='1000' ignored='{ignored}'/></Sequence>"

START_TEST(a_target_is_ignored_for_its_time) {
    put(2, 1, LARCH_ENEMY, 0);
    start(FIND_AND_IGNORE);
    ck_assert_int_eq(target_after(0), 2);
    ck_assert_int_eq(target_after(999), 0);
    ck_assert_int_eq(target_after(1), 2);
    ck_assert_uint_eq(rig_get(r, "ignored").as.list.count, 1);
}
END_TEST

START_TEST(a_full_table_stops_ignoring_the_one_that_would_end_soonest) {
    for (larch_entity who = 2; who <= 4; who++) put(who, (float)who, LARCH_ENEMY, 0);
    start(FIND_AND_IGNORE);
    for (int tick = 0; tick < 5; tick++) ck_assert_int_eq(target_after(10), 2 + tick % 3);
}
END_TEST

/* ---- Threat ---- */

static void start_with_threats(void) {
    for (larch_entity who = 2; who < 8; who++) put(who, 1, LARCH_ENEMY, 0);
    start("<PickThreat threats='{threats}' target='{target}'/></BehaviorTree>"
          "<BehaviorTree ID='Hit'><OnEvent event='provoked'>"
          "<AddThreat threats='{threats}' who='{attacker}' amount='{damage}'/></OnEvent></BehaviorTree>"
          "<BehaviorTree ID='Taunt'><OnEvent event='taunted'>"
          "<RaiseThreatToTop threats='{threats}' who='{taunter}'/></OnEvent>");
    larch_provoke(r->world, r->unit, 2, 30);
    larch_provoke(r->world, r->unit, 3, 10);
    larch_provoke(r->world, r->unit, 4, 20);
}

/* Kills each target in turn. */
static void assert_targets(const int *expected) {
    do {
        ck_assert_int_eq(target_after(10), *expected);
        game.bodies[*expected].traits |= LARCH_DEAD;
    } while (*expected++);
}

START_TEST(a_full_threat_table_drops_its_lowest_only_for_a_higher) {
    start_with_threats();
    larch_provoke(r->world, r->unit, 5, 15);
    larch_provoke(r->world, r->unit, 6, 15);
    assert_targets((const int[]){2, 4, 5, 0});
}
END_TEST

START_TEST(a_taunt_gets_to_the_top_of_a_full_table) {
    start_with_threats();
    larch_taunt(r->world, r->unit, 7);
    assert_targets((const int[]){7, 2, 4, 0});
}
END_TEST

START_TEST(a_taunt_gets_to_the_top_of_a_full_table_of_huge_threats) {
    start_with_threats();
    for (larch_entity who = 2; who <= 4; who++) larch_provoke(r->world, r->unit, who, 1e12f);
    larch_taunt(r->world, r->unit, 7);
    assert_targets((const int[]){7, 2, 3, 0});
}
END_TEST

static larch_entity move_up(void *context, larch_entity saved) {
    (void)context;
    return saved + 8;
}

START_TEST(threat_survives_a_snapshot_with_remapped_entities) {
    start_with_threats();
    ck_assert_int_eq(target_after(10), 2);
    larch_snapshot saved = {0};
    ck_assert(larch_save_world(r->world, NULL, 0, &saved));
    for (larch_entity who = SELF; who < 8; who++) {
        put(who + 8, 1, game.bodies[who].traits, 0);
        game.present[who] = false;
    }
    ck_assert(larch_restore_world(r->world, &(larch_restore_def){saved.bytes, &r->program, 1, move_up}));
    larch_snapshot_free(&saved);
    assert_targets((const int[]){10, 12, 11, 0});
}
END_TEST

/* ---- Moving. Each runs with immediate and with deferred commands. ---- */

/* A ReactiveFallback halts the lower move only after the higher one has given its order. */
#define TWO_MOVES "<ReactiveFallback><MoveTo point='9;0' _failureIf='!flag'/><MoveTo point='0;9'/></ReactiveFallback>"

static larch_order order_after(int ms) {
    target_after(ms);
    return game.bodies[SELF].order;
}

START_TEST(a_halted_move_leaves_a_newer_order_alone) {
    host.defers_commands = _i;
    start(TWO_MOVES);
    ck_assert_uint_eq(order_after(0), 1);
    rig_set(r, "flag", larch_bool_value(true));
    ck_assert_uint_eq(order_after(10), 2);
    ck_assert_uint_eq(order_after(10), 2);
}
END_TEST

START_TEST(a_halted_move_cancels_its_own_order_even_one_still_queued) {
    host.defers_commands = _i;
    start(TWO_MOVES);
    rig_tick(r);
    larch_set_enabled(r->world, r->unit, false);
    carry_out_queue();
    ck_assert_uint_eq(game.last_order, 1);
    ck_assert_uint_eq(game.bodies[SELF].order, 0);
}
END_TEST

START_TEST(a_halted_move_leaves_the_games_own_order_alone) {
    host.defers_commands = _i;
    start(TWO_MOVES);
    ck_assert_uint_eq(order_after(0), 1);
    game.bodies[SELF].order = 77;
    larch_despawn(r->world, r->unit);
    carry_out_queue();
    ck_assert_uint_eq(game.bodies[SELF].order, 77);
}
END_TEST

START_TEST(the_leaves_are_isolated_only_if_commands_are_deferred) {
    host.defers_commands = _i;
    start(TWO_MOVES);
    ck_assert_int_eq(larch_describe(r->program)->ordered_by == NULL, _i);
}
END_TEST

START_TEST(random_points_lie_on_the_ground) {
    host.y_is_up = _i;
    start("<RandomPointNear centre='1;2;3' radius='2' point='{spot}'/>");
    for (int tick = 0; tick < 50; tick++) {
        rig_tick(r);
        larch_vector spot = rig_get(r, "spot").as.vector;
        float x = spot.x - 1, y = spot.y - 2, z = spot.z - 3;
        ck_assert_float_eq(_i ? y : z, 0);
        ck_assert(x * x + y * y + z * z > 0 && x * x + y * y + z * z <= 4.001f);
    }
}
END_TEST

START_TEST(optional_callbacks_may_be_missing) {
    put(2, 1, LARCH_ENEMY, 0);
    start("<Sequence><Face point='1;1'/><Heal health='1'/><Report what='x'/>"
          "<Inverter><Teleport point='1;1'/></Inverter><Inverter><ChooseSkill/></Inverter>"
          "<Inverter><Cast skill='1' target='2'/></Inverter><Attack target='2'/></Sequence>");
    assert_tick(r, "S");
    ck_assert_uint_eq(game.bodies[SELF].target, 2);
}
END_TEST

START_TEST(a_host_without_a_needed_callback_is_refused) {
    host.stop = NULL;
    ck_assert(!larch_define_kit(r->library, &host));
    assert_contains(r->messages, "`stop`");
    r->messages[0] = 0;
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_kit, close_kit);
    tcase_add_loop_test(tests, a_search_keeps_to_required_allowed_and_excluded_traits, 0,
                        sizeof filters / sizeof *filters);
    tcase_add_test(tests, a_search_goes_by_priority_then_distance);
    tcase_add_loop_test(tests, a_tie_does_not_depend_on_the_order_of_neighbours, 0, 2);
    tcase_add_test(tests, a_search_passes_over_what_is_out_of_range_or_in_another_scene);
    tcase_add_test(tests, a_target_is_ignored_for_its_time);
    tcase_add_test(tests, a_full_table_stops_ignoring_the_one_that_would_end_soonest);
    tcase_add_test(tests, a_full_threat_table_drops_its_lowest_only_for_a_higher);
    tcase_add_test(tests, a_taunt_gets_to_the_top_of_a_full_table);
    tcase_add_test(tests, a_taunt_gets_to_the_top_of_a_full_table_of_huge_threats);
    tcase_add_test(tests, threat_survives_a_snapshot_with_remapped_entities);
    tcase_add_loop_test(tests, a_halted_move_leaves_a_newer_order_alone, 0, 2);
    tcase_add_loop_test(tests, a_halted_move_cancels_its_own_order_even_one_still_queued, 0, 2);
    tcase_add_loop_test(tests, a_halted_move_leaves_the_games_own_order_alone, 0, 2);
    tcase_add_loop_test(tests, the_leaves_are_isolated_only_if_commands_are_deferred, 0, 2);
    tcase_add_loop_test(tests, random_points_lie_on_the_ground, 0, 2);
    tcase_add_test(tests, optional_callbacks_may_be_missing);
    tcase_add_test(tests, a_host_without_a_needed_callback_is_refused);
}
