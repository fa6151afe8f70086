/* Hot reload of Groot files, whose nodes have no ids, under the edits that designers make. */
#include "game/game.h"

#include <stdio.h>

static void move_to_last_load(rig *r, const larch_program *old) {
    game_calls(r);
    ck_assert(larch_replace_program(r->world, old, r->program));
    larch_unload(r->library, old);
}

static void reload(rig *r, const char *nodes) {
    const larch_program *old = r->program;
    game_load(r, nodes);
    move_to_last_load(r, old);
}

#define DIE ROW("hp &lt;= 0", ACT("die"))
#define FLEE ROW("hp &lt; 30", ACT("flee"))
#define FIGHT ROW("hp &lt; 60", ACT("fight"))
#define HEAL ROW("hp &lt; 5", ACT("heal"))
#define IDLE ACT("idle")
#define MONSTER CHAIN(DIE FLEE FIGHT IDLE)
#define NAMED(name, test, nodes) "<ReactiveSequence name='" name "'>" IF(test) nodes "</ReactiveSequence>"
#define CALLING(nodes) CHAIN(DIE "<SubTree ID='Combat' _autoremap='true'/>") END_MAIN TREE("Combat", nodes)
#define SIDE_BY_SIDE(nodes) SEQUENCE(IF("hp > 0") "<Parallel>" nodes "</Parallel>")
#define ONCE(what) "<Act what='" what "' ticks='1'/>"

/* With `hp` at 50, the old tree ticks once. Then come the calls of the reload, and the next tick. */
static const struct {
    const char *old, *fresh, *halts, *next;
} edits[] = {
    /* Rows are inserted, deleted and reordered. */
    {MONSTER, CHAIN(DIE HEAL FLEE FIGHT IDLE), "", "R fight:2"},
    {MONSTER, CHAIN(DIE FLEE FIGHT HEAL IDLE), "", "R fight:2"},
    {MONSTER, CHAIN(FIGHT IDLE), "", "R fight:2"},
    {MONSTER, CHAIN(FIGHT FLEE DIE IDLE), "", "R fight:2"},
    {MONSTER, CHAIN(DIE FLEE IDLE), "fight:halt", "R idle:1"},
    {MONSTER, CHAIN(DIE FLEE IDLE FIGHT), "", "R fight:halt idle:1"},
    {MONSTER, CHAIN(DIE FLEE FIGHT FIGHT IDLE), "", "R fight:2"},
    /* Thresholds and tests change, alone and with other edits. */
    {MONSTER, CHAIN(DIE FLEE ROW("hp &lt; 70", ACT("fight")) IDLE), "", "R fight:2"},
    {MONSTER, CHAIN(DIE FLEE ROW("hp &lt; 40", ACT("fight")) IDLE), "", "R fight:halt idle:1"},
    {MONSTER, CHAIN(HEAL ROW("hp &lt; 70", ACT("fight")) ROW("hp &lt; 20", ACT("flee")) IDLE), "", "R fight:2"},
    {MONSTER, CHAIN(DIE FLEE ROW("hp > 1", IF("hp &lt; 60") ACT("fight")) IDLE), "", "R fight:2"},
    {MONSTER, CHAIN(DIE FLEE ROW("hp &lt; 60", "<Act what='fight' ticks='2'/>") IDLE), "", "S fight:2"},
    {MONSTER, CHAIN(DIE FLEE ROW("hp &lt; 60", "<Act what='fight' _skipIf='false'/>") IDLE), "", "R fight:2"},
    /* Names are given, changed and taken away. */
    {MONSTER, CHAIN(DIE NAMED("Brawl", "hp &lt; 60", ACT("fight")) FLEE), "", "R fight:2"},
    {CHAIN(FLEE NAMED("Brawl", "hp &lt; 60", ACT("fight"))), CHAIN(NAMED("Melee", "hp &lt; 60", ACT("fight")) FLEE), "",
     "R fight:2"},
    {CHAIN(NAMED("Brawl", "hp &lt; 60", ACT("fight"))), CHAIN(HEAL NAMED("Brawl", "hp &lt; 70", ACT("punch"))), "",
     "R punch:2"},
    /* A branch under other parents starts afresh; its neighbours do not. */
    {MONSTER, CHAIN(DIE FLEE "<Cooldown msec='5'>" FIGHT "</Cooldown>" IDLE), "fight:halt", "R fight:1"},
    {MONSTER, CHAIN(DIE "<Cooldown msec='5'>" FLEE "</Cooldown>" FIGHT IDLE), "", "R fight:2"},
    {MONSTER, "<ForceSuccess>" MONSTER "</ForceSuccess>", "fight:halt", "R fight:1"},
    {MONSTER, CHAIN(DIE FLEE ROW("hp &lt; 60", "<Sleep msec='5'/>") IDLE), "fight:halt", "R"},
    /* A sequence keeps its place. */
    {SEQUENCE(IF("hp > 0") ONCE("aim") ACT("fire")), SEQUENCE(IF("hp > 0") ONCE("load") ONCE("aim") ACT("fire")), "",
     "R fire:2"},
    {SEQUENCE(IF("hp > 0") ONCE("aim") ACT("fire")), SEQUENCE(ACT("fire") IF("hp > 0")), "", "R fire:2"},
    {SEQUENCE(IF("hp > 0") ONCE("aim") ACT("fire")), SEQUENCE(IF("hp > 0") ONCE("aim")), "fire:halt", "S aim:1"},
    /* Subtrees, Parallels and handlers. */
    {CALLING(CHAIN(FLEE FIGHT)), CALLING(CHAIN(HEAL FLEE FIGHT)), "", "R fight:2"},
    {SIDE_BY_SIDE(ACT("a") ACT("b")), SIDE_BY_SIDE(ACT("a") ACT("b") ACT("c")), "", "R a:2 b:2 c:1"},
    {SIDE_BY_SIDE(ACT("a") ACT("b")), SIDE_BY_SIDE(ACT("b") ACT("a")), "a:halt b:halt", "R b:1 a:1"},
    {SIDE_BY_SIDE(ACT("a") ACT("b")), SIDE_BY_SIDE(ACT("a")), "a:halt b:halt", "R a:1"},
    {SIDE_BY_SIDE(ONCE("a") ACT("b")), SIDE_BY_SIDE(ONCE("a") ACT("b") ACT("c")), "", "R b:2 c:1"},
    {SIDE_BY_SIDE(ACT("a") CHAIN(FIGHT IDLE)), SIDE_BY_SIDE(ACT("a") CHAIN(IDLE)), "fight:halt", "R a:2 idle:1"},
    {MONSTER END_MAIN ON("remove", NOTE("remove")), MONSTER END_MAIN ON("add", NOTE("add")), "", "R fight:2"},
};

START_TEST(a_running_branch_carries_on_if_it_still_exists) {
    rig *r = game_open();
    rig_run(r, edits[_i].old);
    rig_set(r, "hp", larch_float_value(50));
    ck_assert_int_eq(*rig_tick(r), 'R');
    reload(r, edits[_i].fresh);
    assert_calls(r, edits[_i].halts);
    assert_tick(r, edits[_i].next);
    assert_quiet(r);
    rig_close(r);
}
END_TEST

#define SPELL(msec, text) "<Cooldown msec='" msec "'>" NOTE(text) "</Cooldown>"

START_TEST(cooldowns_and_limits_stay_with_their_nodes) {
    rig *r = game_open();
    rig_run(r, CHAIN(SPELL("1000", "fire") "<Limit uses='1'>" NOTE("potion") "</Limit>" SPELL("1000", "ice")));
    assert_tick(r, "S fire");
    assert_tick(r, "S potion");
    reload(r, CHAIN("<Limit uses='1'>" NOTE("potion") "</Limit>" SPELL("1000", "bolt") SPELL("900", "ice")
                        SPELL("900", "fire")));
    assert_tick(r, "S bolt");
    assert_tick(r, "S ice");
    ck_assert_str_eq(rig_tick_after(r, 999), "S ice");
    assert_tick(r, "F");
    ck_assert_str_eq(rig_tick_after(r, 1), "S bolt");
    assert_tick(r, "S fire");
    rig_close(r);
}
END_TEST

#define OPTION(weight, text) "<Weight weight='" weight "'>" NOTE(text) "</Weight>"
#define PERSONALITY(options) "<WeightedChoice keep='true'>" options "</WeightedChoice>"

#define POTION "<Limit uses='1'>" ONCE("drink") "</Limit>"

static const char *const rearranged[] = {CHAIN(POTION IDLE),
                                         "<Fallback>" SEQUENCE(IF("true") POTION) IDLE "</Fallback>"};

START_TEST(a_limit_stays_with_its_node_under_another_parent) {
    rig *r = game_open();
    rig_run(r, "<Fallback>" POTION IDLE "</Fallback>");
    assert_tick(r, "S drink:1");
    reload(r, rearranged[_i]);
    assert_tick(r, "R idle:1");
    rig_close(r);
}
END_TEST

START_TEST(a_kept_choice_follows_its_option_and_is_rolled_again_without_it) {
    rig *r = game_open();
    rig_run(r, PERSONALITY(OPTION("0", "shy") OPTION("1", "bold")));
    assert_tick(r, "S bold");
    reload(r, PERSONALITY(OPTION("0", "bold") OPTION("1", "sly") OPTION("0", "shy")));
    assert_tick(r, "S bold");
    reload(r, PERSONALITY(OPTION("0", "sly") OPTION("1", "shy")));
    assert_tick(r, "S shy");
    rig_close(r);
}
END_TEST

START_TEST(a_subtree_keeps_its_locals) {
    rig *r = game_open();
    rig_run(r, SEQUENCE("<SubTree ID='Count' n='0'/>") END_MAIN TREE("Count", DO("n += 1; @total := n")));
    assert_tick(r, "S");
    reload(r, SEQUENCE(NOTE("new") "<SubTree ID='Count' n='0'/>") END_MAIN TREE("Count", DO("n += 10; @total := n")));
    assert_tick(r, "S new");
    ck_assert_float_eq(float_of(r, r->unit, "total"), 11);
    rig_close(r);
}
END_TEST

START_TEST(a_key_converts_or_starts_afresh_with_a_warning) {
    rig *r = game_open();
    rig_run(r, DO("hp := 3.0; mood := 2.5; gone := 1.5"));
    assert_tick(r, "S");
    reload(r, SEQUENCE("<Act what='a' ticks='{hp}'/>" DO("mood := 'calm'; fresh := 1.5")));
    ck_assert_int_eq(rig_get(r, "hp").type, LARCH_INT);
    ck_assert_int_eq(rig_get(r, "hp").as.integer, 3);
    ck_assert_int_eq(rig_get(r, "mood").type, LARCH_NONE);
    ck_assert_int_eq(rig_get(r, "fresh").type, LARCH_NONE);
    ck_assert_int_eq(r->warnings, 1);
    assert_contains(r->messages, "'mood'");
    rig_close(r);
}
END_TEST

#define BRAIN(members) "{\"tree\": \"AlwaysSuccess\", " members "}"

static void reload_brain(rig *r, const char *text) {
    const larch_program *old = r->program;
    game_load_file(r, "brain.json", text);
    move_to_last_load(r, old);
}

START_TEST(a_key_keeps_its_value_when_its_default_changes) {
    rig *r = game_open();
    game_load_file(r, "brain.json", BRAIN("\"keys\": {\"hp\": 1.5}"));
    rig_start(r);
    reload_brain(r, BRAIN("\"keys\": {\"mana\": 3.5, \"hp\": 2.5}"));
    ck_assert_float_eq(float_of(r, r->unit, "hp"), 1.5F);
    ck_assert_float_eq(float_of(r, r->unit, "mana"), 3.5F);
    rig_close(r);
}
END_TEST

START_TEST(only_units_that_had_the_brains_interval_follow_it) {
    rig *r = game_open();
    game_load_file(r, "brain.json", BRAIN("\"every_frames\": 10"));
    game_spawn(r, (larch_unit_def){0});
    game_spawn(r, (larch_unit_def){.every_frames = 5});
    reload_brain(r, BRAIN("\"every_frames\": 1"));
    uint32_t ticks = 0;
    for (int i = 0; i < 10; i++) ticks += larch_world_step(r->world, FRAME);
    ck_assert_uint_eq(ticks, 10 + 2);
    rig_close(r);
}
END_TEST

START_TEST(a_bad_file_leaves_the_old_program_running) {
    rig *r = game_open();
    rig_run(r, ACT("walk"));
    assert_tick(r, "R walk:1");
    ck_assert_ptr_null(rig_load_nodes(r, "<Sequence>"));
    ck_assert_ptr_null(rig_load_nodes(r, "<Wlak/>"));
    assert_contains(r->messages, "tree.xml:2:1: unknown-node");
    ck_assert(!larch_replace_program(r->world, larch_unit_program(r->world, r->unit), NULL));
    assert_tick(r, "R walk:2");
    rig_close(r);
}
END_TEST

/* Without the rig's stubs, which make every load a new program. */
static const larch_program *load_version(rig *r, int version) {
    char text[256];
    int size = snprintf(text, sizeof text,
                        "<root BTCPP_format='4'>" TREE("Main", SEQUENCE(DO("name := 'v%04d'") ACT("walk"))) "</root>",
                        version);
    return r->program = larch_load_from(r->library, &(larch_load_def){"tree.xml", {text, (size_t)size}});
}

START_TEST(a_file_that_has_not_changed_gives_the_same_program) {
    rig *r = game_open();
    const larch_program *first = load_version(r, 1);
    rig_start(r);
    assert_tick(r, "R walk:1");
    ck_assert_ptr_eq(load_version(r, 1), first);
    move_to_last_load(r, first);
    assert_tick(r, "R walk:2");
    rig_close(r);
}
END_TEST

static size_t most_memory_over(rig *r, int first, int last) {
    r->heap.peak_bytes = 0;
    for (int version = first; version < last; version++) {
        const larch_program *old = r->program;
        load_version(r, version);
        move_to_last_load(r, old);
        game_step(r, 1);
    }
    return r->heap.peak_bytes;
}

START_TEST(memory_stays_flat_over_many_reloads) {
    rig *r = game_open();
    load_version(r, 0);
    for (int i = 0; i < 100; i++) game_spawn(r, (larch_unit_def){.every_frames = 3});
    size_t early = most_memory_over(r, 1, 500);
    ck_assert_uint_le(most_memory_over(r, 500, 1500), early);
    assert_quiet(r);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_running_branch_carries_on_if_it_still_exists, 0, COUNT(edits));
    tcase_add_test(tests, cooldowns_and_limits_stay_with_their_nodes);
    tcase_add_test(tests, a_kept_choice_follows_its_option_and_is_rolled_again_without_it);
    tcase_add_loop_test(tests, a_limit_stays_with_its_node_under_another_parent, 0, 2);
    tcase_add_test(tests, a_subtree_keeps_its_locals);
    tcase_add_test(tests, a_key_converts_or_starts_afresh_with_a_warning);
    tcase_add_test(tests, a_key_keeps_its_value_when_its_default_changes);
    tcase_add_test(tests, only_units_that_had_the_brains_interval_follow_it);
    tcase_add_test(tests, a_bad_file_leaves_the_old_program_running);
    tcase_add_test(tests, a_file_that_has_not_changed_gives_the_same_program);
    tcase_add_test(tests, memory_stays_flat_over_many_reloads);
}
