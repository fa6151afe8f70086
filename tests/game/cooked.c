/* larch_cook and larch/cooked.h: the cook knows only the catalog, and the game only its own definitions. */
#define _XOPEN_SOURCE 700
#include "support/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char catalog[] =
    "{\"enums\": {\"Mood\": [\"CALM\", \"ANGRY\"]}, \"records\": {\"Card\": {\"rank\": \"int\"}},"
    " \"keys\": {\"mood\": {\"type\": \"Mood\", \"default\": \"CALM\"}, \"hand\": \"list<Card>\"},"
    " \"events\": {\"hit\": {\"power\": \"float\"}},"
    " \"functions\": {\"twice\": {\"parameters\": {\"x\": \"float\"}, \"result\": \"float\"}},"
    " \"nodes\": {\"Walk\": {\"ports\": {\"far\": \"float\", \"speed\": {\"type\": \"float\", \"default\": 1.5}}}}}";

static const char brain[] = "{\"keys\": {\"range\": 2.0, \"cry\": {\"default\": \"hi\"}},"
                            " \"tree\": {\"Walk\": {\"far\": \"{=twice(range)}\"}}}";

typedef struct dish {
    unsigned char bytes[1 << 12];
    size_t size;
} dish;

static void serve(void *context, const char *bytes, size_t size) {
    dish *plate = context;
    ck_assert_uint_le(size, sizeof plate->bytes);
    memcpy(plate->bytes, bytes, plate->size = size);
}

static bool open_file(void *context, const char *path, larch_bytes *bytes) {
    (void)context;
    const char *text = strcmp(path, "brain.json") == 0 ? brain
                       : strcmp(path, "fast.json") == 0
                           ? "{\"extends\": \"brain.json\", \"defaults\": {\"range\": 5, \"cry\": \"go\"}}"
                           : catalog;
    *bytes = (larch_bytes){text, strlen(text)};
    return true;
}

static dish cook(const char *path) {
    rig *kitchen = rig_open(NULL);
    dish plate = {.size = 0};
    ck_assert(larch_load_catalog_from(kitchen->library, &(larch_load_def){"larch.json", .resolver = {open_file}}));
    ck_assert_msg(larch_cook(kitchen->library, &(larch_load_def){path, .resolver = {open_file}}, serve, &plate), "%s",
                  kitchen->messages);
    rig_close(kitchen);
    return plate;
}

typedef struct stride {
    float gone;
} stride;

static char log_text[256];

static larch_status walk(larch_call *call) {
    stride *own = larch_state(call);
    own->gone += larch_in_float(call, 1);
    return own->gone >= larch_in_float(call, 0) ? LARCH_SUCCESS : LARCH_RUNNING;
}

static void stop(larch_call *call) {
    (void)snprintf(log_text, sizeof log_text, "stopped at %d of %d", (int)((stride *)larch_state(call))->gone,
                   (int)larch_in_float(call, 0));
}

static void twice(larch_call *call) {
    larch_return(call, larch_float_value(2 * larch_in_float(call, 0)));
}

typedef struct definitions {
    larch_port_def ports[4], parameters[2], fields[2], payload[2];
    larch_constant_def moods[3];
    larch_leaf_def leaf;
    larch_function_def function;
    larch_key_def key;
} definitions;

static definitions as_in_the_catalog(void) {
    static const larch_state_def state[] = {LARCH_STATE(stride, gone, LARCH_FLOAT), {0}};
    return (definitions){{{"far", LARCH_FLOAT}, {"speed", LARCH_FLOAT, .default_value = "1.50"}},
                         {{"x", LARCH_FLOAT}},
                         {{"rank", LARCH_INT}},
                         {{"power", LARCH_FLOAT}},
                         {{"CALM", 0}, {"ANGRY", 1}},
                         {"Walk", .access = LARCH_ISOLATED, .tick = walk, .halt = stop, .state = state, sizeof(stride)},
                         {"twice", LARCH_ISOLATED, .result = {.type = LARCH_FLOAT}, .call = twice},
                         {"mood", LARCH_ENUM, .default_value = "CALM", .type_name = "Mood"}};
}

static rig *open_game(definitions own) {
    rig *r = rig_open(NULL);
    own.leaf.ports = own.ports;
    own.function.parameters = own.parameters;
    ck_assert_msg(larch_define_enum(r->library, &(larch_enum_def){"Mood", own.moods}) &&
                      larch_define_record(r->library, &(larch_record_def){"Card", own.fields}) &&
                      larch_define_event(r->library, &(larch_event_def){"hit", own.payload}) &&
                      larch_define_key(r->library, &own.key) && larch_define_leaf(r->library, &own.leaf) &&
                      larch_define_function(r->library, &own.function),
                  "%s", r->messages);
    return r;
}

static const larch_program *load(rig *r, const dish *plate) {
    return r->program = larch_load_cooked_bytes(r->library, "brain.cooked", (larch_bytes){plate->bytes, plate->size});
}

START_TEST(state_halts_and_promises_come_from_the_game) {
    dish plate = cook("brain.json");
    rig *r = open_game(as_in_the_catalog());
    ck_assert_msg(load(r, &plate), "%s", r->messages);
    ck_assert_ptr_null(larch_describe(r->program)->ordered_by);
    rig_start(r);
    assert_tick(r, "R");
    assert_tick(r, "R");
    assert_tick(r, "S");
    assert_tick(r, "R");
    larch_despawn(r->world, r->unit);
    ck_assert_str_eq(log_text, "stopped at 1 of 4");
    rig_close(r);

    definitions ordered = as_in_the_catalog();
    ordered.function.access = LARCH_ORDERED;
    r = open_game(ordered);
    ck_assert_str_eq(larch_describe(load(r, &plate))->ordered_by, "the function twice");
    rig_close(r);
}
END_TEST

/* It has no `halt`, for which the value of `far` would be kept. */
START_TEST(the_hash_is_that_of_the_files_also_for_a_plainer_leaf) {
    dish plate = cook("brain.json");
    definitions plainer = as_in_the_catalog();
    plainer.leaf.halt = NULL;
    uint64_t hashes[2];
    for (int cooked = 0; cooked < 2; cooked++) {
        rig *r = open_game(plainer);
        ck_assert(
            larch_define_key(r->library, &(larch_key_def){"hand", LARCH_RECORD, .type_name = "Card", .list = true}));
        rig_file(r, "brain.json", brain);
        ck_assert_msg(cooked ? load(r, &plate) : rig_load(r, "brain.json"), "%s", r->messages);
        rig_start(r);
        rig_set(r, "mood", larch_enum_value(1));
        assert_tick(r, "R");
        larch_snapshot saved = {0};
        ck_assert(larch_save_world(r->world, NULL, 0, &saved));
        ck_assert(larch_restore_world(r->world, &(larch_restore_def){saved.bytes, &r->program, 1}));
        larch_snapshot_free(&saved);
        hashes[cooked] = larch_world_hash(r->world);
        rig_close(r);
    }
    ck_assert_uint_eq(hashes[0], hashes[1]);
}
END_TEST

START_TEST(variants_share_their_base) {
    dish base = cook("brain.json"), variant = cook("fast.json");
    rig *r = open_game(as_in_the_catalog());
    const larch_program *plain = load(r, &base), *fast = load(r, &variant);
    ck_assert_ptr_eq(load(r, &variant), fast);
    rig_start(r);
    ck_assert_ptr_eq(larch_unit_program(r->world, r->unit), plain);
    ck_assert_str_eq(larch_describe(fast)->brain, "fast");
    ck_assert_str_eq(rig_get(r, "cry").as.string, "go");
    ck_assert_float_eq(rig_get(r, "range").as.number, 5);
    rig_close(r);
}
END_TEST

static void assert_refused(const dish *plate, definitions own, const char *message) {
    rig *r = open_game(own);
    ck_assert_ptr_null(load(r, plate));
    assert_contains(r->messages, message);
    ck_assert_int_eq(r->errors, 1);
    rig_close(r);
}

#define ASSERT_REFUSED(change, message)        \
    do {                                       \
        definitions own = as_in_the_catalog(); \
        own.change;                            \
        assert_refused(&plate, own, message);  \
    } while (0)

START_TEST(a_mismatch_names_the_leaf_and_the_port) {
    dish plate = cook("brain.json");
    ASSERT_REFUSED(
        ports[1].type = LARCH_INT,
        "brain.cooked:0:0: cooked-mismatch: the leaf 'Walk' has a port 'speed' of type int in the game, but it "
        "was cooked as float; cook it again");
    ASSERT_REFUSED(ports[0].name = "distance",
                   "'Walk' has the port 'distance' in the game where it was cooked with 'far'");
    ASSERT_REFUSED(ports[1].name = NULL, "'Walk' was cooked with a port 'speed' that it does not have");
    ASSERT_REFUSED(ports[2] = ((larch_port_def){"gait", LARCH_INT}), "'Walk' has a port 'gait' in the game that");
    ASSERT_REFUSED(ports[0].direction = LARCH_OUT, "port 'far' that is `out` in the game, but it was cooked as `in`");
    ASSERT_REFUSED(ports[0].type = LARCH_NONE, "port 'far' that takes any type in the game");
    ASSERT_REFUSED(function.result.optional = true, "has a result 'twice' that is optional in the game");
    ASSERT_REFUSED(ports[0].optional = true, "port 'far' that is optional in the game");
    ASSERT_REFUSED(ports[1].default_value = "2", "port 'speed' that has the default '2' in the game");
    ASSERT_REFUSED(key.default_value = "ANGRY", "the key 'mood' has the default 'ANGRY' in the game");
    ASSERT_REFUSED(fields[0].default_value = "1", "the record 'Card' has a field 'rank' that has the default '1'");
    ASSERT_REFUSED(payload[0].default_value = "1", "the event 'hit' has a field 'power' that has the default '1'");
    ASSERT_REFUSED(leaf = ((larch_leaf_def){"Walk", LARCH_CONDITION, .tick = walk}), "is a condition in the game");
    ASSERT_REFUSED(leaf.name = "Run",
                   "unimplemented: the program uses the leaf 'Walk', which the game has not defined");
    ASSERT_REFUSED(function.call = NULL, "uses the function 'twice'");
    ASSERT_REFUSED(function.result.type = LARCH_INT, "the function 'twice' has a result 'twice' of type int");
    ASSERT_REFUSED(parameters[0].list = true, "parameter 'x' of type list<float>");
    ASSERT_REFUSED(moods[1].value = 7, "the enum 'Mood' has a constant 'ANGRY' that is 7 in the game");
    ASSERT_REFUSED(fields[0].type = LARCH_ENTITY, "the record 'Card' has a field 'rank' of type entity");
    ASSERT_REFUSED(payload[0].name = "force", "the event 'hit' has the field 'force'");
    ASSERT_REFUSED(key.type = LARCH_INT, "the key 'mood' is of type int in the game");
    ASSERT_REFUSED(key.name = "temper", "the key 'temper' was not in the catalog");
}
END_TEST

static bool loads_with(const dish *plate, larch_key_def key) {
    definitions own = as_in_the_catalog();
    own.key = key;
    rig *r = open_game(own);
    bool loaded = load(r, plate);
    if (!loaded) assert_contains(r->messages, "cooked-mismatch");
    rig_close(r);
    return loaded;
}

START_TEST(a_written_catalog_matches_its_game_however_defaults_are_spelt) {
    static const larch_key_def keys[] = {
        {"k", LARCH_BOOL, .default_value = "1"},
        {"k", LARCH_VECTOR, .default_value = "1, 2"},
        {"k", LARCH_VECTOR, .default_value = "1;2;3"},
        {"k", LARCH_VECTOR, .default_value = "1,2;3,4;5,6;", .list = true, .capacity = 4},
        {"k", LARCH_VECTOR, .default_value = "1,2,3;4,5,6", .list = true, .capacity = 4},
        {"k", LARCH_VECTOR, .default_value = "1,2,3;4,5,6", .list = true, .capacity = 5},
        {"k", LARCH_STRING, .default_value = "red fox,=", .list = true},
        {"k", LARCH_STRING, .default_value = "red;fox,=", .list = true},
        {"k", LARCH_RECORD, .default_value = "3", .type_name = "Card"}};
    for (size_t cooked = 0; cooked < sizeof keys / sizeof *keys; cooked++) {
        definitions own = as_in_the_catalog();
        own.key = keys[cooked];
        rig *game = open_game(own), *kitchen = rig_open(NULL);
        dish written = {.size = 0}, plate = {.size = 0};
        ck_assert(larch_write_catalog(game->library, serve, &written));
        ck_assert(larch_load_catalog_from(kitchen->library, &(larch_load_def){"c", {written.bytes, written.size}}));
        ck_assert(larch_cook(kitchen->library, &(larch_load_def){"b", {brain, sizeof brain - 1}}, serve, &plate));
        for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
            ck_assert_int_eq(loads_with(&plate, keys[i]), i == cooked);
        rig_close(kitchen);
        rig_close(game);
    }
}
END_TEST

static larch_move give_up(larch_call *call, int child, larch_status result) {
    (void)call, (void)child, (void)result;
    return larch_give(LARCH_FAILURE);
}

START_TEST(a_game_cannot_give_a_name_another_meaning_unseen) {
    static const char text[] =
        "{\"keys\": {\"x\": 0.5}, \"tree\": {\"Cooldown\": 5, \"child\": {\"Do\": \"x := abs(x) + FAST\"}}}";
    static const larch_constant_def speeds[] = {{"FAST", 1}, {0}}, others[] = {{"FAST", 2}, {0}};
    static const larch_port_def number[] = {{"x", LARCH_FLOAT}, {0}};
    static const char *const refusals[] = {
        NULL, "the enum 'Speed' has a constant 'FAST' that is 2", "the function 'abs' was not in the catalog",
        "the node 'Cooldown' is the game's own", "the enum 'Other' was not in the catalog"};
    rig *kitchen = rig_open(NULL), *r = rig_open(NULL);
    dish plate = {.size = 0};
    ck_assert(larch_define_enum(kitchen->library, &(larch_enum_def){"Speed", speeds}));
    ck_assert(larch_cook(kitchen->library, &(larch_load_def){"b", {text, sizeof text - 1}}, serve, &plate));
    ck_assert(larch_define_enum(r->library, &(larch_enum_def){"Speed", _i == 1 ? others : speeds}));
    ck_assert(larch_define_leaf(r->library, &(larch_leaf_def){"Unused", .tick = walk}));
    if (_i == 2)
        ck_assert(
            larch_define_function(r->library, &(larch_function_def){"abs", .parameters = number,
                                                                    .result = {.type = LARCH_FLOAT}, .call = twice}));
    if (_i == 3)
        ck_assert(larch_define_control(r->library, &(larch_node_def){"Cooldown", LARCH_DECORATOR, .steer = give_up}));
    if (_i == 4) ck_assert(larch_define_enum(r->library, &(larch_enum_def){"Other", others}));
    ck_assert_int_eq(load(r, &plate) != NULL, _i == 0);
    if (_i) assert_contains(r->messages, refusals[_i]);
    rig_close(r);
    rig_close(kitchen);
}
END_TEST

START_TEST(another_version_and_damage_are_refused) {
    dish plate = cook("brain.json");
    size_t whole = plate.size;
    plate.bytes[8] ^= 1;
    assert_refused(&plate, as_in_the_catalog(),
                   "bad-cooked: it was cooked by another version of Larch than this one, " LARCH_VERSION
                   "; cook it again");
    plate.bytes[8] ^= 1;
    for (plate.size = 8; plate.size < whole; plate.size += 5)
        assert_refused(&plate, as_in_the_catalog(), "damaged or cut short");
    plate.size = whole;
    plate.bytes[0] = '<';
    assert_refused(&plate, as_in_the_catalog(), "this is not a cooked program");
}
END_TEST

START_TEST(the_command_cooks_a_file_that_loads) {
    char folder[] = "/tmp/larch-cooked-XXXXXX", command[1024];
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    (void)snprintf(
        command, sizeof command,
        "echo '%s' >larch.json && echo '%s' >brain.json && \"$LARCH_BUILD_DIR/larch\" cook brain.json -o out &&"
        " ! \"$LARCH_BUILD_DIR/larch\" cook brain.json --tree None -o out 2>/dev/null && rm larch.json brain.json",
        catalog, brain);
    ck_assert_int_eq(system(command), 0); /* NOLINT(cert-env33-c) */
    rig *r = open_game(as_in_the_catalog());
    ck_assert_msg(r->program = larch_load_cooked(r->library, "out"), "%s", r->messages);
    rig_start(r);
    assert_tick(r, "R");
    ck_assert(remove("out") == 0 && rmdir(folder) == 0);
    ck_assert_ptr_null(larch_load_cooked(r->library, "out"));
    assert_contains(r->messages, "out:0:0: unreadable-file");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, state_halts_and_promises_come_from_the_game);
    tcase_add_test(tests, the_hash_is_that_of_the_files_also_for_a_plainer_leaf);
    tcase_add_test(tests, variants_share_their_base);
    tcase_add_test(tests, a_mismatch_names_the_leaf_and_the_port);
    tcase_add_test(tests, a_written_catalog_matches_its_game_however_defaults_are_spelt);
    tcase_add_loop_test(tests, a_game_cannot_give_a_name_another_meaning_unseen, 0, 5);
    tcase_add_test(tests, another_version_and_damage_are_refused);
    tcase_add_test(tests, the_command_cooks_a_file_that_loads);
}
