/* What the conformance cases leave out of the nodes that come from Groot 1 and Behavior3: errors and aborts, the
 * defects that Larch does not copy, events, lists, randomness and expressions. */
#include "runtime/tables.h"

#include <math.h>
#include <stdio.h>

#define NODE(type, children) "<" type ">" children "</" type ">"
#define WITH(type, ports, children) "<" type " " ports ">" children "</" type ">"
#define DO(code) "<Do code=\"" code "\"/>"
#define TEST(code) "<Test if=\"" code "\"/>"
#define CHECK(value) "<B3Check value=\"" value "\"/>"
#define SEQUENCE(children) NODE("Sequence", children)
#define FIRST_TIME(children) NODE("ForceSuccess", NODE("B3Once", children))
#define NOT_A_NUMBER "<B3Math op='sqrt' value1='-1'/>"
#define NUMBERS DO("l := [3, 4, 5]")

/* Ticks are 100 ms apart, with ` | ` between them here. The leaves give the results that they are named after. */
static const struct {
    const char *nodes, *ticks;
    int faults;
} runs[] = {
    /* A classic ERROR and a workspace's abort end the whole tick. */
    {NODE("ClassicPriority", NODE("Inverter", "<ClassicError/>") "<S/>"), "F", 1},
    {NODE("ClassicPriority", SEQUENCE("<FS/><ClassicError/>") "<R/>"), "R FS:F R:R | F FS:S R:halt", 1},
    {NODE("ForceSuccess", WITH("ClassicRepeatUntilFailure", "maxLoop='0'", "<S/>")), "F", 1},
    {NODE("B3Parallel", "<R/>" NODE("B3Assert", "<F/>") "<S/>"), "F R:R F:F R:halt | F R:R F:F R:halt", 1},
    {NODE("B3Assert", "<RS/>"), "R RS:R | S RS:S"},
    {NODE("Fallback", CHECK("unset > 1") "<S/>"), "F", 1},
    /* A workspace's `error` is a FAILURE only to some nodes. */
    {NODE("Fallback", NODE("Inverter", SEQUENCE(NOT_A_NUMBER)) "<S/>"), "S S:S", 1},
    {NODE("IfThenElse", NOT_A_NUMBER "<S/><R/>"), "F", 1},
    {NODE("B3RetryUntilFailure", NOT_A_NUMBER), "F", 1},
    {NODE("Inverter", NODE("ForceFailure", NOT_A_NUMBER)), "S", 1},
    {NODE("B3Switch", NODE("B3Case", NOT_A_NUMBER "<F/>") NODE("B3Case", "<S/><R/>")), "R S:S R:R", 1},
    {NODE("Inverter", NODE("B3Switch", NODE("B3Case", "<S/>" NOT_A_NUMBER))), "F S:S", 1},
    {NODE("Inverter", NODE("B3Watchdog", "<SR/><R/><F/>")), "R SR:S R:R | F SR:R SR:halt R:halt", 1},
    /* The defects of behavior3js. */
    {NODE("ClassicPriority", "<FR/><R/>"), "R FR:F R:R | R FR:R R:halt"},
    {WITH("ClassicMaxTime", "maxTime='100'", "<R/>"), "R R:R | R R:R | F R:R R:halt | R R:R"},
    {WITH("ClassicRepeater", "maxLoop='2'", NODE("ClassicPriority", "<FS/>" SEQUENCE("<S/><R/>"))),
     "R FS:F S:S R:R | R FS:S FS:F R:halt S:S R:R"},
    {WITH("ClassicLimiter", "maxLoop='2'", "<FS/>"), "F FS:F | S FS:S | F | F"},
    {NODE("ClassicRepeater", "<AlwaysSuccess/>"), "R | R", 1},
    /* Those of behavior3-ts. */
    {NODE("B3Watchdog", "<SF/>" SEQUENCE("<S/><R/>") "<RS/>"),
     "R SF:S S:S R:R | F SF:F R:halt RS:R RS:halt | R SF:S S:S R:R"},
    {WITH("B3Timeout", "time='0.1'", NODE("B3Parallel", NODE("B3Race", "<R/><RS/>"))), "R R:R RS:R | F R:halt RS:halt"},
    {SEQUENCE(NUMBERS WITH("B3Filter", "list='{l}' result='{kept}'", "<RS/>") TEST("count(kept) == 3")),
     "R RS:R | R RS:S RS:R | R RS:S RS:R | S RS:S"},
    /* Timers. */
    {FIRST_TIME(SEQUENCE(WITH("B3Delay", "delay='0.2'", "<F/>") WITH("B3Delay", "delay='0.15'", "<R/>")
                             WITH("B3Delay", "delay='0.2'", "<S/>"))),
     "S | S | S R:R R:halt F:F S:S | S"},
    {SEQUENCE(FIRST_TIME(SEQUENCE(DO("x := 1") WITH("B3Delay", "delay='0.1' cacheVars='x;y'",
                                                    SEQUENCE(TEST("x == 1 &amp;&amp; y == none") "<S/>"))
                                      DO("x := 2; y := 3"))) TEST("x == 2 &amp;&amp; y == 3")),
     "S | S S:S | S"},
    {WITH("B3Repeat", "count='65'", WITH("B3Delay", "delay='9'", "<S/>")), "F", 1},
    {"<B3WaitForCount tick='2'/>", "R | R | S | R"},
    {"<B3WaitForCount tick='0'/>", "R | S"},
    {"<B3Wait time='-1'/>", "R | S"},
    /* The tree's own events. Each run adds a listener. */
    {WITH("B3Listen", "event='treeBeforeTicked'", "<S/>"), "S | S S:S | S S:S S:S"},
    {SEQUENCE(FIRST_TIME(SEQUENCE(WITH("B3Listen", "event='treeTickedFailure'", "<F/>")
                                      WITH("B3Listen", "event='treeAfterTicked'", "<R/>")
                                          WITH("B3Listen", "event='treeTickedSuccess'", "<S/>"))) "<SF/>"),
     "S SF:S R:R R:halt S:S | F SF:F R:R R:halt F:F"},
    /* Lists. */
    {SEQUENCE(NUMBERS DO("sum := 0") WITH("B3ForEach", "list='{l}' item='{x}' index='{i}'", DO("sum += x * i"))
                  TEST("sum == 14 &amp;&amp; x == none &amp;&amp; i == none")),
     "S"},
    {SEQUENCE(NUMBERS WITH("B3Filter", "list='{l}' item='{x}' result='{odd}'", CHECK("x % 2"))
                  CHECK("odd.length == 2 and odd[1] == 5")),
     "S"},
    {SEQUENCE(NUMBERS WITH("B3Filter", "list='{l}' result='{kept}'", "<AlwaysFailure/>")), "F"},
    {SEQUENCE(NUMBERS "<B3Index list='{l}' index='1' item='{x}'/>" CHECK("x == 4")
                  NODE("Inverter", "<B3Index list='{l}' index='3' item='{x}'/>") "<B3IsNull key='{x}'/>"),
     "S"},
    {SEQUENCE(NUMBERS "<B3RandomIndex list='{l}' item='{x}' index='{i}'/>" CHECK("x == i + 3")), "S | S | S"},
    {SEQUENCE(NUMBERS "<B3Let value='9' result='{x}'/>" NODE(
         "Inverter",
         "<B3Includes list='{l}' item='{x}'/>") "<B3Push list='{l}' item='{x}'/><B3Includes list='{l}' item='{x}'/>"),
     "S"},
    {SEQUENCE(NUMBERS DO("m := [1]") "<B3Concat first='{m}' second='{l}' result='{l}'/>" CHECK(
         "l.length == 4 and l[0] == 1 and l[3] == 5")),
     "S"},
    /* Values. */
    {SEQUENCE(DO("x := 1") "<B3Let value='{y}' result='{x}'/><B3IsNull key='{x}'/>"), "S"},
    {SEQUENCE(DO("x := 1") "<B3NotNull key='{x}'/><B3Clear key='{x}'/><B3IsNull key='{x}'/>"), "S"},
    {SEQUENCE(DO("x := 1") "<B3Cmp key='{x}' gt='0' lt='0'/><B3Cmp value='x + 1' le='2'/>" NODE(
         "Inverter", "<B3Cmp key='{x}' eq='2'/>")),
     "S"},
    {SEQUENCE("<B3Random min='2' max='4' floor='true' result='{x}'/>" CHECK("x == 2 || x == 3")), "S | S | S | S"},
    {SEQUENCE("<B3Math op='randInt' value1='2' value2='3' result='{x}'/>" CHECK("x == 2 || x == 3")), "S | S | S | S"},
    {SEQUENCE(DO("a := 1; b := 2; d := 6") "<B3Math op='average' operands='a;b;c;d' value2='5' result='{x}'/>" CHECK(
         "x == 4")),
     "S"},
    {SEQUENCE("<B3Math op='round' value1='-2.5' result='{x}'/>" CHECK("x == -2")), "S"},
    {SEQUENCE(DO("x := 1") NODE("Inverter", "<B3Math op='pow' value1='2' result='{x}'/>") "<B3IsNull key='{x}'/>"), "S",
     1},
    /* Groot 1. */
    {NODE("SequenceStar", "<S/><FS/>"), "F S:S FS:F | S FS:S | F S:S FS:F"},
    {NODE("ReactiveSequence", "<SF/>" NODE("SequenceStar", "<S/><R/>")),
     "R SF:S S:S R:R | F SF:F R:halt | R SF:S S:S R:R"},
    {WITH("BlackboardCheckInt", "value_A='{n}' value_B='1' _post='n := 1'", SEQUENCE(DO("n := 2") "<R/>")),
     "F | R R:R | F R:halt"},
};

static rig *open_with_leaves(void) {
    static const char *const leaves[] = {"S", "F", "R", "FS", "SF", "RS", "SR", "FR"};
    rig *r = rig_open(NULL);
    for (size_t i = 0; i < sizeof leaves / sizeof *leaves; i++) rig_action(r, leaves[i], leaves[i]);
    return r;
}

START_TEST(a_tree_runs_as_described) {
    rig *r = open_with_leaves();
    rig_run(r, runs[_i].nodes);
    char seen[1024] = "";
    for (const char *tick = runs[_i].ticks; tick; tick = strchr(tick + 1, '|')) {
        size_t used = strlen(seen);
        (void)snprintf(seen + used, sizeof seen - used, "%s%s", used ? " | " : "", rig_tick_after(r, 100));
    }
    ck_assert_str_eq(seen, runs[_i].ticks);
    ck_assert_msg(r->faults == runs[_i].faults, "%d faults: %.1000s", r->faults, r->messages);
    rig_close(r);
}
END_TEST

static const struct {
    const char *formula;
    double value;
} formulas[] = {{"3 / 2", 1.5},          {"-7 % 3", -1},
                {" 6 / -2", -3},         {"+2 - -1", 3},
                {"0 ? 1 : 2", 2},        {"!!5", 1},
                {"3 > 2 > 1", 0},        {"2 == 2 > 1", 0},
                {"1 | 2 == 2", 1},       {"6 ^ 3 &amp; 1", 7},
                {"5.9 | 0", 5},          {"4294967297 | 0", 1},
                {"1 &lt;&lt; 1 + 2", 8}, {"1 &lt;&lt; 31", -0x1p31},
                {"-9 >> 1", -5},         {"-1 >>> 28", 15},
                {"1 &lt;&lt; 33", 2},    {"1 ~= 2 and not false", 1},
                {"nothing == nil", 1},   {"'a' === 'a'", 1}};

static double result_of(const char *before, const char *code, const char *after) {
    char nodes[256];
    (void)snprintf(nodes, sizeof nodes, "%s%s%s", before, code, after);
    rig *r = rig_open(NULL);
    rig_run(r, nodes);
    assert_tick(r, "S");
    double result = larch_get_float(r->world, r->unit, larch_find_key(r->program, "x"));
    rig_close(r);
    return result;
}

START_TEST(a_formula_has_its_value) {
    ck_assert_double_eq(result_of("<Sequence>" DO("x := 0.5") "<B3Calculate result='{x}' value=\"",
                                  formulas[_i].formula, "\"/></Sequence>"),
                        formulas[_i].value);
}
END_TEST

static void assert_near(const char *function, double x, const double *y, double expected) {
    char call[96];
    (void)snprintf(call, sizeof call, y ? "%s(%.17g, %.17g)" : "%s(%.17g)", function, x, y ? *y : 0);
    double result = result_of("<Do code='x := ", call, "'/>");
    ck_assert_msg(fabs(result - expected) <= fabs(expected) * 0x1p-23, "%s is %.9g, not %.9g", call, result, expected);
}

START_TEST(functions_agree_with_the_c_library) {
    static const double numbers[] = {0, 1e-9, 0.3, -0.8, 1, -1, 1.5707, 2.5, -3.14159, 4, 7.25, -11, 1234.5};
    double x = numbers[_i];
    assert_near("sin", x, NULL, sin(x));
    assert_near("cos", x, NULL, cos(x));
    assert_near("tan", x, NULL, tan(x));
    if (x > 0) assert_near("log", x, NULL, log(x));
    for (const double *y = numbers; y < numbers + 10; y++) {
        assert_near("atan2", x, y, atan2(x, *y));
        if (fabs(pow(x, *y)) < 1e30 && (x == 0 || fabs(pow(x, *y)) > 1e-30)) assert_near("pow", x, y, pow(x, *y));
    }
}
END_TEST

static const struct {
    const char *nodes, *message;
} mistakes[] = {
    {CHECK("a = 1"), "cannot assign"},
    {CHECK("a b"), "expected an operator"},
    {"<B3Math op='cube'/>", "unknown operation 'cube'"},
    {WITH("ClassicMaxTime", "maxTime='0'", "<S/>"), "'maxTime' must be more than 0"},
    {WITH("ClassicLimiter", "maxLoop='0'", "<S/>"), "'maxLoop' must be 1 or more"},
    {NODE("B3Switch", "<S/>"), "expected to be a B3Case"},
    {SEQUENCE(NUMBERS WITH("B3Delay", "delay='1' cacheVars='l'", "<S/>")), "cannot carry the list 'l'"},
    {SEQUENCE(DO("l := 1") "<B3RandomIndex list='{l}'/>"), "expected a list"},
};

START_TEST(a_mistake_is_refused) {
    rig *r = open_with_leaves();
    ck_assert_ptr_null(rig_load_nodes(r, mistakes[_i].nodes));
    assert_contains(r->messages, mistakes[_i].message);
    rig_close(r);
}
END_TEST

START_TEST(a_listener_gets_an_event_with_its_payload) {
    rig *r = open_with_leaves();
    ck_assert(larch_define_event(r->library,
                                 &(larch_event_def){"hit", (const larch_port_def[]){{"damage", LARCH_FLOAT}, {0}}}));
    rig_run(r, SEQUENCE(WITH("B3Listen", "event='hit' payload='amount;more'",
                             SEQUENCE(CHECK("amount == 5 and more == nil") "<RS/>"))
                            WITH("B3Listen", "event='treeInterrupted'", "<F/>")
                                WITH("B3Listen", "event='treeCleaned'", "<S/>") "<R/>"));
    larch_setting damage = {larch_key_named("damage"), larch_float_value(5)};
    ck_assert(larch_send(r->world, r->unit, "hit", &damage, 1));
    ck_assert_str_eq(r->calls, "");
    assert_tick(r, "R R:R");
    ck_assert(larch_send(r->world, r->unit, "hit", &damage, 1));
    larch_despawn(r->world, r->unit);
    ck_assert_str_eq(r->calls, "R:R RS:R RS:halt F:F R:halt S:S");
    rig_close(r);
}
END_TEST

START_TEST(a_random_wait_stays_within_half_its_spread) {
    rig *r = rig_open(NULL);
    rig_run(r, "<B3Wait time='1' random='0.4'/>");
    int shortest = 1000, longest = 1000;
    for (int round = 0; round < 50; round++) {
        int waited = 10;
        assert_tick(r, "R");
        while (*rig_tick_after(r, 10) == 'R') waited += 10;
        if (waited < shortest) shortest = waited;
        if (waited > longest) longest = waited;
    }
    ck_assert_msg(shortest >= 800 && shortest < 900 && longest > 1100 && longest <= 1200, "%d to %d", shortest,
                  longest);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    add_table_test(tests, a_tree_runs_as_described, runs);
    add_table_test(tests, a_formula_has_its_value, formulas);
    tcase_add_loop_test(tests, functions_agree_with_the_c_library, 0, 13);
    add_table_test(tests, a_mistake_is_refused, mistakes);
    tcase_add_test(tests, a_listener_gets_an_event_with_its_payload);
    tcase_add_test(tests, a_random_wait_stays_within_half_its_spread);
}
