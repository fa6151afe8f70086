/* Files of Groot 1, and how a file that names no format is told apart. */
#include "checks.h"

#define OLD(content) "<root main_tree_to_execute='Main'>" content "</root>"
#define MAIN(nodes) TREE("Main", nodes)
#define TWICE "<Repeat num_cycles='2'><Yes/></Repeat>"
#define SET(key, value) "<SetBlackboard output_key='" key "' value='" value "'/>"
#define COPY TREE("Copy", SET("out", "{in}"))
#define CALLING(call) OLD(MAIN("<Sequence>" SET("a", "hi") SET("b", "old") call "</Sequence>") COPY)

static rig *open_with_leaves(void) {
    rig *r = rig_open(NULL);
    rig_action(r, "Yes", "S");
    rig_action(r, "No", "F");
    rig_action(r, "Busy", "R");
    rig_action(r, "Later", "FS");
    return r;
}

static void start(rig *r, const char *text) {
    ck_assert_msg(load_text(r, text), "unexpected messages:\n%.1500s", r->messages);
    rig_start(r);
}

static const struct {
    const char *text, *first_tick;
    int warnings;
} runs[] = {
    {"<root BTCPP_format='3'>" MAIN(TWICE) "</root>", "S Yes:S Yes:S", 0},
    {GROOT(MAIN(TWICE)), "R Yes:S", 0},
    {OLD(MAIN(TWICE)), "S Yes:S Yes:S", 1},
    {OLD(MAIN("<Root>" TWICE "</Root>")), "S Yes:S Yes:S", 0},
    {OLD(MAIN("<Sequence _skipIf='false'>" TWICE "</Sequence>")), "R Yes:S", 1},
    {OLD(MAIN("<Sequence><Script code='x := 1'/>" TWICE "</Sequence>")), "R Yes:S", 1},
    {OLD(MAIN("<Decorator ID='Repeat' num_cycles='2'><Action ID='Yes'/></Decorator>")), "S Yes:S Yes:S", 1},
    {OLD(MAIN("<RetryUntilSuccesful num_attempts='3'><Later/></RetryUntilSuccesful>")), "S Later:F Later:S", 0},
    {OLD(MAIN("<SequenceStar><Yes/><Yes/></SequenceStar>")), "S Yes:S Yes:S", 0},
    {OLD(MAIN("<Parallel threshold='1'><No/><Yes/></Parallel>")), "S No:F Yes:S", 0},
    {GROOT(MAIN("<Parallel threshold='1'><No/><Yes/></Parallel>")), "S No:F Yes:S", 1},
    {OLD(MAIN("<Parallel threshold='2'><No/><Yes/></Parallel>")), "F No:F", 0},
    {OLD(MAIN("<Parallel success_threshold='1'><No/><Yes/></Parallel>")), "F No:F", 0},
    {OLD(MAIN("<Parallel success_threshold='1' failure_threshold='2'><No/><Busy/></Parallel>")), "R No:F Busy:R", 0},
    {OLD(MAIN("<BlackboardCheckInt value_A='1' value_B='2' return_on_mismatch='SUCCESS'><No/></BlackboardCheckInt>")),
     "S", 0},
    {OLD(MAIN("<Root><Action ID='Other'/></Root>") TREE("Other", "<Yes/>")), "S Yes:S", 0},
    {OLD(MAIN("<Root>" SET("", "1") "</Root>")), "S", 1},
};

START_TEST(each_file_runs_as_its_format_does) {
    rig *r = open_with_leaves();
    start(r, runs[_i].text);
    assert_loaded(r, runs[_i].warnings);
    assert_tick(r, runs[_i].first_tick);
    rig_close(r);
}
END_TEST

static const struct {
    const char *text, *b;
} calls[] = {
    {CALLING("<SubTree ID='Copy' in='a' out='b'/>"), "hi"},
    {CALLING("<SubTree ID='Copy' in='a' out='b' __shared_blackboard='false'/>"), "hi"},
    {CALLING("<SubTree ID='Copy' in='a' out=''/>"), "old"},
    {CALLING("<Copy in='a' out='b'/>"), "hi"},
    {CALLING("<SubTree ID='Copy'><remap internal='in' external='a'/><remap internal='out' external='b'/></SubTree>"),
     "hi"},
    {CALLING("<SubTreePlus ID='Copy' in='a' out='{b}'/>"), "a"},
    {CALLING(SET("in", "new") "<SubTreePlus ID='Copy' __autoremap='true' out='{b}'/>"), "new"},
    {CALLING(SET("in", "new") "<SubTree ID='Copy' in='a' __shared_blackboard='true'/>" SET("b", "{out}")), "new"},
    {CALLING(SET("{b}", "${a}")), "hi"},
    {OLD(MAIN("<Sequence><SubTree ID='Hide' __shared_blackboard='1'/>" SET("b", "{_hidden}") "</Sequence>")
             TREE("Hide", SET("_hidden", "seen"))),
     "seen"},
    {OLD(MAIN("<Sequence>" SET("a", "hi") "<SubTree ID='Copy' in='a' out='b'/>" SET("c", "{b}") "</Sequence>")
             COPY MODEL("<SubTree ID='Copy'><input_port name='__shared_blackboard' default='false'/>"
                        "<input_port name='in'/><input_port name='unused'/></SubTree>")),
     "hi"},
};

START_TEST(calls_bind_keys_by_the_old_rules) {
    rig *r = open_with_leaves();
    start(r, calls[_i].text);
    assert_tick(r, "S");
    ck_assert_str_eq(rig_get(r, "b").as.string, calls[_i].b);
    rig_close(r);
}
END_TEST

START_TEST(an_output_takes_a_bare_key) {
    rig *r = open_with_leaves();
    start(r, OLD(MAIN("<Root><Find where='spot'/></Root>")
                     MODEL("<Action ID='Find'><output_port name='where' type='int'/></Action>")));
    ck_assert_ptr_nonnull(larch_key_type(r->program, larch_key_named("spot")));
    rig_close(r);
}
END_TEST

START_TEST(an_include_follows_its_includer) {
    rig *r = open_with_leaves();
    rig_file(r, "part.xml", "<root>" TREE("Part", TWICE) "</root>");
    start(r, _i ? GROOT(INCLUDE("part.xml") MAIN("<SubTree ID='Part'/>"))
                : OLD(INCLUDE("part.xml") MAIN("<SubTreePlus ID='Part'/>")));
    assert_tick(r, _i ? "R Yes:S" : "S Yes:S Yes:S");
    rig_close(r);
}
END_TEST

START_TEST(format_4_refuses_old_spellings) {
    rig *r = open_with_leaves();
    load_text(r, GROOT(MAIN("<RetryUntilSuccesful num_attempts='1'><Yes/></RetryUntilSuccesful>")));
    assert_one_error(r, "unknown node 'RetryUntilSuccesful'");
    rig_close(r);
}
END_TEST

#define SPACED(end)                                                                                           \
    "<?xml version=\"1.0\"?>" end "<root >" end "\t<!-- ////// -->" end "\t<BehaviorTree ID = \"巡回\">" end  \
    "<Root>" end "<Repeat" end "num_cycles = \"2\" name=\"Дважды\" >" end "<Action ID = 'Yes' ></Action>" end \
    "</Repeat></Root></BehaviorTree >" end "</root>" end

static const char *const variations[] = {SPACED("\n"), SPACED("\r\n"), SPACED("\r"), SPACED("  "),
                                         "\xEF\xBB\xBF" SPACED("\r\n")};

START_TEST(ordinary_variations_change_nothing) {
    rig *r = open_with_leaves();
    start(r, variations[_i]);
    assert_loaded(r, 0);
    assert_tick(r, "S Yes:S Yes:S");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_file_runs_as_its_format_does, 0, CASE_COUNT(runs));
    tcase_add_loop_test(tests, calls_bind_keys_by_the_old_rules, 0, CASE_COUNT(calls));
    tcase_add_test(tests, an_output_takes_a_bare_key);
    tcase_add_loop_test(tests, an_include_follows_its_includer, 0, 2);
    tcase_add_test(tests, format_4_refuses_old_spellings);
    tcase_add_loop_test(tests, ordinary_variations_change_nothing, 0, CASE_COUNT(variations));
}
