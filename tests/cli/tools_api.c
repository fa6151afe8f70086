/* larch/tools.h, as a game's own tool calls it. */
#include "support/rig.h"

#include <string.h>

static const char two_trees[] =
    "<root BTCPP_format='4' main_tree_to_execute='Main'>"
    "<BehaviorTree ID='Main'><Sequence><Walk speed='2'/><Script code='a := 1'/></Sequence></BehaviorTree>"
    "<BehaviorTree ID='Spare'><Walk/></BehaviorTree></root>";

static bool find_nothing(void *context, const char *path, larch_bytes *bytes) {
    (void)context;
    (void)path;
    (void)bytes;
    return false;
}

static const larch_check_def source = {
    .path = "tree.xml", .bytes = {two_trees, sizeof two_trees - 1}, .resolver.open = find_nothing, .infer_nodes = true};

static bool count_saves(void *context, const larch_text_file *files, size_t count) {
    ck_assert_uint_ge(count, 1);
    ck_assert_str_eq(files[0].path, "out");
    assert_contains(files[0].text, "Walk");
    return ++*(int *)context;
}

static bool refuse_to_save(void *context, const larch_text_file *files, size_t count) {
    return !count_saves(context, files, count);
}

START_TEST(a_check_leaves_the_library_as_it_was) {
    rig *r = rig_open(NULL);
    size_t before = r->heap.live_bytes;
    ck_assert_msg(larch_check_file(r->library, &source), "%s", r->messages);
    ck_assert_uint_eq(r->heap.live_bytes, before);
    larch_check_def strict = source;
    strict.infer_nodes = false;
    ck_assert(!larch_check_file(r->library, &strict));
    assert_contains(r->messages, "unknown-node");
    rig_close(r);
}
END_TEST

START_TEST(a_conversion_that_runs_out_of_memory_saves_nothing) {
    rig *r = rig_open(NULL);
    int saves = 0;
    larch_convert_def def = {source, (larch_format)_i, "out", count_saves, &saves};
    for (size_t failing = 1;; failing++) {
        r->messages[0] = 0;
        r->heap.fail_at = r->heap.allocations + failing;
        if (larch_convert_file(r->library, &def)) break;
        assert_contains(r->messages, "out-of-memory");
        ck_assert_int_eq(saves, 0);
    }
    ck_assert_int_eq(saves, 1);
    ck_assert_uint_lt(r->heap.allocations, r->heap.fail_at);
    rig_close(r);
}
END_TEST

START_TEST(a_conversion_fails_if_saving_does) {
    rig *r = rig_open(NULL);
    int saves = 0;
    ck_assert(!larch_convert_file(r->library,
                                  &(larch_convert_def){source, LARCH_FORMAT_GROOT, "out", refuse_to_save, &saves}));
    ck_assert_int_eq(saves, 1);
    rig_close(r);
}
END_TEST

START_TEST(incomplete_calls_are_reported) {
    rig *r = rig_open(NULL);
    ck_assert(!larch_check_file(r->library, &(larch_check_def){0}));
    ck_assert(!larch_convert_file(r->library, &(larch_convert_def){source}));
    ck_assert(!larch_write_palette(r->library, (larch_format)9, NULL, NULL));
    ck_assert_int_eq(r->errors, 3);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_check_leaves_the_library_as_it_was);
    tcase_add_loop_test(tests, a_conversion_that_runs_out_of_memory_saves_nothing, 0, LARCH_FORMAT_B3_WORKSPACE + 1);
    tcase_add_test(tests, a_conversion_fails_if_saving_does);
    tcase_add_test(tests, incomplete_calls_are_reported);
}
