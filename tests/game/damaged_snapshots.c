/* A damaged snapshot is refused. One whose checksum was made to fit is refused or loads safely. */
#include "game/veterans.h"
#include "runtime/save/wire.h"

#include <stdlib.h>

static const char *const fixtures[] = {"world-1.snapshot", "unit-1.snapshot"};

/* Exactly as large as it says, so that a read past its end is caught. */
static unsigned char *copy_of(larch_bytes bytes) {
    unsigned char *copy = malloc(bytes.size ? bytes.size : 1);
    if (!copy) abort();
    return memcpy(copy, bytes.data, bytes.size);
}

static void seal(unsigned char *bytes, size_t size) {
    store_64(bytes + size - 8, larch_checksum(0, bytes, size - 8));
}

/* Where it is refused, that must be reported and the world must be as it was. */
static bool restore(rig *r, bool unit, larch_bytes bytes) {
    larch_restore_def def = {bytes, &r->program, 1};
    uint64_t before = larch_world_hash(r->world);
    r->errors = 0;
    r->messages[0] = r->calls[0] = 0;
    if (unit ? larch_restore_unit(r->world, &def).generation : larch_restore_world(r->world, &def)) return true;
    if (r->errors != 1 || *r->calls || larch_world_hash(r->world) != before)
        ck_abort_msg("a refusal left a trace: %s%s", r->messages, r->calls);
    return false;
}

static void populate(rig *r) {
    game_new_world(r, (larch_world_def){0});
    larch_setting task = setting("task", larch_string_value("rest"));
    game_spawn(r, (larch_unit_def){.every_frames = 1, .values = &task, .value_count = 1});
    game_step(r, 1);
}

START_TEST(any_changed_byte_or_missing_end_is_refused) {
    rig *r = game_open();
    load_veteran(r);
    populate(r);
    larch_bytes good = read_fixture(fixtures[_i]);
    unsigned char *bytes = copy_of(good);
    size_t loaded = 0;
    for (size_t at = 0; at < good.size; at++) {
        bytes[at] ^= 1U << at % 8;
        loaded += restore(r, _i, (larch_bytes){bytes, good.size}) + restore(r, _i, (larch_bytes){good.data, at});
        bytes[at] ^= 1U << at % 8;
    }
    free(bytes);
    ck_assert_uint_eq(loaded, 0);
    rig_close(r);
}
END_TEST

START_TEST(a_later_version_is_refused) {
    rig *r = game_open();
    load_veteran(r);
    larch_bytes good = read_fixture(fixtures[0]);
    unsigned char *bytes = copy_of(good);
    bytes[8] = 200;
    seal(bytes, good.size);
    bool loaded = restore(r, false, (larch_bytes){bytes, good.size});
    free(bytes);
    ck_assert(!loaded);
    assert_contains(r->messages, "later version");
    rig_close(r);
}
END_TEST

/* Whatever was loaded, the world must run, and must read what it then writes. */
static void exercise(rig *r) {
    larch_snapshot again = {0};
    for (int i = 0; i < 3; i++) game_step(r, 600);
    larch_save_world(r->world, NULL, 0, &again);
    if (!restore(r, false, again.bytes)) ck_abort_msg("%s", r->messages);
    larch_snapshot_free(&again);
    populate(r);
}

static const int changes[] = {1, -1, 0x80};

START_TEST(changed_content_is_refused_or_safe) {
    rig *r = game_open();
    load_veteran(r);
    populate(r);
    bool unit = _i % 2;
    larch_bytes good = read_fixture(fixtures[unit]);
    size_t loaded = 0;
    for (size_t at = 0; at + 8 < good.size; at++) {
        unsigned char *bytes = copy_of(good);
        bytes[at] = (unsigned char)(bytes[at] + changes[_i / 2]);
        seal(bytes, good.size);
        bool accepted = restore(r, unit, (larch_bytes){bytes, good.size});
        free(bytes);
        if (accepted) exercise(r);
        loaded += accepted;
    }
    assert_between(loaded, good.size / 10, good.size * 9 / 10);
    rig_close(r);
}
END_TEST

START_TEST(running_out_of_memory_is_a_refusal) {
    rig *r = game_open();
    load_veteran(r);
    larch_bytes good = read_fixture(fixtures[_i]);
    for (size_t nth = 1;; nth++) {
        populate(r);
        r->heap.fail_at = r->heap.allocations + nth;
        bool loaded = restore(r, _i, good);
        r->heap.fail_at = 0;
        if (loaded) break;
        assert_contains(r->messages, "out-of-memory");
    }
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, any_changed_byte_or_missing_end_is_refused, 0, COUNT(fixtures));
    tcase_add_test(tests, a_later_version_is_refused);
    tcase_add_loop_test(tests, changed_content_is_refused_or_safe, 0, COUNT(fixtures) * COUNT(changes));
    tcase_add_loop_test(tests, running_out_of_memory_is_a_refusal, 0, COUNT(fixtures));
}
