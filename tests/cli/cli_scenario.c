/* What a scenario can do to a unit besides ticking it. */
#include "shell.h"

static const outcome *play_as(const char *words, int status, const char *brain, const char *scenario) {
    put_file("tree.json", brain);
    put_file("s.json", scenario);
    return larch_exits(status, words);
}

static const outcome *play(int status, const char *brain, const char *scenario) {
    return play_as("run tree.json --scenario s.json --format=jsonl", status, brain, scenario);
}

static const char *trace(const char *brain, const char *scenario) {
    return play_as("run tree.json --scenario s.json", 0, brain, scenario)->out;
}

static void assert_has(const char *text, const char *sample) {
    const char *part = json_text(sample);
    assert_contains(text, part);
}

static const char guard[] =
    "{'nodes': {'Walk': 'action', 'Shout': 'action'}, 'keys': {'hp': 10, 'full': 0, 'foe': 'entity'},\n"
    " 'events': {'hit': {'by': 'entity', 'damage': {'type': 'int', 'default': 1}}},\n"
    " 'questions': {'bid': {'price': 'int', 'amount': {'type': 'int', 'direction': 'out'}}},\n"
    " 'tree': 'Walk', 'every_frames': 3,\n"
    " 'on': {'add': {'Sequence': [{'Do': 'full := hp'}, 'Shout']}, 'remove': {'Shout': {}},\n"
    "  'hit': {'Sequence': [{'Do': 'hp -= damage; foe := by'}, 'Interrupt']}},\n"
    " 'answers': {'bid': {'topics': {'sword': {'tree': {'Sequence': ['Shout', {'Do': 'amount := price + hp'}]}}}}}}";

static const char busy_day[] = "{'stubs': {'Walk': 'R', 'Shout': 'S'}, 'values': {'hp': 50}, 'ticks': [{},"
                               " {'ask': [{'kind': 'bid', 'topic': 'sword', 'given': {'price': 3}, 'answers': "
                               "{'amount': 0}, 'by': 'nobody'}, 'bid'],"
                               "  'send': {'event': 'hit', 'payload': {'by': 7}}, 'set': {'hp': 20}},"
                               " {'advance_ms': 5, 'tick': false}]}";

START_TEST(the_text_shows_each_step_with_what_it_caused) {
    ck_assert_str_eq(trace(guard, busy_day), "tick 0 at 0 ms\n"
                                             "  add    hp = 50\n"
                                             "    call   Shout -> SUCCESS  [tree.json:5]\n"
                                             "    keys   hp = 50, full = 50\n"
                                             "  call   Walk -> RUNNING  [tree.json:4]\n"
                                             "  status RUNNING\n"
                                             "\n"
                                             "tick 1 at 0 ms\n"
                                             "  set    hp = 20\n"
                                             "  send   hit (by = 7)\n"
                                             "    halt   Walk  [tree.json:4]\n"
                                             "    key    hp: 20 -> 19\n"
                                             "    key    foe: none -> 7\n"
                                             "  answer bid \"sword\" (price = 3) -> topic_tree (amount = 22)\n"
                                             "    call   Shout -> SUCCESS  [tree.json:7]\n"
                                             "  answer bid -> nobody\n"
                                             "  call   Walk -> RUNNING  [tree.json:4]\n"
                                             "  status RUNNING\n"
                                             "\n"
                                             "tick 2 at 5 ms\n");
}
END_TEST

START_TEST(jsonl_keeps_the_calls_of_steps_apart) {
    ck_assert_str_eq(
        play(0, guard, busy_day)->out,
        json_text("{'tick':0,'status':'RUNNING','calls':['Walk:R'],'blackboard':{'hp':50,'full':50,'foe':null},"
                  "'steps':[{'step':'add','values':{'hp':50},'calls':['Shout:S']}]}\n"
                  "{'tick':1,'status':'RUNNING','calls':['Walk:R'],'blackboard':{'hp':19,'full':50,'foe':7},'steps':["
                  "{'step':'send','name':'hit','values':{'by':7},'calls':['Walk:halt']},"
                  "{'step':'ask','name':'bid','topic':'sword','values':{'price':3},'answers':{'amount':22},"
                  "'by':'topic_tree','calls':['Shout:S']},"
                  "{'step':'ask','name':'bid','answers':{'amount':null},'by':'nobody','calls':[]}]}\n"
                  "{'tick':2,'calls':[],'blackboard':{'hp':19,'full':50,'foe':7}}\n"));
}
END_TEST

START_TEST(frames_run_the_scheduler) {
    static const char scenario[] = "{'stubs': {'Walk': 'R'}, 'ticks': [{'frames': 6, 'advance_ms': 10},"
                                   " {'enabled': false, 'send': {'event': 'hit', 'payload': {'by': 1}}, 'frames': 6},"
                                   " {'enabled': true, 'every_frames': 0, 'wake': true, 'frames': 6},"
                                   " {'every_ms': 100, 'frames': 5}]}";
    const char *out = play(0, guard, scenario)->out;
    assert_has(out, "{'tick':0,'ticked':[1,4],'calls':['Walk:R','Walk:R']");
    assert_has(out, "{'step':'frame','frame':4,'time_ms':40,'calls':['Walk:R']}");
    assert_has(out, "{'tick':1,'ticked':[],'calls':[],'blackboard':{'hp':9,");
    assert_has(out, "{'step':'disable','calls':['Walk:halt']}");
    assert_has(out, "{'tick':2,'ticked':[13],");
    assert_has(out, "{'tick':3,'ticked':[],");
    assert_has(trace(guard, scenario),
               "  frame  4 at 40 ms\n    call   Walk -> RUNNING  [tree.json:4]\n  ticked on 2 of 6 frames\n");
}
END_TEST

START_TEST(a_swap_runs_remove_and_add_and_a_restore_undoes_it) {
    put_file("dire.json", "{'extends': 'tree.json', 'defaults': {'hp': 300}}");
    put_file("other.json", "{'nodes': {'Shout': 'action'}, 'keys': {'hp': 'int', 'rage': 0}, 'tree': 'Shout'}");
    const char *out = play(0, guard,
                           "{'stubs': {'Walk': 'R', 'Shout': 'SSF'}, 'ticks': [{}, {'save': 'calm'},"
                           " {'swap': {'brain': 'other.json', 'values': {'rage': 2}}, 'advance_ms': 9},"
                           " {'restore': 'calm'}, {'swap': 'dire.json'}]}")
                          ->out;
    assert_has(out, "{'tick':2,'status':'FAILURE','calls':['Shout:F'],'blackboard':{'hp':10,'rage':2},'steps':["
                    "{'step':'swap','name':'other.json','values':{'rage':2},'calls':['Walk:halt','Shout:S']}]}");
    assert_has(out, "{'tick':3,'status':'RUNNING','calls':['Walk:R'],'blackboard':{'hp':10,'full':10,'foe':null}");
    assert_has(out, "{'tick':4,'status':'RUNNING','calls':['Walk:R'],'blackboard':{'hp':300,'full':300,");
}
END_TEST

#define PATROL(rest) \
    "{'name': 'patrol', 'nodes': {'A': 'action', 'B': 'action', 'C': 'action'}, 'tree': {'Sequence': " rest "}}"

START_TEST(a_reload_keeps_what_runs_and_a_bad_file_changes_nothing) {
    put_file("longer.json", PATROL("['A', 'B', 'C']"));
    put_file("broken.json", PATROL("['A', 'Gone']"));
    const outcome *result =
        play(1, PATROL("['A', 'B']"),
             "{'stubs': {'A': 'S', 'B': 'RRSS', 'C': 'S'}, 'ticks': [{},"
             " {'reload': 'broken.json', 'save': 'early'}, {'reload': 'longer.json'}, {'restore': 'early'}]}");
    assert_has(result->out,
               "'calls':['B:R'],'blackboard':{},'steps':[{'step':'reload','name':'broken.json','refused':true,");
    assert_has(result->out, "{'tick':2,'status':'SUCCESS','calls':['B:S','C:S']");
    assert_has(result->out, "{'tick':3,'status':'SUCCESS','calls':['B:S','C:S']");
    assert_has(result->err, "broken.json:1:103: error: ");
}
END_TEST

START_TEST(a_group_of_keys_takes_the_types_that_the_tree_uses) {
    const char *out = play(0,
                           "{'enums': {'Mood': ['CALM', 'ANGRY']}, 'keys': {'foe': 'entity', 'mood': 'Mood'},"
                           " 'tree': {'Do': 'foe := group.foe; mood := group.mood; group.mood := ANGRY'}}",
                           "{'group': {'foe': null, 'mood': 'CALM', 'size': 3}, 'ticks': [{}, {'group': {'foe': 7}}]}")
                          ->out;
    assert_has(out, "'blackboard':{'foe':null,'mood':'CALM'},'group':{'foe':null,'mood':'ANGRY','size':3}");
    assert_has(out, "'blackboard':{'foe':7,'mood':'ANGRY'},'group':{'foe':7,");
}
END_TEST

START_TEST(a_group_with_a_tree_ticks_first_and_is_saved_too) {
    put_file("squad.json", "{'keys': {'round': 0}, 'tree': {'Do': 'round += 1'}}");
    const char *out = trace("{'keys': {'round': 0}, 'tree': {'Do': 'round := group.round'}}",
                            "{'group': 'squad.json', 'ticks': [{}, {'save': 'a'}, {'restore': 'a', 'tick': false}]}");
    assert_has(out, "  group tick\n    key    group.round: 0 -> 1\n  key    round: 0 -> 1\n");
    assert_has(out, "  restore a\n    key    round: 2 -> 1\n    key    group.round: 2 -> 1\n");
}
END_TEST

START_TEST(an_action_that_cannot_start_leaves_the_lower_one_running) {
    static const char caster[] =
        "{'nodes': {'Cast': 'action', 'Walk': 'action'}, 'tree': {'PriorityChain': ['Cast', 'Walk']}}";
    static const char scenario[] =
        "{'stubs': {'Walk': 'R', 'Cast': 'S'}, 'can_start': {'Cast': 'NNY'}, 'ticks': [{}, {}, {}]}";
    const char *out = play(0, caster, scenario)->out;
    assert_has(out, "'tick':1,'status':'RUNNING','calls':['Cast:N','Walk:R']");
    assert_has(out, "'tick':2,'status':'SUCCESS','calls':['Cast:Y','Walk:halt','Cast:S']");
    assert_has(trace(caster, scenario), "  check  Cast -> cannot start  [tree.json:1]\n");
}
END_TEST

START_TEST(outputs_fill_a_list_in_turn) {
    const char *out = trace(
        "{'records': {'Foe': {'tag': 'string', 'hp': 'int'}},"
        " 'nodes': {'Scan': {'ports': {'foes': {'type': 'list<Foe>', 'direction': 'out'}}}},"
        " 'tree': {'Sequence': [{'Scan': '{foes}'}, {'PickBest': {'list': '{foes}', 'scores': '-it.hp', 'item': "
        "'{weakest}'}}]}}",
        "{'outputs': {'Scan': {'foes': [[{'tag': 'orc', 'hp': 9}, {'tag': 'rat', 'hp': 2}], []]}}, 'ticks': [{}, {}]}");
    assert_has(out, "  key    weakest: none -> {'tag':'rat','hp':2}\n");
    assert_has(out, "  call   Scan -> SUCCESS (foes = [])");
}
END_TEST

START_TEST(a_property_is_stubbed_as_a_function) {
    assert_has(trace("{'functions': {'target': {'parameters': {'of': 'entity'}, 'result': 'entity'}},"
                     " 'keys': {'master': 'entity'}, 'tree': {'Do': 'foe := master.target'}}",
                     "{'values': {'master': 4}, 'functions': {'target': 9}}"),
               "  ask    target(of = 4) -> 9  [tree.json:1]\n  key    foe: none -> 9\n");
}
END_TEST

START_TEST(a_handler_that_runs_on_is_a_fault_of_its_step) {
    const outcome *result = play_as("run tree.json --scenario s.json", 1, guard, "{'stubs': {'Shout': 'R'}}");
    assert_has(result->out, "    fault  the tree `on add` gave RUNNING");
    assert_has(result->err, ": fault: the tree `on add` gave RUNNING");
}
END_TEST

static const struct {
    const char *scenario, *message;
} mistakes[] = {
    {"{'ticks': [{'send': 'hurt'}]}", "1:21: error: the brain `tree` knows no event `hurt`"},
    {"{'ticks': [{'send': 'add'}]}", "1:21: error: 'send' is the string 'add'; expected an event of the game"},
    {"{'ticks': [{'send': [3]}]}", "1:22: error: found 3; expected the event`s name, or an object with 'event'"},
    {"{'ticks': [{'send': {}}]}", "1:21: error: an event to send needs 'event'"},
    {"{'ticks': [{'send': {'event': 'hit', 'payload': {'to': 1}}}]}",
     "1:50: error: `hit` takes no 'to'; expected 'by' or 'damage'"},
    {"{'ticks': [{'send': {'event': 'hit', 'payload': {'by': 'me'}}}]}", "1:56: error: 'by' is the string 'me'"},
    {"{'ticks': [{'ask': 'price'}]}", "1:20: error: the brain `tree` knows no question `price`"},
    {"{'ticks': [{'ask': {'kind': 'bid', 'given': {'amount': 1}}}]}", "1:46: error: `bid` takes no 'amount'"},
    {"{'ticks': [{'ask': {'kind': 'bid', 'answers': {'price': 1}}}]}", "1:48: error: `bid` answers with no 'price'"},
    {"{'ticks': [{'ask': {'kind': 'bid', 'by': 'me'}}]}", "1:42: error: 'by' is the string 'me'; expected 'nobody'"},
    {"{'ticks': [{'restore': 'a', 'save': 'a'}]}",
     "1:24: error: 'restore' is the string 'a'; expected a name that an earlier"},
    {"{'ticks': [{'frames': 0}]}", "1:23: error: 'frames' is 0"},
    {"{'ticks': [{'frames': 1000, 'advance_ms': 1e13}]}", "1:43: error: "},
    {"{'ticks': [{'frames': 2, 'tick': true}]}", "1:26: error: with 'frames' the scheduler decides"},
    {"{'ticks': [{'tick': false, 'status': 'SUCCESS'}]}", "1:28: error: only a tick on demand has a 'status'"},
    {"{'ticks': [{'every_frames': 1, 'every_ms': 1}]}", "1:32: error: a unit has one interval"},
    {"{'ticks': [{'group': {'a': 1}}]}", "1:13: error: the unit is in no group"},
    {"{'ticks': [{'swap': 'gone.json'}]}", "gone.json: error: "},
    {"{'ticks': [{'swap': {'brain': 'tree.json', 'values': {'hp': null}}}]}", "1:54: error: the int key `hp`"},
    {"{'values': {'hp': 'high'}}", "1:19: error: 'hp' is the string 'high'"},
    {"{'values': {'hp': null}}", "1:12: error: the int key `hp`"},
    {"{'group': 3}", "1:11: error: 'group' is 3; expected the path of a brain"},
    {"{'can_start': {'Walk': 'S'}}", "1:24: error: 'Walk' is the string 'S'; expected a letter for each check"},
    {"{'outputs': {'Walk': {'to': 1}}}", "1:23: error: Walk has no output `to`"},
};

START_TEST(mistakes_have_a_place) {
    const outcome *result = play(1, guard, mistakes[_i].scenario);
    assert_has(result->err, mistakes[_i].message);
    ck_assert_str_eq(result->out, "");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, enter_folder, leave_folder);
    tcase_add_test(tests, the_text_shows_each_step_with_what_it_caused);
    tcase_add_test(tests, jsonl_keeps_the_calls_of_steps_apart);
    tcase_add_test(tests, frames_run_the_scheduler);
    tcase_add_test(tests, a_swap_runs_remove_and_add_and_a_restore_undoes_it);
    tcase_add_test(tests, a_reload_keeps_what_runs_and_a_bad_file_changes_nothing);
    tcase_add_test(tests, a_group_of_keys_takes_the_types_that_the_tree_uses);
    tcase_add_test(tests, a_group_with_a_tree_ticks_first_and_is_saved_too);
    tcase_add_test(tests, an_action_that_cannot_start_leaves_the_lower_one_running);
    tcase_add_test(tests, outputs_fill_a_list_in_turn);
    tcase_add_test(tests, a_property_is_stubbed_as_a_function);
    tcase_add_test(tests, a_handler_that_runs_on_is_a_fault_of_its_step);
    tcase_add_loop_test(tests, mistakes_have_a_place, 0, LENGTH(mistakes));
}
