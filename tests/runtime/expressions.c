/* docs/expressions.md, row by row. Each script must be true on both paths. */
#include "runtime/tables.h"

#include <stdio.h>

/* Constants are folded at load, so most rows also go through these keys. */
static const larch_key_def keys[] = {
    {"two", LARCH_INT, .default_value = "2"},
    {"seven", LARCH_INT, .default_value = "7"},
    {"half", LARCH_FLOAT, .default_value = "0.5"},
    {"tenth", LARCH_FLOAT, .default_value = "0.1"},
    {"zero", LARCH_FLOAT, .default_value = "0"},
    {"yes", LARCH_BOOL, .default_value = "TRUE"},
    {"no", LARCH_BOOL, .default_value = "0"},
    {"word", LARCH_STRING, .default_value = "imp"},
    {"mood", LARCH_ENUM, .default_value = "ANGRY", .type_name = "Mood"},
    {"boss", LARCH_ENTITY, .default_value = "18446744073709551615"},
    {"minion", LARCH_ENTITY, .default_value = "12"},
    {"nobody", LARCH_ENTITY},
    {"handle", LARCH_OPAQUE, .default_value = "99"},
    {"spot", LARCH_VECTOR, .default_value = "3;4"},
    {"alarm", LARCH_TIMER, .default_value = "250"},
    {"unset_timer", LARCH_TIMER},
    {"maybe", LARCH_INT, .optional = true},
    {"card", LARCH_RECORD, .default_value = "level=3,name=imp,rare=true", .type_name = "Card"},
    {"deck", LARCH_RECORD, .default_value = "1,a,false;2,b,true", .type_name = "Card", .list = true},
    {"primes", LARCH_INT, .default_value = "2;3;5", .list = true},
    {"route", LARCH_VECTOR, .default_value = "1,2;3,4", .list = true},
    {0}};

static void define_keys(rig *r) {
    static const larch_constant_def moods[] = {{"CALM", 0}, {"ANGRY", 5}, {"IDLE", 6}, {0}};
    static const larch_constant_def gaits[] = {{"IDLE", 1}, {0}};
    static const larch_field_def fields[] = {{"level", LARCH_INT}, {"name", LARCH_STRING}, {"rare", LARCH_BOOL}, {0}};
    ck_assert(larch_define_enum(r->library, &(larch_enum_def){"Mood", moods}));
    ck_assert(larch_define_enum(r->library, &(larch_enum_def){"Gait", gaits}));
    ck_assert(larch_define_record(r->library, &(larch_record_def){"Card", fields}));
    for (const larch_key_def *key = keys; key->name; key++) ck_assert(larch_define_key(r->library, key));
}

static void assert_true(const char *script) {
    char nodes[512];
    rig *r = rig_open(NULL);
    define_keys(r);
    (void)snprintf(nodes, sizeof nodes, "<Test if=\"%s\" _onSuccess='held := true'/>", script);
    ck_assert_msg(rig_load_nodes(r, nodes), "%s\n%s", script, r->messages);
    for (int way = 0; way < 4; way++) {
        larch_path path = way ? LARCH_PATH_WIDE : LARCH_PATH_SINGLE;
        larch_world *world = larch_world_create(&(larch_world_def){.path = path, .simd = way % 3});
        larch_unit unit = larch_spawn(world, &(larch_unit_def){.program = r->program, .every_frames = 1});
        larch_world_step(world, 0);
        ck_assert_msg(larch_get_bool(world, unit, larch_key_named("held")) && !*r->messages, "path %d: %s\n%s", path,
                      script, r->messages);
        larch_world_destroy(world);
    }
    rig_close(r);
}

static const char *const operators[] = {
    "0x1F == 31 && 2e3 == 2000 && true == 1 && false == 0",
    "two + seven * 3 == 23 && (two + seven) * 3 == 27 && seven - two - 1 == 4",
    "seven / two == 3.5 && 7 / 2 == 3.5 && seven / two / two == 1.75",
    "half + half == 1 && half - 2 == -1.5 && half * seven == 3.5 && 1 / half == 2",
    "seven % two == 1 && -seven % two == -1 && seven % -two == 1 && 1.75 % half == 0.25",
    "-two == -2 && -half == -0.5 && !no && !!two && !zero && ~two == -3 && ~2.9 == -3",
    "(seven & two) == 2 && (seven | 8) == 15 && (seven ^ two) == 5 && (0x100000000 | two) == 4294967298",
    "seven & 3 == 3 && 1 | two & 0 == 1 && 1 | two ^ 3 == 0",
    "1 < two < seven && !(1 < seven < two) && two <= two == 2 && seven > two >= 2 != 3",
    "half < two && two > half && half <= half && !(half < half) && tenth != half",
    "yes || no && no",
    "yes + yes == 2 && yes > no && yes != no",
    "(no ? 1 : yes ? 2 : 3) == 2 && (yes ? word : 'orc') == 'imp'",
    "x := 1; yes ? (x = 2) : (x = 3); x == 2",
    "x := y := 4; x += 2; x -= 1; x *= 4; x /= 8; x == 2.5 && y == 4",
    "two += seven; two -= 1; two *= 2; two /= 4; two == 4",
    "x = 3; (x := 5) == 5",
    "two + (two := 5) == 7",
    "x := 0; y := no && (x = 1); x == 1 && !y",
    "x := 0; y := yes || (x = 1); x == 1 && y",
    "!(no && missing > 1) && (yes || missing > 1)",
    "größe := 2; @größe == 2",
};

START_TEST(operators_give_their_results) {
    assert_true(operators[_i]);
}
END_TEST

static const char *const numbers[] = {
    "seven * 1000000007 - 7000000048 == 1",
    "half + 16777216 == 16777216",
    "tenth <= 0.1 && tenth >= 0.1 && !(tenth > 0.1)",
    "tenth <= two / 20 && !(two / 20 < tenth)",
    "x := 1001 / (two * 5); x == 1001 / (two * 5)",
    "!(tenth % 0.1)",
    "half == 0.5000001 && half != 0.500001 && two == 2.0000001 && two != 2.000001",
    "two < 2.5 && two > 1.5 && two != 2.5 && two < 1e30 && two > -1e30",
    "half := 1e39; half > 3e38 && half == 1 / zero",
    "two / 0 > 1e300 && -1 / zero < -3e38",
    "n := zero / 0; n != n && !(n == n) && !(n < 1) && !(n <= 1) && !(n > 1) && !(n >= 1) && n != 1",
    "two % 0 != two % 0 && !(two % 0 >= seven)",
    "two := half * 8; two == 4",
};

START_TEST(numbers_follow_the_stated_rules) {
    assert_true(numbers[_i]);
}
END_TEST

static const char *const types[] = {
    "word == 'imp' && word != 'Imp' && word < 'orc' && word <= 'imp' && word > 'Orc' && '' < word",
    "word + 's' == 'imps' && word .. two == 'imp2' && half .. word == '0.5imp' && word .. tenth == 'imp0.1'",
    "two == '2' && yes == 'true'",
    "mood == ANGRY && mood == 'ANGRY' && mood == 5 && mood != CALM && mood + 1 == Mood.IDLE",
    "mood := CALM; mood == 0",
    "boss != minion && minion == 12 && (minion := boss) == boss",
    "x := handle; x == handle && x == 99",
    "spot.x == 3 && spot.y == 4 && spot.z == 0",
    "spot + spot == vec(6, 8) && spot - vec(1, 1, 1) == vec(2, 3, -1) && -spot == vec(-3, -4)",
    "spot * two == 2 * spot && spot / 2 == vec(1.5, 2) && spot != vec(3, 4, 1)",
    "spot.z := two; spot.x += 1; spot == vec(4, 4, 2)",
    "alarm > after(249) && alarm == after(250) && alarm <= after(250)",
    "card.level == 3 && card.name == 'imp' && card.rare",
    "card.rare := no; card.level *= 2; card.name := 'orc'; !card.rare && card.level == 6 && card.name == 'orc'",
    "deck[1].name == 'b' && deck[1].rare && !deck[0].rare && route[1].y == 4",
    "deck[0] := card; card := deck[1]; deck[0].level == 3 && card.level == 2",
    "primes[0] == 2 && primes[two] == 5 && [4, 5, 6][two] == 6",
    "primes[1] += 4; primes[1] == 7",
    "primes := [primes[2], primes[0]]; count(primes) == 2 && primes[0] == 5 && primes[1] == 2",
    "x := primes; primes := []; count(x) == 3 && count(primes) == 0",
    "flags := [yes, no]; flags[0] && !flags[1]",
};

START_TEST(each_type_has_its_operations) {
    assert_true(types[_i]);
}
END_TEST

static const char *const nones[] = {
    "nobody == none && none == nobody && boss != none && missing == none",
    "nobody != boss && !(nobody == boss) && nobody != 0 && maybe != 0 && !(maybe == 0)",
    "other := nobody; other == none && other == nobody",
    "minion := none; minion == none",
    "maybe := 0; maybe != none && maybe == 0",
    "x := yes ? none : 1; y := no ? none : 1; x == none && y == 1",
    "!(maybe != none && maybe < 5)",
    "!active(unset_timer) && !expired(unset_timer) && remaining(unset_timer) == 0",
};

START_TEST(none_is_safe_where_it_is_said_to_be) {
    assert_true(nones[_i]);
}
END_TEST

static const char *const functions[] = {
    "abs(-two) == 2 && abs(-half) == 0.5 && sqrt(two * 8) == 4 && sqrt(half / 2) == 0.5",
    "min(two, seven) == 2 && max(two, seven) == 7 && min(two, half) == 0.5 && max(half, tenth) == 0.5",
    "clamp(seven, 0, 5) == 5 && clamp(-half, 0, 5) == 0 && clamp(two, 0, 5) == 2",
    "floor(-half) == -1 && ceil(half) == 1 && round(half) == 1 && round(-2.5) == -3 && round(tenth) == 0",
    "x := random(); 0 <= x < 1 && x != random()",
    "random_int(two, two) == 2 && 2 <= random_int(two, seven) <= 7 && random_int(-2147483648, 2147483647) != 0.5",
    "vec(half, two).y == 2 && vec(1, two, seven).z == 7",
    "length(spot) == 5 && distance(spot, vec(3, 1)) == 3 && dot(spot, vec(2, 1)) == 10",
    "normalize(spot) == vec(0.6, 0.8) && normalize(spot * 0) == vec(0, 0)",
    "now() == 0 && active(alarm) && !expired(alarm) && remaining(alarm) == 250 && expired(after(0))",
    "count(primes) == 3 && contains(primes, 3) && !contains(primes, seven) && contains(['orc', 'imp'], word)",
    "contains([0, 1], -zero) && contains([0.5000001], half) && !contains([zero / 0], zero / 0)",
    "contains([vec(0, 0)], spot * -0) && contains(route, spot) && !contains(route, vec(3, 4, 1))",
    "push(primes, seven) == 4 && remove_at(primes, 0) == 3 && primes[2] == 7 && clear(primes) == 0",
};

START_TEST(functions_give_their_results) {
    assert_true(functions[_i]);
}
END_TEST

void add_tests(TCase *tests) {
    add_table_test(tests, operators_give_their_results, operators);
    add_table_test(tests, numbers_follow_the_stated_rules, numbers);
    add_table_test(tests, each_type_has_its_operations, types);
    add_table_test(tests, none_is_safe_where_it_is_said_to_be, nones);
    add_table_test(tests, functions_give_their_results, functions);
}
