/* Large trees and scripts: up to a limit they work, and past it they are refused by name. */
#include "runtime/tables.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct text {
    char *bytes;
    size_t size, room;
} text;

static void repeat(text *out, const char *piece, size_t times) {
    size_t length = strlen(piece);
    if (out->size + length * times >= out->room) {
        out->room = 2 * (out->size + length * times) + 1;
        char *grown = realloc(out->bytes, out->room);
        if (!grown) abort();
        out->bytes = grown;
    }
    for (size_t i = 0; i < times; i++, out->size += length) memcpy(out->bytes + out->size, piece, length + 1);
}

static void add(text *out, const char *piece) {
    repeat(out, piece, 1);
}

static const larch_program *load_and_free(rig *r, text nodes) {
    rig_load_nodes(r, nodes.bytes);
    free(nodes.bytes);
    return r->program;
}

static text row(const char *head, const char *piece, size_t times, const char *tail) {
    text nodes = {0};
    add(&nodes, head);
    repeat(&nodes, piece, times);
    add(&nodes, tail);
    return nodes;
}

static void assert_refused(rig *r, text nodes, const char *limit) {
    ck_assert_ptr_null(load_and_free(r, nodes));
    assert_contains(r->messages, ": limit: ");
    assert_contains(r->messages, limit);
}

static text nested(const char *open, const char *innermost, const char *close, size_t levels) {
    text nodes = row("", open, levels, innermost);
    repeat(&nodes, close, levels);
    return nodes;
}

START_TEST(depth_counts_the_levels_of_subtrees_too) {
    rig *r = rig_open(NULL);
    for (size_t levels = 200; levels <= 201; levels++) {
        text nodes = nested("<Inverter>", "<SubTree ID='Leaf'/>", "</Inverter>", levels - 2);
        add(&nodes, "</BehaviorTree><BehaviorTree ID='Leaf'><AlwaysSuccess/></BehaviorTree>");
        if (levels == 200)
            ck_assert_ptr_nonnull(load_and_free(r, nodes));
        else
            assert_refused(r, nodes, "200 levels");
    }
    rig_close(r);
}
END_TEST

static const struct {
    const char *open, *close;
} nestings[] = {{"(", ")"}, {"- ", ""}, {"abs(", ")"}, {"x := ", ""}, {"false ? 0 : ", ""}};

static text nested_script(int kind, size_t levels) {
    text nodes = row("<Test if='", nestings[kind].open, levels, "1");
    repeat(&nodes, nestings[kind].close, levels);
    add(&nodes, "'/>");
    return nodes;
}

START_TEST(an_expression_may_nest_up_to_the_limit) {
    rig *r = rig_open(NULL);
    load_and_free(r, nested_script(_i, 200));
    rig_start(r);
    assert_tick(r, "S");
    assert_refused(r, nested_script(_i, 201), "200 levels");
    rig_close(r);
}
END_TEST

/* Each tree calls the next twice, so there are 2^levels copies of `last`. */
static text doubling(int levels, const char *last) {
    text nodes = {0};
    char piece[160];
    for (int i = 0; i < levels; i++) {
        (void)snprintf(piece, sizeof piece,
                       "<Sequence><SubTree ID='T%d'/><SubTree ID='T%d'/></Sequence></BehaviorTree>"
                       "<BehaviorTree ID='T%d'>",
                       i, i, i);
        add(&nodes, piece);
    }
    add(&nodes, last);
    add(&nodes, "</BehaviorTree>");
    return nodes;
}

START_TEST(nodes_are_counted_after_inlining) {
    enum { LEVELS = 8, NODES = 4 * (1 << LEVELS) - 3 };
    rig *r = rig_open(&(larch_limits){.nodes = NODES});
    ck_assert_ptr_nonnull(load_and_free(r, doubling(LEVELS, "<AlwaysSuccess/>")));
    ck_assert_uint_eq(larch_describe(r->program)->node_count, NODES);
    rig_close(r);
    r = rig_open(&(larch_limits){.nodes = NODES - 1});
    assert_refused(r, doubling(LEVELS, "<AlwaysSuccess/>"), "1020 nodes");
    rig_close(r);
}
END_TEST

START_TEST(subtrees_that_multiply_are_refused_before_they_are_inlined) {
    rig *r = rig_open(NULL);
    assert_refused(r, doubling(64, "<AlwaysSuccess/>"), "1000000 nodes");
    text script = row("<Do code='x := 0", " + x", 1000, "'/>");
    assert_refused(r, doubling(16, script.bytes), "16000000 parts");
    free(script.bytes);
    ck_assert_uint_lt(r->heap.peak_bytes, 4 << 20);
    rig_close(r);
}
END_TEST

static const struct {
    const char *declaration, *use;
} port_owners[] = {{"Action", "<Wide/>"}, {"SubTree", "<SubTree ID='Wide'/>"}};

START_TEST(ports_that_multiply_are_refused_before_they_are_filled_in) {
    enum { PORTS = 2000, USES = 900 };
    char piece[100];
    rig *r = rig_open(&(larch_limits){.nodes = 1000});
    text nodes = row("<Sequence>", port_owners[_i].use, USES, "</Sequence></BehaviorTree><TreeNodesModel><");
    add(&nodes, port_owners[_i].declaration);
    add(&nodes, " ID='Wide'>");
    for (int i = 0; i < PORTS; i++) {
        (void)snprintf(piece, sizeof piece, "<input_port name='p%d' default='1'/>", i);
        add(&nodes, piece);
    }
    (void)snprintf(piece, sizeof piece, "</%s></TreeNodesModel>", port_owners[_i].declaration);
    add(&nodes, piece);
    assert_refused(r, nodes, "16000 parts");
    ck_assert_uint_lt(r->heap.peak_bytes, 16 << 20);
    rig_close(r);
}
END_TEST

enum { LONG = 5000 };

static const struct {
    const char *head, *piece, *tail;
} long_rows[] = {
    {"<Test if='x := 1; 0", " + x", " == 5000'/>"},
    {"<Test if='x := 1; true", " && x > 0", "'/>"},
    {"<Test if='x := 1; x", " <= x", "'/>"},
    {"<Test if='x := 0; ", "x += 1; ", "x == 5000'/>"},
    {"<Test if='x := [0", ", 1", "]; count(x) == 5001'/>"},
    {"<Sequence><Do code='x := 0'/>", "<Do code='x += 1'/>", "<Test if='x == 5000'/></Sequence>"},
    {"<ReactiveFallback>", "<AlwaysFailure/>", "<AlwaysSuccess/></ReactiveFallback>"},
    {"<Parallel>", "<Sleep msec='0'/>", "</Parallel>"},
    {"<ParallelAll>", "<Sleep msec='0'/>", "</ParallelAll>"},
};

static size_t memory_for_row(int kind, size_t times, const char *result) {
    rig *r = rig_open(NULL);
    load_and_free(r, row(long_rows[kind].head, long_rows[kind].piece, times, long_rows[kind].tail));
    rig_start(r);
    if (result) assert_tick(r, result);
    size_t peak = r->heap.peak_bytes;
    rig_close(r);
    return peak;
}

START_TEST(a_long_row_is_not_deep_and_takes_memory_in_step_with_its_length) {
    ck_assert_uint_lt(memory_for_row(_i, LONG, "S"), 8 * memory_for_row(_i, LONG / 4, NULL));
}
END_TEST

static const size_t action_counts[] = {254, 255, 256, 600};

static larch_status take_two_ticks(larch_call *call) {
    if (larch_is_starting(call)) return LARCH_RUNNING;
    ++*(size_t *)larch_context(call);
    return LARCH_SUCCESS;
}

START_TEST(a_sequence_resumes_among_more_actions_than_a_byte_counts) {
    enum { CROWD = 8 };
    size_t count = action_counts[_i], finished = 0;
    rig *r = rig_open(NULL);
    ck_assert(larch_define_leaf(
        r->library,
        &(larch_leaf_def){.name = "Step", .access = LARCH_ISOLATED, .tick = take_two_ticks, .context = &finished}));
    load_and_free(r, row("<Sequence>", "<Step/>", count, "</Sequence>"));
    rig_start(r);
    for (int i = 0; i < CROWD; i++) larch_spawn(r->world, &(larch_unit_def){.program = r->program, .every_frames = 1});
    for (size_t tick = 0; tick <= count; tick++) {
        assert_tick(r, tick < count ? "R" : "S");
        ck_assert_uint_eq(finished, tick * (CROWD + 1));
    }
    rig_close(r);
}
END_TEST

START_TEST(a_unit_that_is_too_large_is_refused) {
    rig *r = rig_open(NULL);
    ck_assert(larch_define_key(r->library, &(larch_key_def){"a", LARCH_VECTOR, .list = true, .capacity = 1 << 20}));
    ck_assert_ptr_nonnull(rig_load_nodes(r, "<AlwaysSuccess/>"));
    ck_assert(larch_define_key(r->library, &(larch_key_def){"b", LARCH_VECTOR, .list = true, .capacity = 1 << 20}));
    ck_assert_ptr_null(rig_load_nodes(r, "<AlwaysSuccess/>"));
    assert_contains(r->messages, "16 MiB");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, depth_counts_the_levels_of_subtrees_too);
    add_table_test(tests, an_expression_may_nest_up_to_the_limit, nestings);
    tcase_add_test(tests, nodes_are_counted_after_inlining);
    tcase_add_test(tests, subtrees_that_multiply_are_refused_before_they_are_inlined);
    add_table_test(tests, ports_that_multiply_are_refused_before_they_are_filled_in, port_owners);
    add_table_test(tests, a_long_row_is_not_deep_and_takes_memory_in_step_with_its_length, long_rows);
    add_table_test(tests, a_sequence_resumes_among_more_actions_than_a_byte_counts, action_counts);
    tcase_add_test(tests, a_unit_that_is_too_large_is_refused);
}
