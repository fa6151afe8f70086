#include "shell.h"

#include <stdio.h>
#include <sys/stat.h>

static const outcome *play(int status, const char *brain, const char *scenario) {
    put_file("tree.json", brain);
    put_file("s.json", scenario);
    return larch_exits(status, "run tree.json --scenario s.json --format=jsonl");
}

static void assert_has(const char *text, const char *sample) {
    const char *part = json_text(sample);
    assert_contains(text, part);
}

static const char guard[] =
    "{'nodes': {'Sees': 'condition', 'Attack': 'action', 'Walk': {'ports': {'speed': 'float'}}},\n"
    " 'keys': {'hits': 0}, 'tree': {'ReactiveFallback': [{'Sequence': [\n"
    "  'Sees',\n"
    "  {'Script': 'hits += 1'}, 'Attack']},\n"
    "  {'Walk': 1.5, 'name': 'go home'}]}}";

static const char guard_scenario[] = "{'stubs': {'Sees': 'FS', 'Walk': 'R', 'Attack': 'R'}, 'ticks': ["
                                     " {'set': {'hp': 80}, 'status': 'FAILURE', 'calls': ['Sees:S']},"
                                     " {'advance_ms': 250.5}]}";

START_TEST(jsonl_has_a_line_for_each_tick) {
    const outcome *result = play(0, guard, guard_scenario);
    ck_assert_str_eq(
        result->out,
        json_text("{'tick':0,'status':'RUNNING','calls':['Sees:F','Walk:R'],'blackboard':{'hits':0,'hp':80}}\n"
                  "{'tick':1,'status':'RUNNING','calls':['Sees:S','Attack:R','Walk:halt'],"
                  "'blackboard':{'hits':1,'hp':80}}\n"));
    ck_assert_str_eq(result->err, "");
}
END_TEST

START_TEST(the_text_trace_tells_what_happened_and_where) {
    put_file("tree.json", guard);
    put_file("s.json", guard_scenario);
    ck_assert_str_eq(larch_exits(0, "run tree.json --scenario s.json")->out,
                     "tick 0 at 0 ms\n"
                     "  set    hp = 80\n"
                     "  call   Sees -> FAILURE  [tree.json:3]\n"
                     "  call   Walk \"go home\" (speed = 1.5) -> RUNNING  [tree.json:5]\n"
                     "  status RUNNING\n"
                     "\n"
                     "tick 1 at 250.5 ms\n"
                     "  call   Sees -> SUCCESS  [tree.json:3]\n"
                     "  call   Attack -> RUNNING  [tree.json:4]\n"
                     "  halt   Walk \"go home\"  [tree.json:5]\n"
                     "  key    hits: 0 -> 1\n"
                     "  status RUNNING\n");
}
END_TEST

START_TEST(ticks_cuts_or_extends_the_scenario) {
    put_file("tree.json", guard);
    put_file("s.json", guard_scenario);
    ck_assert_ptr_null(strstr(larch_exits(0, "run tree.json --scenario s.json --ticks 1")->out, "tick 1"));
    assert_has(larch_exits(0, "run tree.json --scenario s.json --ticks 3")->out, "tick 2 at 250.5 ms");
}
END_TEST

START_TEST(what_runs_as_the_world_ends_is_not_shown) {
    const outcome *result = play(0,
                                 "{'nodes': {'Walk': 'action', 'Tidy': 'action'},"
                                 " 'tree': {'TryCatch': {'catch_on_halt': true}, 'children': ['Walk', 'Tidy']}}",
                                 "{'stubs': {'Walk': 'R', 'Tidy': 'S'}}");
    ck_assert_str_eq(result->out, json_text("{'tick':0,'status':'RUNNING','calls':['Walk:R'],'blackboard':{}}\n"));
}
END_TEST

START_TEST(advance_ms_is_game_time) {
    const char *out =
        play(0, "{'tree': {'Sleep': 100}}", "{'ticks': [{}, {'advance_ms': 99}, {'advance_ms': 1}]}")->out;
    assert_has(out, "'tick':1,'status':'RUNNING'");
    assert_has(out, "'tick':2,'status':'SUCCESS'");
}
END_TEST

START_TEST(the_catalog_is_found_above_the_tree) {
    ck_assert(mkdir("ai", 0700) == 0 && mkdir("ai/trees", 0700) == 0);
    put_file("ai/larch.json", "{'nodes': {'Wave': 'action'}}");
    put_file("ai/trees/two.json", "{'trees': {'A': 'AlwaysFailure', 'B': 'Wave'}}");
    assert_has(larch_exits(0, "run ai/trees/two.json --tree B")->out, "Wave -> SUCCESS");
    assert_has(larch_exits(1, "run ai/trees/two.json --tree B --catalog larch.json")->err,
               "ai/trees/two.json:1:39: error: ");
}
END_TEST

START_TEST(dump_prints_the_program_without_ticking) {
    put_file("tree.json", guard);
    const outcome *result = larch_exits(0, "run tree.json --dump");
    assert_contains(result->out, "Attack");
    ck_assert_ptr_null(strstr(result->out, "tick 0 at"));
    ck_assert_str_eq(result->err, "");
}
END_TEST

START_TEST(nodes_without_stubs_have_stated_defaults) {
    const outcome *result =
        play(0,
             "{'nodes': {'Shuffle': 'composite', 'Often': 'decorator', 'A': 'action', 'B': 'action'},"
             " 'tree': {'Shuffle': ['A', {'Often': ['B']}]}}",
             "{'stubs': {'B': 'RSF',\n'C': 'S'}, 'functions': {'f': 1}, 'ticks': [{}, {}, {}]}");
    assert_has(result->out, "'tick':0,'status':'RUNNING','calls':['A:S','B:R']");
    assert_has(result->out, "'tick':1,'status':'SUCCESS','calls':['B:S']");
    assert_has(result->out, "'tick':2,'status':'FAILURE','calls':['A:S','B:F']");
    assert_has(result->err, "note: `A` has no stub");
    assert_has(result->err, "`Shuffle` runs as a Sequence");
    assert_has(result->err, "`Often` passes");
    assert_has(result->err, "s.json:2:1: warning: the tree uses no leaf of the game called `C` [unused-stub]");
    assert_has(result->err, "no function of the game called `f`");
}
END_TEST

START_TEST(values_of_every_type_come_back_as_they_were_set) {
    static const char values[] = "{'mood':'ANGRY','foe':18446744073709551615,'home':[1,-0.1,3],'until':1500.5,"
                                 "'hand':[{'level':2,'rare':true,'title':'a\\'\\n'}],'far':'inf','gone':null}";
    char scenario[400];
    (void)snprintf(scenario, sizeof scenario, "{'ticks': [{'set': %s}]}", values);
    const outcome *result = play(0,
                                 "{'enums': {'Mood': ['CALM', 'ANGRY']},"
                                 " 'records': {'Card': {'level': 'int', 'rare': 'bool', 'title': 'string'}},"
                                 " 'keys': {'mood': 'Mood', 'foe': 'entity', 'home': 'vector', 'until': 'timer',"
                                 "  'hand': 'list<Card>', 'far': 'float', 'gone': 'int'}, 'tree': 'AlwaysSuccess'}",
                                 scenario);
    assert_has(result->out, values);
}
END_TEST

START_TEST(a_port_decides_what_a_value_is_meant_for) {
    put_file("tree.json",
             "{'enums': {'Mood': ['CALM', 'ANGRY']}, 'nodes': {'Go': {'ports': {'mood': 'Mood', 'foe': 'entity',"
             "  'path': 'list<int>', 'speed': 'float', 'left': {'type': 'float', 'direction': 'inout'}}}},"
             " 'tree': {'Go': {'mood': '{m}', 'foe': '{f}', 'path': '{p}', 'speed': '{s}', 'left': '{l}'}}}");
    put_file("s.json", "{'ticks': [{'set': {'m': 'ANGRY', 'f': 7, 'p': [1, 2], 's': 3, 'l': 4, 'spare': [1, 2]}},"
                       " {'set': {'s': 3.5}}]}");
    const char *out = larch_exits(0, "run tree.json --scenario s.json")->out;
    assert_has(out, "spare = [1,2,0]");
    assert_has(out, "Go (mood = 'ANGRY', foe = 7, path = [1,2], speed = 3.5, left = 4)");
}
END_TEST

static const char asks[] = "{'functions': {'distance': {'parameters': {'to': 'int'}, 'result': 'float'},"
                           "  'spot': {'result': 'vector'}, 'foe': {'result': {'type': 'entity', 'optional': true}}},\n"
                           " 'tree': {'Script': 'd := distance(2); s := spot(); f := foe()'}}";

START_TEST(functions_answer_with_a_value_or_in_turn) {
    const char *out = play(0, asks,
                           "{'functions': {'distance': [3, 12.5], 'spot': [1, 2], 'foe': [null, 7]},"
                           " 'ticks': [{}, {}, {}]}")
                          ->out;
    assert_has(out, "'tick':1,'status':'SUCCESS','calls':[],'blackboard':{'d':12.5,'s':[1,2,0],'f':7}");
    assert_has(out, "'tick':2,'status':'SUCCESS','calls':[],'blackboard':{'d':3,'s':[1,2,0],'f':null}");
    assert_has(larch_exits(0, "run tree.json --scenario s.json")->out, "ask    distance(to = 2) -> 12.5");
}
END_TEST

START_TEST(a_function_needs_a_stub_of_its_type) {
    const char *err = play(1, asks, "{'functions': {'distance': 'far', 'foe': null}}")->err;
    assert_has(err, "s.json:1:28: error: 'distance' is the string 'far'; expected a number");
    err = play(1, asks, "{'functions': {'distance': 1}}")->err;
    assert_has(err, "tree.json:2:");
    assert_has(err, "the function `spot` is called but has no stub");
}
END_TEST

START_TEST(faults_are_reported_once_and_fail_the_run) {
    const outcome *result = play(1, "{'keys': {'hp': 'int'},\n'tree': {'Script': 'hp += 1'}}", "{'ticks': [{}, {}]}");
    assert_has(result->out, "'fault_count':1,'faults':[{'file':'tree.json','line':2,");
    assert_has(result->out,
               "'tick':1,'status':'FAILURE','calls':[],'blackboard':{'hp':null},'fault_count':1,'faults':[]");
    assert_has(result->err, "tree.json:2:");
    ck_assert_str_eq(strchr(result->err, '\n'), "\n");
}
END_TEST

static const struct {
    const char *scenario, *message;
} mistakes[] = {
    {"{'stub': {}}", "s.json:1:2: error: a scenario has no member 'stub'"},
    {"{'stubs': {'Walk': 'RX'}}", "s.json:1:20: error: 'Walk' is the string 'RX'; expected a letter"},
    {"{'stubs': {'Walk': ''}}", "s.json:1:20: error: "},
    {"{'ticks': 3}", "s.json:1:11: error: 'ticks' is 3; expected an array"},
    {"{'ticks': [{'advance': 1}]}", "s.json:1:13: error: a tick has no member"},
    {"{'ticks': [{'advance_ms': -1}]}", "s.json:1:27: error: "},
    {"{'ticks': [{'advance_ms': 1e300}]}", "s.json:1:27: error: "},
    {"{'ticks': [{'status': 'done'}]}", "s.json:1:23: error: "},
    {"{'ticks': [{'calls': ['Walk']}]}", "s.json:1:23: error: "},
    {"{'ticks': [{},]}", "s.json:1:14: error: found a trailing comma"},
    {"{'ticks': [{'set': {'@a': 1}}]}", "s.json:1:21: error: "},
    {"{'ticks': [{}, {'set': {'hits': 1.5}}]}", "s.json:1:33: error: 'hits' is 1.5; expected a whole number"},
    {"{'ticks': [{'set': {'a': 1}}, {'set': {'a': 'b'}}]}", "s.json:1:45: error: "},
    {"{'ticks': [{'set': {'a': {'b': 1}}}]}", "s.json:1:26: error: this value does not show the type of `a`"},
    {"{'ticks': [{'set': {'hits': null}}]}", "s.json:1:29: error: "},
};

START_TEST(scenario_mistakes_have_a_place) {
    const outcome *result = play(1, guard, mistakes[_i].scenario);
    assert_has(result->err, mistakes[_i].message);
    ck_assert_str_eq(result->out, "");
}
END_TEST

START_TEST(control_characters_never_reach_the_terminal) {
    const outcome *result = play(0, "{'nodes': {'A': 'action'}, 'tree': {'A': {}, 'name': '\\u001b[2J\\u009b'}}",
                                 "{'ticks': [{'set': {'k\\u0007': '\\u001b\\u007f\\u009b\u602A'}}]}");
    assert_has(result->out, "{'k\\u0007':'\\u001b\\u007f\\u009b\u602A'}");
    assert_has(larch_exits(0, "run tree.json")->out, "A '\\x1B[2J\\xC2\\x9B'");
    assert_has(larch_exits(1, "run \x1B[2J\xFF")->err, "\\x1B[2J\\xFF");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, enter_folder, leave_folder);
    tcase_add_test(tests, jsonl_has_a_line_for_each_tick);
    tcase_add_test(tests, the_text_trace_tells_what_happened_and_where);
    tcase_add_test(tests, ticks_cuts_or_extends_the_scenario);
    tcase_add_test(tests, what_runs_as_the_world_ends_is_not_shown);
    tcase_add_test(tests, advance_ms_is_game_time);
    tcase_add_test(tests, the_catalog_is_found_above_the_tree);
    tcase_add_test(tests, dump_prints_the_program_without_ticking);
    tcase_add_test(tests, nodes_without_stubs_have_stated_defaults);
    tcase_add_test(tests, values_of_every_type_come_back_as_they_were_set);
    tcase_add_test(tests, a_port_decides_what_a_value_is_meant_for);
    tcase_add_test(tests, functions_answer_with_a_value_or_in_turn);
    tcase_add_test(tests, a_function_needs_a_stub_of_its_type);
    tcase_add_test(tests, faults_are_reported_once_and_fail_the_run);
    tcase_add_loop_test(tests, scenario_mistakes_have_a_place, 0, LENGTH(mistakes));
    tcase_add_test(tests, control_characters_never_reach_the_terminal);
}
