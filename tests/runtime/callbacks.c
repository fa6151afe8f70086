/* What a leaf may ask of the world while it ticks. */
#include "runtime/tables.h"

enum { UNITS = 130 };

typedef struct crowd {
    rig *r;
    larch_world *world;
    larch_unit units[UNITS];
    int calls, halts;
} crowd;

static void count_halt(larch_call *call) {
    ((crowd *)larch_context(call))->halts++;
}

static void gather(crowd *all, larch_leaf_def leaf, larch_path path, const char *nodes) {
    *all = (crowd){rig_open(NULL), larch_world_create(&(larch_world_def){.path = path})};
    leaf.name = "Act";
    leaf.context = all;
    if (!leaf.halt) leaf.halt = count_halt;
    ck_assert(larch_define_leaf(all->r->library, &leaf));
    ck_assert(larch_define_key(all->r->library, &(larch_key_def){"baton", LARCH_FLOAT, .default_value = "0"}));
    ck_assert_ptr_nonnull(rig_load_nodes(all->r, nodes));
    for (uint64_t i = 0; i < UNITS; i++)
        all->units[i] =
            larch_spawn(all->world, &(larch_unit_def){.program = all->r->program, .every_frames = 1, .user = i});
}

static void disperse(crowd *all) {
    larch_world_destroy(all->world);
    rig_close(all->r);
}

static const larch_path paths[] = {LARCH_PATH_AUTO, LARCH_PATH_SINGLE, LARCH_PATH_WIDE};

static larch_status pass_baton(larch_call *call) {
    crowd *all = larch_context(call);
    uint64_t next = larch_user(call) + 1;
    ck_assert_uint_eq(larch_user(call), (uint64_t)all->calls++);
    if (next < UNITS && next % 2) larch_set_float(call->world, all->units[next], larch_key_named("baton"), 1);
    if (next < UNITS && next % 2 == 0)
        larch_set(call->world, all->units[next], larch_key_named("baton"), larch_float_value(1));
    return LARCH_SUCCESS;
}

START_TEST(an_ordered_leafs_write_is_seen_by_a_later_unit) {
    crowd all;
    gather(&all, (larch_leaf_def){.tick = pass_baton}, paths[_i], "<Act _skipIf='baton * 2 < 1'/>");
    larch_set_float(all.world, all.units[0], larch_key_named("baton"), 1);
    larch_world_step(all.world, 0);
    ck_assert_int_eq(all.calls, UNITS);
    disperse(&all);
}
END_TEST

static larch_status leave_world(larch_call *call) {
    ((crowd *)larch_context(call))->calls++;
    ck_assert(larch_despawn(call->world, larch_self(call)));
    ck_assert(larch_despawn(call->world, larch_self(call)));
    ck_assert_uint_eq(larch_world_unit_count(call->world), UNITS);
    return LARCH_RUNNING;
}

START_TEST(a_despawn_waits_for_the_end_of_the_step_and_halts_once) {
    for (larch_access access = LARCH_ORDERED; access <= LARCH_ISOLATED; access++) {
        crowd all;
        gather(&all, (larch_leaf_def){.access = access, .tick = leave_world}, paths[_i], "<Act/>");
        ck_assert_uint_eq(larch_world_step(all.world, 0), UNITS);
        ck_assert(all.calls == UNITS && all.halts == UNITS);
        ck_assert(larch_world_unit_count(all.world) == 0 && larch_world_fault_count(all.world) == 0);
        disperse(&all);
    }
}
END_TEST

static larch_status slay_next(larch_call *call) {
    crowd *all = larch_context(call);
    if (larch_user(call) % 2 && larch_user(call) + 1 < UNITS)
        larch_despawn(call->world, all->units[larch_user(call) + 1]);
    return LARCH_RUNNING;
}

START_TEST(a_unit_that_an_ordered_leaf_despawns_loses_its_turn) {
    crowd all;
    gather(&all, (larch_leaf_def){.tick = slay_next}, paths[_i], "<Act/>");
    ck_assert_uint_eq(larch_world_step(all.world, 0), UNITS / 2 + 1);
    ck_assert(larch_world_unit_count(all.world) == UNITS / 2 + 1 && all.halts == 0);
    disperse(&all);
}
END_TEST

static larch_status keep_running(larch_call *call) {
    (void)call;
    return LARCH_RUNNING;
}

static void take_next_along(larch_call *call) {
    crowd *all = larch_context(call);
    if (++all->halts < UNITS) larch_despawn(call->world, all->units[larch_user(call) + 1]);
}

START_TEST(a_halt_may_despawn_others) {
    crowd all;
    gather(&all, (larch_leaf_def){.tick = keep_running, .halt = take_next_along}, LARCH_PATH_AUTO, "<Act/>");
    larch_world_step(all.world, 0);
    larch_despawn(all.world, all.units[0]);
    ck_assert(all.halts == UNITS && larch_world_unit_count(all.world) == 0);
    disperse(&all);
}
END_TEST

static larch_status breed(larch_call *call) {
    const crowd *all = larch_context(call);
    larch_unit child = larch_spawn(call->world, &(larch_unit_def){.program = all->r->program, .every_frames = 1});
    return larch_exists(call->world, child) ? LARCH_SUCCESS : LARCH_FAILURE;
}

START_TEST(a_unit_spawned_by_a_leaf_first_ticks_in_a_later_step) {
    crowd all;
    gather(&all, (larch_leaf_def){.tick = breed}, paths[_i], "<Act/>");
    ck_assert_uint_eq(larch_world_step(all.world, 0), UNITS);
    ck_assert_uint_eq(larch_world_step(all.world, 0), 2 * UNITS);
    disperse(&all);
}
END_TEST

static larch_status reenter(larch_call *call) {
    ck_assert_uint_eq(larch_world_step(call->world, 1), 0);
    ck_assert_int_eq(larch_tick(call->world, larch_self(call)), LARCH_FAILURE);
    larch_world_destroy(call->world);
    return LARCH_SUCCESS;
}

START_TEST(stepping_ticking_and_destroying_are_refused_in_a_callback) {
    crowd all;
    gather(&all, (larch_leaf_def){.tick = reenter}, LARCH_PATH_AUTO, "<Act/>");
    ck_assert_int_eq(larch_tick(all.world, all.units[0]), LARCH_SUCCESS);
    ck_assert(larch_world_fault_count(all.world) == 3 && larch_world_time(all.world) == 0);
    assert_contains(all.r->messages, "in-callback");
    disperse(&all);
}
END_TEST

static larch_status check_reach(larch_call *call) {
    ((crowd *)larch_context(call))->calls++;
    float own = (float)larch_user(call);
    ck_assert_float_eq(larch_in_float(call, 0), own < 50 ? own + 1 : own * 2);
    return LARCH_SUCCESS;
}

/* The two expressions share a register, and the first units wait for their turn with a value in it. */
START_TEST(a_unit_that_waits_for_its_turn_keeps_its_ports) {
    static const larch_port_def ports[] = {{"reach", LARCH_FLOAT}, {0}};
    crowd all;
    gather(&all, (larch_leaf_def){.kind = LARCH_ACTION, .ports = ports, .tick = check_reach}, paths[_i],
           "<AlwaysSuccess/>");
    ck_assert(larch_define_leaf(all.r->library, &(larch_leaf_def){"See", LARCH_CONDITION, .ports = ports,
                                                                  .tick = check_reach, .context = &all}));
    const larch_program *seeing = rig_load_nodes(
        all.r, "<Fallback><See reach='{=baton + 1}' _skipIf='baton >= 50'/><See reach='{=baton * 2}'/></Fallback>");
    for (int i = 0; i < UNITS; i++)
        larch_swap(all.world, all.units[i], seeing,
                   &(larch_setting){larch_key_named("baton"), larch_float_value((float)i)}, 1);
    larch_world_step(all.world, 0);
    ck_assert_int_eq(all.calls, UNITS);
    disperse(&all);
}
END_TEST

static larch_results scale_even_units(larch_call *call) {
    enum { FROM, FACTOR, TO };
    larch_floats from = larch_in_floats(call, FROM);
    larch_ints factor = larch_in_ints(call, FACTOR);
    float *to = larch_out_floats(call, TO);
    larch_lanes even = 0;
    for (larch_lanes rest = call->lanes; larch_next_unit(call, &rest);) {
        if (larch_user(call) % 2) continue;
        to[call->lane] = larch_float_at(from, call->lane) * (float)larch_int_at(factor, call->lane);
        even |= larch_lane_bit(call);
    }
    larch_wrote(call, TO, even);
    if (larch_world_frame(call->world) == 2) {
        larch_out_vectors(call, TO)[LARCH_LANE_COUNT - 1].z = 1;
        ck_assert(larch_entity_at(larch_in_entities(call, 7), call->lane) == 0);
    }
    return (larch_results){call->lanes};
}

START_TEST(a_batch_leaf_takes_its_ports_as_columns) {
    static const larch_port_def ports[] = {
        {"from", LARCH_FLOAT}, {"factor", LARCH_INT}, {"to", LARCH_FLOAT, LARCH_OUT}, {0}};
    crowd all;
    gather(&all, (larch_leaf_def){.ports = ports, .tick_batch = scale_even_units}, paths[_i],
           "<Act from='{baton}' factor='3' to='{scaled}'/>");
    for (int i = 0; i < UNITS; i++) larch_set_float(all.world, all.units[i], larch_key_named("baton"), (float)i);
    for (int frame = 1; frame <= 2; frame++) {
        larch_world_step(all.world, 0);
        for (int i = 0; i < UNITS; i++) {
            larch_value scaled = larch_get(all.world, all.units[i], larch_key_named("scaled"));
            ck_assert(i % 2 ? scaled.type == LARCH_NONE : scaled.as.number == (float)(3 * i));
        }
        ck_assert_int_eq(all.r->faults, frame - 1);
    }
    assert_contains(all.r->messages, "wrong index, type or direction");
    disperse(&all);
}
END_TEST

void add_tests(TCase *tests) {
    add_table_test(tests, a_unit_that_waits_for_its_turn_keeps_its_ports, paths);
    add_table_test(tests, a_batch_leaf_takes_its_ports_as_columns, paths);
    add_table_test(tests, an_ordered_leafs_write_is_seen_by_a_later_unit, paths);
    add_table_test(tests, a_despawn_waits_for_the_end_of_the_step_and_halts_once, paths);
    add_table_test(tests, a_unit_that_an_ordered_leaf_despawns_loses_its_turn, paths);
    tcase_add_test(tests, a_halt_may_despawn_others);
    add_table_test(tests, a_unit_spawned_by_a_leaf_first_ticks_in_a_later_step, paths);
    tcase_add_test(tests, stepping_ticking_and_destroying_are_refused_in_a_callback);
}
