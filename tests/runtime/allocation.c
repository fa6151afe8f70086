/* Stepping allocates nothing, and any allocation elsewhere may fail. */
#include "runtime/tables.h"

static const char busy_tree[] =
    "<ReactiveFallback><Sequence _skipIf='random() < 0.8'><Do code='push(seen, now()); remove_at(seen, 0)'/>"
    "<Test if='missing > 1'/></Sequence>"
    "<Parallel><Timeout msec='50'><Walk _onHalted='mood := CALM'/></Timeout>"
    "<LoopString queue='a;b' value='{word}'><SubTree ID='Rest' pause='20'/></LoopString>"
    "<RepeatWithinTick num_cycles='3'><Do code='pace := speed()'/></RepeatWithinTick></Parallel></ReactiveFallback>"
    "</BehaviorTree><BehaviorTree ID='Rest'><Sleep msec='{pause}'/></BehaviorTree>";

static larch_status walk(larch_call *call) {
    return larch_random_below(call, 4) ? LARCH_RUNNING : LARCH_SUCCESS;
}

static void speed(larch_call *call) {
    larch_return(call, larch_float_value(2));
}

enum { DEFINITIONS = 5 };

static bool define_part(larch_library *library, int part, larch_access access) {
    static const larch_constant_def moods[] = {{"CALM", 0}, {0}};
    static const larch_field_def fields[] = {{"name", LARCH_STRING}, {0}};
    static const larch_key_def card = {"card", LARCH_RECORD, .default_value = "imp", .type_name = "Card"};
    larch_function_def function = {"speed", access, .result = {.type = LARCH_FLOAT}, .call = speed};
    switch (part) {
    case 0: return larch_define_enum(library, &(larch_enum_def){"Mood", moods});
    case 1: return larch_define_record(library, &(larch_record_def){"Card", fields});
    case 2: return larch_define_key(library, &card);
    case 3: return larch_define_function(library, &function);
    default: return larch_define_leaf(library, &(larch_leaf_def){"Walk", .access = access, .tick = walk});
    }
}

static const struct {
    larch_access access;
    const char *nodes;
} workloads[] = {{LARCH_ORDERED, busy_tree},
                 {LARCH_ISOLATED, busy_tree},
                 {LARCH_ISOLATED, "<Do code=\"line := 'roll ' .. random()\"/>"}};

START_TEST(stepping_allocates_nothing) {
    rig *r = rig_open(NULL);
    for (int part = 0; part < DEFINITIONS; part++) ck_assert(define_part(r->library, part, workloads[_i].access));
    rig_run(r, workloads[_i].nodes);
    for (int i = 0; i < 200; i++) larch_spawn(r->world, &(larch_unit_def){.program = r->program, .every_frames = 3});
    size_t before = r->heap.allocations;
    for (int frame = 0; frame < 200; frame++) rig_tick_after(r, 16);
    ck_assert_uint_eq(r->heap.allocations, before);
    rig_close(r);
}
END_TEST

START_TEST(creating_reports_a_lack_of_memory_with_null) {
    for (size_t failing = 1;; failing++) {
        counting_heap heap = {.fail_at = failing};
        larch_library *library = larch_library_create(&(larch_library_def){.allocator = counting_allocator(&heap)});
        larch_world *world = larch_world_create(&(larch_world_def){.allocator = counting_allocator(&heap)});
        bool created = library && world;
        larch_world_destroy(world);
        larch_library_destroy(library);
        ck_assert_uint_eq(heap.live_bytes, 0);
        ck_assert(created == (heap.allocations < failing));
        if (created) break;
    }
}
END_TEST

static bool spawn_crowd(rig *r) {
    for (uint32_t i = 0; i < 140; i++) {
        uint32_t before = larch_world_unit_count(r->world);
        larch_unit unit = larch_spawn(r->world, &(larch_unit_def){.program = r->program, .every_frames = 1 + i % 2});
        ck_assert_uint_eq(larch_world_unit_count(r->world), before + larch_exists(r->world, unit));
        if (!larch_exists(r->world, unit)) return false;
    }
    return true;
}

/* Callbacks can be given only once, so a second attempt passes over the definitions that the first one made. */
static bool set_up_game(rig *r, int *defined) {
    while (*defined < DEFINITIONS && define_part(r->library, *defined, LARCH_ISOLATED)) ++*defined;
    return *defined == DEFINITIONS && rig_load_nodes(r, busy_tree) && spawn_crowd(r);
}

START_TEST(each_allocation_may_fail_and_the_call_can_be_made_again) {
    bool completed = false;
    for (size_t failing = 1; !completed; failing++) {
        rig *r = rig_open(NULL);
        int defined = 0;
        r->heap.fail_at = r->heap.allocations + failing;
        completed = set_up_game(r, &defined);
        ck_assert(completed == (r->heap.allocations < r->heap.fail_at));
        if (!completed) {
            assert_contains(r->messages, "out-of-memory");
            ck_assert(set_up_game(r, &defined));
        }
        for (int frame = 0; frame < 3; frame++) larch_world_step(r->world, 30000);
        rig_close(r);
    }
}
END_TEST

static larch_status leave_world(larch_call *call) {
    for (int i = 0; i < 100; i++) /* more than the queue starts with room for */
        if (!larch_set_enabled(call->world, larch_self(call), true)) return LARCH_FAILURE;
    return larch_despawn(call->world, larch_self(call)) ? LARCH_SUCCESS : LARCH_FAILURE;
}

START_TEST(a_request_that_cannot_be_queued_fails) {
    rig *r = rig_open(NULL);
    ck_assert(larch_define_leaf(r->library, &(larch_leaf_def){"Leave", .tick = leave_world}));
    rig_run(r, "<Leave/>");
    r->heap.fail_at = r->heap.allocations + 1;
    assert_tick(r, "F");
    assert_contains(r->messages, "out-of-memory");
    assert_tick(r, "S");
    ck_assert(!larch_exists(r->world, r->unit));
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    add_table_test(tests, stepping_allocates_nothing, workloads);
    tcase_add_test(tests, creating_reports_a_lack_of_memory_with_null);
    tcase_add_test(tests, each_allocation_may_fail_and_the_call_can_be_made_again);
    tcase_add_test(tests, a_request_that_cannot_be_queued_fails);
}
