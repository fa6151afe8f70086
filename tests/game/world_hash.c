/* larch_world_hash. */
#include "game/game.h"

typedef enum difference {
    NO_DIFFERENCE,
    USER,
    OPAQUE,
    OTHER_STRINGS,
    PATH,
    FIRST_THAT_COUNTS,
    SEED = FIRST_THAT_COUNTS,
    CLOCK,
    NUMBER,
    TEXT,
    NONE_FOR_ZERO,
    LEAF_STATE,
    INTERVAL,
    DISABLED,
    WOKEN,
    GROUP,
    DIFFERENCE_COUNT
} difference;

static uint64_t play(rig *r, difference but) {
    game_new_world(r,
                   (larch_world_def){.seed = but == SEED, .path = but == PATH ? LARCH_PATH_WIDE : LARCH_PATH_SINGLE});
    if (but == OTHER_STRINGS) larch_intern(r->world, "first");
    larch_unit leader = game_spawn(r, (larch_unit_def){.disabled = true});
    larch_unit unit = game_spawn(r, (larch_unit_def){.every_frames = 1, .user = but == USER, .group = leader});
    rig_set(r, "task", larch_string_value(but == TEXT ? "dig" : "dog"));
    rig_set(r, "path", larch_opaque_value(but == OPAQUE));
    if (but != NONE_FOR_ZERO) rig_set(r, "hp", larch_float_value(but == NUMBER ? 1e-30F : 0));
    larch_world_step(r->world, FRAME + (but == CLOCK));
    if (but == LEAF_STATE) larch_tick(r->world, unit);
    if (but == INTERVAL) larch_set_every_frames(r->world, unit, 2);
    if (but == DISABLED) larch_set_enabled(r->world, unit, false);
    if (but == WOKEN) larch_wake(r->world, unit);
    if (but == GROUP) larch_set_group(r->world, unit, (larch_unit){0});
    return larch_world_hash(r->world);
}

START_TEST(the_hash_differs_exactly_when_the_future_may) {
    rig *r = game_open();
    larch_define_key(r->library, &(larch_key_def){"path", LARCH_OPAQUE});
    larch_define_key(r->library, &(larch_key_def){"hp", LARCH_FLOAT});
    game_load(r, "<Act what='{task}'/>");
    uint64_t usual = play(r, NO_DIFFERENCE);
    ck_assert_int_eq(play(r, (difference)_i) != usual, _i >= FIRST_THAT_COUNTS);
    rig_close(r);
}
END_TEST

START_TEST(saving_and_restoring_leave_the_hash_alone) {
    rig *r = game_open();
    rig_run(r, SEQUENCE("<Deal cards='{hand}'/>" DO("name := 'a' .. random()") ACT("walk")));
    assert_tick(r, "R walk:1");
    uint64_t hash = larch_world_hash(r->world);
    larch_snapshot saved = {0};
    ck_assert(larch_save_world(r->world, NULL, 0, &saved));
    ck_assert_uint_eq(larch_world_hash(r->world), hash);
    game_new_world(r, (larch_world_def){0});
    ck_assert(larch_restore_world(r->world, &(larch_restore_def){saved.bytes, &r->program, 1}));
    larch_snapshot_free(&saved);
    ck_assert_uint_eq(larch_world_hash(r->world), hash);
    rig_close(r);
}
END_TEST

static uint64_t hash_with_definitions_from(int first) {
    static const larch_key_def keys[] = {{"hp", LARCH_FLOAT, .default_value = "9"},
                                         {"mana", LARCH_FLOAT, .default_value = "2"},
                                         {"awake", LARCH_BOOL, .default_value = "true"},
                                         {"foe", LARCH_ENTITY}};
    static const char *const events[] = {"poked", "called", "fed", "burnt"};
    rig *r = game_open();
    for (int i = first; i < first + COUNT(keys); i++) {
        ck_assert(larch_define_key(r->library, &keys[i % COUNT(keys)]));
        ck_assert(larch_define_event(r->library, &(larch_event_def){events[i % COUNT(events)]}));
    }
    rig_run(r, "<WaitForEvent event='fed'/>" END_MAIN ON("poked", "<Cooldown msec='50'>" DO("pokes := 1") "</Cooldown>")
                   ON("called", "<Cooldown msec='70'>" DO("calls := 2") "</Cooldown>"));
    assert_tick(r, "R");
    ck_assert(larch_send(r->world, r->unit, "poked", NULL, 0));
    uint64_t hash = larch_world_hash(r->world);
    assert_quiet(r);
    rig_close(r);
    return hash;
}

/* A cook sees them in the catalog's order, and a game that loads the files in its own. */
START_TEST(the_order_of_the_games_definitions_does_not_count) {
    ck_assert_uint_eq(hash_with_definitions_from(_i), hash_with_definitions_from(0));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_order_of_the_games_definitions_does_not_count, 1, 4);
    tcase_add_loop_test(tests, the_hash_differs_exactly_when_the_future_may, 0, DIFFERENCE_COUNT);
    tcase_add_test(tests, saving_and_restoring_leave_the_hash_alone);
}
