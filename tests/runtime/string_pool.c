/* The world's strings: kept while a blackboard holds them, and reclaimed after. */
#include "support/rig.h"

#include <stdio.h>

START_TEST(strings_that_ticks_build_are_reclaimed_and_those_in_use_are_kept) {
    enum { UNITS = 100, FRAMES = 300 };
    static const larch_field_def fields[] = {{"name", LARCH_STRING}, {0}};
    rig *r = rig_open(NULL);
    ck_assert(larch_define_record(r->library, &(larch_record_def){"Tag", fields}));
    ck_assert(
        larch_define_key(r->library, &(larch_key_def){"tag", LARCH_RECORD, .default_value = "x", .type_name = "Tag"}));
    rig_load_nodes(r,
                   "<Sequence><RunOnce><Do code=\"n := 0; push(names, 'a' .. id); tag.name := 'b' .. id\"/></RunOnce>"
                   "<Do code=\"n += 1; line := names[0] .. tag.name .. ':' .. n\"/></Sequence>");
    larch_unit units[UNITS];
    for (int i = 0; i < UNITS; i++) {
        char id[16];
        (void)snprintf(id, sizeof id, "%d", i);
        units[i] = larch_spawn(r->world, &(larch_unit_def){.program = r->program, .every_frames = 1});
        ck_assert(larch_set_string(r->world, units[i], larch_key_named("id"), id));
    }
    size_t settled = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        larch_world_step(r->world, 0);
        if (frame == FRAMES / 10) settled = r->heap.live_bytes;
    }
    ck_assert_uint_eq(r->heap.live_bytes, settled);
    ck_assert_str_eq(r->messages, "");
    ck_assert_str_eq(larch_get_string(r->world, units[42], larch_key_named("line")), "a42b42:300");
    rig_close(r);
}
END_TEST

START_TEST(strings_that_the_game_writes_are_reclaimed) {
    rig *r = rig_open(NULL);
    rig_run(r, "<Test if=\"word == 'constant'\"/>");
    size_t before = r->heap.live_bytes;
    for (int i = 0; i < 5000; i++) {
        char word[64];
        (void)snprintf(word, sizeof word, "a fairly long line of text, number %d", i);
        larch_set_string(r->world, r->unit, larch_key_named("word"), word);
        larch_world_step(r->world, 0);
    }
    ck_assert_uint_eq(r->heap.live_bytes, before);
    rig_set(r, "word", larch_string_value("constant"));
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

START_TEST(the_room_grows_until_a_tick_has_enough) {
    rig *r = rig_open(NULL);
    rig_run(r, "<Sequence><Do code=\"s := ''\"/><RepeatWithinTick num_cycles='300'><Do code=\"s += 'abcdefgh'\"/>"
               "</RepeatWithinTick></Sequence>");
    for (int tick = 0; tick < 10; tick++) rig_tick(r);
    for (int tick = 0; tick < 10; tick++) assert_tick(r, "S");
    ck_assert_uint_eq(strlen(rig_get(r, "s").as.string), 2400);
    rig_close(r);
}
END_TEST

START_TEST(a_string_that_keeps_doubling_stops_at_the_limit) {
    enum { LIMIT = 1 << 18 };
    rig *r = rig_open(NULL);
    rig_load_nodes(r, "<Do code='s := s .. s'/>");
    larch_world *world = larch_world_create(&(larch_world_def){.max_string_bytes = LIMIT});
    larch_unit unit = larch_spawn(world, &(larch_unit_def){.program = r->program, .every_frames = 1});
    larch_set_string(world, unit, larch_key_named("s"), "x");
    for (int frame = 0; frame < 40; frame++) larch_world_step(world, 0);
    size_t length = strlen(larch_get_string(world, unit, larch_key_named("s")));
    ck_assert(length >= LIMIT / 4 && length < LIMIT);
    assert_contains(r->messages, "tree.xml:2:16: out-of-strings");
    larch_world_destroy(world);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, strings_that_ticks_build_are_reclaimed_and_those_in_use_are_kept);
    tcase_add_test(tests, strings_that_the_game_writes_are_reclaimed);
    tcase_add_test(tests, the_room_grows_until_a_tick_has_enough);
    tcase_add_test(tests, a_string_that_keeps_doubling_stops_at_the_limit);
}
