#include "samples.h"

static rig *r;

static void open_rig(void) {
    r = rig_open(NULL);
    rig_action(r, "Patrol", "S");
    rig_action(r, "Walk", "RS");
    rig_condition(r, "Sees", "F");
}

static void close_rig(void) {
    rig_close(r);
}

static void start(const char *sample) {
    load_brain(r, sample);
    rig_start(r);
}

static const struct {
    const char *sample, *first_tick;
} spellings[] = {
    {"{'tree': 'Patrol'}", "S Patrol:S"},
    {"{'tree': {'Patrol': {}, 'name': 'round', 'id': 7, 'description': 'Walks about.'}}", "S Patrol:S"},
    {"{'tree': {'Fallback': ['Sees', {'Sequence': ['Patrol', 'Walk']}]}}", "R Sees:F Patrol:S Walk:R"},
    {"{'tree': {'Inverter': ['Sees']}}", "S Sees:F"},
    {"{'tree': {'child': 'Sees', 'Inverter': null}}", "S Sees:F"},
    {"{'tree': {'Repeat': 1, 'child': 'Patrol'}}", "S Patrol:S"},
    {"{'tree': {'Parallel': {'success_count': 1}, 'children': ['Walk', 'Patrol']}}", "S Walk:R Patrol:S Walk:halt"},
    {"{'tree': {'Parallel': ['Walk', 'Patrol'], 'ports': {'success_count': 1}}}", "S Walk:R Patrol:S Walk:halt"},
    {"{'tree': {'ScriptCondition': '1 > 2'}}", "F"},
    {"{'tree': {'Patrol': {}, '_skipIf': '2 > 1'}}", "K"},
    {"{'trees': {'Only': 'Patrol'}}", "S Patrol:S"},
    {"{'larch': 1, 'main': 'B', 'trees': {'A': 'Patrol', 'B': {'root': 'Sees', 'description': 'Looks.'}}}", "F Sees:F"},
    {"{'tree': {'SubTree': 'Main'}, 'trees': {'Main': 'Patrol'}}", "S Patrol:S"},
    {"{'nodes': {'Wave': 'action'}, 'tree': 'Wave'}", "S Wave:S"},
};

START_TEST(each_spelling_of_a_node_runs) {
    start(spellings[_i].sample);
    assert_tick(r, spellings[_i].first_tick);
}
END_TEST

START_TEST(subtrees_take_ports_defaults_and_autoremap) {
    start("{'keys': {'gold': 1}, 'main': 'Main', 'trees': {"
          " 'Main': {'Sequence': [{'SubTree': 'Earn', 'ports': {'purse': '{gold}', 'wage': 10}},"
          "                       {'SubTree': 'Earn', 'ports': {'purse': '{gold}'}},"
          "                       {'SubTree': 'Double', 'autoremap': true}]},"
          " 'Earn': {'ports': {'purse': {'type': 'int', 'direction': 'inout'}, 'wage': {'type': 'int', 'default': 2}},"
          "          'root': {'Script': 'purse += wage'}},"
          " 'Double': {'Script': 'gold *= 2'}}}");
    assert_tick(r, "S");
    ck_assert_int_eq(rig_get(r, "gold").as.integer, 26);
}
END_TEST

typedef struct spot {
    larch_vector at;
    larch_string tag;
} spot;

START_TEST(arrays_and_objects_reach_ports_unchanged) {
    start("{'records': {'Spot': {'at': 'vector', 'tag': 'string'}},"
          " 'keys': {'spots': {'type': 'list<Spot>', 'default': [{'tag': ' a;b,c=\\\\ ', 'at': [1, 2, 3]}, {'at': [4, "
          "5]}]},"
          "          'home': {'type': 'vector', 'default': [0.5, -1]}},"
          " 'tree': {'LoopString': {'queue': ['{x}', 'y; z', ''], 'value': '{word}'}, 'child': 'Patrol'}}");
    larch_list spots = rig_get(r, "spots").as.list;
    const spot *items = spots.items;
    ck_assert_uint_eq(spots.count, 2);
    ck_assert_str_eq(larch_text(r->world, items[0].tag), " a;b,c=\\ ");
    ck_assert_float_eq(items[0].at.z, 3);
    ck_assert_float_eq(items[1].at.y, 5);
    ck_assert_float_eq(rig_get(r, "home").as.vector.y, -1);
    static const char *const words[] = {"{x}", "y; z", ""};
    for (int i = 0; i < LENGTH(words); i++) {
        assert_tick(r, "R Patrol:S");
        ck_assert_str_eq(rig_get(r, "word").as.string, words[i]);
    }
}
END_TEST

START_TEST(the_only_included_tree_is_main) {
    rig_file(r, "monster.xml", "<root BTCPP_format='4'><BehaviorTree ID='Monster'><Patrol/></BehaviorTree></root>");
    start("{'include': ['monster.xml']}");
    ck_assert_str_eq(larch_describe(r->program)->name, "Monster");
    start("{'include': ['monster.xml'], 'trees': {'Own': {'Inverter': [{'SubTree': 'Monster'}]}}}");
    assert_tick(r, "F Patrol:S");
}
END_TEST

static uint32_t ticks_in_30_frames(void) {
    ck_assert_msg(r->program, "%s", r->messages);
    larch_unit unit = larch_spawn(r->world, &(larch_unit_def){.program = r->program});
    uint32_t ticks = 0;
    for (int frame = 0; frame < 30; frame++) ticks += larch_world_step(r->world, 0);
    larch_despawn(r->world, unit);
    return ticks;
}

START_TEST(settings_count_only_in_the_opened_file) {
    rig_file(r, "base.json", json_text("{'every_frames': 3, 'main': 'A', 'trees': {'A': 'Patrol', 'B': 'Sees'}}"));
    rig_load(r, "base.json");
    ck_assert_uint_eq(ticks_in_30_frames(), 10);
    load_brain(r, "{'include': ['base.json'], 'main': 'B'}");
    ck_assert_uint_eq(ticks_in_30_frames(), 2);
    ck_assert_ptr_null(load_brain(r, "{'include': ['base.json']}"));
}
END_TEST

START_TEST(a_brain_uses_included_types_and_overrides_included_defaults) {
    rig_file(r, "wolf.json", json_text("{'enums': {'Mood': ['CALM', 'ANGRY']}, 'keys': {'hp': 10}, 'tree': 'Patrol'}"));
    start("{'include': ['wolf.json'], 'keys': {'hp': 30, 'mood': {'type': 'Mood', 'default': 'ANGRY'}}}");
    ck_assert_int_eq(rig_get(r, "hp").as.integer, 30);
    ck_assert_int_eq(rig_get(r, "mood").as.integer, 1);
}
END_TEST

static const mistake mistakes[] = {
    {"{'tree': ^3}", "is 3; expected a node"},
    {"{'tree': 'AlwaysSuccess', ^'key': {}}", "a brain has no member \"key\"; expected \"larch\", \"tree\""},
    {"{'tree': {'Sequence': [^{'name': 'x'}, ^null, ^'Nothing']}}", "this node has no type"},
    {"{'tree': {'Sleep': {}, ^'msec': 5}}", "expected its ports inside"},
    {"{'tree': {'Sleep': {'msec': 5, ^'_skipIf': 'true'}}}", "beside the node's type"},
    {"{'tree': {'Sleep': {'msec': ^null}}}", "leave the member out"},
    {"{'tree': {'Sleep': {'msec': 5}, ^'ports': {}}}", "in one place"},
    {"{'tree': {'Inverter': ['AlwaysSuccess'], ^'child': 'AlwaysSuccess'}}", "has children already"},
    {"{'tree': {'Sequence': {}, 'children': ^'AlwaysSuccess'}}", "expected an array of nodes"},
    {"{'tree': {'Sequence': [^'SubTree', {'SubTree': ^{'ID': 'A'}}]}}", "the name of a tree"},
    {"{'tree': {'AlwaysSuccess': {}, ^'autoremap': true, '_while': ^true, 'name': ^1}}", "only on a \"SubTree\""},
    {"{'tree': 'AlwaysSuccess', ^'main': 'Main', 'every_frames': ^0}", "from 1 to 65535"},
    {"{'trees': {^'My/Tree': 'AlwaysSuccess'}}", "bad-name"},
    {"{'trees': {'A': {'root': 'AlwaysSuccess', ^'port': {}}}}", "a tree has no member"},
    {"{'trees': ^[]}", "an object of trees by name"},
    {"{'include': ^'a.xml', 'tree': {'SubTree': 'A'}}", "an array of paths"},
    {"{'include': [^'missing.xml']}", "missing.xml"},
    {"{'main': ^'B', 'trees': {'A': 'AlwaysSuccess'}}", "'B'"},
    {"{'nodes': {'A': {'ports': {'p': ^'flaot'}}}, 'tree': {'Sequence': [{'A': 1}, ^'B']}}", "unknown type"},
    {"{'tree': {'Script': 'a := `\\u00e9\\'\u602A\\ud83d\\ude00`;\\n b := 1 + ^)'}}", "bad-expression"},
};

START_TEST(mistakes_are_explained_at_their_place) {
    assert_brain_is_refused(&mistakes[_i]);
}
END_TEST

START_TEST(limits_stop_the_load_at_once) {
    rig *small = rig_open(&(larch_limits){.depth = 3, .nodes = 4});
    ck_assert(load_brain(small, "{'tree': {'Sequence': [{'Inverter': ['AlwaysFailure']}, 'AlwaysSuccess']}}"));
    const char *deep = "{'tree': {'Sequence': [{'Inverter': [{'Inverter': [^'Unknown']}]}, 3]}}";
    ck_assert_ptr_null(load_brain(small, deep));
    assert_errors_at_marks(small, deep);
    assert_contains(small->messages, "limit of 3 (limits.depth)");
    ck_assert_ptr_null(load_brain(small, "{'tree': {'Sequence': ['A', 'B', 'C', 'D', 'E']}}"));
    ck_assert_int_eq(small->errors, 2);
    assert_contains(small->messages, "more nodes than the limit of 4");
    rig_close(small);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_rig, close_rig);
    tcase_add_loop_test(tests, each_spelling_of_a_node_runs, 0, LENGTH(spellings));
    tcase_add_test(tests, subtrees_take_ports_defaults_and_autoremap);
    tcase_add_test(tests, arrays_and_objects_reach_ports_unchanged);
    tcase_add_test(tests, the_only_included_tree_is_main);
    tcase_add_test(tests, settings_count_only_in_the_opened_file);
    tcase_add_test(tests, a_brain_uses_included_types_and_overrides_included_defaults);
    tcase_add_loop_test(tests, mistakes_are_explained_at_their_place, 0, LENGTH(mistakes));
    tcase_add_test(tests, limits_stop_the_load_at_once);
}
