/* A game's actions: their state, their halts, and the three ways of calling them. */
#include "runtime/tables.h"

enum { UNITS = 70 };

typedef struct progress {
    int32_t ticks;
} progress;

typedef struct ledger {
    int starts[UNITS], finishes[UNITS], halts[UNITS], ticks_at_halt[UNITS], goal_at_halt[UNITS];
    int batches;
} ledger;

/* It takes as many ticks as its port says. */
static larch_status work(larch_call *call) {
    ledger *book = larch_context(call);
    progress *state = larch_state(call);
    ck_assert(larch_is_starting(call) == (state->ticks == 0));
    book->starts[larch_user(call)] += larch_is_starting(call);
    if (++state->ticks < larch_in_int(call, 0)) return LARCH_RUNNING;
    book->finishes[larch_user(call)]++;
    return LARCH_SUCCESS;
}

static larch_results work_in_batch(larch_call *call) {
    larch_results results = {0, 0};
    ((ledger *)larch_context(call))->batches++;
    for (larch_lanes rest = call->lanes; larch_next_unit(call, &rest);)
        *(work(call) == LARCH_SUCCESS ? &results.success : &results.running) |= larch_lane_bit(call);
    return results;
}

static void stop(larch_call *call) {
    ledger *book = larch_context(call);
    book->halts[larch_user(call)]++;
    book->ticks_at_halt[larch_user(call)] = ((progress *)larch_state(call))->ticks;
    book->goal_at_halt[larch_user(call)] = larch_in_int(call, 0);
}

static rig *open_with_crowd(larch_access access, ledger *book, const char *nodes, larch_unit *units) {
    static const larch_port_def ports[] = {{"ticks", LARCH_INT}, {0}};
    static const larch_state_def fields[] = {LARCH_STATE(progress, ticks, LARCH_INT), {0}};
    rig *r = rig_open(NULL);
    ck_assert(larch_define_key(r->library, &(larch_key_def){"id", LARCH_INT}));
    ck_assert(
        larch_define_leaf(r->library, &(larch_leaf_def){.name = "Work",
                                                        .access = access,
                                                        .ports = ports,
                                                        .tick = access == LARCH_BATCH ? NULL : work,
                                                        .tick_batch = access == LARCH_BATCH ? work_in_batch : NULL,
                                                        .halt = stop,
                                                        .state = fields,
                                                        .state_size = sizeof(progress),
                                                        .context = book}));
    ck_assert_msg(rig_load_nodes(r, nodes), "%s", r->messages);
    for (int i = 0; i < UNITS; i++) {
        larch_setting id = {larch_key_named("id"), larch_int_value(i)};
        units[i] = larch_spawn(
            r->world,
            &(larch_unit_def){
                .program = r->program, .every_frames = 1, .user = (uint64_t)i, .values = &id, .value_count = 1});
    }
    return r;
}

static const larch_access accesses[] = {LARCH_ORDERED, LARCH_ISOLATED, LARCH_BATCH};

START_TEST(each_unit_has_its_own_state_which_is_zero_at_each_start) {
    ledger book = {0};
    larch_unit units[UNITS];
    rig *r = open_with_crowd(accesses[_i], &book, "<Work ticks='{=1 + id % 4}'/>", units);
    for (int frame = 0; frame < 12; frame++) larch_world_step(r->world, 0);
    for (int i = 0; i < UNITS; i++) ck_assert_int_eq(book.finishes[i], 12 / (1 + i % 4));
    ck_assert_int_eq(book.batches, accesses[_i] == LARCH_BATCH ? 2 * 12 : 0);
    rig_close(r);
}
END_TEST

START_TEST(a_halt_sees_the_state_and_the_ports) {
    ledger book = {0};
    larch_unit units[UNITS];
    rig *r = open_with_crowd(
        accesses[_i], &book,
        "<ReactiveSequence><Test if='now() * 2 < 5'/><Work ticks='{=id + 10}'/></ReactiveSequence>", units);
    for (int frame = 0; frame < 4; frame++) larch_world_step(r->world, 1000);
    for (int i = 0; i < UNITS; i++)
        ck_assert(book.halts[i] == 1 && book.ticks_at_halt[i] == 2 && book.goal_at_halt[i] == i + 10);
    rig_close(r);
}
END_TEST

START_TEST(despawning_and_destroying_end_every_start) {
    ledger book = {0};
    larch_unit units[UNITS];
    rig *r = open_with_crowd(accesses[_i], &book, "<Parallel><Work ticks='{id}'/><Work ticks='3'/></Parallel>", units);
    for (int i = 0; i < UNITS; i += 7) {
        larch_world_step(r->world, 0);
        ck_assert(larch_despawn(r->world, units[i]));
        ck_assert_int_eq(book.starts[i], book.finishes[i] + book.halts[i]);
    }
    rig_close(r);
    for (int i = 0; i < UNITS; i++) ck_assert_int_eq(book.starts[i], book.finishes[i] + book.halts[i]);
    ck_assert_int_eq(book.halts[UNITS - 1], 1);
}
END_TEST

START_TEST(the_program_says_what_makes_it_ordered) {
    ledger book = {0};
    larch_unit units[UNITS];
    rig *r = open_with_crowd(accesses[_i], &book, "<Work ticks='1'/>", units);
    ck_assert_pstr_eq(larch_describe(r->program)->ordered_by, accesses[_i] == LARCH_ORDERED ? "the leaf Work" : NULL);
    assert_contains(larch_describe(rig_load_nodes(r, "<Do code='s := s .. 1'/>"))->ordered_by, "tree.xml:2");
    rig_close(r);
}
END_TEST

static larch_results claim_everyone(larch_call *call) {
    return (larch_results){.success = ~(larch_lanes)0, .running = *(bool *)larch_context(call) ? call->lanes : 0};
}

START_TEST(a_batch_answers_only_for_its_own_units_and_only_one_way) {
    bool both = false;
    ledger book = {0};
    larch_unit units[UNITS];
    rig *r = open_with_crowd(LARCH_ISOLATED, &book, "<AlwaysSuccess/>", units);
    ck_assert(larch_define_leaf(r->library,
                                &(larch_leaf_def){.name = "Claim", .tick_batch = claim_everyone, .context = &both}));
    rig_load_nodes(r, "<Sequence><Test if='id % 2'/><Claim/><Work ticks='1'/></Sequence>");
    for (int i = 0; i < UNITS; i++) {
        larch_unit unit =
            larch_spawn(r->world, &(larch_unit_def){.program = r->program, .every_frames = 1, .user = (uint64_t)i});
        larch_set_int(r->world, unit, larch_key_named("id"), i);
    }
    larch_world_step(r->world, 0);
    both = true;
    larch_world_step(r->world, 0);
    for (int i = 0; i < UNITS; i++) ck_assert_int_eq(book.finishes[i], i % 2);
    ck_assert_uint_eq(larch_world_fault_count(r->world), UNITS / 2);
    rig_close(r);
}
END_TEST

static larch_status complain(larch_call *call) {
    *(larch_call_info *)larch_context(call) = larch_describe_call(call);
    return larch_fail(call, "no path");
}

START_TEST(a_leaf_knows_its_place_and_can_report_a_fault_there) {
    larch_call_info seen = {0};
    rig *r = rig_open(NULL);
    ck_assert(larch_define_leaf(r->library, &(larch_leaf_def){.name = "Go", .tick = complain, .context = &seen}));
    rig_run(r, "  <Go name='home'/>");
    assert_tick(r, "F");
    ck_assert_str_eq(r->messages, "tree.xml:2:3: callback: Go: no path\n");
    ck_assert_pstr_eq(seen.type, "Go");
    ck_assert_pstr_eq(seen.label, "home");
    ck_assert(seen.line == 2 && seen.column == 3);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    add_table_test(tests, each_unit_has_its_own_state_which_is_zero_at_each_start, accesses);
    add_table_test(tests, a_halt_sees_the_state_and_the_ports, accesses);
    add_table_test(tests, despawning_and_destroying_end_every_start, accesses);
    add_table_test(tests, the_program_says_what_makes_it_ordered, accesses);
    tcase_add_test(tests, a_batch_answers_only_for_its_own_units_and_only_one_way);
    tcase_add_test(tests, a_leaf_knows_its_place_and_can_report_a_fault_there);
}
