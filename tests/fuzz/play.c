/* What a game does with a program once it has loaded. */
#include "fuzz/game.h"
#include "property/random_brain.h"
#include "runtime/program.h" /* the API does not list a program's events and questions */

enum { MOST_KEYS = 40, MOST_MESSAGES = 6, MOST_FIELDS = 6 };

void spawn_cast(larch_world *world, const larch_program *program, larch_unit cast[CAST_SIZE]) {
    for (uint32_t i = 0; i < CAST_SIZE; i++)
        cast[i] = larch_spawn(world, &(larch_unit_def){program, .every_frames = i > 0, .every_ms = i ? 0 : 30,
                                                       .user = i, .group = i % 2 ? cast[0] : (larch_unit){0}});
}

static void use_keys(larch_world *world, larch_unit unit, const larch_program *program, uint32_t luck) {
    const larch_program_info *info = larch_describe(program);
    for (uint32_t i = 0; i < info->key_count && i < MOST_KEYS; i++) {
        const larch_key_info *key = &info->keys[i];
        larch_value value = larch_get(world, unit, key->key);
        inspect_value(world, value, key->type);
        uint32_t roll = scramble(luck, i);
        if (roll % 4 < (value.type == LARCH_NONE ? 3 : 1))
            larch_set(world, unit, key->key, make_value(world, key->type, roll / 4));
    }
}

static void send_event(larch_world *world, larch_unit unit, const larch_program *program, const char *event,
                       uint32_t luck) {
    larch_setting payload[MOST_FIELDS];
    uint32_t count = 0;
    for (larch_field_info field; count < MOST_FIELDS && (field = larch_event_field(program, event, count)).name;) {
        payload[count++] = (larch_setting){field.key, make_value(world, field.type, luck)};
        if (field.type->item || field.type->type == LARCH_RECORD) break; /* make_value has room for one */
    }
    larch_send(world, unit, event, payload, count);
}

static void ask_question(larch_world *world, larch_unit unit, const larch_program *program, const char *kind,
                         uint32_t luck) {
    larch_setting given[MOST_FIELDS], answers[MOST_FIELDS];
    const larch_type_info *types[MOST_FIELDS];
    larch_question question = {kind, luck % 2 ? "sword" : NULL, given, 0, answers, 0};
    larch_field_info field;
    for (uint32_t i = 0; i < MOST_FIELDS && (field = larch_question_field(program, kind, i)).name; i++) {
        types[question.answer_count] = field.type;
        if (field.direction != LARCH_IN) answers[question.answer_count++] = (larch_setting){field.key};
        if (field.direction != LARCH_OUT && !field.type->item && field.type->type != LARCH_RECORD)
            given[question.given_count++] = (larch_setting){field.key, make_value(world, field.type, luck + i)};
    }
    if (larch_ask(world, unit, &question) == LARCH_NOBODY) return;
    for (size_t i = 0; i < question.answer_count; i++) inspect_value(world, answers[i].value, types[i]);
}

static void disturb(larch_world *world, larch_unit unit, uint32_t luck) {
    const larch_program *program = larch_unit_program(world, unit);
    if (!program) return;
    use_keys(world, unit, program, luck);
    for (uint32_t i = 0; i < program->events.count && i < MOST_MESSAGES; i++)
        send_event(world, unit, program, program->events.rows[i].name, luck + i);
    for (uint32_t i = 0; i < program->questions.count && i < MOST_MESSAGES; i++)
        ask_question(world, unit, program, program->questions.rows[i].name, luck + i);
    if (luck % 4 == 0) larch_tick(world, unit);
    if (luck % 3 == 0) larch_set_enabled(world, unit, false);
    larch_set_enabled(world, unit, true);
}

void play_frames(larch_world *world, const larch_unit *units, size_t count, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        uint32_t frame = (uint32_t)larch_world_frame(world);
        disturb(world, units[frame % count], scramble(frame, 1));
        larch_world_step(world, frame % 4 == 3 ? 1000000 : 25000);
    }
}

bool save_and_restore(larch_world *world, const larch_program *const *programs, size_t count) {
    larch_snapshot saved = {0};
    bool restored = larch_save_world(world, NULL, 0, &saved) &&
                    larch_restore_world(world, &(larch_restore_def){saved.bytes, programs, count});
    larch_snapshot_free(&saved);
    return restored;
}

uint64_t play_program(game *g, const larch_program *program, const larch_program *fresh, larch_path path,
                      buffer *recording) {
    larch_world *world = open_world(g, path);
    if (!world) return 0;
    larch_recorder *recorder =
        recording ? larch_recorder_create(world, &(larch_recorder_def){.write = append_to_buffer, .context = recording})
                  : NULL;
    larch_unit cast[CAST_SIZE];
    spawn_cast(world, program, cast);
    larch_record_unit(recorder, cast[1], true);
    play_frames(world, cast, CAST_SIZE, 4);
    save_and_restore(world, &program, 1);
    play_frames(world, cast, CAST_SIZE, 1);
    if (fresh) larch_replace_program(world, program, fresh);
    play_frames(world, cast, CAST_SIZE, 1);
    larch_swap(world, cast[2], program, NULL, 0);
    larch_despawn(world, cast[3]);
    uint64_t hash = larch_world_hash(world);
    larch_world_destroy(world);
    larch_recorder_destroy(recorder);
    return hash;
}
