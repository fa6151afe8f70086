/* Game time is exact to the microsecond after 60 days, when its milliseconds no longer fit in 32 bits. */
#include "support/rig.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static const larch_time sixty_days = INT64_C(60) * 24 * 3600 * 1000000;
static const larch_time frame_lengths[] = {16667, 1, 33333, 0, 6943, 999, 41111, 16666};

/* Steps by awkward lengths, stretched by `scale`, until exactly `span` has passed. */
static void let_pass(rig *r, larch_time span, larch_time scale) {
    for (int i = 0; span; i++) {
        larch_time length = frame_lengths[i % COUNT(frame_lengths)] * scale;
        if (length > span) length = span;
        larch_world_step(r->world, length);
        span -= length;
    }
}

static rig *open_old_world(void) {
    rig *r = rig_open(NULL);
    let_pass(r, sixty_days + 7, 100003);
    ck_assert_int_eq(larch_world_time(r->world), sixty_days + 7);
    return r;
}

/* ---- Nodes ---- */

/* Each gives `before` until exactly `span` after its first tick. */
static const struct {
    const char *nodes;
    larch_time span;
    const char *before, *after;
} timed[] = {
    {"<Sleep msec='1001'/>", 1001000, "R", "S"},
    {"<Sleep msec='2147483647'/>", INT64_C(2147483647000), "R", "S"},
    {"<Delay delay_msec='333'><Go/></Delay>", 333000, "R", "S Go:S"},
    {"<Timeout msec='777'><Stay/></Timeout>", 777000, "R Stay:R", "F Stay:halt"},
    {"<Cooldown msec='1234'><Go/></Cooldown>", 1234000, "F", "S Go:S"},
    {"<Service msec='501'><Go/><Stay/></Service>", 501000, "R Stay:R", "R Go:S Stay:R"},
    {"<ClassicWait milliseconds='250.5'/>", 250501, "R", "S"},
    {"<B3Wait time='0.125'/>", 125000, "R", "S"},
    {"<Sequence><RunOnce><B3Delay delay='0.75'><Go/></B3Delay></RunOnce><Stay/></Sequence>", 750000, "R Stay:R",
     "R Go:S Stay:R"},
    {"<Sequence><Do code='t := after(100.003)'/><WaitUntil if='expired(t)'/></Sequence>", 100003, "R", "S"},
    {"<Sequence><Do code='t := after(5184000000.001)'/><WaitUntil if='remaining(t) == 0'/></Sequence>",
     INT64_C(5184000000001), "R", "S"},
};

enum { UNSAVED, WORLD_SAVED, UNIT_MOVED, SAVING_COUNT };

/* A unit is moved to a new world, whose clock is 60 days behind. */
static void save_and_restore(rig *r, int how) {
    larch_snapshot saved = {0};
    ck_assert(how == WORLD_SAVED ? larch_save_world(r->world, NULL, 0, &saved)
                                 : larch_save_unit(r->world, r->unit, NULL, 0, &saved));
    larch_world_destroy(r->world);
    r->world = larch_world_create(NULL);
    larch_restore_def def = {saved.bytes, &r->program, 1};
    if (how == WORLD_SAVED)
        ck_assert(larch_restore_world(r->world, &def));
    else
        r->unit = larch_restore_unit(r->world, &def);
    larch_snapshot_free(&saved);
}

START_TEST(a_time_ends_at_its_microsecond) {
    for (int how = UNSAVED; how < SAVING_COUNT; how++) {
        rig *r = open_old_world();
        rig_action(r, "Go", "S");
        rig_action(r, "Stay", "R");
        rig_run(r, timed[_i].nodes);
        rig_tick(r);
        larch_time span = timed[_i].span, scale = 1 + span / 10000000;
        let_pass(r, span / 3, scale);
        if (how != UNSAVED) save_and_restore(r, how);
        let_pass(r, span - span / 3 - 1, scale);
        assert_tick(r, timed[_i].before);
        larch_world_step(r->world, 1);
        assert_tick(r, timed[_i].after);
        ck_assert_str_eq(r->messages, "");
        rig_close(r);
    }
}
END_TEST

START_TEST(scripts_see_each_microsecond) {
    rig *r = open_old_world();
    rig_run(r,
            "<Sequence><RunOnce><Do code='t := after(2)'/></RunOnce>"
            "<Do code='since := round((now() - 5184000000) * 1000); left := round(remaining(t) * 1000)'/></Sequence>");
    for (int passed = 0; passed <= 2000; passed++) {
        assert_tick(r, "S");
        ck_assert_float_eq(rig_get(r, "since").as.number, (float)(7 + passed));
        ck_assert_float_eq(rig_get(r, "left").as.number, (float)(2000 - passed));
        larch_world_step(r->world, 1);
    }
    ck_assert_int_eq(rig_get(r, "t").as.timer, sixty_days + 2007);
    rig_close(r);
}
END_TEST

/* ---- Intervals ---- */

typedef struct tally {
    larch_time ticks, first, last;
} tally;

static larch_status count(larch_call *call) {
    tally *seen = larch_context(call);
    seen->last = larch_world_time(call->world);
    if (!seen->ticks++) seen->first = seen->last;
    return LARCH_SUCCESS;
}

static void spawn_counter(rig *r, tally *seen, larch_unit_def def) {
    ck_assert(larch_define_leaf(r->library, &(larch_leaf_def){"Count", .tick = count, .context = seen}));
    def.program = rig_load_nodes(r, "<Count/>");
    r->unit = larch_spawn(r->world, &def);
}

static const uint32_t intervals[] = {9973, 60000, 86400001};

START_TEST(an_interval_does_not_drift_in_sixty_days) {
    rig *r = rig_open(NULL);
    tally seen = {0};
    spawn_counter(r, &seen, (larch_unit_def){.every_ms = intervals[_i]});
    larch_time interval = (larch_time)intervals[_i] * 1000, rounds = sixty_days / interval + 1;
    let_pass(r, sixty_days / 2, 211);
    save_and_restore(r, WORLD_SAVED);
    let_pass(r, rounds * interval - sixty_days / 2, 211);
    ck_assert_int_eq(seen.ticks, rounds);
    rig_close(r);
}
END_TEST

START_TEST(a_delay_and_a_short_interval_are_exact_afterwards) {
    rig *r = open_old_world();
    tally seen = {0};
    spawn_counter(r, &seen, (larch_unit_def){.every_ms = 53, .start_after_ms = 1009});
    let_pass(r, 1008999, 1);
    ck_assert_int_eq(seen.ticks, 0);
    larch_world_step(r->world, 1);
    ck_assert_int_eq(seen.first, sixty_days + 7 + 1009000);
    let_pass(r, 53000 * 1000, 1);
    ck_assert_int_eq(seen.ticks, 1001);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_time_ends_at_its_microsecond, 0, COUNT(timed));
    tcase_add_test(tests, scripts_see_each_microsecond);
    tcase_add_loop_test(tests, an_interval_does_not_drift_in_sixty_days, 0, COUNT(intervals));
    tcase_add_test(tests, a_delay_and_a_short_interval_are_exact_afterwards);
}
