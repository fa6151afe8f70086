/* A million frames of everything that a game does, in which no string, program or interval comes twice for long. */
#include "support/buffer.h"
#include "support/rig.h"

#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 1000000, PARTS = 10, UNITS = 24 };

/* Each edit moves the nodes to other lines, and gives one of them another text. `absent` is never set, so it faults. */
static const char brain[] =
    "{\"name\": \"gossip\", \"keys\": {\"count\": 0, \"word\": \"string\", \"absent\": \"float\", \"news\": \"string\","
    " \"heard\": {\"type\": \"list<string>\", \"capacity\": 4}},"
    " \"events\": {\"tell\": {\"rumour\": \"string\"}},"
    " \"questions\": {\"recall\": {\"reply\": {\"type\": \"string\", \"direction\": \"out\"}}},"
    " \"on\": {\"tell\": {\"Do\": \"count(heard) == 4 ? remove_at(heard, 0) : 0; push(heard, rumour .. '?')\"}},"
    " \"answers\": {\"recall\": {\"default\": {\"tree\": {\"Do\": \"reply := word .. count(heard)\"}}}},%.*s"
    " \"tree\": {\"ReactiveSequence\": ["
    "  {\"Do\": \"count += 1; word := 'edit %u at ' .. now(); group.news := word\"},"
    "  {\"Fallback\": [{\"Test\": \"count %% 50 != 0 || absent > 0\"}, \"AlwaysSuccess\"]},"
    "  {\"Timeout\": 400, \"child\": {\"Chat\": {\"about\": \"{word}\"}}}%s]}}";

typedef struct soak {
    rig *r;
    bool restores; /* that builds the world afresh, which could hide a leak, so one run only saves */
    larch_recorder *ring;
    larch_snapshot saved;
    larch_unit units[UNITS]; /* the first is the group */
    uint64_t chats, answers;
} soak;

static void tell(larch_world *world, larch_unit unit, const char *rumour) {
    ck_assert(
        larch_send(world, unit, "tell", &(larch_setting){larch_key_named("rumour"), larch_string_value(rumour)}, 1));
}

static larch_status chat(larch_call *call) {
    soak *game = larch_context(call);
    game->chats++;
    if (larch_random_below(call, 8)) return LARCH_RUNNING;
    tell(call->world, game->units[larch_random_below(call, UNITS)], larch_in_string(call, 0));
    return LARCH_SUCCESS;
}

static void edit_brain(soak *game, uint32_t edit) {
    const larch_program *old = game->r->program;
    buffer lines = {0}, text = {0};
    for (uint32_t i = 0; i <= edit; i++) append_to_buffer(&lines, "\n", 1);
    print_to_buffer(&text, brain, (int)lines.size, lines.bytes, 1000 + edit, edit % 2 ? "" : ", {\"Sleep\": 30}");
    rig_file(game->r, "gossip.json", text.bytes);
    ck_assert_msg(rig_load(game->r, "gossip.json"), "%s", game->r->messages);
    free(lines.bytes);
    free(text.bytes);
    if (old) ck_assert(larch_replace_program(game->r->world, old, game->r->program));
    larch_unload(game->r->library, old);
}

static void spawn(soak *game, uint32_t place, uint32_t frame) {
    game->units[place] = larch_spawn(
        game->r->world, &(larch_unit_def){game->r->program, .every_frames = frame % 2 ? 3 + frame % 29 : 0,
                                          .every_ms = frame % 2 ? 0 : 40 + frame % 499,
                                          .start_after_ms = frame % 3 * 20, .user = frame, .group = game->units[0]});
    ck_assert(larch_exists(game->r->world, game->units[place]));
}

static void move_out_and_in(soak *game, larch_unit *unit) {
    larch_world *world = game->r->world;
    ck_assert(larch_save_unit(world, *unit, NULL, 0, &game->saved) && larch_hand_over(world, *unit));
    *unit = larch_restore_unit(world, &(larch_restore_def){game->saved.bytes, &game->r->program, 1});
    ck_assert(larch_set_group(world, *unit, game->units[0]));
}

static void save_and_restore(soak *game) {
    larch_world *world = game->r->world;
    uint64_t hash = larch_world_hash(world);
    ck_assert(larch_save_world(world, NULL, 0, &game->saved));
    if (!game->restores) return;
    ck_assert(larch_restore_world(world, &(larch_restore_def){game->saved.bytes, &game->r->program, 1}));
    ck_assert_uint_eq(larch_world_hash(world), hash);
}

static void play_frame(soak *game, uint32_t frame) {
    larch_world *world = game->r->world;
    uint32_t place = 1 + frame % (UNITS - 1);
    larch_unit unit = game->units[place];
    char text[32];
    (void)snprintf(text, sizeof text, "rumour %07u", frame);
    larch_setting reply = {larch_key_named("reply")};
    if (frame % 3 == 0) tell(world, unit, text);
    if (frame % 5 == 0)
        game->answers += !!larch_ask(world, unit, &(larch_question){"recall", text, NULL, 0, &reply, 1});
    if (frame % 7 == 0) larch_set_string(world, unit, larch_key_named("news"), text);
    if (frame % 11 == 0) larch_set_enabled(world, unit, frame % 4);
    if (frame % 13 == 0) larch_intern(world, text);
    if (frame % 17 == 0) larch_record_figures(game->ring, &(larch_figure){frame, unit, text}, 1);
    if (frame % 19 == 0 && larch_despawn(world, unit)) spawn(game, place, frame);
    if (frame % 101 == 0) move_out_and_in(game, &game->units[place]);
    if (frame % 1000 == 0) edit_brain(game, frame / 1000);
    if (frame % 997 == 0) save_and_restore(game);
    larch_world_step(world, 16667);
}

static bool is_recorded(void *context, larch_unit unit) {
    (void)context;
    return unit.index % 4 == 0;
}

START_TEST(memory_stays_flat) {
    soak game = {rig_open(NULL), _i};
    rig *r = game.r;
    static const larch_port_def ports[] = {{"about", LARCH_STRING}, {0}};
    ck_assert(larch_define_leaf(r->library, &(larch_leaf_def){"Chat", .ports = ports, .tick = chat, .context = &game}));
    game.ring = larch_recorder_create(r->world, &(larch_recorder_def){.ring_bytes = 1 << 16, .choose = is_recorded});
    edit_brain(&game, 0);
    for (uint32_t i = 0; i < UNITS; i++) spawn(&game, i, i);

    size_t mean[PARTS] = {0};
    for (uint32_t part = 0, frame = 1; part < PARTS; part++) {
        uint64_t sum = 0;
        for (; frame <= (part + 1) * (FRAMES / PARTS); frame++, sum += r->heap.live_bytes) play_frame(&game, frame);
        mean[part] = sum / (FRAMES / PARTS);
    }
    /* The first part warms up. The margin is less than 8 bytes a reload would take. */
    for (int part = 2; part < PARTS; part++) ck_assert_uint_le(mean[part], mean[1] + 2000);
    ck_assert_int_eq(r->errors, 0);
    ck_assert_uint_gt(game.chats, FRAMES);
    ck_assert_uint_eq(game.answers, FRAMES / 5);
    ck_assert_uint_gt(larch_world_fault_count(r->world), 1000);
    ck_assert(larch_recorder_destroy(game.ring));
    larch_snapshot_free(&game.saved);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, memory_stays_flat, 0, 2);
}
