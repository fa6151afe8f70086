#include "game/game.h"

#include <stdio.h>

const card game_deck[DECK_SIZE] = {{1, 1, 10}, {3, 5, 11}, {3, 2, 12}, {3, 2, 13}, {9, 50, 14}};
void (*game_hook)(larch_call *call);

void game_note(rig *r, const char *text) {
    size_t used = strlen(r->calls);
    (void)snprintf(r->calls + used, RIG_TEXT - used, "%s%s", used ? " " : "", text);
}

typedef struct act_state {
    int32_t ticks;
} act_state;

enum { WHAT, TICKS, CAN };

static larch_status act(larch_call *call) {
    act_state *state = larch_state(call);
    char text[64];
    state->ticks = state->ticks < INT32_MAX ? state->ticks + 1 : 0;
    (void)snprintf(text, sizeof text, "%s:%d", larch_in_string(call, WHAT), state->ticks);
    game_note(larch_context(call), text);
    return state->ticks == larch_in_int(call, TICKS) ? LARCH_SUCCESS : LARCH_RUNNING;
}

/* A branch that a snapshot's brain has lost has no ports, so its state is noted instead. */
static void halt_act(larch_call *call) {
    char text[64];
    if (larch_has(call, WHAT))
        (void)snprintf(text, sizeof text, "%s:halt", larch_in_string(call, WHAT));
    else
        (void)snprintf(text, sizeof text, "halt-after-%d", ((act_state *)larch_state(call))->ticks);
    game_note(larch_context(call), text);
}

static bool can_act(larch_call *call) {
    return larch_in_bool(call, CAN);
}

static larch_status note(larch_call *call) {
    char text[64];
    (void)snprintf(text, sizeof text, "%s@%u", larch_in_string(call, 0), (unsigned)larch_user(call));
    game_note(larch_context(call), larch_user(call) ? text : larch_in_string(call, 0));
    return LARCH_SUCCESS;
}

static larch_status hook(larch_call *call) {
    game_hook(call);
    return LARCH_SUCCESS;
}

static larch_status deal(larch_call *call) {
    larch_out(call, 0, larch_list_value(game_deck, DECK_SIZE, sizeof(card)));
    return LARCH_SUCCESS;
}

static void define_types(larch_library *library) {
    static const larch_constant_def moods[] = {{"CALM", CALM}, {"ANGRY", ANGRY}, {0}};
    static const larch_field_def card_fields[] = {
        {"level", LARCH_INT}, {"cost", LARCH_FLOAT}, {"owner", LARCH_ENTITY}, {0}};
    static const larch_field_def hit_fields[] = {
        {"attacker", LARCH_ENTITY}, {"damage", LARCH_FLOAT, .default_value = "1"}, {0}};
    larch_define_enum(library, &(larch_enum_def){"Mood", moods});
    larch_define_record(library, &(larch_record_def){"Card", card_fields});
    larch_define_event(library, &(larch_event_def){"hit", hit_fields});
}

rig *game_open(void) {
    static const larch_port_def act_ports[] = {[WHAT] = {"what", LARCH_STRING},
                                               [TICKS] = {"ticks", LARCH_INT, .default_value = "0"},
                                               [CAN] = {"can", LARCH_BOOL, .default_value = "true"},
                                               {0}};
    static const larch_state_def act_fields[] = {LARCH_STATE(act_state, ticks, LARCH_INT), {0}};
    static const larch_port_def note_ports[] = {{"text", LARCH_STRING}, {0}};
    static const larch_port_def deal_ports[] = {
        {"cards", LARCH_RECORD, LARCH_OUT, .type_name = "Card", .list = true, .capacity = 8}, {0}};
    const larch_leaf_def leaves[] = {
        {"Act", .ports = act_ports, .tick = act, .halt = halt_act, .can_start = can_act, .state = act_fields,
         .state_size = sizeof(act_state)},
        {"Note", LARCH_CONDITION, .ports = note_ports, .tick = note},
        {"Hook", .tick = hook},
        {"IsolatedHook", .access = LARCH_ISOLATED, .tick = hook},
        {"Deal", LARCH_CONDITION, LARCH_ISOLATED, .ports = deal_ports, .tick = deal},
    };
    rig *r = rig_open(NULL);
    define_types(r->library);
    for (int i = 0; i < COUNT(leaves); i++) {
        larch_leaf_def leaf = leaves[i];
        leaf.context = r;
        larch_define_leaf(r->library, &leaf);
    }
    assert_quiet(r);
    return r;
}

void game_new_world(rig *r, larch_world_def def) {
    larch_world_destroy(r->world);
    def.allocator = counting_allocator(&r->heap);
    r->world = larch_world_create(&def);
    r->calls[0] = 0;
}

const larch_program *game_load(rig *r, const char *nodes) {
    ck_assert_msg(rig_load_nodes(r, nodes), "%.1500s", r->messages);
    return r->program;
}

const larch_program *game_load_file(rig *r, const char *path, const char *text) {
    rig_file(r, path, text);
    ck_assert_msg(rig_load(r, path), "%.1500s", r->messages);
    return r->program;
}

larch_unit game_spawn(rig *r, larch_unit_def def) {
    if (!def.program) def.program = r->program;
    r->unit = larch_spawn(r->world, &def);
    if (!larch_exists(r->world, r->unit)) ck_abort_msg("no unit: %.1500s", r->messages);
    return r->unit;
}

const char *game_calls(rig *r) {
    static char taken[RIG_TEXT];
    memcpy(taken, r->calls, strlen(r->calls) + 1);
    r->calls[0] = 0;
    return taken;
}

const char *game_step(rig *r, int ms) {
    larch_world_step(r->world, (larch_time)ms * MS);
    return game_calls(r);
}

larch_setting setting(const char *name, larch_value value) {
    return (larch_setting){larch_key_named(name), value};
}

float float_of(rig *r, larch_unit unit, const char *key) {
    return larch_get_float(r->world, unit, larch_key_named(key));
}

bool same_unit(larch_unit a, larch_unit b) {
    return a.index == b.index && a.generation == b.generation;
}
