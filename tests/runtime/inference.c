/* The type of a key that nobody declared. */
#include "runtime/tables.h"

#define DO(script) "<Do code=\"" script "\"/>"
#define AS_AN_INT(script) "<Sequence>" DO(script) "<Sleep msec='{k}'/></Sequence>"

static const struct {
    const char *nodes, *type;
} uses[] = {
    {"<Aim at='{k}'/>", "entity"},
    {"<Sequence>" DO("k := 3") "<Aim hits='{k}'/></Sequence>", "int"},
    {DO("k := 'a'"), "string"},
    {DO("k := vec(1, 2)"), "vector"},
    {DO("k := after(5)"), "timer"},
    {DO("k := ANGRY"), "Mood"},
    {DO("k := [1.5]"), "list<float>"},
    {DO("push(k, 'a')"), "list<string>"},
    {DO("length(k)"), "vector"},
    {DO("k := a; a := b; b := 'text'"), "string"},
    {AS_AN_INT("k := 1.5"), "float"},
    {AS_AN_INT("k := 3 / 2"), "float"},
    {AS_AN_INT("k := 500 + random() * 1000"), "float"},
    {AS_AN_INT("k := distance(a, b) * 10"), "float"},
    {AS_AN_INT("k := sqrt(2)"), "float"},
    {AS_AN_INT("k := remaining(t)"), "float"},
    {AS_AN_INT("k := max(100, abs(a)); a := 0.5"), "float"},
    {AS_AN_INT("k := max(100, 200)"), "int"},
    {AS_AN_INT("k := floor(random() * 1000)"), "int"},
    {AS_AN_INT("k := 3"), "int"},
    {DO("x := [1, 2][k]"), "int"},
    {DO("x := k & 1"), "int"},
    {DO("k := random_int(1, 6)"), "int"},
    {DO("k := 3"), "float"},
    {DO("k := max(a, b)"), "float"},
    {DO("k := true; k += 1"), "float"},
    {"<Test if='k > 1 || k'/>", "float"},
    {"<Test if='!k'/>", "bool"},
    {DO("k := 1 < 2"), "bool"},
    {"<SetBlackboard output_key='k' value='2'/>", "float"},
    {"<SetBlackboard output_key='k' value='true'/>", "bool"},
    {"<SetBlackboard output_key='k' value='north'/>", "string"},
    {"<Test if='k != none'/>", "entity"},
    {DO("k := other"), "string"},
    {"<SubTree ID='Inner' v='{k}'/></BehaviorTree><BehaviorTree ID='Inner'><Aim at='{v}'/></BehaviorTree>", "entity"},
};

static larch_status succeed(larch_call *call) {
    (void)call;
    return LARCH_SUCCESS;
}

START_TEST(the_first_rule_that_applies_decides) {
    static const larch_port_def ports[] = {{"at", LARCH_ENTITY, .optional = true}, {"hits", LARCH_INT, LARCH_OUT}, {0}};
    static const larch_constant_def moods[] = {{"ANGRY", 1}, {0}};
    rig *r = rig_open(NULL);
    ck_assert(larch_define_leaf(r->library, &(larch_leaf_def){.name = "Aim", .ports = ports, .tick = succeed}));
    ck_assert(larch_define_enum(r->library, &(larch_enum_def){"Mood", moods}));
    rig_run(r, uses[_i].nodes);
    const char *type = larch_key_type(r->program, larch_key_named("k"))->name;
    ck_assert_msg(strcmp(type, uses[_i].type) == 0, "%s gave %s", uses[_i].nodes, type);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    add_table_test(tests, the_first_rule_that_applies_decides, uses);
}
