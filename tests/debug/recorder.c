/* larch/record.h and larch/observe.h. What a recording holds is read back with `larch view`. */
#include "support/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[] = "/tmp/larch-recorder-XXXXXX", path[64];

static void remove_folder(void) {
    char lines[80];
    (void)snprintf(lines, sizeof lines, "%s.jsonl", path);
    (void)remove(lines);
    (void)remove(path);
    (void)rmdir(folder);
}

static rig *begin(const char *nodes) {
    ck_assert_ptr_nonnull(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/run", folder);
    ck_assert_int_eq(atexit(remove_folder), 0);
    rig *r = rig_open(NULL);
    rig_action(r, "Walk", "R");
    rig_action(r, "Flee", "R");
    ck_assert_msg(rig_load_nodes(r, nodes), "%s", r->messages);
    return r;
}

static const char *lines_of_recording(void) {
    static char text[1 << 22];
    char command[512];
    (void)snprintf(command, sizeof command, "\"$LARCH_BUILD_DIR/larch\" view %s -o %s.jsonl && cat %s.jsonl", path,
                   path, path);
    FILE *output = popen(command, "r"); /* NOLINT(cert-env33-c) */
    ck_assert_ptr_nonnull(output);
    text[fread(text, 1, sizeof text - 1, output)] = 0;
    ck_assert_int_eq(pclose(output), 0);
    return text;
}

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
        size_t length = strcspn(line, "\n"), wanted = strlen(part);
        for (size_t at = 0; at + wanted <= length; at++) count += line[at] == *part && !memcmp(line + at, part, wanted);
    }
    return count;
}

static const char coward[] = "<ReactiveFallback>"
                             "<ReactiveSequence><ScriptCondition code='hp &lt; 20'/><Flee/></ReactiveSequence>"
                             "<Sequence><Walk/></Sequence>"
                             "</ReactiveFallback>";

static larch_unit spawn(rig *r, uint64_t user, float hp) {
    larch_setting value = {larch_key_named("hp"), larch_float_value(hp)};
    return larch_spawn(r->world, &(larch_unit_def){r->program, 1, .user = user, .values = &value, .value_count = 1});
}

static void step(rig *r, int frames) {
    for (; frames; frames--) {
        *r->calls = 0;
        larch_world_step(r->world, 1000);
    }
}

static bool has_odd_user(void *world, larch_unit unit) {
    return larch_unit_user(world, unit) % 2;
}

static const char *name_of(void *world, larch_unit unit) {
    return larch_unit_user(world, unit) == 1 ? "first" : NULL;
}

START_TEST(only_chosen_units_are_recorded) {
    rig *r = begin(coward);
    larch_unit early = spawn(r, 1, 50), other = spawn(r, 2, 50);
    larch_recorder *recorder = larch_recorder_create(
        r->world, &(larch_recorder_def){path, .choose = has_odd_user, .name = name_of, .context = r->world});
    spawn(r, 3, 50);
    step(r, 2);
    ck_assert(larch_record_unit(recorder, other, true));
    ck_assert(larch_record_unit(recorder, early, false));
    step(r, 3);
    ck_assert(larch_recorder_destroy(recorder));
    const char *lines = lines_of_recording();
    assert_contains(lines, "\"unit\":\"0.1\",\"brain\":0,\"name\":\"first\",\"user\":\"1\",\"state\":\"active\"");
    assert_contains(lines, "\"user\":\"2\",\"state\":\"active\",\"every\":\"1 frames\",\"running\":[6,5,1]");
    assert_contains(lines, "{\"is\":\"gone\",\"unit\":\"0.1\",\"despawned\":false}");
    ck_assert_int_eq(count_of(lines, "\"run\",\"unit\":\"0.1\""), 2);
    ck_assert_int_eq(count_of(lines, "\"run\",\"unit\":\"1.1\""), 3);
    ck_assert_int_eq(count_of(lines, "\"run\",\"unit\":\"2.1\""), 5);
    rig_close(r);
}
END_TEST

START_TEST(a_unit_is_followed_when_it_moves_between_blocks) {
    rig *r = begin(coward);
    larch_unit units[70];
    for (int i = 0; i < 70; i++) units[i] = spawn(r, 0, 50);
    larch_recorder *recorder = larch_recorder_create(r->world, &(larch_recorder_def){path});
    larch_record_unit(recorder, units[69], true);
    larch_despawn(r->world, units[3]); /* the last takes its lane */
    step(r, 1);
    larch_set_every_frames(r->world, units[69], 2);
    step(r, 2);
    larch_set_enabled(r->world, units[69], false);
    step(r, 1);
    larch_despawn(r->world, units[69]);
    spawn(r, 0, 50);
    step(r, 1);
    ck_assert(larch_recorder_destroy(recorder));
    const char *lines = lines_of_recording();
    ck_assert_int_eq(count_of(lines, "\"cause\":\"tick\""), 2);
    ck_assert_int_eq(count_of(lines, "\"run\",\"unit\":\"69.1\""), 3);
    assert_contains(lines, "\"cause\":\"halt\",\"result\":\"SUCCESS\",\"trace\":[5,6,5,5,5,1]");
    assert_contains(lines, "\"state\":\"disabled\",\"every\":\"2 frames\"");
    assert_contains(lines, "\"despawned\":true");
    rig_close(r);
}
END_TEST

START_TEST(a_file_is_whole_after_each_step_and_outlives_its_world) {
    rig *r = begin(coward);
    larch_world *own = r->world;
    r->world = larch_world_create(NULL);
    spawn(r, 0, 50);
    larch_recorder *recorder = larch_recorder_create(r->world, &(larch_recorder_def){path, .choose = larch_every_unit});
    step(r, 3);
    ck_assert_int_eq(count_of(lines_of_recording(), "\"cause\":\"tick\""), 3);
    larch_world_destroy(r->world);
    larch_record_figures(recorder, &(larch_figure){1}, 1);
    ck_assert(larch_recorder_destroy(recorder));
    assert_contains(lines_of_recording(), "\"despawned\":true");
    r->world = own;
    rig_close(r);
}
END_TEST

START_TEST(a_ring_keeps_the_latest_in_bounded_memory) {
    enum { RING = 1 << 16 };
    rig *r = begin(coward);
    larch_unit unit = spawn(r, 0, 50), still = spawn(r, 0, 7);
    larch_set_enabled(r->world, still, false);
    size_t before = r->heap.live_bytes;
    larch_recorder *recorder =
        larch_recorder_create(r->world, &(larch_recorder_def){.ring_bytes = RING, .choose = larch_every_unit});
    larch_record_map(recorder, &(larch_map){0, 0, 10, 10, &(larch_shape){LARCH_WALL, 1, 2, 3, 4, "gate"}, 1});
    for (int frame = 0; frame < 20000; frame++) {
        larch_set_float(r->world, unit, larch_key_named("hp"), (float)frame);
        larch_record_figures(recorder, &(larch_figure){5, unit, "orc", 2, 1, 1}, 1);
        step(r, 1);
    }
    ck_assert_uint_lt(r->heap.live_bytes - before, RING + RING / 2);
    ck_assert(larch_dump_recording(recorder, path));
    struct stat facts;
    ck_assert_int_eq(stat(path, &facts), 0);
    ck_assert(facts.st_size > RING * 3 / 4 && facts.st_size < RING + 2000);
    const char *lines = lines_of_recording();
    assert_contains(lines, "\"set\":[0,19999]");
    ck_assert_ptr_null(strstr(lines, "\"set\":[0,15000]"));
    /* What has not changed for longer than the ring reaches is still there. */
    assert_contains(lines, "{\"is\":\"keys\",\"unit\":\"1.1\",\"set\":[0,7]}");
    assert_contains(lines, "{\"kind\":\"wall\",\"x\":1,\"y\":2,\"width\":3,\"height\":4,\"label\":\"gate\"}");
    assert_contains(lines,
                    "{\"is\":\"figure\",\"id\":\"5\",\"unit\":\"0.1\",\"name\":\"orc\",\"team\":2,\"x\":1,\"y\":1}");
    ck_assert(!larch_dump_recording(recorder, folder));
    assert_contains(r->messages, "cannot-record");
    ck_assert(larch_recorder_destroy(recorder));
    rig_close(r);
}
END_TEST

START_TEST(only_what_changes_on_the_map_is_written) {
    rig *r = begin(coward);
    larch_recorder *recorder = larch_recorder_create(r->world, &(larch_recorder_def){path});
    larch_record_figures(recorder, (larch_figure[]){{9, .x = 1}, {4, .x = 2}, {6, .x = 3}}, 3);
    larch_record_figures(recorder, (larch_figure[]){{4, .x = 2}, {9, .x = 1.5F}}, 2);
    larch_record_figures(recorder, (larch_figure[]){{9, .x = 1.5F}, {4, .x = 2}}, 2);
    larch_record_figures(NULL, NULL, 0);
    ck_assert(larch_recorder_destroy(recorder));
    const char *lines = lines_of_recording();
    ck_assert_int_eq(count_of(lines, "\"figure\""), 3);
    ck_assert_int_eq(count_of(lines, "\"moves\""), 1);
    assert_contains(lines, "{\"is\":\"moves\",\"to\":[\"9\",1.5,0],\"gone\":[\"6\"]}");
    rig_close(r);
}
END_TEST

static uint64_t slow_clock(void *now) {
    return *(uint64_t *)now += 10;
}

START_TEST(a_clock_times_each_node) {
    rig *r = begin("<Sequence><Walk/></Sequence>");
    uint64_t now = 0;
    larch_recorder *recorder = larch_recorder_create(
        r->world, &(larch_recorder_def){path, .choose = larch_every_unit, .clock_ns = slow_clock, .context = &now});
    rig_start(r);
    rig_tick(r);
    ck_assert(larch_recorder_destroy(recorder));
    assert_contains(lines_of_recording(), "\"trace\":[4,1,4,2,2,2,11,10,2,1,11,30]");
    rig_close(r);
}
END_TEST

START_TEST(reloading_again_and_again_takes_no_more_memory) {
    rig *r = begin(coward);
    spawn(r, 0, 50);
    larch_recorder *recorder = larch_recorder_create(r->world, &(larch_recorder_def){path, .choose = larch_every_unit});
    size_t settled = 0;
    for (int round = 1; round <= 40; round++) {
        const larch_program *old = r->program;
        ck_assert(
            larch_replace_program(r->world, old, rig_load_nodes(r, round % 2 ? "<Flee _skipIf='hp > 99'/>" : coward)));
        larch_unload(r->library, old);
        step(r, 1);
        if (round == 10) settled = r->heap.live_bytes;
    }
    ck_assert_uint_eq(r->heap.live_bytes, settled);
    ck_assert(larch_recorder_destroy(recorder));
    ck_assert_int_eq(count_of(lines_of_recording(), "{\"is\":\"brain\""), 41);
    rig_close(r);
}
END_TEST

START_TEST(mistakes_are_refused) {
    rig *r = begin(coward);
    larch_unit unit = spawn(r, 0, 50);
    ck_assert_ptr_null(larch_recorder_create(r->world, &(larch_recorder_def){0}));
    assert_contains(r->messages, "exactly one of");
    ck_assert_ptr_null(larch_recorder_create(r->world, &(larch_recorder_def){folder}));
    assert_contains(r->messages, "cannot-record");

    larch_recorder *full =
        larch_recorder_create(r->world, &(larch_recorder_def){"/dev/full", .choose = larch_every_unit});
    step(r, 3);
    ck_assert_int_eq(count_of(r->messages, "No space left"), 1);
    ck_assert(!larch_dump_recording(full, path));
    larch_despawn(r->world, unit);
    ck_assert(!larch_record_unit(full, unit, true));
    ck_assert(!larch_recorder_destroy(full));

    larch_observer *observers[9];
    for (int i = 0; i < 9; i++) observers[i] = larch_observer_create(r->world, &(larch_observer_def){0});
    ck_assert(observers[7] && !observers[8]);
    for (int i = 0; i < 9; i++) larch_observer_destroy(observers[i]);
    rig_close(r);
}
END_TEST

static void note(void *text, char sign, uint32_t node) {
    size_t length = strlen(text);
    (void)snprintf((char *)text + length, 256 - length, "%c%u ", sign, node);
}

static void note_entry(void *text, larch_unit unit, uint32_t node) {
    (void)unit;
    note(text, '>', node);
}

static void note_result(void *text, larch_unit unit, uint32_t node, larch_status result) {
    (void)unit;
    note(text, "FSRK"[result], node);
}

static void note_halt(void *text, larch_unit unit, uint32_t node) {
    (void)unit;
    note(text, 'H', node);
}

START_TEST(an_observer_is_told_of_entries_results_and_halts) {
    rig *r = begin(coward);
    larch_unit unit = spawn(r, 0, 50);
    spawn(r, 0, 50);
    char text[256] = "";
    larch_observer *observer =
        larch_observer_create(r->world, &(larch_observer_def){NULL, note_entry, note_result, note_halt, text});
    step(r, 1);
    ck_assert(larch_observe_unit(observer, unit, true));
    larch_set_float(r->world, unit, larch_key_named("hp"), 5);
    step(r, 1);
    ck_assert_str_eq(text, ">1 >2 >3 S3 >4 H6 R4 R2 R1 H5 ");
    larch_observer_destroy(observer);
    rig_close(r);
}
END_TEST

START_TEST(a_game_without_a_recorder_need_not_test_for_one) {
    ck_assert(!larch_dump_recording(NULL, path) && !larch_write_recording(NULL, NULL, NULL));
    ck_assert(!larch_record_unit(NULL, (larch_unit){0}, true) && !larch_observe_unit(NULL, (larch_unit){0}, true));
}
END_TEST

START_TEST(an_untraced_program_records_only_results_and_keys) {
    rig *r = begin(coward);
    const char *text =
        "<root BTCPP_format='4'><BehaviorTree ID='T'><Script code='hp := hp + 1'/></BehaviorTree></root>";
    r->program = larch_load_from(r->library, &(larch_load_def){"t.xml", {text, strlen(text)}, .untraced = true});
    spawn(r, 0, 50);
    larch_recorder *recorder = larch_recorder_create(r->world, &(larch_recorder_def){path, .choose = larch_every_unit});
    step(r, 1);
    ck_assert(larch_recorder_destroy(recorder));
    assert_contains(lines_of_recording(), "\"result\":\"SUCCESS\",\"trace\":[],\"set\":[0,51]");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, only_chosen_units_are_recorded);
    tcase_add_test(tests, a_unit_is_followed_when_it_moves_between_blocks);
    tcase_add_test(tests, a_file_is_whole_after_each_step_and_outlives_its_world);
    tcase_add_test(tests, a_ring_keeps_the_latest_in_bounded_memory);
    tcase_add_test(tests, only_what_changes_on_the_map_is_written);
    tcase_add_test(tests, a_clock_times_each_node);
    tcase_add_test(tests, reloading_again_and_again_takes_no_more_memory);
    tcase_add_test(tests, mistakes_are_refused);
    tcase_add_test(tests, an_observer_is_told_of_entries_results_and_halts);
    tcase_add_test(tests, a_game_without_a_recorder_need_not_test_for_one);
    tcase_add_test(tests, an_untraced_program_records_only_results_and_keys);
}
