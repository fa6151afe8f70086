/* Handlers, answers, defaults, variants and timing in JSON brains. */
#include "samples.h"

static rig *r;

static void open_rig(void) {
    r = rig_open(NULL);
    rig_action(r, "Patrol", "R");
    rig_action(r, "Howl", "S");
}

static void close_rig(void) {
    rig_close(r);
}

static void start(const char *sample) {
    load_brain(r, sample);
    rig_start(r);
}

static int int_key(const char *name) {
    return rig_get(r, name).as.integer;
}

static void send_hit(int damage) {
    ck_assert(
        larch_send(r->world, r->unit, "hit", &(larch_setting){larch_key_named("damage"), larch_int_value(damage)}, 1));
}

/* An amount of -1 stands for none. */
static void assert_bid(const char *topic, int price, larch_answerer who, int amount) {
    larch_setting given = {larch_key_named("price"), larch_int_value(price)}, answer = {larch_key_named("amount")};
    ck_assert_int_eq(larch_ask(r->world, r->unit, &(larch_question){"bid", topic, &given, 1, &answer, 1}), who);
    ck_assert_int_eq(answer.value.type == LARCH_NONE ? -1 : answer.value.as.integer, amount);
}

#define MESSAGES                             \
    "'events': {'hit': {'damage': 'int'}}, " \
    "'questions': {'bid': {'price': 'int', 'amount': {'type': 'int', 'direction': 'out'}}}"

static const char *const traders[][2] = {
    {"trader.json",
     "{'tree': 'Patrol', 'on': {'add': {'Do': 'hp := 10'},"
     "  'hit': {'Sequence': [{'Do': 'hp -= damage'}, 'Howl', 'Interrupt']}},"
     " 'answers': {'bid': {'topics': {'sword': {'tree': {'Do': 'amount := price + hp', '_failureIf': 'price > 50'}}},"
     "  'default': {'tree': {'Do': 'amount := 0'}}}}}"},
    {"trader.xml",
     "<root BTCPP_format='4'><BehaviorTree ID='Main'><Patrol/></BehaviorTree>"
     "<BehaviorTree ID='Born'><OnEvent event='add'><Do code='hp := 10'/></OnEvent></BehaviorTree>"
     "<BehaviorTree ID='Hit'><OnEvent event='hit'>"
     "<Sequence><Do code='hp -= damage'/><Howl/><Interrupt/></Sequence></OnEvent></BehaviorTree>"
     "<BehaviorTree ID='Sword'><Answer question='bid' topic='sword'>"
     "<Do code='amount := price + hp' _failureIf='price &gt; 50'/></Answer></BehaviorTree>"
     "<BehaviorTree ID='Other'><Answer question='bid'><Do code='amount := 0'/></Answer></BehaviorTree></root>"},
};

START_TEST(a_brain_behaves_alike_in_json_and_in_xml) {
    ck_assert(load_catalog(r, "{'keys': {'hp': 0}, " MESSAGES "}"));
    rig_file(r, traders[_i][0], json_text(traders[_i][1]));
    rig_load(r, traders[_i][0]);
    rig_start(r);
    ck_assert_int_eq(int_key("hp"), 10);
    assert_tick(r, "R Patrol:R");
    send_hit(3);
    ck_assert_str_eq(r->calls, "Patrol:R Howl:S Patrol:halt");
    assert_bid("sword", 30, LARCH_TOPIC_TREE, 37);
    assert_bid("sword", 60, LARCH_DEFAULT_TREE, 0);
    assert_bid(NULL, 30, LARCH_DEFAULT_TREE, 0);
    ck_assert_int_eq(r->faults, 0);
}
END_TEST

START_TEST(rows_have_a_tree_a_constant_or_both) {
    start("{" MESSAGES ", 'trees': {'Cheap': {'Do': 'amount := price', '_failureIf': 'price > 5'}},"
          " 'answers': {'bid': {'topics': {'a': 'Cheap', 'b': {'tree': 'Cheap', 'constant': {'amount': 7}}},"
          "  'default': {'constant': {'amount': null}}}}}");
    assert_bid("a", 4, LARCH_TOPIC_TREE, 4);
    assert_bid("a", 9, LARCH_DEFAULT_CONSTANT, -1);
    assert_bid("b", 9, LARCH_TOPIC_CONSTANT, 7);
}
END_TEST

START_TEST(an_includer_answers_first_and_handles_last) {
    rig_file(
        r, "base.json",
        json_text(
            "{" MESSAGES ", 'keys': {'log': 0}, 'tree': 'Patrol', 'on': {'hit': {'Do': 'log := log * 10 + 1'}},"
            " 'answers': {'bid': {'topics': {'a': {'constant': {'amount': 1}}, 'b': {'constant': {'amount': 2}}}}}}"));
    start("{'include': ['base.json'], 'trees': {'Third': {'Do': 'log := log * 10 + 3'}},"
          " 'on': {'hit': [{'Do': 'log := log * 10 + 2'}, 'Third']},"
          " 'answers': {'bid': {'topics': {'a': {'constant': {'amount': 9}}}}}}");
    send_hit(1);
    ck_assert_int_eq(int_key("log"), 123);
    assert_bid("a", 0, LARCH_TOPIC_CONSTANT, 9);
    assert_bid("b", 0, LARCH_TOPIC_CONSTANT, 2);
    assert_tick(r, "R Patrol:R");
}
END_TEST

static const struct {
    const char *sample, *first_tick;
} main_trees[] = {
    {"{'keys': {'alert': false}}", "S"},
    {"{'defaults': {'alert': 1}}", "S"},
    {"{'main': null, 'trees': {'A': 'Patrol'}}", "S"},
    {"{'on': {'hit': {'Howl': {}}}}", "S"},
    {"{'on': {'hit': 'A'}, 'trees': {'A': 'Howl'}}", "S"},
    {"{'on': {'hit': {'Howl': {}}}, 'trees': {'A': {'OnEvent': 'hit', 'child': 'Howl'}}}", "S"},
    {"{'on': {'hit': {'Howl': {}}}, 'trees': {'Inline': 'Patrol'}}", "R Patrol:R"},
    {"{'on': {'hit': 'A'}, 'trees': {'A': 'Howl', 'B': 'Patrol'}}", "R Patrol:R"},
    {"{'on': {'hit': {'Howl': {}}}, 'trees': {'A': {'OnEvent': 'hit', 'child': 'Howl'}, 'B': 'Patrol'}}", "R Patrol:R"},
};

START_TEST(trees_that_handle_are_never_the_main_one) {
    start(main_trees[_i].sample);
    assert_tick(r, main_trees[_i].first_tick);
}
END_TEST

START_TEST(the_opened_file_has_the_last_word_on_defaults) {
    rig_file(r, "base.json", json_text("{'keys': {'a': 1, 'b': 1, 'c': 1}, 'defaults': {'a': 2, 'b': 2, 'c': 2}}"));
    start("{'include': ['base.json'], 'keys': {'c': 4}, 'defaults': {'b': 3}, 'tree': 'Patrol'}");
    ck_assert_int_eq(int_key("a") * 100 + int_key("b") * 10 + int_key("c"), 234);
}
END_TEST

static bool open_file(void *context, const char *path, larch_bytes *bytes) {
    const rig *owner = context;
    for (int i = 0; i < RIG_FILES && owner->files[i].path; i++) {
        *bytes = owner->files[i].bytes;
        if (strcmp(owner->files[i].path, path) == 0) return true;
    }
    return false;
}

/* The rig loads with stubs, and such programs are never shared. */
static const larch_program *load_as_a_game(const char *path) {
    return r->program = larch_load_from(r->library, &(larch_load_def){.path = path, .resolver = {open_file, NULL, r}});
}

START_TEST(variants_share_one_program) {
    rig_file(r, "wolves/wolf.json",
             json_text("{'keys': {'hp': 10, 'full': 0, 'den': {'type': 'vector', 'default': [0, 0]}}, 'tree': 'Patrol',"
                       " 'on': {'add': {'Do': 'full := hp'}}}"));
    rig_file(r, "wolves/dire/dire.json",
             json_text("{'extends': '../wolf.json', 'name': 'dire wolf', 'defaults': {'hp': 300, 'den': [1, 2, 3]}}"));
    const larch_program *wolf = load_as_a_game("wolves/wolf.json"), *dire = load_as_a_game("wolves/dire/dire.json");
    rig_start(r);
    ck_assert_str_eq(larch_describe(dire)->brain, "dire wolf");
    ck_assert_ptr_eq(larch_unit_program(r->world, r->unit), wolf);
    ck_assert_int_eq(int_key("full"), 300);
    ck_assert_float_eq(rig_get(r, "den").as.vector.z, 3);
    r->unit = larch_spawn(r->world, &(larch_unit_def){.program = wolf});
    ck_assert_int_eq(int_key("full"), 10);
}
END_TEST

static const struct {
    const char *sample;
    uint32_t ticks; /* in 100 frames of 10 ms */
} timings[] = {
    {"{'tree': 'Howl', 'every_frames': 4}", 25},
    {"{'tree': 'Howl', 'every_ms': 200}", 5},
    {"{'tree': 'Howl', 'every_frames': 1, 'start_after_ms': 910}", 10},
    {"{'extends': 'slow.json'}", 2},
    {"{'extends': 'slow.json', 'every_frames': 10}", 10},
    {"{'include': ['slow.json'], 'every_frames': 20}", 5},
};

START_TEST(timing_comes_from_the_opened_file) {
    rig_file(r, "slow.json", json_text("{'tree': 'Howl', 'every_ms': 500}"));
    larch_spawn(r->world, &(larch_unit_def){.program = load_brain(r, timings[_i].sample)});
    uint32_t ticks = 0;
    for (int frame = 0; frame < 100; frame++) ticks += larch_world_step(r->world, 10000);
    ck_assert_uint_eq(ticks, timings[_i].ticks);
}
END_TEST

START_TEST(a_variant_cannot_be_included) {
    rig_file(r, "dire.json", json_text("{'extends': 'wolf.json'}"));
    ck_assert_ptr_null(load_brain(r, "{'include': ['dire.json']}"));
    assert_contains(r->messages, "dire.json:1:2: bad-include: a variant cannot be included");
}
END_TEST

static const mistake mistakes[] = {
    {"{'on': ^[]}", "expected an object of handlers by event"},
    {"{'on': {'add': [^3]}}", "expected the name of a tree, or a node"},
    {"{'on': {'add': ^'Gone'}}", "no file defines the tree 'Gone'"},
    {"{'on': {'add': {^'OnEvent': 'add', 'child': 'AlwaysSuccess'}}}", "expected it without OnEvent"},
    {"{'answers': {'bid': ^'Tree'}}", "expected an object with \"topics\""},
    {"{'answers': {'bid': {^'sword': 'Tree'}}}", "a table of answers has no member \"sword\""},
    {"{'answers': {'bid': {'default': ^{'amount': 1}}}}", "a \"tree\", a \"constant\" or both"},
    {"{'answers': {'bid': {'default': {'constant': {^'amount': 1}}}}}", "has no answer 'amount'"},
    {"{'keys': {'hp': 1}, 'defaults': {'hp': ^null}}", "a default cannot be taken away"},
    {"{'defaults': {^'@hp': 1}}", "cannot name a key"},
    {"{'main': null, 'every_frames': 2, ^'every_ms': 5}", "not both"},
    {"{'main': null, 'every_ms': ^0, 'start_after_ms': ^-1, 'name': ^''}", "a whole number from 1"},
    {"{^'main': null, 'tree': 'AlwaysSuccess'}", "not both"},
    {"{'extends': ^3, ^'tree': 'AlwaysSuccess'}", "a variant shares its base's program"},
    {"{'main': null, 'events': {'hit': {'by': {'type': 'int', 'direction': ^'out'}}}}", "expected no direction"},
    {"{'main': null, 'questions': {'bid': {'what': ^'any'}}}", "a definite type"},
};

START_TEST(mistakes_are_explained_at_their_place) {
    assert_brain_is_refused(&mistakes[_i]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_rig, close_rig);
    tcase_add_loop_test(tests, a_brain_behaves_alike_in_json_and_in_xml, 0, LENGTH(traders));
    tcase_add_test(tests, rows_have_a_tree_a_constant_or_both);
    tcase_add_test(tests, an_includer_answers_first_and_handles_last);
    tcase_add_loop_test(tests, trees_that_handle_are_never_the_main_one, 0, LENGTH(main_trees));
    tcase_add_test(tests, the_opened_file_has_the_last_word_on_defaults);
    tcase_add_test(tests, variants_share_one_program);
    tcase_add_loop_test(tests, timing_comes_from_the_opened_file, 0, LENGTH(timings));
    tcase_add_test(tests, a_variant_cannot_be_included);
    tcase_add_loop_test(tests, mistakes_are_explained_at_their_place, 0, LENGTH(mistakes));
}
